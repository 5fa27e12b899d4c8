"""Why training stopped, claiming no more than the run proves, and what to try next."""

from __future__ import annotations

import numpy as np

from nnfl_tui.networks.perceptron.learned import Learned
from nnfl_tui.networks.perceptron.training import TrainingDocument
from nnfl_tui.session.wording import counted, short


def verdict(document: TrainingDocument, on_screen: bool = True) -> str:
    if not (learned := document.learned):
        return ""
    ending = _delta_ending(learned) if learned.errors else _ending(document, learned)
    if learned.stopped == "converged" or not learned.best:
        return ending
    best = f"epoch {learned.best.epoch:,}, with {learned.best.accuracy:.1%} right"
    if document.settings["keep"] == "best":
        return f"{ending} Kept {best}."
    if learned.best.accuracy <= document.accuracy():
        return f"{ending} It gets {learned.best.accuracy:.1%} right; no epoch did better."
    return f"{ending} Best: {best}; {'!' if on_screen else '--keep best'} takes it."


def _ending(document: TrainingDocument, learned: Learned) -> str:
    epochs = counted(len(learned.mistakes), "epoch")
    if learned.stopped == "converged":
        return f"Converged after {epochs}: the last made no mistake."
    if learned.stopped == "limit":
        last = counted(learned.mistakes[-1], "mistake")
        return f"Reached the limit of {epochs} with {last} in the last. That proves nothing."
    repeated = f"The weights repeated after {epochs}, so no line"
    if document.settings["fixed_threshold"]:
        return f"{repeated} is reachable with this rate and fixed threshold."
    if len(document.output_names) == 1 or document.settings["rule"] == "multiclass":
        return f"{repeated} separates the data. They are not a solution."
    return f"{repeated} separates one of the classes from the rest."


def _delta_ending(learned: Learned) -> str:
    epochs = counted(len(learned.mistakes), "epoch")
    error = short(learned.errors[-1], 4)
    if learned.stopped == "diverged" or learned.errors[-1] > max(1, 10 * min(learned.errors)):
        return f"Diverged: the error grew to {error} in {epochs}. Lower the rate, or standardize."
    if learned.stopped == "limit":
        return f"Reached the limit of {epochs} still moving, at error {error}."
    start = "Converged" if learned.stopped == "converged" else "Settled"
    return f"{start} after {epochs}: the error falls no further than {error}."


def advice(document: TrainingDocument) -> dict[str, object]:
    """Settings that usually raise the accuracy of a run that did not converge."""
    chosen, learned = document.settings, document.learned
    if not learned or learned.errors or learned.stopped == "converged":
        return {}
    if len(document.samples) <= 16:
        return {}
    changes: dict[str, object] = {}
    if len(document.classes) > 2 and not document.outputs and chosen["rule"] != "multiclass":
        changes["rule"] = "multiclass"
    if not chosen["standardize"] and _has_unlike_scales(document):
        changes["standardize"] = True
    if not (chosen["shuffle"] or chosen["batch"] or chosen["random_mistake"]):
        changes["shuffle"] = True
    return changes


def _has_unlike_scales(document: TrainingDocument) -> bool:
    """Whether one feature is so large that it decides nearly every sum. Some samples will tell."""
    count = len(document.samples)
    sizes = np.abs(document.samples.values[np.arange(0, count, 1 + count // 64)]).max(axis=0)
    return bool(sizes.any() and sizes.max() > 5 * np.median(sizes[sizes > 0]))
