"""The Perceptron as it is trained by hand: one number at a time, in exact fractions."""

from dataclasses import dataclass


@dataclass
class Turn:
    weights: list  # as the sample met them
    thresholds: list
    sums: list
    errors: list


def targets(labels):
    classes = sorted(set(labels))
    firing = classes[1:] if len(classes) == 2 else classes
    return [[int(label == each) for each in firing] for label in labels]


def output(total, threshold, target, tie):
    if total == threshold:
        return {"on": 1, "off": 0, "mistake": 1 - target}[tie]
    return int(total > threshold)


def epoch(weights, thresholds, inputs, labels, order, rate, tie, fixed_threshold):
    """Every turn of one pass, then the weights and thresholds that it leaves."""
    turns, wanted = [], targets(labels)
    for sample in order:
        x = inputs[sample]
        sums = [sum(w * value for w, value in zip(row, x)) for row in weights]
        errors = [
            target - output(total, threshold, target, tie)
            for total, threshold, target in zip(sums, thresholds, wanted[sample])
        ]
        turns.append(Turn(weights, thresholds, sums, errors))
        weights = [
            [w + rate * error * value for w, value in zip(row, x)] if error else row
            for row, error in zip(weights, errors)
        ]
        if not fixed_threshold:
            thresholds = [threshold - rate * error for threshold, error in zip(thresholds, errors)]
    return turns, weights, thresholds
