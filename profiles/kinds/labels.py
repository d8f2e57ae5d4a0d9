"""The kind of work that a pull request's labels declare."""

import re
from collections.abc import Iterable

from profiles.kinds.other_languages import DECLARED_NAMES
from profiles.kinds.prefix import KIND_NAMES
from profiles.work.units import Kind

_LABELS = (
    KIND_NAMES
    | DECLARED_NAMES
    | {
        "newfeature": Kind.FEATURE,
        "featurerequest": Kind.FEATURE,
        "regression": Kind.FIX,
        "defect": Kind.FIX,
        "crash": Kind.FIX,
        "techdebt": Kind.REFACTOR,
        "technicaldebt": Kind.REFACTOR,
        "optimization": Kind.PERFORMANCE,
        "flake": Kind.TEST,
        "flakytest": Kind.TEST,
        "failingtest": Kind.TEST,
        "githubactions": Kind.CI,
        "housekeeping": Kind.CHORE,
    }
)
# Other namespaces, such as `area/docs` or `needs: tests`, do not say what the change is.
_NAMESPACE = re.compile(r"^\W*(?:type|kind|category|changelog|pr|[tc])\s*[:/-]")
_DECORATION = re.compile(r"(?<![a-z]):[a-z_]+:|[\W\d_]")
_PRECEDENCE = (Kind.REVERT, Kind.FIX, *Kind)


def kind_from_labels(labels: Iterable[str]) -> Kind | None:
    """Returns the kind that the labels name, or None if none names one. Their order does not matter."""
    kinds = set()
    for label in labels:
        name = _DECORATION.sub("", _NAMESPACE.sub("", label.lower()))
        kinds.add(_LABELS.get(name))
    return next((kind for kind in _PRECEDENCE if kind in kinds), None)
