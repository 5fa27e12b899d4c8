"""The Perceptron's figures, each made from one instant."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from nnfl_tui import figures
from nnfl_tui.model.errors import InputError
from nnfl_tui.networks.perceptron.plane import Plane
from nnfl_tui.networks.perceptron.state import TrainingState, VectorsState
from nnfl_tui.session.grid import Grid
from nnfl_tui.session.log import Lazy
from nnfl_tui.session.patterns import Shape

MOST_LINES = 8
PLACES = 500  # across and up, at which the plane is coloured


def boundary(state: TrainingState, axes: Shape = (0, 1)) -> figures.Figure:
    document, network = state.document, state.network
    axes = axes if document.width > 1 else (0, 0)
    points, classes, _, ends, means = document.shown_samples.scatter(axes)
    new = document.shown(document.unlabelled.values[:])[:, axes] if document.unlabelled else None
    if new is not None:
        new[:, 1] *= document.width > 1
        ends = np.vstack([ends, new])
    spare = (0.3 if len(points) <= 8 else 0.08) * np.where(spans := np.ptp(ends, axis=0), spans, 3)
    (left, bottom), (right, top) = ends.min(axis=0) - spare, ends.max(axis=0) + spare
    plane, names, regions = Plane.of(network, means, axes), document.output_names, None
    if document.can_score:
        places = max(30, int(PLACES / max(1, len(names) / 8) ** 0.5))
        grid = np.meshgrid(np.linspace(left, right, places), np.linspace(bottom, top, places))
        margins = plane.margins(*grid).reshape(-1, len(names))
        regions = network.winners_by(margins).reshape(places, places)
    drawn = () if document.settings["rule"] == "multiclass" else names[:MOST_LINES]
    titles = ["boundary"] if len(names) == 1 else [f"{name}: sum = threshold" for name in drawn]
    return figures.Points(
        points,
        classes,
        document.label_names,
        document.columns[axes[0]],
        document.columns[axes[1]] if document.width > 1 else "",
        box=(left, right, bottom, top),
        regions=regions,
        lines=list(zip(titles, *plane)),
        new=new,
        title="Decision regions" if document.width <= 2 else "A slice through the decision regions",
        caption="The other features are held at their means." * (document.width > 2),
    )


def mistakes(state: TrainingState) -> figures.Figure:
    return _by_epoch(state.so_far("mistakes"), "mistakes", "Mistakes in each epoch")


def errors(state: TrainingState) -> figures.Figure:
    if state.document.settings["rule"] != "delta":
        raise InputError("only the delta rule has a squared error; the others count mistakes")
    return _by_epoch(state.so_far("errors"), "mean squared error", "Error in each epoch")


def _by_epoch(values: tuple[float, ...], name: str, title: str) -> figures.Figure:
    if not values:
        raise InputError("no epoch has ended yet")
    curve, wide = (name, range(1, len(values) + 1), values), max(values) > 1e4 * min(values) > 0
    return figures.Curves([curve], "epoch", name, logarithmic=wide, title=title)


def confusion(state: TrainingState, test: bool = False) -> figures.Figure:
    document = state.document
    if not document.can_score:
        raise InputError("nothing is learned yet")
    if test and not document.test_samples:
        raise InputError("there are no test samples")
    counts, names = document.confusion(state.network, test), document.label_names
    grid = Grid.of(counts, row_names=names, column_names=[*names, "other"][: counts.shape[1]])
    title = f"{'Test' if test else 'Training'} accuracy: {counts.trace() / counts.sum():.1%}"
    return figures.HeatMap(grid, "predicted class", "true class", "samples", title=title)


def weights(state: TrainingState) -> figures.Figure:
    document, rows = state.document, state.network.weights
    if not (shape := document.shape):
        return figures.HeatMap(state.weights_grid, "", "output", title="Weights")
    pictures = Lazy(len(rows), lambda n: (document.output_names[n], rows[n].reshape(shape)))
    return figures.Pictures({"": pictures}, title="Each output's weights")


def sums(state: VectorsState) -> figures.Figure:
    """One of the book's vectors: each product, and their sum against the threshold."""
    document = state.document
    if document.hidden:
        raise InputError("the prices are hidden until you press enter")
    neuron = document.evaluate(document.current)
    names = [*(document.items or map(str, range(1, document.width + 1))), "sum"]
    values = np.append(neuron.weights * neuron.inputs, neuron.activation)
    title = f"Vector {document.current + 1}: output {neuron.output}"
    level = "threshold", neuron.threshold
    return figures.Bars(names, values, "input", "weight × input", level=level, title=title)


def main(state: TrainingState | VectorsState) -> figures.Figure:
    if isinstance(state, VectorsState):
        return sums(state)
    if state.document.width <= 2:
        return boundary(state)
    return errors(state) if state.document.settings["rule"] == "delta" else mistakes(state)


def _trained(figure: Callable[[TrainingState], figures.Figure]) -> Callable[[Any], figures.Figure]:
    def checked(state: Any) -> figures.Figure:
        if not isinstance(state, TrainingState):
            raise InputError("that figure is of training; give a FILE of samples")
        return figure(state)

    return checked


def test(state: TrainingState) -> figures.Figure:
    return confusion(state, test=True)


FIGURES = {"main": main} | {
    each.__name__: _trained(each) for each in (boundary, mistakes, errors, confusion, test, weights)
}
