"""The bit grid, and the keys that edit a pattern wherever it is shown."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from nnfl_tui import files
from nnfl_tui.model.bits import Array, Bits, to_text
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.settings import Count
from nnfl_tui.session import patterns
from nnfl_tui.session.patterns import Pattern, Shape
from nnfl_tui.ui import picture
from nnfl_tui.ui.keys import ARROWS, DIRECTIONS, key
from nnfl_tui.ui.pane import Pane, clamp
from nnfl_tui.ui.text import Line, in_middle, line


class BitEditor(Pane):
    """A cursor in a pattern, and the edits to it. A subclass says which pattern."""

    _cursor = (0, 0)

    @property
    def shape(self) -> Shape:
        return self.screen.work.shape

    def pattern(self) -> Pattern:
        raise NotImplementedError

    def put(self, bits: Bits) -> None:
        raise NotImplementedError

    @property
    def cursor(self) -> Shape:
        rows, columns = picture.folded(self.shape)
        index = clamp(self._cursor[0], rows) * columns + clamp(self._cursor[1], columns)
        return divmod(clamp(index, self.shape[0] * self.shape[1]), columns)

    @property
    def index(self) -> int:
        return self.cursor[0] * picture.folded(self.shape)[1] + self.cursor[1]

    @key("space", "Toggle the bit", hint="toggle")
    def toggle(self) -> None:
        self.put(patterns.toggled(self.pattern().bits, self.index))

    @key("=", "Type the bits of this row, or all of them", hint="type")
    def type_bits(self) -> None:
        bits, columns = self.pattern().bits, self.shape[1]
        start = self.index - self.index % columns

        def take(text: str) -> None:
            typed = files.read_patterns(files.Pasted(text)).bits.ravel()
            if len(typed) not in (columns, len(bits)):
                raise InputError(f"give {columns} bits, not {len(typed)}")
            first = start if len(typed) == columns else 0
            self.put(np.concatenate([bits[:first], typed, bits[first + len(typed) :]]))

        self.screen.bench.ask(f"{columns} bits", to_text(bits[start : start + columns]), take)

    @key("f", "Flip some random bits", hint="flip")
    def flip(self) -> None:
        bits, seed = self.pattern().bits, self.screen.work.settings["seed"]
        flips = Count("the number of bits", 1, "", 0, len(bits))
        self.screen.bench.ask(
            f"How many of the {len(bits):,} bits to flip",
            str(max(1, len(bits) // 10)),
            lambda text: self.put(patterns.damaged(bits, flips(text), seed)),
        )

    @key("i", "Invert the pattern")
    def invert(self) -> None:
        self.put(1 - self.pattern().bits)

    @key("c", "Clear the pattern")
    def clear(self) -> None:
        self.put(0 * self.pattern().bits)

    @key("X", "Erase the second half of the pattern")
    def erase_half(self) -> None:
        self.put(patterns.half_erased(self.pattern().bits))

    @key("H J K L", "Shift the pattern left|down|up|right", *DIRECTIONS)
    def shift(self, direction: Shape) -> None:
        self.put(patterns.shifted(self.pattern().bits, self.shape, *direction))

    def paste(self, text: str) -> bool:
        try:
            read = files.read_probes(files.Pasted(text), like=self.shape)
        except InputError:
            return False
        if len(read.bits) == 1:
            self.put(read.bits[0])
        return len(read.bits) == 1


class Picture(Pane):
    """One pattern, as large as fits."""

    _placed = (0, 0, picture.SQUARES)  # where the top left pixel would be, and the scale

    def show(self, kinds: Array, cursor: Shape | None, width: int, height: int) -> list[Line]:
        """A zoomed picture that is too large scrolls with its cursor; any other one shrinks."""
        grid = picture.as_grid(kinds, self.screen.work.shape)
        scale = picture.largest(grid.shape, width, height)
        top = left = 0
        if scale.across < 1 and cursor and self.screen.zoomed:
            scale = picture.HALVES
            top, left = cursor[0] - cursor[0] % (2 * height), cursor[1] - cursor[1] % width
            grid, cursor = (
                grid[top:, left:][: 2 * height, :width],
                (cursor[0] - top, cursor[1] - left),
            )
        wide, high = scale.size(grid.shape)
        self._placed = ((width - wide) // 2 - left, (height - high) // 2 - top // 2, scale)
        return in_middle(picture.draw(grid, scale, self.screen.ink, cursor), width, height)


class BitGrid(BitEditor, Picture):
    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self.show(self.pattern().bits, self.cursor if self.focused else None, width, height)

    def caption(self, width: int) -> Line:
        if self.focused and self._placed[2].down < 1:  # too small to count along
            return line(f"bit {self.index} = {self.pattern().bits[self.index]}", "dim")
        return line(self.pattern().name, "dim")

    @key(ARROWS, "Move left|down|up|right", *DIRECTIONS)
    def move(self, direction: Shape) -> None:
        self._cursor = (self.cursor[0] + direction[0], self.cursor[1] + direction[1])

    def click(self, x: int, y: int) -> None:
        left, top, scale = self._placed
        self._cursor = scale.pixel(x - left, y - top)
        if self._cursor == self.cursor and scale.down >= 1:
            self.toggle()

    def as_text(self) -> Iterable[str]:
        pattern = self.pattern()
        return [files.format_patterns(pattern.bits[None], self.shape, [pattern.name or "input"])]
