"""Putting first the skills that tell somebody apart from the others in their repositories."""

import math
from collections.abc import Iterable

from profiles.work.tally import Facet, Tally

_USUAL = 0.05
"""What a skill counts for where the person shows it no more often than everybody does."""


def distinctive_skills(own: Tally, everybody: Tally, repos: Iterable[str]) -> list[str]:
    """By evidence, times the logarithm of how much more often their commits show it than the repositories' do.

    One that a repository is named after comes last: everybody in tokio knows Tokio.
    """
    namesakes = {repo.rpartition("/")[2].lower() for repo in repos}
    theirs, usual = own.facets.get(Facet.SKILL, {}), everybody.facets.get(Facet.SKILL, {})

    def standing(skill: str, evidence: int) -> float:
        # One commit is taken off, so that a single mention of something rare is no speciality.
        share = max(theirs.get(skill, 0) - 1, 0.25) / max(own.commits, 1)
        lift = share * max(everybody.commits, 1) / max(usual.get(skill, 0), 1)
        return (skill.lower() not in namesakes) * evidence * (_USUAL * min(lift, 1) + math.log(max(lift, 1)) ** 2)

    return [skill for skill, _ in sorted(own.ranked(Facet.SKILL_SCORE), key=lambda pair: -standing(*pair))]
