"""The networks, in numpy alone: no text, no files, no interface."""

from nnfl_tui.model.art1 import ART1
from nnfl_tui.model.backprop import Backprop
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.hopfield import Hopfield
from nnfl_tui.model.kohonen import Kohonen
from nnfl_tui.model.perceptron import Perceptron

__all__ = ["ART1", "Backprop", "Hopfield", "InputError", "Kohonen", "Perceptron"]
