"""Many patterns at once: a gallery to look through, and a list to edit."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from nnfl_tui import files
from nnfl_tui.model.bits import Array, Bits
from nnfl_tui.model.errors import InputError
from nnfl_tui.session.patterns import Pattern, Patterns, Shape
from nnfl_tui.ui import picture
from nnfl_tui.ui.keys import ARROWS, DIRECTIONS, key
from nnfl_tui.ui.pane import Pane, clamp, follow
from nnfl_tui.ui.picture import Look, Scale
from nnfl_tui.ui.text import Line, beside, cells, clip, fit, in_middle, line, remark, width_of
from nnfl_tui.ui.widgets.bit_grid import BitEditor

NARROWEST_CARD = 5


class Gallery(Pane):
    """Cards of a picture, a name and a remark. Short rows of bits get a line each."""

    empty = ""  # what to say when there are no cards
    looks: Sequence[Look] = picture.BITS
    _selected = _top = _in_sight = 0
    _across, _card_size = 1, (1, 1)
    _margins = (0, 0)
    _followed: int | None = None

    def count(self) -> int:
        raise NotImplementedError

    def kinds(self, number: int) -> Array:
        """The pixels of a card, as indices into `looks`."""
        raise NotImplementedError

    def label(self, number: int, width: int) -> tuple[str, Line]:
        """A card's name, and a remark that suits this width."""
        raise NotImplementedError

    def active(self) -> int | None:
        """The card that the run is concerned with."""
        return None

    def cursor_in(self, number: int) -> Shape | None:
        return None

    @property
    def selected(self) -> int:
        return clamp(self._selected, self.count())

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if not (count := self.count()):
            return remark(self.empty, width, height)
        active = self.active()
        if active is not None and active != self._followed:
            self._selected = active
        self._followed = active
        shape = picture.folded(self.screen.work.shape)
        if shape[0] == 1:
            pitch = 2 if 2 * count <= height else 1
            self._across, self._card_size, self._margins = 1, (width, pitch), (0, pitch - 1)
            rows = self._rows(self._visible(height), shape, width)
            return [spans for row in rows for spans in [(), row][-pitch:]]

        scale = self._scale(shape, count, width, height)
        wide, high, self._across = _card_size(shape, scale, width)
        self._across = min(self._across, count)
        wide = min(wide + 6, (width + 1) // self._across - 1)  # spare room goes to the labels
        high += height >= (high + 1) * -(-count // self._across)  # and then between the rows
        numbers = self._visible(max(1, height // high))
        lines: list[Line] = []
        for first in range(0, len(numbers), self._across):
            cards = [self._card(n, scale, wide) for n in numbers[first : first + self._across]]
            cards += [[]] * (self._across - len(cards))
            lines += [*beside(cards, wide, 1), ()][:high]
        self._card_size = (wide + 1, high)
        self._margins = ((width - width_of(lines[0])) // 2, max(0, height - len(lines)) // 2)
        return in_middle(lines, width, height)

    def _visible(self, rows: int) -> range:
        """The cards on show. One row of them slides along; several scroll by whole rows."""
        if rows == 1:
            self._top = follow(self._top, self.selected, self._across, self.count())
        else:
            total, row = -(-self.count() // self._across), self.selected // self._across
            self._top = self._across * follow(self._top // self._across, row, rows, total)
        numbers = range(self.count())[self._top :][: rows * self._across]
        self._in_sight = len(numbers)
        return numbers

    def _scale(self, shape: Shape, count: int, width: int, height: int) -> Scale:
        """The largest that shows every card; failing that, small ones that are still pixels."""
        fitting = [scale for scale in picture.PIXELS if scale.fits(shape, width, height - 1)]
        for scale in fitting:
            _, high, across = _card_size(shape, scale, width)
            if scale.across <= 1 or across * (height // high) >= count:
                return scale
        return picture.PIXELS[-1]

    def _picture(self, number: int, scale: Scale) -> list[Line]:
        grid = picture.as_grid(self.kinds(number), self.screen.work.shape, len(self.looks) - 1)
        return picture.draw(grid, scale, self.screen.ink, self.cursor_in(number), self.looks)

    def _name_ink(self, number: int) -> str:
        if self.focused and number == self.selected:
            return "cursor"
        return "changed" if number == self._followed else "strong"

    def _card(self, number: int, scale: Scale, width: int) -> list[Line]:
        name, comment = self.label(number, width - 2)
        name = clip(name, max(min(4, width - 2), width - 1 - width_of(comment)))
        label = ((name, self._name_ink(number)), (" " if comment else "", ""), *comment)
        return [*self._picture(number, scale), label]

    def _rows(self, numbers: range, shape: Shape, width: int) -> list[Line]:
        labels = [self.label(number, width - 3 * shape[1] - 4) for number in numbers]
        names = min(8, max(cells(name) for name, _ in labels))
        room = width - names - 3 - min(10, max(width_of(comment) for _, comment in labels))
        scale = picture.largest(shape, max(shape[1], min(room, 3 * shape[1])), 1)
        return [
            (
                *line(" "),
                *fit(line(name, self._name_ink(number)), names),
                *line(" "),
                *self._picture(number, scale)[0],
                *line(" "),
                *comment,
            )
            for number, (name, comment) in zip(numbers, labels)
        ]

    def caption(self, width: int) -> Line:
        count = self.count()
        if self._in_sight >= count:
            return ()
        first = self.selected if self.focused else self._top
        last = f"-{self._top + self._in_sight:,}" if self._in_sight > 1 and not self.focused else ""
        return line(f"{first + 1:,}{last} of {count:,}", "dim")

    @key(ARROWS, "Move left|down|up|right", *DIRECTIONS)
    def move(self, direction: Shape) -> None:
        self._selected = self.selected + direction[0] * self._across + direction[1]

    @key("[ ]", "Choose the previous|next one", -1, 1, hint="choose")
    def choose(self, direction: int) -> None:
        self._selected = self.selected + direction

    @key(
        "home pageup pagedown end", "Choose the first|earlier|later|last", -(10**9), -10, 10, 10**9
    )
    def jump(self, rows: int) -> None:
        self._selected = self.selected + rows * self._across

    def click(self, x: int, y: int) -> None:
        row = max(0, y - self._margins[1]) // self._card_size[1]
        column = clamp((x - self._margins[0]) // self._card_size[0], self._across)
        self._selected = self._top + row * self._across + column


def _card_size(shape: Shape, scale: Scale, width: int) -> tuple[int, int, int]:
    """A card's width and height, and how many fit across."""
    wide, high = scale.size(shape)
    wide = min(width, max(wide, NARROWEST_CARD))
    return wide, high + 1, (width + 1) // (wide + 1)


class PatternList(BitEditor, Gallery):
    """A gallery whose patterns can be edited. The cursor walks from one into the next."""

    def patterns(self) -> Patterns:
        raise NotImplementedError

    def put_all(self, patterns: Patterns) -> None:
        raise NotImplementedError

    def use(self, pattern: Pattern) -> None:
        """Make a pattern the screen's input."""
        raise NotImplementedError

    def count(self) -> int:
        return len(self.patterns())

    def kinds(self, number: int) -> Array:
        return self.patterns()[number].bits

    def cursor_in(self, number: int) -> Shape | None:
        return self.cursor if self.focused and number == self.selected else None

    def pattern(self) -> Pattern:
        if not self.count():
            raise InputError(self.empty)
        return self.patterns()[self.selected]

    def _replace(self, *new: Pattern) -> None:
        self.put_all(self.patterns().swapped(self.selected, *new))

    def put(self, bits: Bits) -> None:
        self._replace(self.pattern().with_bits(bits))

    def move(self, direction: Shape) -> None:
        rows, columns = picture.folded(self.shape)
        row, column = self.cursor[0] + direction[0], self.cursor[1] + direction[1]
        neighbour = self.selected + row // rows * self._across + column // columns
        if 0 <= neighbour < self.count():
            self._selected, self._cursor = neighbour, (row % rows, column % columns)

    @key("t", "Take this pattern as the input", hint="take")
    def take(self) -> None:
        self.use(self.pattern())

    @key("D,delete", "Delete this pattern", hint="delete")
    def delete(self) -> None:
        self.pattern()
        self._replace()

    @key("R", "Rename this pattern", hint="rename")
    def rename(self) -> None:
        pattern = self.pattern()
        self.screen.bench.ask(
            "Name",
            pattern.name,
            lambda name: self._replace(pattern._replace(name=name or pattern.name)),
        )

    @key("C", "Copy this pattern, to come next in the list")
    def duplicate(self) -> None:
        self._replace(self.pattern(), self.pattern())
        self.choose(1)

    @key("{ }", "Move this pattern earlier|later in the list", -1, 1)
    def reorder(self, direction: int) -> None:
        self.pattern()
        place = clamp(self.selected + direction, self.count())
        self.put_all(self.patterns().moved(self.selected, place))
        self._selected = place

    def as_text(self) -> Iterable[str]:
        self.pattern()
        return [files.format_patterns(self.patterns().bits, self.shape, self.patterns().names)]
