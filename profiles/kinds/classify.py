"""A commit's kind: the author's own word, then rules, then the model."""

from collections.abc import Sequence

from profiles.kinds.prefix import split_prefix
from profiles.kinds.rules import kind_from_paths, kind_from_subject, read_subject, upkeep_kind
from profiles.work import Kind


def classify(message: str, paths: Sequence[str], added: int, deleted: int) -> Kind:
    declared, _, rest = split_prefix(message.lstrip().partition("\n")[0])
    subject = read_subject(rest)
    return declared or kind_from_paths(paths) or kind_from_subject(subject) or upkeep_kind(subject, paths)
