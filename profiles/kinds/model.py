"""A linear model that tells features from fixes from upkeep. `training/train_kinds.py` makes its weights."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from profiles.work.units import Kind

Weights = Mapping[str, tuple[int, int]]
"""For each of the model's inputs, its weights for FEATURE and for FIX against upkeep, in hundredths of log odds."""

WEIGHTS_FILE = "weights.tsv"


@cache
def shipped_weights() -> Weights:
    lines = (files("profiles.kinds") / WEIGHTS_FILE).read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {name: (int(feature), int(fix)) for name, feature, fix in rows}


def predict(weights: Weights, features: Iterable[str]) -> Kind | None:
    """Returns FEATURE or FIX, or None for upkeep. `features` are the model's inputs, from `features_of`."""
    feature_score = 0
    fix_score = 0
    for name in features:
        for_feature, for_fix = weights.get(name, (0, 0))
        feature_score += for_feature
        fix_score += for_fix
    if max(feature_score, fix_score) <= 0:
        return None
    return Kind.FEATURE if feature_score > fix_score else Kind.FIX
