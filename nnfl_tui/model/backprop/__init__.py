"""Backpropagation. The rule is in `rule`, with its equations."""

from nnfl_tui.model.backprop.network import Backprop

__all__ = ["Backprop"]
