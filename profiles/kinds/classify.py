"""A commit's kind: the author's own word, then rules, then the model."""

from collections.abc import Sequence

from profiles.kinds.features import features_of
from profiles.kinds.model import Weights, predict, shipped_weights
from profiles.kinds.prefix import split_prefix
from profiles.kinds.rules import kind_from_paths, kind_from_subject, kind_from_trailers, read_subject, upkeep_kind
from profiles.work.units import Kind


def classify(message: str, paths: Sequence[str], added: int, deleted: int, weights: Weights | None = None) -> Kind:
    """Paths may be empty and the line counts zero, where they are unknown. `weights` replaces the shipped model."""
    first_line, _, body = message.lstrip().partition("\n")
    declared, _, rest = split_prefix(first_line)
    if settled := declared or kind_from_paths(paths):
        return settled
    subject = read_subject(rest)
    return (
        kind_from_subject(subject)
        or kind_from_trailers(message)
        or predict(weights or shipped_weights(), features_of(subject, body, paths, added, deleted))
        or upkeep_kind(subject)
    )
