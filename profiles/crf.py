"""Inference in a linear-chain conditional random field."""

import math
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydantic_core import from_json


@dataclass(frozen=True, slots=True)
class Chain:
    """A conditional random field over a sequence. Over a sequence of one, it is a logistic regression."""

    labels: list[str]
    weights: dict[str, str]
    """For each feature, pairs of a label's index and a weight. They stay JSON until used, which loads far faster."""
    steps: list[list[float]]
    """The weight of each label being followed by each other label."""

    def chances(self, sequence: Sequence[Iterable[str]]) -> list[dict[str, float]]:
        """Returns the probability of each label for each item, by the forward-backward algorithm.

        An item is given as its features.
        """
        odds = [self._odds(features) for features in sequence]
        steps_from: list[list[float]] = []
        if len(odds) > 1:
            for row in self.steps:
                steps_from.append([math.exp(weight) for weight in row])
        steps_to = list(zip(*steps_from, strict=True))
        forward = _messages(odds, steps_to)
        backward = _messages(odds[::-1], steps_from)[::-1]

        chances = []
        for own, before, after in zip(odds, forward, backward, strict=True):
            products = [math.prod(factors) for factors in zip(own, before, after, strict=True)]
            chances.append(dict(zip(self.labels, _normalised(products), strict=True)))
        return chances

    def _odds(self, features: Iterable[str]) -> list[float]:
        """Returns the odds of each label by one item's own features. The likeliest label has 1."""
        scores = [0.0] * len(self.labels)
        for feature in features:
            for label, weight in from_json(self.weights.get(feature, "[]")):
                scores[label] += weight
        top = max(scores)
        return [math.exp(score - top) for score in scores]


def _messages(odds: list[list[float]], steps: Sequence[Sequence[float]]) -> list[list[float]]:
    """Returns for each item how likely all the items before it make each of its labels."""
    if not odds:
        return []
    messages = [[1.0] * len(odds[0])]
    for own in odds[:-1]:
        here = [one * other for one, other in zip(own, messages[-1], strict=True)]
        messages.append(_normalised([sum(map(operator.mul, here, row)) for row in steps]))
    return messages


def _normalised(values: list[float]) -> list[float]:
    total = sum(values)
    return [value / total for value in values]
