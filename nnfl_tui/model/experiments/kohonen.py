"""Experiments on the Kohonen map."""

from __future__ import annotations

from typing import Any

import numpy as np

from nnfl_tui.model import limits, random_data
from nnfl_tui.model.experiments.engine import Experiment, Measures, Values, new_seed
from nnfl_tui.model.experiments.samples import check_size
from nnfl_tui.model.kohonen.network import untrained
from nnfl_tui.model.kohonen.settings import MOST_UPDATES, SETTINGS, TRAINING
from nnfl_tui.model.labels import as_samples
from nnfl_tui.model.progress import Progress
from nnfl_tui.model.random_data import CLOUDS, FEATURES, SAMPLES, SPREAD
from nnfl_tui.model.settings import picked


def _trial(data: Any, values: Values, rng: np.random.Generator, progress: Progress) -> Measures:
    if data is None:
        source = random_data.source(rng, **picked((FEATURES, CLOUDS, SPREAD), values))
        data = source(values["samples"])[0]
    rows = as_samples(data, None)
    blank = untrained(values | {"seed": new_seed(rng)}, rows.shape[1])
    start = blank.prepared(rows, **picked(TRAINING, values))
    course = start.trainer(rows).train(progress)
    placing = start.holding(course.weights).place(rows, progress)
    return {
        "quantization_error": placing.quantization_error,
        "topographic_error": placing.topographic_error,
    }


def _check(data: Any, values: Values) -> None:
    check_size(data, values)
    if data is None:
        count, width = values["samples"], values["features"]
    else:
        count, width = as_samples(data, None).shape
    untrained(values, width)
    limits.within(MOST_UPDATES, (values["epochs"] or 0) * count, "updates")


KOHONEN = Experiment(
    "kohonen",
    "Vary any setting of the Kohonen map",
    "quantization error: a sample's mean distance from its winner. topographic error: the share "
    "whose two best neurons are not neighbours.",
    _trial,
    network=SETTINGS,
    random=(FEATURES, SAMPLES, CLOUDS, SPREAD),
    testing=(),
    charts=(("quantization_error",), ("topographic_error",)),
    usual=("features", "samples"),
    first_varied="radius",
    check=_check,
)
EXPERIMENTS = (KOHONEN,)
