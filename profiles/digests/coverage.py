"""A subscription's scope, in a form that lasts through merges, new names and new repositories."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any

from profiles.work.units import Kind

_OR = " or "


@dataclass(frozen=True, slots=True)
class Coverage:
    """It is stored as JSON, so its fields keep their names."""

    repos: tuple[tuple[int, str], ...] = ()
    """Each with its id, which survives a new name, and its name, which survives removing and adding it again."""
    patterns: tuple[str, ...] = ()
    identities: tuple[int, ...] = ()
    """Identities rather than people, because those outlive a merge. With none, and no team, it is everybody's work."""
    teams: tuple[int, ...] = ()
    paths: tuple[str, ...] = ()
    topic: str | None = None
    kinds: tuple[Kind, ...] = ()
    without: "Coverage | None" = None

    @property
    def everywhere(self) -> bool:
        return not (self.repos or self.patterns)

    @property
    def topics(self) -> list[str]:
        """Returns the alternatives that its topic lists."""
        return self.topic.split(_OR) if self.topic else []

    def names(self, repo_id: int, name: str) -> bool:
        return any(repo_id == own_id or name == own_name for own_id, own_name in self.repos)

    def lists(self, repo_id: int, name: str) -> bool:
        return self.names(repo_id, name) or any(matches(each, name) for each in self.patterns)

    def covers(self, repo_id: int, name: str) -> bool:
        return (self.everywhere or self.lists(repo_id, name)) and not (
            self.without and self.without.lists(repo_id, name)
        )

    def less(self, other: "Coverage") -> "Coverage":
        """Without what the other lists by name."""
        kept: dict[str, Any] = {
            field: tuple(each for each in getattr(self, field) if each not in getattr(other, field))
            for field in ("patterns", "identities", "teams", "paths", "kinds")
        }
        repos = tuple(repo for repo in self.repos if not other.names(*repo))
        leaving = {topic.casefold() for topic in other.topics}
        topics = [topic for topic in self.topics if topic.casefold() not in leaving]
        return replace(self, repos=repos, topic=_OR.join(topics) or None, **kept)

    def plus(self, other: "Coverage") -> "Coverage":
        """Returns it with what the other lists by name as well."""
        new = other.less(self)
        return replace(
            self,
            repos=tuple(sorted(self.repos + new.repos)),
            patterns=self.patterns + new.patterns,
            identities=tuple(sorted(self.identities + new.identities)),
            teams=self.teams + new.teams,
            paths=self.paths + new.paths,
            topic=_OR.join(self.topics + new.topics) or None,
            kinds=self.kinds + new.kinds,
        )


def matches(pattern: str, name: str) -> bool:
    """`*` is any text. A pattern may leave out the owner, so `api-*` matches acme/api-gateway."""
    return any(fnmatchcase(part.lower(), pattern.lower()) for part in (name, name.rpartition("/")[2]))
