"""Which reviews count, and which pull request a commit belongs to."""

from collections.abc import Iterable
from typing import NamedTuple

from profiles.forge.protocol import Account, Pull, Review
from profiles.messages.reading import is_long_lived


class Candidate(NamedTuple):
    """A pull request that may have brought in a commit of the branch."""

    sha: str
    landed_at: int
    number: int
    merged_at: int
    same_hash: bool
    """Whether it has this very commit. If not, it has one with the same author time and subject, or git names it."""


def first_reviews(pull: Pull, reviews: Iterable[Review]) -> dict[Account, int]:
    """Returns when each human other than the author first reviewed the pull request."""
    first: dict[Account, int] = {}
    for reviewer, at in sorted(reviews, key=lambda review: review.at):
        is_author = pull.author is not None and pull.author.id == reviewer.id
        if not reviewer.bot and not is_author:
            first.setdefault(reviewer, at)
    return first


def is_one_topic(pull: Pull) -> bool:
    """Says whether it is work of its own. One from a long-lived branch such as `develop` only carries work along."""
    return pull.own_branch is None or not is_long_lived(pull.own_branch)


def award(candidates: Iterable[Candidate]) -> dict[str, int]:
    """Returns for each commit's hash the number of the pull request that most likely brought it in."""
    numbers: dict[str, int] = {}
    for candidate in sorted(candidates, key=_weakness):
        numbers.setdefault(candidate.sha, candidate.number)
    return numbers


def _weakness(candidate: Candidate) -> tuple[bool, int, int]:
    # A stacked pull request lists the commits of the one below, which was merged first. A backport or a second
    # landing holds copies, and was merged at another time than this copy landed.
    distance = candidate.merged_at if candidate.same_hash else abs(candidate.merged_at - candidate.landed_at)
    return not candidate.same_hash, distance, candidate.number
