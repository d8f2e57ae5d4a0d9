"""Putting first the skills that tell somebody apart from the others in their repositories."""

import math
from collections.abc import Iterable

from profiles.work.tally import Facet, Tally

_FEWEST_FAINT = 3
"""A skill that no commit shows by more than a weak sign, such as one word, needs this many commits."""
_USUAL = 0.05
"""What a skill counts for where the person shows it no more often than everybody does."""


def distinctive_skills(own: Tally, everybody: Tally, repos: Iterable[str]) -> list[str]:
    """Returns a person's skills, beginning with those that most set them apart.

    A skill scores by its evidence, and by how much more often their commits show it than everybody's do. One that a
    repository is named after comes last: everybody in tokio knows Tokio.
    """
    repo_names = {repo.rpartition("/")[2].lower() for repo in repos}
    theirs = own.facets.get(Facet.SKILL, {})
    usual = everybody.facets.get(Facet.SKILL, {})

    def score(skill: str, evidence: int) -> float:
        if skill.lower() in repo_names:
            return 0
        # One commit is taken off, so that a single mention of something rare is no speciality.
        share = max(theirs.get(skill, 0) - 1, 0.25) / max(own.commits, 1)
        lift = share * max(everybody.commits, 1) / max(usual.get(skill, 0), 1)
        return evidence * (_USUAL * min(lift, 1) + math.log(max(lift, 1)) ** 2)

    faint = own.facets.get(Facet.FAINT_SKILL, {})
    well_shown = {skill for skill, count in theirs.items() if count > faint.get(skill, 0) or count >= _FEWEST_FAINT}
    shown = [(skill, evidence) for skill, evidence in own.ranked(Facet.SKILL_SCORE) if skill in well_shown]
    return [skill for skill, _ in sorted(shown, key=lambda pair: -score(*pair))]
