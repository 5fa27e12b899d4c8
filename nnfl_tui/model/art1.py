"""ART1: an input joins the best category that it matches well enough, or starts a new one."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnfl_tui.model import limits
from nnfl_tui.model.bits import Array, Bits, as_bits, as_rows, float32_products, frozen, is_single
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.exact import as_typed
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.model.settings import Choice, Count, Number

VIGILANCE = Number("vigilance", 0.7, "The share of an input that must match", 0, 1, step=0.05)
CATEGORIES = Count(
    "categories", None, "The number of F2 neurons", 1, limits.CATEGORIES, unset="as needed"
)
EPOCHS = Count("epochs", None, "Passes over the inputs", 1, 1000, unset="until stable")
START = Choice("start", "half", "Bottom-up weights, from L / (L - 1 + m)", ("half", "less-0.1"))
PARAMETERS = (
    Number("A", 1.0, "F1 saturation", 0, 1e6),
    Number("B", 1.5, "F1 inhibition: max(1, D) < B < 1 + D", 1, 1e6, above=True),
    Number("C", 5.0, "F1 decay", 0, 1e6),
    Number("D", 0.9, "Top-down gain", 1e-6, 1e6),
    Number("L", 2.0, "A larger L favours large templates", 1, 1e6, above=True),
)

NO_CATEGORY = -1
BLOCK = 128  # inputs shortlisted with one matrix product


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
    _words: Array = field(
        default_factory=lambda: np.zeros((0, 0), np.uint64), init=False, repr=False
    )

    def __post_init__(self) -> None:
        for setting in (VIGILANCE, CATEGORIES, START, *PARAMETERS):
            vars(self)[setting.name] = setting(getattr(self, setting.name))
        if self.B <= self.D:
            raise InputError(f"B must be above D, or F1 fires with no input; D is {self.D:g}")

    def with_templates(self, templates: ArrayLike) -> ART1:
        """The same parameters, with these categories already learned."""
        rows = as_rows(as_bits(templates, "templates"), name="templates")
        return self.holding_checked(pack(rows), rows.shape[1])

    def holding_checked(self, words: Array, size: int) -> ART1:
        if len(words) > self.capacity:
            raise InputError(f"{len(words)} categories do not fit in {self.capacity} F2 neurons")
        network = self.holding(words, size)
        if network.bottom_up_start <= 0:
            raise InputError(f"start less-0.1 is not positive for {network.size} inputs; use half")
        return network

    def holding(self, words: Array, size: int) -> ART1:
        """`with_templates` for rows that are already checked and packed."""
        network = object.__new__(type(self))  # the parameters need no second check
        vars(network).update(vars(self), _words=frozen(words), size=size)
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
        return self._surplus > 0

    @cached_property
    def _surplus(self) -> float:
        return float(1 + as_typed(self.D) - as_typed(self.B))

    # The weights

    @property
    def top_down_start(self) -> float:
        return (self.B - 1) / self.D + 0.2 / max(1, self.D)

    @property
    def bottom_up_start(self) -> Fraction:
        return _bottom_up_start(self.L, self.size, self.start)

    def top_down(self, neurons: Array, inputs: Array | None = None) -> Array:
        """A row for each of these F2 neurons, with a column for each F1 neuron or just these."""
        return self._rows(neurons, inputs, self.top_down_start)

    def bottom_up(self, neurons: Array, inputs: Array | None = None) -> Array:
        rows = self._rows(neurons, inputs, float(self.bottom_up_start))
        learned = neurons < self.committed
        rows[learned] = self.choice(rows[learned], _ones(self._words[neurons[learned]])[:, None])
        return rows

    def _rows(self, neurons: Array, inputs: Array | None, start: float) -> Array:
        inputs = np.arange(self.size) if inputs is None else inputs
        rows, learned = np.full((len(neurons), len(inputs)), start), neurons < self.committed
        packed = self._words.view(np.uint8)[np.ix_(neurons[learned], inputs // 8)]
        rows[learned] = (packed >> (7 - inputs % 8)) & 1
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
        # 1 + D - B decides whether a learned bit stays on, so rounding has no say in it.
        surplus = np.where((bits == 1) & (expectation == 1), self._surplus, drive - self.B)
        return surplus / (1 + self.A * drive + self.C)

    def f2(self, words: Array) -> Array:
        """F2 activations for one packed input."""
        activations = np.full(self.neurons, self.fresh_choice(int(_ones(words))))
        activations[: self.committed] = self.choice(_ones(self._words & words), _ones(self._words))
        return activations

    def exact_f2(self, words: Array, neuron: int) -> Fraction:
        """One F2 activation as a fraction, for where `floats_rank_exactly` is false."""
        if neuron >= self.committed:
            return int(_ones(words)) * self.bottom_up_start
        template = self._words[neuron]
        return self.choice(Fraction(int(_ones(template & words))), int(_ones(template)))

    @property
    def floats_rank_exactly(self) -> bool:
        """Whether L is short enough that unequal F2 activations are always unequal floats."""
        top, bottom = self._exact_l.as_integer_ratio()
        return 10 * self.size * top * (top + bottom * self.size) < 2**51

    def choice(self, overlap: Any, template_size: Any) -> Any:
        """overlap * L / (L - 1 + size), as one division so that equal scores are equal floats."""
        top, bottom = self._exact_l.as_integer_ratio()
        return overlap * top / (top - bottom + bottom * template_size)

    def fresh_choice(self, ones: int) -> float:
        """An uncommitted neuron's activation."""
        top, bottom = self.bottom_up_start.as_integer_ratio()
        return ones * top / bottom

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
        [(epochs, last)] = deque(enumerate(self.passes(patterns, max_epochs, progress), 1), 1)
        return Learning(last.after, last.labels, epochs)

    def classify(self, patterns: ArrayLike) -> Any:
        """The committed category that each pattern resonates with, or -1. Nothing is learned."""
        labels = next(self.passes(patterns, learning=False)).labels
        return int(labels[0]) if is_single(np.shape(patterns), self.size) else labels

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

    @float32_products
    def _present(
        self, rows: Bits, words: Array, learning: bool, progress: Progress
    ) -> tuple[Array, Array]:
        """Each input's category, and the templates afterwards.

        The search ends at the most active neuron that passes vigilance, so there is no need to
        walk through the resets. Templates only shrink, so overlaps taken at the start of a block
        give a safe shortlist. Activations are compared as fractions, by cross-multiplying.
        """
        templates, labels = _integers(self._words), []
        top, bottom = self._exact_l.as_integer_ratio()
        fresh_top, fresh_bottom = (self.bottom_up_start / top).as_integer_ratio()
        for first in range(0, len(rows), BLOCK):
            progress(first / len(rows))
            block, known = slice(first, first + BLOCK), len(templates)
            needed = self.needed(_ones(words[block]).astype(int))
            pictures = unpack(_packed(templates, words), self.size).astype(np.float32)
            overlaps = rows[block].astype(np.float32) @ pictures.T
            shortlists = overlaps >= needed.astype(np.float32)[:, None]
            for bits, need, shortlist in zip(_integers(words[block]), needed.tolist(), shortlists):
                winner, best_overlap, best_divisor = NO_CATEGORY, 0, 1
                for category in [*shortlist.nonzero()[0].tolist(), *range(known, len(templates))]:
                    if (overlap := (templates[category] & bits).bit_count()) >= need:
                        divisor = top + bottom * (templates[category].bit_count() - 1)
                        if overlap * best_divisor > best_overlap * divisor:
                            winner, best_overlap, best_divisor = category, overlap, divisor
                fresh_wins = (
                    bits.bit_count() * fresh_top * best_divisor > best_overlap * fresh_bottom
                )
                if learning and fresh_wins and len(templates) < self.capacity:
                    winner = len(templates)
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


@lru_cache
def _bottom_up_start(gain: float, size: int, start: str) -> Fraction:
    bound = as_typed(gain) / (as_typed(gain) - 1 + size)
    return bound / 2 if start == "half" else bound - Fraction(1, 10)


def pack(rows: Bits) -> Array:
    packed = np.zeros((len(rows), -(-rows.shape[1] // 64) * 8), np.uint8)
    packed[:, : -(-rows.shape[1] // 8)] = np.packbits(rows, axis=1)
    return packed.view(np.uint64)


def unpack(words: Array, size: int) -> Bits:
    return np.unpackbits(words.view(np.uint8), axis=-1, count=size)


def _ones(words: Array) -> Array:
    """How many bits are on in each packed row. A product adds short rows sooner than `sum`."""
    return np.bitwise_count(words).astype(float).dot(np.ones(words.shape[-1]))


def _integers(words: Array) -> list[int]:
    rows = words.view(f"V{8 * words.shape[1]}").ravel()
    return list(map(int.from_bytes, rows.tolist()))


def _packed(integers: list[int], like: Array) -> Array:
    data = b"".join(number.to_bytes(8 * like.shape[1]) for number in integers)
    return np.frombuffer(data, np.uint64).reshape(-1, like.shape[1])
