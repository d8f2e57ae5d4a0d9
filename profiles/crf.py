"""Inference in a linear-chain conditional random field."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydantic_core import from_json


@dataclass(frozen=True, slots=True)
class Chain:
    """A conditional random field over a sequence. Over a sequence of one, it is a logistic regression."""

    labels: list[str]
    weights: dict[str, str]
    """By feature, pairs of a label's index and what it adds to it. They stay JSON until used, to load far faster."""
    steps: list[list[float]]
    """What it adds when one label follows another."""

    def chances(self, sequence: Sequence[Iterable[str]]) -> list[dict[str, float]]:
        """For each item, given by its features, the probability of each label."""
        own = [self._odds(features) for features in sequence]
        steps = [[math.exp(weight) for weight in row] for row in self.steps] if len(own) > 1 else []
        before, after = _carried(own, list(zip(*steps, strict=True))), _carried(own[::-1], steps)[::-1]
        joint = (
            _normalised(list(map(math.prod, zip(*each, strict=True)))) for each in zip(own, before, after, strict=True)
        )
        return [dict(zip(self.labels, each, strict=True)) for each in joint]

    def _odds(self, features: Iterable[str]) -> list[float]:
        scores = [0.0] * len(self.labels)
        for feature in features:
            for label, weight in from_json(self.weights.get(feature, "[]")):
                scores[label] += weight
        top = max(scores)
        return [math.exp(score - top) for score in scores]


def _carried(own: list[list[float]], steps: Sequence[Sequence[float]]) -> list[list[float]]:
    """For each item, what all the items before it say of each of its labels."""
    carried = [[1.0] * len(own[0])] if own else []
    for odds in own[:-1]:
        here = [one * other for one, other in zip(odds, carried[-1], strict=True)]
        carried.append(_normalised([sum(map(float.__mul__, here, row)) for row in steps]))
    return carried


def _normalised(values: list[float]) -> list[float]:
    total = sum(values)
    return [value / total for value in values]
