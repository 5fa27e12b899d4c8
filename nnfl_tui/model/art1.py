"""ART1: an input joins the best category that it matches well enough, or starts a new one."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.model import limits
from nnfl_tui.model.bits import Array, Bits, as_bits, as_rows, frozen
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.exact import as_typed
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.model.settings import Choice, Count, Number

VIGILANCE = Number("vigilance", 0.7, "The share of an input that must match", 0, 1, step=0.05)
CATEGORIES = Count(
    "categories", None, "The number of F2 neurons", 1, limits.CATEGORIES, unset="as needed"
)
EPOCHS = Count("epochs", None, "Passes over the inputs", 1, 1000, unset="until stable")
START = Choice(
    "start", "half", "Bottom-up start: L/(L-1+m) halved, or less 0.1", ("half", "less-0.1")
)
PARAMETERS = (
    Number("A", 1.0, "F1 saturation", 0, 1e6),
    Number("B", 1.5, "F1 inhibition; sound if max(1, D) < B < 1 + D", 1, 1e6, above=True),
    Number("C", 5.0, "F1 decay", 0, 1e6),
    Number("D", 0.9, "Top-down gain", 0, 1e6, above=True),
    Number("L", 2.0, "Bottom-up learning: larger favours large templates", 1, 1e6, above=True),
)

NO_CATEGORY = -1
BLOCK = 256  # inputs shortlisted with one matrix product


@dataclass(frozen=True, eq=False)
class ART1:
    """An immutable network. The templates are all it has learned: both matrices follow."""

    vigilance: float = VIGILANCE.default
    categories: int | None = None
    A: float = PARAMETERS[0].default
    B: float = PARAMETERS[1].default
    C: float = PARAMETERS[2].default
    D: float = PARAMETERS[3].default
    L: float = PARAMETERS[4].default
    start: str = START.default
    size: int = field(default=0, init=False)  # F1 neurons; the first patterns set it
    _words: Array = field(default_factory=lambda: np.zeros((0, 0)), init=False, repr=False)

    def __post_init__(self) -> None:
        for setting in (VIGILANCE, CATEGORIES, START, *PARAMETERS):
            vars(self)[setting.name] = setting(getattr(self, setting.name))
        if self.B <= self.D:
            raise InputError(f"B must be above D, or F1 fires with no input; D is {self.D:g}")

    def with_templates(self, templates: ArrayLike) -> ART1:
        """The same parameters, with these categories already learned."""
        rows = as_rows(as_bits(templates, "templates"), name="templates")
        if len(rows) > self.capacity:
            raise InputError(f"{len(rows)} categories do not fit in {self.capacity} F2 neurons")
        network = self.holding(pack(rows), rows.shape[1])
        if network.bottom_up_start <= 0:
            raise InputError(f"start less-0.1 is not positive for {network.size} inputs; use half")
        return network

    def holding(self, words: Array, size: int) -> ART1:
        """`with_templates` for rows that are already checked and packed."""
        network = copy(self)
        vars(network).update(_words=frozen(words), size=size)
        return network

    @property
    def words(self) -> Array:
        """The templates, 64 bits to a number."""
        return self._words

    @property
    def templates(self) -> Bits:
        """The learned top-down pattern of each committed category."""
        return unpack(self._words, self.size)

    @property
    def committed(self) -> int:
        return len(self._words)

    @property
    def capacity(self) -> int:
        return self.categories or limits.CATEGORIES

    @property
    def neurons(self) -> int:
        """F2's size. A growing layer keeps one uncommitted neuron ready."""
        return self.categories or min(self.committed + 1, self.capacity)

    @cached_property
    def sound(self) -> bool:
        """Whether an input bit and a learned weight of 1 together keep an F1 neuron on."""
        return 1 + as_typed(self.D) - as_typed(self.B) > 0

    # The weights

    @property
    def top_down_start(self) -> float:
        return (self.B - 1) / self.D + 0.2 / max(1, self.D)

    @property
    def bottom_up_start(self) -> Fraction:
        bound = self._exact_l / (self._exact_l - 1 + self.size)
        return bound / 2 if self.start == "half" else bound - Fraction(1, 10)

    def top_down(self, neurons: Array) -> Array:
        """A row for each of these F2 neurons."""
        return self._rows(neurons, self.top_down_start)

    def bottom_up(self, neurons: Array) -> Array:
        rows = self._rows(neurons, float(self.bottom_up_start))
        learned = rows[neurons < self.committed]
        rows[neurons < self.committed] = self.choice(learned, learned.sum(axis=1, keepdims=True))
        return rows

    def _rows(self, neurons: Array, start: float) -> Array:
        rows, learned = np.full((len(neurons), self.size), start), neurons < self.committed
        rows[learned] = unpack(self._words[neurons[learned]], self.size)
        return rows

    # The layers

    @property
    def f1_at_rest(self) -> Array:
        return np.full(self.size, -self.B / (1 + self.C))

    def f1(self, bits: Bits, expectation: Array | None = None) -> Array:
        """F1 activations for the input alone, or with the winner's top-down weights."""
        if expectation is None:
            return bits / (1 + self.A * (bits + self.B) + self.C)
        drive = bits + self.D * expectation
        return np.round(drive - self.B, 9) / (1 + self.A * drive + self.C)

    def f2(self, words: Array) -> Array:
        """F2 activations for one packed input."""
        overlaps = np.bitwise_count(self._words & words).sum(axis=1, dtype=float)
        sizes = np.bitwise_count(self._words).sum(axis=1, dtype=float)
        activations = np.full(self.neurons, self.fresh_choice(int(np.bitwise_count(words).sum())))
        activations[: self.committed] = self.choice(overlaps, sizes)
        return activations

    def choice(self, overlap: Any, template_size: Any) -> Any:
        """overlap * L / (L - 1 + size), as one division so that equal scores are equal floats."""
        top, bottom = self._exact_l.as_integer_ratio()
        return overlap * top / (top - bottom + bottom * template_size)

    def fresh_choice(self, ones: int) -> float:
        """An uncommitted neuron's activation."""
        return float(ones * self.bottom_up_start)

    def needed(self, ones: Array) -> Array:
        """The fewest bits of each input that a learned template must share, to resonate."""
        if not self.sound:  # F1 goes dark under any learned template, so no overlap is enough
            return ones + 1
        top, bottom = as_typed(self.vigilance).as_integer_ratio()
        return np.array([max(1, -(-count * top // bottom)) for count in ones.tolist()], int)

    @cached_property
    def _exact_l(self) -> Fraction:
        return as_typed(self.L)

    # Learning

    def learn(
        self, patterns: ArrayLike, max_epochs: int | None = None, progress: Progress = unwatched
    ) -> Learning:
        """Present the patterns in order, until a pass changes nothing or for `max_epochs`."""
        passes = list(self.passes(patterns, max_epochs, progress))
        return Learning(passes[-1].after, passes[-1].labels, len(passes))

    def classify(self, patterns: ArrayLike) -> Any:
        """The committed category that each pattern resonates with, or -1. Nothing is learned."""
        labels = next(self.passes(patterns, learning=False)).labels
        return int(labels[0]) if np.ndim(patterns) == 1 else labels

    def passes(
        self,
        patterns: ArrayLike,
        max_epochs: int | None = None,
        progress: Progress = unwatched,
        learning: bool = True,
    ) -> Iterator[Pass]:
        """The steps of learning: one for each time through the patterns."""
        rows = as_rows(as_bits(patterns), self.size or None)
        network = self if self.size else self.with_templates(rows[:0])
        # An unsound network takes a new neuron for every input, so it would never settle.
        limit = EPOCHS(max_epochs) or (np.inf if self.sound else 1)
        words, count = pack(rows), 0
        while True:
            labels, templates = network._present(rows, words, learning, progress)
            after = network.holding(templates, network.size)
            yield Pass(network, words, labels, after, learning)
            count += 1
            if count >= limit or np.array_equal(templates, network.words):
                return
            network = after

    def _present(
        self, rows: Bits, words: Array, learning: bool, progress: Progress
    ) -> tuple[Array, Array]:
        """Each input's category, and the templates afterwards.

        The search ends at the most active neuron that passes vigilance, so there is no need to
        walk through the resets. Templates only shrink, so overlaps taken at the start of a block
        give a safe shortlist, and a category founded within the block lies inside its founder.
        """
        templates, inputs = _integers(self._words), _integers(words)
        ones = rows.sum(axis=1, dtype=int)
        needed = self.needed(ones)
        fresh = {count: self.fresh_choice(count) for count in set(ones.tolist())}
        labels = []
        for first in range(0, len(rows), BLOCK):
            progress(first / len(rows))
            block = rows[first : first + BLOCK].astype(np.float32)
            known = np.vstack([unpack(_packed(templates, words), self.size), block])
            shortlists = block @ known.T >= needed[first : first + BLOCK, None]
            # The category that each column of the shortlists stands for, if it has one yet.
            owners: list[int | None] = [*range(len(templates)), *[None] * len(block)]
            founders = len(templates)
            for turn, shortlist in enumerate(shortlists):
                bits, need = inputs[first + turn], needed[first + turn]
                winner, best = NO_CATEGORY, 0.0
                for column in shortlist[: founders + turn].nonzero()[0].tolist():
                    if (category := owners[column]) is not None:
                        template = templates[category]
                        if (overlap := (template & bits).bit_count()) >= need:
                            score = self.choice(overlap, template.bit_count())
                            if score > best:
                                winner, best = category, score
                if learning and len(templates) < self.capacity and fresh[bits.bit_count()] > best:
                    winner = owners[founders + turn] = len(templates)
                    templates.append(bits)
                elif learning and winner != NO_CATEGORY:
                    templates[winner] &= bits
                labels.append(winner)
        return frozen(np.array(labels, int)), _packed(templates, words)


@dataclass(frozen=True, eq=False)
class Pass:
    """One time through the inputs. `nnfl_tui.model.search` opens it up input by input."""

    before: ART1
    inputs: Array  # packed
    labels: Array
    after: ART1
    learning: bool


@dataclass(frozen=True, eq=False)
class Learning:
    network: ART1
    labels: Array  # from the last pass; -1 for an empty input, or when the network is full
    epochs: int


def pack(rows: Bits) -> Array:
    packed = np.packbits(rows, axis=1)
    return np.pad(packed, [(0, 0), (0, -packed.shape[1] % 8)]).view(np.uint64)


def unpack(words: Array, size: int) -> Bits:
    return np.unpackbits(words.view(np.uint8), axis=-1, count=size)


def _integers(words: Array) -> list[int]:
    return [int.from_bytes(row) for row in map(bytes, words)]


def _packed(integers: list[int], like: Array) -> Array:
    data = b"".join(number.to_bytes(8 * like.shape[1]) for number in integers)
    return np.frombuffer(data, np.uint64).reshape(-1, like.shape[1])
