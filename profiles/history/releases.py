"""Which of a repository's tags are its releases, and which release comes before which.

A release is the commits that its tag reaches and the one before it in its family does not. A family is the releases of
one package.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from profiles.history.runs import Runs, count_positions, difference, has_position
from profiles.history.versions import TagVersion, read_version
from profiles.periods import DAY

OWN_FAMILY = ""
"""That of the tags which name no package, or name the repository."""
_PREPARES = re.compile(r"(?i)\breleas|\bchangelog|\b(?:bump|set|update) (?:the )?version")
_DORMANT_DAYS = 365


class Tag(NamedTuple):
    name: str
    at: int
    """When its commit was made."""
    sha: str | None = None
    """Of its commit."""
    last_sha: str | None = None
    """The same, or for a merge the last commit that it brought in."""
    reach: Runs | None = None
    """The commits that it reaches, without merges. None where that is not known, or was not read."""


class Release(NamedTuple):
    tag: Tag
    version: TagVersion
    family: str


class Released(NamedTuple):
    """A release as reports give it."""

    tag: str
    repo: str
    at: int
    author: str | None = None
    """Of the tagged commit, if that prepared the release. Never a bot, or somebody who opted out."""
    url: str | None = None
    family: str = OWN_FAMILY


def is_release_commit(subject: str, version: TagVersion) -> bool:
    """Says whether the commit prepares that release, and so tells who made it.

    A tag may be put on anybody's commit.
    """
    first_parts = ".".join(version.number.lstrip("vV").split(".")[:2])
    if first_parts.isdigit():  # "Add 18 icons" does not prepare v18.
        first_parts = f"v{first_parts}"
    return first_parts in subject or prepares_a_release(subject)


def family_of(version: TagVersion, repo_name: str) -> str:
    if version.package == repo_name.rpartition("/")[2].lower():
        return OWN_FAMILY
    return version.package


def releases_of(repo_name: str, tags: Iterable[Tag]) -> list[Release]:
    """Returns the releases of every family, without previews. A release with several names is in it once."""
    on_one_commit: dict[tuple[str, str | None, int], list[Release]] = defaultdict(list)
    for tag in tags:
        version = read_version(tag.name)
        if version and not version.preview:
            family = family_of(version, repo_name)
            on_one_commit[family, tag.sha, tag.at].append(Release(tag, version, family))
    releases: list[Release] = []
    for together in on_one_commit.values():
        kept: list[Release] = []
        for release in sorted(together, key=_exactness, reverse=True):
            if not any(_is_other_name(release, other) for other in kept):
                kept.append(release)
        releases += kept
    return releases


def holds(one: Tag, other: Tag) -> bool:
    """Says whether the first tag is known to reach every commit that the second does."""
    if one.reach is None or other.reach is None:
        return False
    return not difference(other.reach, one.reach)


def came_before(one: Tag, other: Tag) -> bool:
    """Says whether the first tag is no later than the second: by ancestry, or by date if they are on two branches."""
    if holds(other, one):
        return True
    return not holds(one, other) and one.at <= other.at


@dataclass(frozen=True)
class RepoTags:
    """All the tags of one repository, with what they reach."""

    repo_name: str
    tags: Sequence[Tag]
    began_at: int = 0
    """When its first commit landed."""

    @cached_property
    def families(self) -> dict[str, list[Release]]:
        """Returns the releases of each family, the lowest version first."""
        families: dict[str, list[Release]] = defaultdict(list)
        for release in sorted(releases_of(self.repo_name, self.tags), key=_by_version):
            families[release.family].append(release)
        return dict(families)

    def before(self, tag: Tag) -> Tag | None:
        """Returns the release before the tag in its family. A preview may also follow an earlier preview."""
        version = read_version(tag.name)
        if version is None:
            return None
        family = family_of(version, self.repo_name)
        if version.preview and (preview := self._preview_before(tag, version)):
            return preview
        if tag.name in self._predecessors:
            return self._predecessors[tag.name]
        releases = self.families.get(family, [])
        own = Release(tag, version, family)
        for release in releases:
            if release.tag.sha == tag.sha and _is_other_name(own, release):
                return self._predecessors[release.tag.name]
        return _last_earlier(own, reversed(releases))

    def latest(self, family: str) -> Tag:
        """Returns the family's highest version, unless its numbering has since begun again lower down."""
        releases = self.families[family]
        highest = releases[-1].tag
        largest = max(releases, key=_by_size).tag
        return largest if holds(largest, highest) else highest

    def current_families(self) -> list[str]:
        """Returns those that "the last release" may be about, the one that released last first."""
        times = {family: self.latest(family).at for family in self.families}
        since = max(times.values(), default=0) - _DORMANT_DAYS * DAY
        current = [family for family, at in times.items() if at >= since]
        if OWN_FAMILY in current:
            return [OWN_FAMILY]
        return sorted(current, key=lambda family: (-times[family], family))

    def families_at(self, paths: Collection[str]) -> list[str]:
        """Returns the families whose packages hold any of the paths, the one that holds most of them first."""
        folders = [f"/{path.lower().strip('/')}/" for path in paths]
        counts = {}
        for family, releases in self.families.items():
            # A Go module's tag has its whole folder, and an npm package's has a scope that no folder has.
            name = releases[-1].version.package.rpartition("/")[2]
            names = {name, name.removeprefix(f"{self.repo_name.rpartition('/')[2].lower()}-")} - {""}
            counts[family] = sum(any(f"/{each}/" in folder for each in names) for folder in folders)
        return sorted((family for family in counts if counts[family]), key=lambda family: (-counts[family], family))

    def first_with(self, position: int, paths: Collection[str]) -> Tag | None:
        """Returns the first release that has the commit at that position, which changed those paths."""
        touched = self.families_at(paths)
        for family in touched:
            if found := _first_with(position, self.families[family]):
                return found
        own = self.families.get(OWN_FAMILY, [])
        if touched:  # Another package's release does not ship it, but one of the whole repository does.
            return _first_with(position, [release for release in own if not release.version.package])
        everything = [release for releases in self.families.values() for release in releases]
        return _first_with(position, own if OWN_FAMILY in self.current_families() else everything)

    @cached_property
    def _predecessors(self) -> dict[str, Tag | None]:
        """Returns the release before each release, by the name of its tag."""
        found: dict[str, Tag | None] = {}
        for releases in self.families.values():
            for at, release in enumerate(releases):
                highest_first = (releases[index] for index in reversed(range(at)))
                found[release.tag.name] = _last_earlier(release, highest_first)
            # Where the numbering began again, as with 1.0 after 2024.3, a higher version is the one before.
            by_size = sorted(releases, key=_by_size)
            for smaller, release in pairwise(by_size):
                lower = found[release.tag.name]
                is_between = holds(release.tag, smaller.tag) and (lower is None or holds(smaller.tag, lower))
                if smaller.version.order > release.version.order and is_between:
                    found[release.tag.name] = smaller.tag
        return found

    def _preview_before(self, tag: Tag, version: TagVersion) -> Tag | None:
        earlier = []
        for other in self.tags:
            its = read_version(other.name)
            same = its and its.preview and (its.package, its.order) == (version.package, version.order)
            if same and other.reach != tag.reach and came_before(other, tag):
                earlier.append(other)
        return max(earlier, key=lambda other: (count_positions(other.reach or ()), other.at), default=None)


