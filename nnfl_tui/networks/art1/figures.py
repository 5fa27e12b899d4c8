"""ART1's figures, each made from one instant."""

from __future__ import annotations

from nnfl_tui import figures
from nnfl_tui.model.bits import Array
from nnfl_tui.model.errors import InputError
from nnfl_tui.networks.art1.state import ART1State
from nnfl_tui.session.grid import Grid
from nnfl_tui.session.log import Lazy
from nnfl_tui.session.patterns import drawable
from nnfl_tui.session.wording import listed


def templates(state: ART1State) -> figures.Figure:
    """Each category's template, named with its members."""
    if not len(bits := state.network.templates):
        raise InputError("nothing is learned yet")

    def picture(number: int) -> tuple[str, Array]:
        members = state.presented.members(number, state.decided)
        names = [state.presented.pattern(member).label for member in members[:6]]
        held = listed(names + [""] * (len(members) - len(names)), 6) or "no input"
        return f"{number}: {held}", drawable(bits[number], state.document.shape)

    return figures.Pictures(
        {"": Lazy(len(bits), picture)}, title="Each category's template, and its inputs"
    )


def top_down(state: ART1State) -> figures.Figure:
    network = state.network
    grid = Grid((network.neurons, network.size), network.top_down)
    return figures.HeatMap(grid, "F1 neuron", "F2 neuron", title="Top-down weights")


def bottom_up(state: ART1State) -> figures.Figure:
    network = state.network
    grid = Grid((network.neurons, network.size), network.bottom_up)
    return figures.HeatMap(grid, "F1 neuron", "F2 neuron", title="Bottom-up weights")


FIGURES = {"templates": templates, "top-down": top_down, "bottom-up": bottom_up}
