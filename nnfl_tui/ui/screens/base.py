"""What every screen does: panes and focus, running and stepping, undo, examples and settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from nnfl_tui.model.errors import InputError
from nnfl_tui.session.desk import Desk
from nnfl_tui.session.registry import examples
from nnfl_tui.session.work import Record, Run, Work
from nnfl_tui.ui.dialogs.form import Form
from nnfl_tui.ui.dialogs.menu import Item, Menu
from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Box, Node, Slot, Tile, across, arrange, down
from nnfl_tui.ui.pane import Pane
from nnfl_tui.ui.widgets.log import Log

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench

W = TypeVar("W", bound=Work)
Export = tuple[str, str, Callable[[], Iterable[str]]]  # a label, a file name, and the text

PANES_HEIGHT = 12  # what the panes need before the log gets any


class Screen(Generic[W]):
    log_width = 50

    def __init__(self, bench: Workbench, desk: Desk[W]) -> None:
        self.bench, self.desk = bench, desk
        self.log = Log(self)
        self.zoomed = False
        self._focus: Pane | None = None
        self._raised: list[Pane] = []  # each slot shows the earliest of its panes here
        self._placed: list[tuple[Pane, Box]] = []
        self._room = Box(0, 0, 80, 18)
        self._arranged: tuple[Any, list[tuple[Slot, Box]]] = (None, [])
        self._browsing: int | None = None  # the desk's revision when the cursor last moved
        self._version = self._drawn_revision = 0

    # For each screen to fill in

    def compact(self, width: int, height: int) -> Node:
        """Every pane but the log, in one row. The first takes the focus on opening."""
        raise NotImplementedError

    def upper(self, width: int, height: int) -> tuple[Node, int]:
        """In a tall terminal: the main panes, and how much of the height they want."""
        raise NotImplementedError

    def lower(self, width: int, height: int) -> Node:
        """In a tall terminal: the other panes."""
        raise NotImplementedError

    def subject(self, role: str) -> Pane:
        """The pane that shows what a file in this role has become."""
        raise NotImplementedError

    def exports(self) -> list[Export]:
        return [("The log", "log.txt", self.log.as_text)]

    def notice(self) -> str:
        return ""

    def idle(self) -> str:
        """What to say between runs."""
        return "enter runs this input, n steps through it, and a runs them all."

    @property
    def work(self) -> W:
        """The work as shown, which during a run has the run's input."""
        return self.desk.work

    def edit(self, work: Work) -> None:
        work.check()
        self.desk.edit(work)  # type: ignore[arg-type]

    # Panes

    @property
    def ink(self) -> Ink:
        return self.bench.shell.ink

    def _layout(self, width: int, height: int) -> Node:
        """The log goes beside everything, beside the lower panes, or under everything."""
        log, narrow = (self.log, self.log_width), width - self.log_width
        if height >= 2 * PANES_HEIGHT and narrow >= 120:
            return across(self._two_rows(narrow, height), log)
        if height >= 2 * PANES_HEIGHT and narrow >= 50:
            upper, top = self.upper(width, height)
            return down((upper, top), across(self.lower(narrow, height - top), log))
        rest = height - max(3, min(height - PANES_HEIGHT, max(6, height // 4)))
        panes = self._two_rows if rest >= 2 * PANES_HEIGHT else self.compact
        return down((panes(width, rest), rest), self.log)

    def _two_rows(self, width: int, height: int) -> Node:
        upper, top = self.upper(width, height)
        return down((upper, top), self.lower(width, height - top))

    def _slots(self) -> list[tuple[Slot, Box]]:
        wanted = (self._room, self.desk.revision)
        if self._arranged[0] != wanted:
            layout = self._layout(self._room.width, self._room.height)
            self._arranged = (wanted, list(arrange(layout, self._room)))
        return self._arranged[1]

    @property
    def panes(self) -> list[Pane]:
        return [pane for slot, _ in self._slots() for pane in slot]

    @property
    def focus(self) -> Pane:
        panes = self.panes
        return self._focus if self._focus and self._focus in panes else panes[0]

    @focus.setter
    def focus(self, pane: Pane) -> None:
        self._focus = pane
        self.bring_up(pane)

    def bring_up(self, pane: Pane) -> None:
        """Show a pane in its slot. If it covers the focused pane, it takes the focus."""
        if any(pane in slot and self.focus in slot for slot, _ in self._slots()):
            self._focus = pane
        self._raised = [pane, *(other for other in self._raised if other is not pane)]

    def is_shown(self, pane: Pane) -> bool:
        return any(pane is placed for placed, _ in self._placed)

    def _shown(self, slot: Slot, focus: Pane) -> Pane:
        return next((pane for pane in [focus, *self._raised] if pane in slot), slot[0])

    def tiles(self, room: Box) -> list[Tile]:
        self._room, self._drawn_revision = room, self.desk.revision
        slots, focus = self._slots(), self.focus
        if self.zoomed or room.width < 72 or room.height < PANES_HEIGHT + 2:
            slots = [([focus], room)]
        version = (self.desk.revision, self._version, self.ink)
        tiles, self._placed = [], []
        for slot, box in slots:
            pane = self._shown(slot, focus)
            pane.focused, at = pane is focus, slot.index(pane)
            others = [other.name for other in slot[at + 1 :] + slot[:at]]
            tiles.append(Tile(box, pane.framed(box.width, box.height, others, version)))
            self._placed.append((pane, box))
        return tiles

    def touch(self) -> None:
        self._version += 1

    def acted(self, target: object) -> None:
        """Note who took a key: a pane's own key redraws only it, unless the desk changed."""
        if isinstance(target, Pane):
            target.touch()
            ran = self.desk.run and self.desk.revision != self._drawn_revision
            self._browsing = None if ran else self.desk.revision

    def pane_at(self, x: int, y: int) -> Pane | None:
        return next((pane for pane, box in self._placed if box.holds(x, y)), None)

    def click(self, x: int, y: int) -> None:
        for pane, box in self._placed:
            if box.holds(x, y):
                self.focus = pane
                if Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2).holds(x, y):
                    pane.click(x - box.x - 1, y - box.y - 1)
                self.acted(pane)

    def explanation(self) -> str:
        if self._browsing == self.desk.revision and (detail := self.focus.detail()):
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

    # Editing and looking

    @key("u,ctrl+z U,ctrl+y", "Undo|Redo", "undo", "redo")
    def history(self, move: str) -> None:
        if not getattr(self.desk, move)():
            raise InputError(f"there is nothing to {move}")

    @key("e", "Choose an example")
    def examples(self) -> None:
        found = examples(self.work.NETWORK)
        items = [Item(work.title, partial(self._load, work), about=work.note) for work in found]
        self.bench.dialog = Menu(self.bench, "Examples", items)

    def _load(self, work: Work) -> None:
        self.desk.edit(work)  # type: ignore[arg-type]
        self.desk.clear_log()
        self.desk.previous = None
        screen = self.bench.screen
        screen._focus, screen._raised, screen.zoomed = None, [], False

    @key("s", "Change the settings")
    def settings(self) -> None:
        work = self.work
        self.bench.dialog = Form(
            self.bench, "Settings", work.SETTINGS, work.settings, self.configure
        )

    def configure(self, values: Record) -> None:
        self.edit(self.work.configured(**values))

    @key("tab shift+tab", "Focus the next|previous pane", 1, -1)
    def next_pane(self, direction: int) -> None:
        panes = self.panes
        self.focus = panes[(panes.index(self.focus) + direction) % len(panes)]
        self._browsing = self.desk.revision

    @key("v", "Show the next of the panes that share a place")
    def next_view(self) -> None:
        focus = self.focus
        shared = [slot for slot, _ in self._slots() if len(slot) > 1]
        if not shared:
            raise InputError("every pane is already on show")
        slot = next((slot for slot in shared if focus in slot), shared[-1])
        self.bring_up(slot[(slot.index(self._shown(slot, focus)) + 1) % len(slot)])

    @key("z", "Zoom the focused pane, or zoom back")
    def zoom(self) -> None:
        self.zoomed = not self.zoomed

    @key("escape", "Leave the zoom, and go back to the first pane")
    def go_home(self) -> None:
        self.zoomed, self.focus = False, self.panes[0]

    @key("/", "Search the log")
    def search(self) -> None:
        self.focus = self.log
        self.log.search()