def _last_earlier(release: Release, highest_first: Iterable[Release]) -> Tag | None:
    """Returns the highest lower version that was there first. 1.4.0 does not follow a 1.3.1 that was made after it."""
    found: Release | None = None
    for other in highest_first:
        if found and other.version.order != found.version.order:
            break
        # Where a version was tagged twice, "app-1.3" follows "app-1.2" and not "1.2".
        package = release.version.package
        is_better = found is None or (other.version.package == package and found.version.package != package)
        if is_better and other.version.order < release.version.order and came_before(other.tag, release.tag):
            found = other
    return found.tag if found else None


def _first_with(position: int, releases: Iterable[Release]) -> Tag | None:
    holding = [release for release in releases if has_position(release.tag.reach or (), position)]
    first = None
    for release in sorted(holding, key=_by_size):
        if first is None or not came_before(first, release.tag):
            first = release.tag
    return first


def _is_other_name(release: Release, exact: Release) -> bool:
    """Says whether a release is a more exact one on the same commit, under another name.

    So is "1.2.0" for "app-1.2.0", and a moving "v1" for "v1.2.3".
    """
    order = release.version.order
    written = release.version.number.count(".") + 1
    padded = (*order, *[0] * (written - len(order)))
    return order == exact.version.order or exact.version.order[: len(padded)] == padded


def _exactness(release: Release) -> tuple[int, int, str]:
    return release.version.number.count("."), len(release.tag.name), release.tag.name


def _by_version(release: Release) -> tuple[tuple[int, ...], int, str]:
    return release.version.order, release.tag.at, release.tag.name


def _by_size(release: Release) -> tuple[int, tuple[int, ...]]:
    return count_positions(release.tag.reach or ()), release.version.order


def prepares_a_release(subject: str) -> bool:
    """Says whether a commit's subject speaks of a release, a version's number or the changelog."""
    return _PREPARES.search(subject) is not None
