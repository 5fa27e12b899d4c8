"""Named pictures side by side, in labelled groups: a recall, a strip of states, or templates."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from nnfl_tui.figures.base import Figure, label
from nnfl_tui.model.bits import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Picture = tuple[str, Array]  # its name, and its rows of pixels
MOST_PICTURES = 60  # in a group
WIDTH, GAP, NAME, HEADING = 7.2, 0.14, 0.32, 0.24  # inches


@dataclass(frozen=True, eq=False)
class Pictures(Figure):
    """Bits are black on white. Any other values are coloured by sign, with a scale."""

    groups: Mapping[str, Sequence[Picture]]

    def rows(self) -> Iterator[Iterable[Any]]:
        headed = len(self.groups) > 1
        yield [*["group"] * headed, "name", *(f"x{n + 1}" for n in range(self._first.size))]
        for heading, pictures in self.groups.items():
            for name, pixels in pictures:
                yield [*[heading] * headed, name, *np.ravel(pixels).tolist()]

    @property
    def _first(self) -> Array:
        return np.atleast_2d(next(group[0][1] for group in self.groups.values() if len(group)))

    def _layout(self) -> tuple[float, float, int]:
        """One picture's width and height, and how many go across."""
        rows, columns = self._first.shape
        most = min(MOST_PICTURES, max(map(len, self.groups.values())))
        side = 2.0 if rows == 1 else 1.4 if most <= 4 else 1.0 if most <= 12 else 0.7
        pixel = min(0.3, side / max(rows, columns))
        wide, high = columns * pixel, max(0.15, rows * pixel)
        return wide, high, min(most, int((WIDTH + GAP) // (max(wide, 0.6) + GAP)))

    def _places(self) -> Iterator[tuple[float, float, str, Array | None]]:
        """The top left corner of each heading and picture, down the page, and then the foot."""
        (wide, high, across), top = self._layout(), 0.0
        for heading, pictures in self.groups.items():
            shown = pictures[:MOST_PICTURES]
            count = f" (the first {len(shown)} of {len(pictures):,})" * (len(shown) < len(pictures))
            if len(shown) and (heading or count):
                yield 0, top, f"{heading}{count}".strip(), None
                top += HEADING
            for number, (name, pixels) in enumerate(shown):
                row, column = divmod(number, across)
                yield column * (max(wide, 0.6) + GAP), top + row * (high + NAME), name, pixels
            top += -(-len(shown) // across) * (high + NAME)
        yield 0, top, "", None

    def _extent(self) -> tuple[float, float]:
        (wide, _, across), (*_, foot) = self._layout(), self._places()
        return across * (max(wide, 0.6) + GAP) - GAP, foot[1]

    def size(self) -> tuple[float, float]:
        wide, high = self._extent()
        return wide + 0.3 + 0.9 * (self._first.dtype.kind == "f"), high + 0.15

    def draw(self, axes: Axes) -> None:
        from matplotlib.patches import Rectangle

        (wide, high, _), places = self._layout(), list(self._places())
        signed = self._first.dtype.kind == "f"
        top = max(float(np.abs(pixels).max()) for *_, pixels in places if pixels is not None) or 1
        scale: dict[str, Any] = {"cmap": "PuOr_r" if signed else "Greys", "vmin": -top * signed}
        for x, y, name, pixels in places:
            if pixels is None:
                axes.text(x, y + 0.04, label(name, 60), va="top", fontsize=9, fontweight="bold")
                continue
            box, pixels = (x, x + wide, y + high, y), np.atleast_2d(pixels)
            image = axes.imshow(pixels, **scale, vmax=top, extent=box, interpolation="nearest")
            if max(pixels.shape) <= 16:
                axes.vlines(
                    np.linspace(x, x + wide, pixels.shape[1] + 1), y, y + high, "0.75", lw=0.4
                )
                axes.hlines(np.linspace(y, y + high, len(pixels) + 1), x, x + wide, "0.75", lw=0.4)
            axes.add_patch(
                Rectangle((x, y), wide, high, fill=False, color="0.4", lw=0.6, clip_on=False)
            )
            letters = int((max(wide, 0.6) + GAP) / 0.07)
            words = "\n".join(textwrap.wrap(label(name, 80), letters, max_lines=2, placeholder="…"))
            axes.text(x + wide / 2, y + high + 0.03, words, ha="center", va="top", fontsize=8)
        across, down = self._extent()
        axes.set(xlim=(0, across), ylim=(down, 0))
        axes.set_axis_off()
        if signed:
            axes.figure.colorbar(image, label="weight", shrink=0.8, aspect=max(5, int(6 * down)))
