"""A subscription's scope, in a form that lasts through merges, new names and new repositories."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from profiles.work.units import Kind

_OR = " or "


@dataclass(frozen=True, slots=True)
class Coverage:
    """What a digest covers. It is stored as JSON, so its fields must keep their names."""

    repos: tuple[tuple[int, str], ...] = ()
    """Each repository's id, which survives a new name, and its name, which survives removing and adding it again."""
    patterns: tuple[str, ...] = ()
    """Patterns of repositories' names, such as `api-*`."""
    identities: tuple[int, ...] = ()
    """Whose work it covers. Identities outlive a merge, as people do not. With none and no team, it is everybody's."""
    teams: tuple[int, ...] = ()
    paths: tuple[str, ...] = ()
    topic: str | None = None
    kinds: tuple[Kind, ...] = ()
    without: "Coverage | None" = None
    """What it leaves out."""

    @property
    def everywhere(self) -> bool:
        """Says whether it lists no repository, and so takes in all of them."""
        return not (self.repos or self.patterns)

    @property
    def topics(self) -> list[str]:
        """Returns the alternatives that its topic lists."""
        return self.topic.split(_OR) if self.topic else []

    def names(self, repo_id: int, name: str) -> bool:
        """Says whether the repository is one of `repos`."""
        return any(repo_id == own_id or name == own_name for own_id, own_name in self.repos)

    def lists(self, repo_id: int, name: str) -> bool:
        """Says whether the repository is one of `repos`, or fits one of `patterns`."""
        return self.names(repo_id, name) or any(matches(each, name) for each in self.patterns)

    def covers(self, repo_id: int, name: str) -> bool:
        """Says whether the digest takes in the repository."""
        if self.without and self.without.lists(repo_id, name):
            return False
        return self.everywhere or self.lists(repo_id, name)

    def less(self, other: "Coverage") -> "Coverage":
        """Returns it without what the other lists by name."""
        leaving = {topic.casefold() for topic in other.topics}
        topics = [topic for topic in self.topics if topic.casefold() not in leaving]
        return replace(
            self,
            repos=tuple(repo for repo in self.repos if not other.names(*repo)),
            patterns=tuple(each for each in self.patterns if each not in other.patterns),
            identities=tuple(each for each in self.identities if each not in other.identities),
            teams=tuple(each for each in self.teams if each not in other.teams),
            paths=tuple(each for each in self.paths if each not in other.paths),
            topic=_OR.join(topics) or None,
            kinds=tuple(each for each in self.kinds if each not in other.kinds),
        )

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
    """Says whether a repository's name fits a pattern, in which `*` is any text.

    A pattern may leave out the owner, so `api-*` matches acme/api-gateway.
    """
    return any(fnmatchcase(part.lower(), pattern.lower()) for part in (name, name.rpartition("/")[2]))
