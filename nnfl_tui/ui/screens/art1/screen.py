"""The ART1 screen: its layout, and the commands that only it has."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from nnfl_tui.book.wording import counted
from nnfl_tui.files.saved import Record
from nnfl_tui.model.art1 import ART1, VIGILANCE
from nnfl_tui.model.errors import InputError
from nnfl_tui.session.art1.presentations import Instant, SearchRun
from nnfl_tui.session.art1.work import ART1Work
from nnfl_tui.session.desk import Desk
from nnfl_tui.ui import picture
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Node, Part, Slot, across, down
from nnfl_tui.ui.pane import Pane
from nnfl_tui.ui.screens.art1 import memory
from nnfl_tui.ui.screens.art1.layers import F1, F2
from nnfl_tui.ui.screens.base import Export
from nnfl_tui.ui.screens.patterned import InputGrid, PatternScreen, Shelf

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench


class ART1Screen(PatternScreen[ART1Work]):
    INPUT, LIST = "input", "inputs"
    log_width = 66

    def __init__(self, bench: Workbench, desk: Desk[ART1Work]) -> None:
        super().__init__(bench, desk)
        self.grid, self.f1, self.f2 = InputGrid(self), F1(self), F2(self)
        self.top_down, self.bottom_up = memory.TopDown(self), memory.BottomUp(self)
        self.table, self.categories = memory.History(self), memory.Categories(self)
        self.inputs = memory.Inputs(self)

    @property
    def searching(self) -> SearchRun | None:
        return self.desk.run if isinstance(self.desk.run, SearchRun) else None

    @property
    def instant(self) -> Instant | None:
        return self.searching.instant(self.desk.step) if self.searching else None

    @property
    def work(self) -> ART1Work:
        work, now = self.desk.work, self.instant
        return replace(work, input=now.pattern) if now and now.pattern != work.input else work

    @property
    def resting(self) -> ART1:
        """The network when no input is being presented."""
        return self.searching.start if self.searching else self.desk.work.network

    @property
    def network(self) -> ART1:
        return now.top_down if (now := self.instant) else self.resting

    @property
    def decided(self) -> int:
        """How many presentations are over at this instant."""
        if now := self.instant:
            return now.number + now.decided
        return self.searching.first if self.searching else len(self.work.presented)

    def _f1_side(self, width: int, height: int) -> Part:
        """The input and the F1 layer."""
        shape = self.desk.work.shape
        if self.is_row:
            generous = min(width // 3, 6 * shape[1] + 3) if width >= 100 else 0
            wide = max(24, 2 * shape[1] + 2, generous)
            return down((self.grid, 5 if height >= shape[1] + 8 else 3), self.f1), wide
        wide, _ = self._picture_size(width, height)
        folded = picture.folded(shape)
        pixels, _ = picture.largest(folded, wide - 2, height - 3).size(folded)
        return across((self.grid, wide), self.f1), wide + max(24, 2 * pixels + 5)

    def _picture_size(self, width: int, height: int) -> tuple[int, int]:
        """Three pictures share what F2 and the records leave."""
        return picture.pane_size(self.desk.work.shape, max(12, width * 11 // 20 // 3), height - 1)

    def compact(self, width: int, height: int) -> Node:
        matrices: Slot = [self.top_down, self.bottom_up]
        others = [*matrices, self.table, self.categories, self.inputs]
        if not self.is_row:
            others = [self.categories, self.table, self.inputs, *matrices]
        return across(self._f1_side(width, height), (self.f2, 16 if width < 100 else 26), others)

    def upper(self, width: int, height: int) -> tuple[Node, int]:
        if self.is_row:
            top = max(12, min(height - 19, 18))  # so that both matrices fit below
            lists: Slot = [self.categories, self.inputs]
            records: Node = across(self.table, lists) if width >= 130 else [self.table, *lists]
            return across(self._f1_side(width, top), self.f2, (records, 1.8)), top
        _, top = self._picture_size(width, height // 2)
        top = max(12, top + 1)
        records = [self.table, self.top_down, self.bottom_up]
        return across(self._f1_side(width, top), self.f2, (records, 1.3)), top

    def lower(self, width: int, height: int) -> Node:
        pair: Slot = (
            [self.top_down, self.bottom_up] if self.is_row else [self.categories, self.inputs]
        )
        return across(*pair) if width >= 90 else down(*pair) if height >= 19 else pair

    def subject(self, role: str) -> Pane:
        return Shelf(self, self.work.inputs)

    def exports(self) -> list[Export]:
        return [
            *super().exports(),
            ("The table of inputs and winners", "winners.csv", self.table.as_text),
            ("The templates", "templates.txt", self.categories.as_text),
            ("The inputs", "inputs.txt", self.inputs.as_text),
            ("The top-down weights", "top-down.csv", self.top_down.as_text),
            ("The bottom-up weights", "bottom-up.csv", self.bottom_up.as_text),
        ]

    def notice(self) -> str:
        warning = self.desk.work.warning
        return warning and f"{warning} S mends it"

    def idle(self) -> str:
        learned = counted(self.resting.committed, "category", "categories")
        return f"{learned} so far. enter presents this input, n steps, and a runs the list."

    def configure(self, values: Record) -> None:
        before = self.desk.work
        super().configure(values)
        work = self.desk.work
        if work.settings["rerun"] and work.settings["learn"] and work.inputs and work is not before:
            self.run_all()

    def revisit(self, number: int) -> None:
        """Go to the step at which a presentation was decided."""
        if not (run := self.searching) or number < run.first:
            raise InputError("only the latest run can be stepped through; a runs the list again")
        self.desk.go(run.step_of(number))

    def step(self, direction: int) -> None:
        """Where the two matrices share a place, the one that is learning comes to the front."""
        super().step(direction)
        now, matrices = self.instant, {"top-down": self.top_down, "bottom-up": self.bottom_up}
        if now and now.phase in matrices and any(map(self.is_shown, matrices.values())):
            self.bring_up(matrices[now.phase])

    @key("+ -", "Raise|Lower the vigilance", 1, -1, hint="vigilance")
    def nudge(self, direction: int) -> None:
        self.configure({"vigilance": VIGILANCE.nudge(self.work.settings["vigilance"], direction)})

    @key("S", "Rerun the inputs with sound parameters")
    def make_sound(self) -> None:
        if self.work.network.sound:
            raise InputError("the parameters are already sound: max(1, D) < B < 1 + D")
        self.edit(self.work.made_sound())
        self.bring_up(self.table)
        self.run_all()

    @key("~", "Shuffle the inputs")
    def shuffle(self) -> None:
        self.edit(self.work.shuffled())
        self.bring_up(self.inputs)

    @key("!", "Switch between learning and only classifying")
    def switch_learning(self) -> None:
        self.edit(self.work.configured(learn=not self.work.settings["learn"]))

    @key("W", "Forget what has been learned")
    def forget(self) -> None:
        self.edit(self.work.forgotten())
        self.desk.clear_log()
