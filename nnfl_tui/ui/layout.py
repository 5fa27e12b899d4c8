"""Dividing a screen among its panes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from nnfl_tui.ui.pane import Pane
from nnfl_tui.ui.text import Line


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def touches(self, other: Box) -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height


class Tile(NamedTuple):
    """Finished lines, and where they go."""

    box: Box
    lines: list[Line]


Slot = list[Pane]  # panes that take turns in one place


@dataclass(frozen=True)
class Split:
    horizontal: bool
    parts: tuple[Part, ...]


Node = Pane | Slot | Split
Part = Node | tuple[Node, float]  # an int is a size in cells; a float is a share of the rest


def across(*parts: Part) -> Split:
    return Split(True, parts)


def down(*parts: Part) -> Split:
    return Split(False, parts)


def arrange(node: Node, box: Box) -> Iterator[tuple[Slot, Box]]:
    if not isinstance(node, Split):
        yield (node if isinstance(node, list) else [node]), box
        return
    parts = [part if isinstance(part, tuple) else (part, 1.0) for part in node.parts]
    start, room = (box.x, box.width) if node.horizontal else (box.y, box.height)
    spare = max(0, room - sum(size for _, size in parts if isinstance(size, int)))
    shares = sum(size for _, size in parts if isinstance(size, float))
    used = 0.0
    for child, size in parts:
        first = round(used)
        used = min(room, used + (size if isinstance(size, int) else spare * size / shares))
        place, extent = start + first, round(used) - first
        if node.horizontal:
            yield from arrange(child, box._replace(x=place, width=extent))
        else:
            yield from arrange(child, box._replace(y=place, height=extent))
