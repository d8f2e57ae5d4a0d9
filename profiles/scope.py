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
    """With the members of `teams`. None, with no team, is everybody. An empty tuple is nobody."""
    teams: tuple[int, ...] = ()
    repos: tuple[int, ...] | None = None
    """None is all of them."""
    paths: tuple[str, ...] = ()
    topic: str | None = None
    kinds: tuple[Kind, ...] = ()
    period: Period | None = None
    """None is all time. What is left out of it is in its own `gaps`."""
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
        return self.without or EVERYTHING

    @property
    def picks_commits(self) -> bool:
        """Whether it tells apart one person's commits to one repository on one day."""
        return bool(self.paths or self.topic or self.kinds) or bool(self.without and self.without.picks_commits)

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
        without = self.left_out.but(**parts)
        return self.but(without=None if without == EVERYTHING else without)

    def keeping(self, aspects: frozenset[Aspect]) -> "Scope":
        unwanted = set(Aspect) - aspects - {Aspect.TAGS}
        dropped = {aspect.value: getattr(EVERYTHING, aspect) for aspect in unwanted}
        if not takes_tags(aspects):
            dropped |= {"after_tag": None, "up_to_tag": None}
        return self.but(**dropped).leaving_out(**dropped)


EVERYTHING = Scope()
WHO = frozenset({Aspect.PEOPLE, Aspect.TEAMS})


def takes_tags(aspects: frozenset[Aspect]) -> bool:
    """A range of tags is a kind of period, so what cannot be narrowed by a period cannot be narrowed by tags."""
    return aspects >= {Aspect.TAGS, Aspect.PERIOD}


def sought(scope: Scope) -> str | None:
    """What a question that searches is after: its topic, or else its one path."""
    return scope.topic or (scope.paths[0] if len(scope.paths) == 1 else None)


def around_sought(scope: Scope) -> Scope:
    """The rest of it, in which to search."""
    return scope.but(topic=None) if scope.topic or len(scope.paths) != 1 else scope.but(paths=())
