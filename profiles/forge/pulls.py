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
    """Otherwise it held a commit with the same author time and subject, which was then rebased, or git names it."""


def first_reviews(pull: Pull, reviews: Iterable[Review]) -> dict[Account, int]:
    """When each human other than the author first reviewed it."""
    first: dict[Account, int] = {}
    for reviewer, at in sorted(reviews, key=lambda review: review.at):
        if not reviewer.bot and not (pull.author and pull.author.id == reviewer.id):
            first.setdefault(reviewer, at)
    return first


def is_one_topic(pull: Pull) -> bool:
    """A pull request from a long-lived branch, such as a release from `develop`, only carries other work along."""
    return pull.own_branch is None or not is_long_lived(pull.own_branch)


def award(candidates: Iterable[Candidate]) -> dict[str, int]:
    """The pull request of each commit, by hash."""
    return {candidate.sha: candidate.number for candidate in sorted(candidates, key=_weakness, reverse=True)}


def _weakness(candidate: Candidate) -> tuple[bool, int, int]:
    # A stacked pull request lists the commits of the one below, which was merged first. A backport or a second
    # landing holds copies, and was merged at another time than this copy landed.
    distance = candidate.merged_at if candidate.same_hash else abs(candidate.merged_at - candidate.landed_at)
    return not candidate.same_hash, distance, candidate.number
