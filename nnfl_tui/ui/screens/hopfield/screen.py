"""The Hopfield screen: its layout, and the commands that only it has."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from nnfl_tui.book import hopfield as narrator
from nnfl_tui.book.wording import counted, listed, short
from nnfl_tui.model import bits
from nnfl_tui.model.bits import to_text
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.landscape import Attractor, attractors
from nnfl_tui.model.settings import split
from nnfl_tui.session.desk import Desk
from nnfl_tui.session.hopfield.derivation import Derivation
from nnfl_tui.session.hopfield.recall import Instant, RecallRun
from nnfl_tui.session.hopfield.work import HopfieldWork
from nnfl_tui.session.patterns import Pattern
from nnfl_tui.ui import picture
from nnfl_tui.ui.dialogs.menu import Item, Menu
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Node, Part, Slot, across, down
from nnfl_tui.ui.pane import Pane
from nnfl_tui.ui.screens.base import Export
from nnfl_tui.ui.screens.hopfield import panes
from nnfl_tui.ui.screens.patterned import PatternScreen, Shelf

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench

ORTHOGONAL_LISTED = 255


class HopfieldScreen(PatternScreen[HopfieldWork]):
    INPUT, LIST = "probe", "patterns"

    def __init__(self, bench: Workbench, desk: Desk[HopfieldWork]) -> None:
        super().__init__(bench, desk)
        self.probe, self.state = panes.Probe(self), panes.State(self)
        self.stored, self.weights = panes.Stored(self), panes.Weights(self)
        self.plots: Slot = [panes.Energy(self), panes.Nearness(self)]
        self.tables: Slot = [panes.Overlaps(self), panes.Dots(self), panes.Activations(self)]

    @property
    def instant(self) -> Instant | None:
        run = self.desk.run
        return run.instant(self.desk.step) if isinstance(run, RecallRun) else None

    @property
    def work(self) -> HopfieldWork:
        work, now = self.desk.work, self.instant
        return replace(work, probe=now.probe) if now and now.probe != work.probe else work

    def _patterns(self, width: int, height: int) -> list[Part]:
        """The probe, the state and the stored patterns."""
        rows, columns = picture.folded(self.desk.work.shape)
        if rows == 1:
            wide = max(20, min(width // 4 + 2 * (columns - 4), 8 * columns + 3))
            pair = down((self.probe, 0.9), (self.state, 1.1))
            return [(pair, wide), (self.stored, max(columns + 16, min(width // 4, 36), 26))]
        wide, _ = picture.pane_size(self.desk.work.shape, width // 4 - 2 * (width < 100), height)
        return [(self.probe, max(14, wide)), (self.state, max(14, wide)), self.stored]

    def compact(self, width: int, height: int) -> Node:
        return across(*self._patterns(width, height), [self.weights, *self.plots, *self.tables])

    def upper(self, width: int, height: int) -> tuple[Node, int]:
        if self.is_row:
            top = height * 3 // 5
            pair, _ = self._patterns(width, top)
            stored = down(self.stored, self.tables)
            return across(pair, (stored, max(30, width // 4)), self.weights), top
        _, top = picture.pane_size(self.desk.work.shape, width // 4, height * 11 // 20)
        return across(*self._patterns(width, top)), max(12, top + 1)

    def lower(self, width: int, height: int) -> Node:
        plots: Node = down(*self.plots) if height >= 18 else self.plots
        if self.is_row:
            return across(*self.plots) if width >= 70 else plots
        if width < 110:
            return across([self.weights, *self.tables], plots)
        return across(self.weights, plots, self.tables)

    def subject(self, role: str) -> Pane:
        if role == "weights":
            return self.weights
        return Shelf(self, self.work.probes if role == "probes" else self.work.patterns)

    def exports(self) -> list[Export]:
        return [
            *super().exports(),
            ("The weights", "weights.csv", self.weights.as_text),
            ("The stored patterns", "patterns.txt", self.stored.as_text),
            ("The probe", "probe.txt", self.probe.as_text),
            ("The state", "state.txt", self.state.as_text),
            ("The overlaps", "overlaps.csv", self.tables[0].as_text),
        ]

    def idle(self) -> str:
        work = self.work
        if not work.patterns and not work.matrix:
            return "Nothing is stored yet. Draw a pattern and press A, or press F for letters."
        if unstable := np.flatnonzero(work.wrong_bits).tolist():
            names = listed(work.patterns.labels[np.array(unstable)].tolist(), 5)
            return f"Not stable: {names}. The Stored pane says why. enter runs the probe."
        return "enter runs the probe to the end, and n takes it one neuron at a time."

    @key("A", "Store the probe as a pattern", hint="store")
    def add(self) -> None:
        super().add()

    @key("w", "Step through where the weights come from", hint="derive")
    def derive(self) -> None:
        self.desk.begin(Derivation(self.work), 0)
        self.bring_up(self.weights)

    @key("W", "Drop the weights set by hand, and use the rule's")
    def revert(self) -> None:
        self.edit(self.work.replaced(matrix=None, cells=()))

    @key("M", "Make the probe a mixture of stored patterns")
    def mix(self) -> None:
        work = self.work

        def part(word: str) -> bits.Bits:
            name = word if word in work.names else word.removeprefix("-")
            if name not in work.names:
                raise InputError(f"no stored pattern is named {name[:20]!r}")
            pattern = work.patterns[work.names.index(name)].bits
            return pattern if name == word else 1 - pattern

        def take(text: str) -> None:
            if not (words := [word for word in split(text) if word != "+"]):
                raise InputError("name some stored patterns")
            self.set_input(Pattern.of("mixture", bits.majority(np.array(list(map(part, words))))))

        self.bench.ask("Patterns to mix; -A is the inverse of A", " ".join(work.names[:3]), take)

    @key("O", "List the patterns orthogonal to the probe")
    def orthogonal(self) -> None:
        probe = self.input.bits
        zeros, count = int(np.count_nonzero(probe == 0)), bits.orthogonal_count(probe)
        if not count:
            raise InputError("the probe has no 0s, so no pattern but zero is orthogonal to it")
        others = [bits.orthogonal(probe, n + 1) for n in range(min(count, ORTHOGONAL_LISTED))]
        items = [Item(to_text(other), self._loader(other)) for other in others]
        total = f" = {count:,}" if zeros < 40 else ""
        shown = f"; the first {ORTHOGONAL_LISTED}" if count > ORTHOGONAL_LISTED else ""
        subject = to_text(probe) if len(probe) <= 16 else "the probe"
        title = f"2^{zeros} - 1{total} orthogonal to {subject}{shown}"
        self.bench.dialog = Menu(self.bench, title, items)

    def _loader(self, state: bits.Bits) -> partial[None]:
        return partial(self.set_input, Pattern.of("", state))

    @key("m", "Map all the states: attractors, cycles and basins", hint="map")
    def map_states(self) -> None:
        work = self.work
        update, order = work.chosen("update", "order").values()

        def task(_: object) -> list[Item]:
            return [self._attractor_item(work, a) for a in attractors(work.network, update, order)]

        def show(items: list[Item]) -> None:
            turns = ", turns in sequence" if update == "async" and order == "random" else ""
            found = counted(len(items), "attractor")
            title = f"Where all {2**work.size:,} states end: {found}{turns}"
            self.bench.offer(Menu(self.bench, title, items))

        self.bench.start("Mapping", task, show)

    def _attractor_item(self, work: HopfieldWork, found: Attractor) -> Item:
        kind = narrator.kind(work.network, work.names, found.states)
        states = " → ".join(map(to_text, found.states[: 2 if work.size > 8 else 3]))
        share = found.basin / 2**work.size
        aside = f"energy {short(found.energies.min(), 3):>6}  basin {found.basin:>5,} {share:4.0%}"
        return Item(f"{kind:12} {states}", self._loader(found.states[0]), aside)
