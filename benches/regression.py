"""Fits the few weights with which the engines turn scores into probabilities."""

import math
from collections.abc import Sequence
from typing import NamedTuple

LEAST_STEP = 0.001


class Decision(NamedTuple):
    """A choice among options, each of which has a value for each feature."""

    options: list[list[float]]
    right: int


def loss(weights: Sequence[float], decisions: list[Decision]) -> float:
    """The mean cross-entropy in nats, if the options' probabilities are a softmax of weighted features."""
    total = 0.0
    for options, right in decisions:
        scores = [sum(w * value for w, value in zip(weights, option, strict=True)) for option in options]
        total += math.log(sum(map(math.exp, scores))) - scores[right]
    return total / len(decisions)


def likeliest_weights(decisions: list[Decision]) -> list[float]:
    """Coordinate descent: moves one weight at a time while that helps, and then halves the step."""
    best = [0.0] * len(decisions[0].options[0])
    step = 1.0
    while step > LEAST_STEP:
        candidates = [best]
        for index in range(len(best)):
            for change in (step, -step):
                moved = best.copy()
                moved[index] += change
                candidates.append(moved)
        chosen = min(candidates, key=lambda weights: loss(weights, decisions))
        if chosen is best:
            step /= 2
        best = chosen
    return best
