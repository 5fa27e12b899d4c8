"""The Kohonen map. The rule is in `rule`, with its equations."""

from nnfl_tui.model.kohonen.network import Kohonen

__all__ = ["Kohonen"]
