"""The Hopfield network's figures, each made from one instant."""

from __future__ import annotations

import numpy as np

from nnfl_tui import figures
from nnfl_tui.model.bits import Bits
from nnfl_tui.model.errors import InputError
from nnfl_tui.networks.hopfield import narration
from nnfl_tui.networks.hopfield.run import RecallRun, Trace
from nnfl_tui.networks.hopfield.state import HopfieldState
from nnfl_tui.networks.hopfield.weight_counts import grid_of, histogram_of
from nnfl_tui.session.patterns import as_pictures, drawable

MOST_CURVES = 26
MOST_PROBES = 12


def _run(state: HopfieldState) -> RecallRun:
    if not isinstance(state.run, RecallRun):
        raise InputError("no probe has been run yet")
    return state.run


def recall(state: HopfieldState) -> figures.Figure:
    """The probes, where they are now, and the stored patterns."""
    document, now = state.document, state.instant
    stored = as_pictures(document.patterns, document.shape)
    run = state.run
    if not (now and isinstance(run, RecallRun)):
        return figures.Pictures({"": stored}, title="Stored patterns") if stored else weights(state)

    def named(bits: Bits, period: int) -> tuple[str, Bits]:
        name = narration.ending(run.network, document.names, bits, period)
        return name, drawable(bits, document.shape)

    if state.step == run.last and len(run.probes) > 1:
        probes = as_pictures(run.probes, document.shape)[:MOST_PROBES]
        results = list(map(named, run.ends.states[:MOST_PROBES], run.ends.periods))
        count = ""
        if len(probes) < len(run.probes):
            count = f"The first {len(probes)} of {len(run.probes):,} probes."
        groups = {"Probes": probes, "Results": results, "Stored": stored}
        return figures.Pictures(groups, title="Recall", caption=count)
    name, pixels = named(now.state, now.sweep.periods[0])
    if now.neuron is not None or not now.turns:
        name = f"after {now.turns:,} updates"
    pair = [("probe", drawable(now.probe.bits, document.shape)), (name, pixels)]
    return figures.Pictures({"Probe and result": pair, "Stored": stored}, title="Recall")


def states(state: HopfieldState, stride: int = 0) -> figures.Figure:
    run = _run(state)
    strip = run.strip(state.step, stride)
    pictures = run.pictures(state.step, strip)
    return figures.Pictures({"": pictures}, title="The state after each number of updates")


def _so_far(state: HopfieldState) -> tuple[Trace, int]:
    """A finer trace than the screen's, and how many of its points have been reached."""
    trace = _run(state).trace(state.step, fine=True)
    now = state.instant
    return trace, int(np.count_nonzero(trace.turns <= (now.turns if now else 0)))


def energy(state: HopfieldState) -> figures.Figure:
    trace, seen = _so_far(state)
    curve = "energy", trace.turns[:seen], trace.energies[:seen]
    formula = narration.energy_words(state.document.network)
    return figures.Curves([curve], "updates", "energy", title="Energy", caption=formula)


def nearest_first(trace: Trace) -> list[int]:
    return np.argsort(-np.abs(trace.overlaps).max(axis=0), kind="stable")[:MOST_CURVES].tolist()


def overlap(state: HopfieldState) -> figures.Figure:
    trace, seen = _so_far(state)
    names = state.document.names
    if not names:
        raise InputError("nothing is stored")
    curves = [
        (names[n], trace.turns[:seen], trace.overlaps[:seen, n]) for n in nearest_first(trace)
    ]
    count = ""
    if len(curves) < len(names):
        count = f"The nearest {len(curves)} of {len(names):,} patterns."
    title = "Overlap with each stored pattern"
    return figures.Curves(curves, "updates", "overlap", title=title, caption=count)


def weights(state: HopfieldState) -> figures.Figure:
    grid = grid_of(state.document.network.factors)
    return figures.HeatMap(grid, "from neuron", "into neuron", title="Weights")


def histogram(state: HopfieldState) -> figures.Figure:
    counts = histogram_of(state.document.network.factors)
    return figures.Histogram(*counts, "weight", title="The weights off the diagonal")


FIGURES = {each.__name__: each for each in (recall, states, energy, overlap, weights, histogram)}
