"""Where a screen's panes go, which of them are on show, and which has the focus."""

from __future__ import annotations

from typing import Any

from nnfl_tui.model.errors import InputError
from nnfl_tui.session.desk import Desk
from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Box, Node, Slot, Tile, across, arrange, down
from nnfl_tui.ui.pane import Pane

PANES_HEIGHT = 12  # what a row of panes needs


class Arrangement:
    desk: Desk[Any]
    log: Pane
    log_width = 50

    def __init__(self) -> None:
        self.reset()
        self._placed: list[tuple[Pane, Box]] = []
        self._room = Box(0, 0, 80, 18)
        self._arranged: tuple[Any, list[tuple[Slot, Box]]] = (None, [])
        self._browsed_at: int | None = None  # the desk's revision when a cursor last moved
        self._version = self._drawn_at = 0

    def reset(self) -> None:
        self.zoomed = False
        self._focus: Pane | None = None
        self._raised: list[Pane] = []  # each slot shows the earliest of its panes here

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

    # Placing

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
        room = self._room
        if self._arranged[0] != (wanted := (room, self.desk.revision)):
            self._arranged = (wanted, list(arrange(self._layout(room.width, room.height), room)))
        return self._arranged[1]

    def _slots_in_sight(self) -> list[tuple[Slot, Box]]:
        """Zoomed, or in a small terminal, all the panes share one place."""
        room = self._room
        if self.zoomed or room.width < 72 or room.height < PANES_HEIGHT + 2:
            return [(self.panes, room)]
        return self._slots()

    @property
    def panes(self) -> list[Pane]:
        return [pane for slot, _ in self._slots() for pane in slot]

    def named(self, name: str) -> Pane:
        for pane in self.panes:
            if pane.name.lower() == name.lower():
                return pane
        raise InputError(f"the panes here are {', '.join(pane.name for pane in self.panes)}")

    @property
    def focus(self) -> Pane:
        panes = self.panes
        return self._focus if self._focus and self._focus in panes else panes[0]

    def give_focus(self, pane: Pane) -> None:
        self._focus, self._browsed_at = pane, self.desk.revision
        self.bring_up(pane)

    def bring_up(self, pane: Pane) -> None:
        """Show a pane in its slot. If it covers the focused pane, it takes the focus."""
        if any(pane in slot and self.focus in slot for slot, _ in self._slots()):
            self._focus = pane
        self._raised = [pane, *(other for other in self._raised if other is not pane)]

    def is_shown(self, pane: Pane) -> bool:
        return any(pane is placed for placed, _ in self._placed)

    def _shown(self, slot: Slot) -> Pane:
        return next((pane for pane in [self.focus, *self._raised] if pane in slot), slot[0])

    def tiles(self, room: Box, ink: Ink) -> list[Tile]:
        self._room, self._drawn_at = room, self.desk.revision
        focus, version = self.focus, (self.desk.revision, self._version, ink)
        tiles, self._placed = [], []
        for slot, box in self._slots_in_sight():
            pane = self._shown(slot)
            pane.focused, at = pane is focus, slot.index(pane)
            others = [other.name for other in slot[at + 1 :] + slot[:at]]
            tiles.append(Tile(box, pane.framed(box.width, box.height, others, version)))
            self._placed.append((pane, box))
        return tiles

    def touch(self) -> None:
        """Draw every pane again next time."""
        self._version += 1

    def acted(self, target: object) -> None:
        """Note who took a key: a pane's own key redraws only it, unless the desk changed."""
        if isinstance(target, Pane):
            target.touch()
            ran = self.desk.run and self.desk.revision != self._drawn_at
            self._browsed_at = None if ran else self.desk.revision

    @property
    def browsing(self) -> bool:
        """Whether the user last moved a cursor, and did not run or step."""
        return self._browsed_at == self.desk.revision

    def pane_at(self, x: int, y: int) -> Pane | None:
        return next((pane for pane, box in self._placed if box.holds(x, y)), None)

    def click(self, x: int, y: int) -> None:
        for pane, box in self._placed:
            if box.holds(x, y):
                self.give_focus(pane)
                if Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2).holds(x, y):
                    pane.click(x - box.x - 1, y - box.y - 1)
                self.acted(pane)

    # Actions

    @key("tab shift+tab", "Focus the next|previous pane", 1, -1)
    def next_pane(self, direction: int) -> None:
        slots = self._slots_in_sight()
        ring = [self._shown(slot) for slot, _ in slots] if len(slots) > 1 else self.panes
        self.give_focus(ring[(ring.index(self.focus) + direction) % len(ring)])

    @key("v V", "Show the next|previous of the panes that share a place", 1, -1)
    def next_view(self, direction: int) -> None:
        if shared := [slot for slot, _ in self._slots_in_sight() if len(slot) > 1]:
            slot = next((slot for slot in shared if self.focus in slot), shared[-1])
            pane = slot[(slot.index(self._shown(slot)) + direction) % len(slot)]
            (self.give_focus if self.focus in slot else self.bring_up)(pane)

    @key("z", "Zoom the focused pane, or zoom back")
    def zoom(self) -> None:
        self.zoomed = not self.zoomed

    @key("escape", "Leave the zoom, and go back to the first pane")
    def go_home(self) -> None:
        self.zoomed = False
        self.give_focus(self.panes[0])
