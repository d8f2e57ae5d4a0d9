"""Judging a commit's kind of work: by the author's own word, or else by rules, or else by the model."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from profiles.kinds.features import features_of
from profiles.kinds.model import Weights, predict, shipped_weights
from profiles.kinds.other_languages import is_english, kind_from_verb
from profiles.kinds.prefix import kind_named, split_prefix
from profiles.kinds.rules import (
    is_vague,
    kind_from_paths,
    kind_from_subject,
    kind_from_trailers,
    read_subject,
    upkeep_kind,
)
from profiles.narrative.titles import clean_title
from profiles.narrative.words import substance
from profiles.work.units import Kind


class JudgedKind(NamedTuple):
    kind: Kind
    declared: bool
    """Whether the author named it. Otherwise it is an estimate."""


def classify(message: str, paths: Sequence[str], added: int, deleted: int, weights: Weights | None = None) -> Kind:
    """Returns only the kind that `judge_kind` finds."""
    return judge_kind(message, paths, added, deleted, weights).kind


def judge_kind(
    message: str, paths: Sequence[str], added: int, deleted: int, weights: Weights | None = None
) -> JudgedKind:
    """Returns a commit's kind of work, and whether its author declared it.

    `paths` may be empty and the line counts zero, where they are unknown. `weights` replaces the shipped model.
    """
    first_line, _, body = message.lstrip().partition("\n")
    declared, _, rest = split_prefix(first_line)
    if declared:
        return JudgedKind(declared, True)
    if by_paths := kind_from_paths(paths):
        return JudgedKind(by_paths, False)
    subject = read_subject(rest)
    kind = kind_from_subject(subject)
    if kind is Kind.FEATURE and not rest.isascii() and not is_english(rest):
        kind = None  # An English word in another language's sentence, such as "support", is not its verb.
    if kind is None:
        kind = kind_from_verb(rest) or kind_from_trailers(message)
    # Of another language the model would see only the size of the diff, and call anything large a feature.
    if kind is None and is_english(rest):
        kind = predict(weights or shipped_weights(), features_of(subject, body, paths, added, deleted))
    return JudgedKind(kind or upkeep_kind(subject), False)


def says_nothing(subject: str, kind: Kind) -> bool:
    """Says whether a commit has a subject such as "wip" or "Update cart.py", which gives no clue to its kind."""
    is_short_guess = kind in (Kind.FEATURE, Kind.FIX) and subject.count(" ") <= 2
    if kind is not Kind.CHORE and not is_short_guess:
        return False
    declared, _, rest = split_prefix(subject)
    if declared:
        return False
    read = read_subject(rest)
    return is_vague(read) or (substance(clean_title(subject)) == 0 and kind_from_subject(read) is None)


def kind_of_branch(title: str, branch: str = "") -> Kind | None:
    """Returns the kind that a merge's title gives in so many words, or else the name of the merged branch."""
    declared, _, rest = split_prefix(title)
    if declared:
        return declared
    if kind := kind_from_subject(read_subject(clean_title(title))):
        return kind
    if kind := kind_from_verb(rest):
        return kind
    *folders, name = re.split(r"[/:]", branch[:200])
    for folder in reversed(folders):
        if kind := kind_named(folder):
            return kind
    return kind_from_subject(read_subject(name.replace("-", " ").replace("_", " ")))
