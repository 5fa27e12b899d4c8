"""Training as steps: for each sample its input, then each neuron forward, backward and updated."""

from __future__ import annotations

from nnfl_tui.model.backprop import Backprop
from nnfl_tui.model.backprop.trainer import Record, State, trial
from nnfl_tui.model.progress import Progress
from nnfl_tui.networks.backprop import narration
from nnfl_tui.networks.backprop.document import BackpropDocument
from nnfl_tui.networks.backprop.flow import Flow, steps_a_sample
from nnfl_tui.session.derived import derived, expect
from nnfl_tui.session.replay import Replay
from nnfl_tui.session.run import Run


class BackpropRun(Run):
    document: BackpropDocument

    def __init__(self, document: BackpropDocument, progress: Progress) -> None:
        self._start, self._trainer = document.start, document.trainer()
        self._replay = Replay(self._trainer.advanced, self._trainer.seconds)
        course = document.teach(self._trainer, progress, self._replay.keep)
        self.document, self.count = document.trained(course), self._trainer.count
        self.a_sample = steps_a_sample(self._start)
        self.an_epoch = self.a_sample * self.count
        self.last = len(course.errors) * self.an_epoch + 1
        self.log = narration.log(self.document)
        self._turn = derived(self._run_again)
        self.explain(self.last)  # it scores the samples, so do it while off the event loop

    def sample(self, step: int) -> int | None:
        """Which of the training samples this step is of."""
        if not 0 < step < self.last:
            return None
        epoch, turn = divmod((step - 1) // self.a_sample, self.count)
        return int(self._trainer.order(epoch)[turn])

    def _run_again(self, turn: int, sample: int) -> tuple[Backprop, Record, State]:
        trainer, before = self._trainer, self._replay.before(turn)
        expect(2e9 * trainer.seconds, "Replaying")
        record, after = trial(trainer.plan, before, trainer.inputs(sample), trainer.targets[sample])
        if trainer.plan.batch and (turn + 1) % self.count == 0:
            after = self._replay.before(turn + 1)
        return self._start.holding(before.layers), record, after

    def flow(self, step: int) -> Flow | None:
        if (sample := self.sample(step)) is None:
            return None
        turn, position = divmod(step - 1, self.a_sample)
        network, record, after = self._turn(turn, sample)
        return Flow(self.document, network, record, self._trainer.targets[sample], after, position)

    def epochs_done(self, step: int) -> int:
        return min(step, self.last - 1) // self.an_epoch

    def lines_at(self, step: int) -> int:
        return len(self.log) if step == self.last else self.epochs_done(step)

    def explain(self, step: int) -> str:
        if not (flow := self.flow(step)):
            return narration.verdict(self.document) if step else narration.choices(self.document)
        if flow.at:
            return flow.explain()
        row = self.document.row_of(self.sample(step) or 0)
        return f"Epoch {(step - 1) // self.an_epoch + 1}, sample {row}. {flow.explain()}"

    def group(self, step: int) -> range:
        if not 0 < step < self.last:
            return range(step, step + 1)
        first = step - (step - 1) % self.a_sample
        return range(first, first + self.a_sample)


def run(document: BackpropDocument, everything: bool, progress: Progress) -> BackpropRun:
    return BackpropRun(document, progress)
