"""The person whom a reading is about, and the facts that several of their results share."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.tools.people.circle import CircleCounts, count_circle
from bot.tools.people.signals import Signals, Usage, measure_ai_usage, measure_signals
from jobs.llm.texts import ModelTexts
from profiles.narrative.roles import role_sentence
from profiles.narrative.story import Story
from profiles.narrative.summaries import summary_without_items, work_summary
from profiles.prose import Prose, joined, prose
from storage.people.people import Person
from storage.reports.network import Collaborator, collaborators
from storage.reports.profile import Profile
from storage.reports.roles import read_standing
from storage.reports.stories import person_story
from storage.reports.view import View
from storage.reports.work import coauthored_items

_COAUTHORED = 20
_REPOS_WITH_ROLES = 3
_FEWEST_TO_LEAD = 10
"""Besides their busiest repository, a role is read only where they have this many commits."""


@dataclass(frozen=True)
class Subject:
    """A person as git knows them. `imported.py` has the subclass for somebody who also has an imported page.

    It runs queries, so it serves to read results and is never part of one.
    """

    view: View
    """The work in the scope."""
    visible: View
    """All the work that the viewer may see."""
    in_git: Profile
    """Their figures from git alone."""
    by_model: ModelTexts | None
    """Gives the texts that a model wrote. It is None where only our own sentences are wanted."""

    @property
    def person(self) -> Person:
        return self.in_git.person

    @property
    def imported(self) -> bool:
        """Says whether anything but git went into the figures."""
        return False

    @property
    def caveats(self) -> list[str]:
        """Returns the sentences that tell a model of any such other source."""
        return []

    @property
    def has_work(self) -> bool:
        """Says whether there is any work of theirs in the scope to summarise."""
        return bool(self.in_git.total.active)

    @cached_property
    def profile(self) -> Profile:
        """Returns the figures that are reported for them."""
        return self.in_git

    @cached_property
    def languages(self) -> list[str]:
        return without_repeated_names(self.in_git.languages)

    @cached_property
    def skills(self) -> list[str]:
        return without_repeated_names(self.in_git.skills)

    @cached_property
    def repos(self) -> list[str]:
        """Returns the names of their repositories, busiest first."""
        return without_repeated_names(self.in_git.repo_names)

    @cached_property
    def collaborators(self) -> list[Collaborator]:
        return collaborators(self.view, self.in_git)

    @cached_property
    def story(self) -> Story:
        return person_story(self.view, self.in_git)

    @cached_property
    def circle(self) -> CircleCounts:
        """Counts the people around them."""
        return count_circle(self.view, self.in_git, self.visible)

    @cached_property
    def signals(self) -> Signals:
        """Returns the four quality signals by name. The caller checks that the viewer may see them."""
        return measure_signals(self.view, self.in_git)

    @cached_property
    def ai_usage(self) -> Usage:
        """Returns how much they use AI tools. The caller checks that the viewer may see it."""
        return measure_ai_usage(self.in_git)

    def summary(self) -> Prose:
        """Returns the sentences that lead their profile: their role, and then their main work."""
        return joined(filter(None, (self._role(), self.work_summary())), " ")

    def work_summary(self) -> Prose:
        """Names their main work in the scope, in a model's words or else in ours, without saying whose it is."""
        if not self.story.items:
            return summary_without_items(self.in_git.total, coauthored_items(self.view, self.person.id, _COAUTHORED))
        written = self.by_model.profile(self.person, self.story) if self.by_model else ()
        if written:
            return written
        return work_summary(self.story, self.view.period.label if self.view.period else "")

    def remarks_on(self, month: str) -> list[Prose]:
        """Returns the sentences that another source has about a month. Git's own come from its commits."""
        return []

    def empty_month_summary(self, month: str) -> Prose:
        """Returns what is said of a month that has figures but nothing to tell."""
        return prose("Follow-ups to earlier work.")

    def _role(self) -> Prose:
        """Tells of their role today in their busiest repositories, whatever else the scope narrows."""
        busiest = list(self.in_git.repos.items())[:_REPOS_WITH_ROLES]
        standings = []
        for rank, (repo, own) in enumerate(busiest):
            if rank > 0 and own.commits < _FEWEST_TO_LEAD:
                continue
            if standing := read_standing(self.visible, repo, self.person.id):
                standings.append(standing)
        if not standings:
            return ()
        return role_sentence(self.person.name, standings, self.in_git.repo_names)


def without_repeated_names(names: Iterable[str]) -> list[str]:
    """Keeps the first spelling of each name, whatever its case."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name.casefold(), name)
    return list(first.values())
