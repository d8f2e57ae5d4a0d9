"""A linear model that tells features from fixes from upkeep. `training/train_kinds.py` makes its weights."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from profiles.work.units import Kind

Weights = Mapping[str, tuple[int, int]]
"""For each feature, how far it speaks for a feature and for a fix, against upkeep, in hundredths of log odds."""

WEIGHTS_FILE = "weights.tsv"


@cache
def shipped_weights() -> Weights:
    lines = (files("profiles.kinds") / WEIGHTS_FILE).read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {name: (int(feature), int(fix)) for name, feature, fix in rows}


def predict(weights: Weights, features: Iterable[str]) -> Kind | None:
    """FEATURE, FIX, or None for upkeep."""
    feature = fix = 0
    for for_feature, for_fix in filter(None, map(weights.get, features)):
        feature += for_feature
        fix += for_fix
    if max(feature, fix) <= 0:
        return None
    return Kind.FEATURE if feature > fix else Kind.FIX
