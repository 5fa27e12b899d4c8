"""The experiments on the Kohonen map, and what they are given."""

from __future__ import annotations

from nnfl_tui.model.experiments import kohonen
from nnfl_tui.model.rows import Rows
from nnfl_tui.networks.kohonen.document import KohonenDocument

EXPERIMENTS = ON_SCREEN = kohonen.EXPERIMENTS


def own_data(document: KohonenDocument) -> Rows:
    return document.samples.values
