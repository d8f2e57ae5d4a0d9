"""The person whom a reading is about, and the reports that several of their results share."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.tools.reading import Reading
from jobs.llm.texts import ModelTexts
from profiles.narrative.story import Story
from storage.people.people import Person
from storage.reports.imported import Imported, read_imported, with_imported
from storage.reports.network import Collaborator, collaborators
from storage.reports.profile import Profile, read_profile
from storage.reports.quality import Signal, quality_signals
from storage.reports.stories import person_story
from storage.reports.view import View


@dataclass(frozen=True)
class Subject:
    """It runs queries, so it serves to read results and is never part of one."""

    view: View
    in_git: Profile
    """Their figures from git alone."""
    pages: list[Imported]
    profile: Profile
    """Their figures with those of their saved pages added."""
    by_model: ModelTexts | None
    """None where only our own sentences are wanted."""

    @property
    def person(self) -> Person:
        return self.profile.person

    @cached_property
    def collaborators(self) -> list[Collaborator]:
        return collaborators(self.view, self.in_git)

    @cached_property
    def story(self) -> Story:
        return person_story(self.view, self.in_git)

    @cached_property
    def signals(self) -> list[Signal]:
        return quality_signals(self.view, self.in_git)

    @cached_property
    def languages(self) -> list[str]:
        imported = (name for each in self.pages for name in each.page.languages)
        return _unique([*self.in_git.languages, *imported])

    @cached_property
    def skills(self) -> list[str]:
        imported = (name for each in self.pages for name in each.page.skills)
        return _unique([*self.in_git.skills, *imported])

    @cached_property
    def repos(self) -> list[str]:
        """Returns the names of their repositories, busiest first, and then those that only a saved page names."""
        tracked = self.in_git.repo_names
        short_names = {_short_name(name) for name in tracked}
        imported = (name for each in self.pages for name in each.page.repos if _short_name(name) not in short_names)
        return _unique([*tracked, *imported])


def read_subject(reading: Reading) -> Subject:
    """Returns the first person of the scope. They are read once, however many results are made from one reading."""
    return reading.once(_read_subject)


def _read_subject(reading: Reading) -> Subject:
    view = reading.view
    in_git = read_profile(view, reading.people[0])
    pages = read_imported(view, in_git.person.id, named_repos=bool(reading.scope.repos))
    by_model = ModelTexts(reading.settings, view, reading.scope)
    return Subject(view, in_git, pages, with_imported(in_git, pages), by_model)


def _short_name(repo: str) -> str:
    return repo.rpartition("/")[2].lower()


def _unique(names: Iterable[str]) -> list[str]:
    """Keeps the first spelling of each name, whatever its case."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name.casefold(), name)
    return list(first.values())
