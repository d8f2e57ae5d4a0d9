"""Telling whether a repository's rules have changed, and how little of its history a change can reach."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace

from jobs.git.snapshot import Snapshot
from jobs.git.walk import Landing
from profiles.history.exclusions import Exclusions, exclusions_from
from profiles.periods import DAY
from profiles.work.quality import REWORK_DAYS


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def relisted(then: Snapshot, recipe_then: str, setup: str, exclusions: Exclusions) -> set[str] | None:
    """Returns the revisions that `.git-blame-ignore-revs` has gained or lost since then.

    It returns None if any other rule has changed.
    """
    if fingerprint(setup, exclusions) == recipe_then:
        return set()
    before = exclusions_from(then.rule_files, ()).revisions
    if fingerprint(setup, replace(exclusions, revisions=before)) != recipe_then:
        return None
    return set(before) ^ set(exclusions.revisions)


def stretches(landings: Sequence[Landing], changed: Iterable[int], named: Iterable[int]) -> list[range]:
    """Returns the positions to read again when the commits at `changed` are counted differently.

    Later commits are linked to a commit's lines for REWORK_DAYS. A chain of reverts has no such end, so everything
    follows those that are `named` in another's message or name one.
    """
    endless = min(named, default=len(landings))
    runs: list[range] = []
    for first in sorted(changed):
        horizon = landings[first].landed_at + REWORK_DAYS * DAY
        backwards = range(len(landings) - 1, first - 1, -1)
        if first >= endless:
            stop = len(landings)
        else:
            stop = 1 + next(at for at in backwards if landings[at].landed_at <= horizon)
        if runs and first <= runs[-1].stop:
            runs[-1] = range(runs[-1].start, max(stop, runs[-1].stop))
        else:
            runs.append(range(first, stop))
    return runs
