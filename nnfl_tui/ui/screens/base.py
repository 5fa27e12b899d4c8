"""What every screen does: running and stepping, undo, examples and settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from nnfl_tui.files.saved import Record
from nnfl_tui.model.errors import InputError
from nnfl_tui.session.desk import Desk
from nnfl_tui.session.registry import examples
from nnfl_tui.session.work import Run, Work
from nnfl_tui.ui.dialogs.form import Form
from nnfl_tui.ui.dialogs.menu import Item, Menu
from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.pane import Pane
from nnfl_tui.ui.screens.arrangement import Arrangement
from nnfl_tui.ui.widgets.log import Log

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench

W = TypeVar("W", bound=Work)
Export = tuple[str, str, Callable[[], Iterable[str]]]  # a label, a file name, and the text


class Screen(Arrangement, Generic[W]):
    desk: Desk[W]
    log: Log

    def __init__(self, bench: Workbench, desk: Desk[W]) -> None:
        super().__init__()
        self.bench, self.desk = bench, desk
        self.log = Log(self)

    # For each screen to fill in

    def subject(self, role: str) -> Pane:
        """The pane that shows what a file in this role has become."""
        raise NotImplementedError

    def loaded(self, role: str) -> None:
        """Show what has just been loaded in this role, where that would be out of sight."""

    def exports(self) -> list[Export]:
        return [("The log", "log.txt", self.log.as_text)]

    def notice(self) -> str:
        return ""

    def idle(self) -> str:
        """What to say between runs."""
        raise NotImplementedError

    @property
    def work(self) -> W:
        """The work as shown, which during a run has the run's input."""
        return self.desk.work

    # What panes ask of it

    @property
    def ink(self) -> Ink:
        return self.bench.shell.ink

    def edit(self, work: Work) -> None:
        old = self.desk.work
        self.desk.edit(work)
        if work.origin is not old.origin:
            self.desk.clear_log()
            if work.untouched or work.heading != old.heading:
                self.bench.screen.reset()

    def explanation(self) -> str:
        if self.browsing and (detail := self.focus.detail()):
            return detail
        if self.desk.run:
            return self.desk.run.explain(self.desk.step)
        return self.work.note or self.idle()

    # Running

    def run(self, everything: bool, then: Callable[[Run], int] | None = None) -> None:
        """Compute a run, and show the step that `then` picks: by default, the last."""

        def show(run: Run) -> None:
            if everything:
                self.desk.clear_log()
            self.desk.begin(run, then(run) if then else run.last)

        self.bench.start("Running", partial(self.work.run, everything), show)

    @key("enter", "Run this input to the end")
    def run_this(self) -> None:
        self.run(False)

    @key("a", "Run all the inputs, with a new log")
    def run_all(self) -> None:
        self.run(True)

    @key("n b", "Step forward|back", 1, -1)
    def step(self, direction: int) -> None:
        if self.desk.run:
            self.desk.go(self.desk.step + direction)
        elif direction > 0:
            self.run(False, lambda _: 1)

    @key("N B", "Go a sweep, epoch or search forward|back", 1, -1)
    def leap(self, direction: int) -> None:
        if self.desk.run:
            self.desk.leap(direction)
        elif direction > 0:
            self.run(False, lambda run: run.stretch(1)[-1])

    @key("g G", "Go to the first|last step", 0, 1)
    def go_to_end(self, end: int) -> None:
        if self.desk.run:
            self.desk.go(end * self.desk.run.last)
        else:
            self.run(False, lambda run: end * run.last)

    @key("p", "Play or pause")
    def play(self) -> None:
        playback, desk = self.bench.playback, self.desk
        if playback.playing:
            playback.stop()
        elif desk.run:
            desk.go(0 if desk.step == desk.run.last else desk.step)
            playback.start(desk, self.bench.shell.clock())
        else:
            self.bench.start("Running", partial(self.work.run, False), self._play)

    def _play(self, run: Run) -> None:
        self.desk.begin(run, 0)
        self.play()

    @key("< >", "Play slower|faster", -1, 1)
    def speed(self, direction: int) -> None:
        playback = self.bench.playback
        playback.shift(direction)
        if not playback.playing:
            self.bench.tell(f"p plays at {2.0**playback.gear:g} times the usual speed.")

    # Editing

    @key("u,ctrl+z", "Undo")
    def undo(self) -> None:
        if not self.desk.undo():
            raise InputError("there is nothing to undo")

    @key("U,ctrl+y", "Redo")
    def redo(self) -> None:
        if not self.desk.redo():
            raise InputError("there is nothing to redo")

    @key("e", "Choose an example")
    def examples(self) -> None:
        found = examples(self.work.NETWORK)
        items = [Item(work.title, partial(self.edit, work), about=work.note) for work in found]
        self.bench.dialog = Menu(self.bench, "Examples", items)

    @key("s", "Change the settings")
    def settings(self) -> None:
        work = self.work
        self.bench.dialog = Form(
            self.bench, "Settings", work.SETTINGS, work.settings, self.configure
        )

    def configure(self, values: Record) -> None:
        self.edit(self.work.configured(**values))

    @key("/", "Search the log")
    def search(self) -> None:
        self.give_focus(self.log)
        self.log.search()
