"""A layered network as circles and lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from nnfl_tui.figures.base import COLOURS, Figure, add_legend, label
from nnfl_tui.model.bits import Array
from nnfl_tui.session.wording import short

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST = 10  # neurons drawn in a layer


@dataclass(frozen=True, eq=False)
class Diagram(Figure):
    names: Sequence[Sequence[str]]  # by layer, from the inputs on
    values: Sequence[Array]  # NaN is not known yet
    weights: Sequence[Array]  # between the layers, with a row for each receiving neuron

    def rows(self) -> Iterator[Iterable[Any]]:
        yield "layer", "neuron", "output"
        for layer, (names, values) in enumerate(zip(self.names, self.values)):
            yield from (
                (layer, n, "" if np.isnan(v) else v) for n, v in zip(names, values.tolist())
            )

    def size(self) -> tuple[float, float]:
        return 1.6 + 1.7 * len(self.names), 0.7 + 0.62 * max(
            3, min(MOST, max(map(len, self.names)))
        )

    def draw(self, axes: Axes) -> None:
        counts = [min(MOST, len(names)) for names in self.names]
        heights = [(count - 1) / 2 - np.arange(count) for count in counts]
        top = max(np.abs(matrix[:MOST, :MOST]).max() for matrix in self.weights) or 1
        for layer, matrix in enumerate(self.weights):
            for (to, source), weight in np.ndenumerate(matrix[:MOST, :MOST]):
                ends = heights[layer][source], heights[layer + 1][to]
                axes.plot((layer, layer + 1), ends, **_stroke(weight / top))
        foot = -max(counts) / 2 - 0.2
        for layer, (names, values, ys) in enumerate(zip(self.names, self.values, heights)):
            axes.scatter(
                0 * ys + layer, ys, 780, "white", edgecolors="black", zorder=3, clip_on=False
            )
            for name, value, y in zip(names, values.tolist(), ys):
                words = f"{label(name, 7)}\n{'?' if np.isnan(value) else short(value, 2)}"
                axes.text(layer, y, words, ha="center", va="center", fontsize=7)
            part = f"{MOST} of " * (len(names) > MOST)
            kind = "input" if not layer else "output" if layer == len(self.weights) else "hidden"
            axes.text(layer, foot, f"{kind}: {part}{len(names):,}", ha="center", va="center")
        add_legend(
            axes,
            [
                (axes.plot([], [], **_stroke(sign))[0], f"weight {short(sign * top, 2)}")
                for sign in (1, -1)
            ],
        )
        axes.set(xlim=(-0.3, len(self.weights) + 0.3), ylim=(foot - 0.2, max(counts) / 2))
        axes.set_axis_off()


def _stroke(share: float) -> dict[str, Any]:
    style = "--" if share < 0 else "-"
    return {
        "color": COLOURS[int(share >= 0)],
        "linestyle": style,
        "linewidth": 0.2 + 2.3 * abs(share),
    }
