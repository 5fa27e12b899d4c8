"""What ART1 has met and learned: its inputs, its weights, its categories and Table 10.1."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from textual.binding import Binding

from nnfl_tui import files
from nnfl_tui.figures import Figure
from nnfl_tui.files.export import csv_lines
from nnfl_tui.model.art1 import NO_CATEGORY
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.networks.art1 import figures, narration
from nnfl_tui.networks.art1.state import ART1State
from nnfl_tui.session.grid import Grid, Transposed
from nnfl_tui.session.patterns import Pattern
from nnfl_tui.session.wording import counted, listed, short
from nnfl_tui.ui.keys import Hint
from nnfl_tui.ui.text import Line, line
from nnfl_tui.ui.widgets.gallery import Gallery
from nnfl_tui.ui.widgets.matrix import Matrix
from nnfl_tui.ui.widgets.pattern_panes import PatternList
from nnfl_tui.ui.widgets.table import Table

UNLEARNED = "Nothing is learned yet. Press enter or a."


class TopDown(Matrix[ART1State]):
    NAME = "Top-down"
    AXES = "F2 neuron", "F1 neuron", "weight"

    def grid(self) -> Grid:
        now, network = self.state.instant, self.state.network
        return Grid(
            (network.size, network.neurons),
            Transposed(network.top_down),
            Transposed(now.search.before.top_down) if now else None,
            lit_column=now.trial.neuron if now and now.trial else None,
        )

    def describe(self, grid: Grid, row: int, column: int) -> str:
        return f"The top-down weight from F2 neuron {column} to F1 neuron {row}"


class BottomUp(Matrix[ART1State]):
    NAME = "Bottom-up"
    AXES = "F1 neuron", "F2 neuron", "weight"

    def grid(self) -> Grid:
        now = self.state.instant
        network = now.bottom_up if now else self.state.resting
        return Grid(
            (network.neurons, network.size),
            network.bottom_up,
            now.search.before.bottom_up if now else None,
            lit_row=now.trial.neuron if now and now.trial else None,
        )

    def describe(self, grid: Grid, row: int, column: int) -> str:
        return f"The bottom-up weight from F1 neuron {column} to F2 neuron {row}"


class Winners(Table[ART1State]):
    NAME = "Table"
    empty = UNLEARNED
    REACHED = slice(1)
    BINDINGS = [Binding("enter", "revisit", "Go to this input's search", group=Hint("go to it"))]

    def titles(self) -> Sequence[str]:
        return ["Table 10.1", self.NAME]

    def header(self) -> Sequence[str]:
        return ["input", "reset", "winner"]

    def count(self) -> int:
        now = self.state.instant
        return now.number + 1 if now else self.state.decided

    def rows(self, first: int) -> Iterator[Sequence[Any]]:
        now, decided = self.state.instant, self.state.decided
        presented = self.state.presented
        for number, search in presented.starting_at(first):
            pattern = presented.pattern(number)
            if now and number >= decided:
                resets = now.turn + (now.phase == "match" and now.turn < len(search.resets))
                yield [pattern.label, narration.neurons(search.tried[:resets]), "…"]
            else:
                yield [
                    pattern.label,
                    narration.neurons(search.resets) or "none",
                    narration.winner(search),
                ]

    def active(self) -> int:
        return self.count() - 1

    def style_of(self, column: int, heading: str, value: Any) -> str:
        return ("", "dim" if value == "none" else "bad", "strong")[column]

    async def action_revisit(self) -> None:
        if not self.count():
            raise InputError(self.empty)
        await self.run_action(f"screen.revisit({self.cursor[0]})")

    def as_text(self) -> Iterable[str]:
        if not self.state.document.episodes:
            raise InputError(self.empty)
        presented = self.state.presented
        rows = (
            [
                presented.pattern(number).label,
                " ".join(map(str, search.resets.tolist())),
                narration.winner(search),
            ]
            for number, search in presented.starting_at(0)
        )
        return csv_lines(chain([self.header()], rows))


class Categories(Gallery[ART1State]):
    NAME = "Categories"
    empty = UNLEARNED
    BINDINGS = [
        Binding("enter", "revisit", "Go to this category's latest search", group=Hint("go to it"))
    ]

    def count(self) -> int:
        return self.state.network.committed

    def kinds(self, number: int) -> Array:
        return self.state.network.top_down(np.array([number]))[0].astype(np.uint8)

    def label(self, number: int, width: int) -> tuple[str, Line]:
        presented = self.state.presented
        members = presented.members(number, self.state.decided)
        names = [presented.pattern(member).label for member in members[:40]]
        text = ("" if all(len(name) == 1 and name.isalpha() for name in names) else ",").join(names)
        fits = len(members) <= 40 and len(text) <= width + 1 - len(str(number))
        return str(number), line(text if fits else f"×{len(members)}", "dim")

    def active(self) -> int | None:
        now = self.state.instant
        return now.trial.neuron if now and now.trial and now.trial.neuron < self.count() else None

    def detail(self) -> str:
        if not self.count():
            return ""
        presented, decided = self.state.presented, self.state.decided
        members = presented.members(self.selected, decided)
        kept = int(self.kinds(self.selected).sum())
        first = map(presented.pattern, members[:5])
        shares = [f"{p.label} ({kept}/{np.count_nonzero(p.bits)})" for p in first]
        names = listed(shares + [""] * (len(members) - len(shares)), 5) or "no input now"
        left = presented.left(self.selected, decided)
        gone = [presented.pattern(number).label for number in left[:4]] + [""] * (len(left) - 4)
        also = f" and {listed(gone, 4)}, which left" if gone else ""
        levels = listed(list(map(short, presented.vigilances(self._lessons()))), 3)
        return (
            f"Category {self.selected} holds {names}. It keeps the {counted(kept, 'bit')} common "
            f"to these{also}. It was learned at vigilance {levels}."
        )

    def figure(self) -> Figure:
        return figures.templates(self.state)

    def _lessons(self) -> Array:
        return self.state.presented.lessons(self.selected, self.state.decided)

    async def action_revisit(self) -> None:
        if not self.count() or not len(self._lessons()):
            raise InputError(self.empty)
        await self.run_action(f"screen.revisit({self._lessons()[-1]})")

    def as_text(self) -> Iterable[str]:
        if not self.count():
            raise InputError(self.empty)
        names = [f"category {number}" for number in range(self.count())]
        return [
            files.format_patterns(self.state.network.templates, self.state.document.shape, names)
        ]


class Inputs(PatternList[ART1State]):
    NAME = "Inputs"
    empty = "The list is empty. A adds the input."

    def _category(self, pattern: Pattern) -> int | None:
        presented = self.state.presented
        latest = presented.latest(pattern, self.state.decided)
        return None if latest is None else int(presented.labels[latest])

    def label(self, number: int, width: int) -> tuple[str, Line]:
        pattern = self.patterns[number]
        category = self._category(pattern)
        if category is None:
            return pattern.name, ()
        return pattern.name, line("→-" if category == NO_CATEGORY else f"→{category}", "good")

    def active(self) -> int | None:
        run, now = self.state.searching, self.state.instant
        if now and run and run.inputs is self.patterns:
            return (now.number - run.first) % self.count()
        return None

    def detail(self) -> str:
        category = self._category(self.pattern()) if self.count() else None
        if category is None or category == NO_CATEGORY:
            return ""
        pattern = self.pattern()
        network = self.state.network
        shared = int(network.top_down(np.array([category]))[0] @ pattern.bits)
        ones = int(np.count_nonzero(pattern.bits))
        presented = self.state.presented
        episode = presented.episode(presented.latest(pattern, self.state.decided) or 0)
        return (
            f"{pattern.label} went to category {category}, whose template now has {shared} of its "
            f"{counted(ones, 'bit')}: {short(shared / ones, 3)}, "
            f"against vigilance {short(episode.parameters['vigilance'])}."
        )
