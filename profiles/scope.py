"""Which work a question is about: who, where, what and when."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from profiles.periods import Period, TagPeriod
from profiles.work.units import Kind


class Aspect(StrEnum):
    """The parts of a scope, by the names of its fields. TAGS stands for two fields."""

    PEOPLE = "people"
    TEAMS = "teams"
    REPOS = "repos"
    PATHS = "paths"
    TOPIC = "topic"
    KINDS = "kinds"
    PERIOD = "period"
    TAGS = "tags"


@dataclass(frozen=True, slots=True)
class Scope:
    """Work must fit every part that is given, and any one of a part's values."""

    people: tuple[int, ...] | None = None
    """The people, besides the members of `teams`. None with no team means everybody, and an empty tuple nobody."""
    teams: tuple[int, ...] = ()
    repos: tuple[int, ...] | None = None
    """The repositories. None means all of them."""
    paths: tuple[str, ...] = ()
    topic: str | None = None
    kinds: tuple[Kind, ...] = ()
    period: Period | None = None
    """The days. None means all time. Days that are left out are in the period's own `gaps`."""
    without: "Scope | None" = None
    """Work that fits any one part of this is left out."""
    after_tag: str | None = None
    up_to_tag: str | None = None
    """These two are git's A..B, in one repository. Without `up_to_tag`, it goes to the tip of the branch."""

    @property
    def has_tags(self) -> bool:
        return bool(self.after_tag or self.up_to_tag)

    @property
    def all_time(self) -> bool:
        """Says whether neither days nor tags limit it."""
        return self.period is None and not self.has_tags

    @property
    def everybody(self) -> bool:
        return self.people is None and not self.teams

    @property
    def left_out(self) -> "Scope":
        """Returns `without`, or a scope with no part given if nothing is left out."""
        return self.without or EVERYTHING

    @property
    def picks_commits(self) -> bool:
        """Says whether it has paths, a topic or kinds, which tell apart one person's commits on one day."""
        if self.paths or self.topic or self.kinds:
            return True
        return self.without is not None and self.without.picks_commits

    def but(self, **parts: Any) -> "Scope":
        """Returns it with those parts changed. A new period replaces the tags, unless they are given with it."""
        period = parts.get("period")
        if isinstance(period, TagPeriod):
            tags = {"after_tag": period.after_tag, "up_to_tag": period.up_to_tag}
            parts = {"repos": (period.repo,), **tags, **parts, "period": period.days}
        elif "period" in parts:
            parts = {"after_tag": None, "up_to_tag": None, **parts}
        return replace(self, **parts)

    def leaving_out(self, **parts: Any) -> "Scope":
        """Returns it with those parts of `without` changed."""
        without = self.left_out.but(**parts)
        return self.but(without=None if without == EVERYTHING else without)

    def keeping(self, aspects: frozenset[Aspect]) -> "Scope":
        """Returns it with only those aspects, both in what it takes and in what it leaves out."""
        unwanted = set(Aspect) - aspects - {Aspect.TAGS}
        dropped = {aspect.value: getattr(EVERYTHING, aspect) for aspect in unwanted}
        if not takes_tags(aspects):
            dropped |= {"after_tag": None, "up_to_tag": None}
        return self.but(**dropped).leaving_out(**dropped)


EVERYTHING = Scope()
WHO = frozenset({Aspect.PEOPLE, Aspect.TEAMS})


def takes_tags(aspects: frozenset[Aspect]) -> bool:
    """Says whether something that can be narrowed by these aspects can be narrowed by tags.

    A range of tags is a period too, so that needs both aspects.
    """
    return aspects >= {Aspect.TAGS, Aspect.PERIOD}


def sought(scope: Scope) -> str | None:
    """Returns what a question searches for: the scope's topic, or else its only path."""
    if scope.topic:
        return scope.topic
    return scope.paths[0] if len(scope.paths) == 1 else None


def around_sought(scope: Scope) -> Scope:
    """Returns the scope in which to search, which is this one without what `sought` returns."""
    if not scope.topic and len(scope.paths) == 1:
        return scope.but(paths=())
    return scope.but(topic=None)
