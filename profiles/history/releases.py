"""Which of a repository's tags are its releases."""

import re
from collections.abc import Mapping
from typing import NamedTuple

_RELEASE = re.compile(r"(?:(?P<product>[a-z][\w.-]*?)[-_/@])?v?(?P<version>\d+(?:\.\d+){1,3})", re.IGNORECASE)
_PREPARES = re.compile(r"(?i)\breleas|\bchangelog|\b(?:bump|set|update) (?:the )?version")
_OWN = ("", "release", "releases", "rel", "version")


class Release(NamedTuple):
    at: int
    tag: str
    version: tuple[int, ...]


class Released(NamedTuple):
    """A release as reports give it."""

    tag: str
    version: tuple[int, ...]
    repo: str
    at: int
    author: str | None = None
    """Of the tagged commit, if that prepared the release. Never a bot, or somebody who opted out."""
    url: str | None = None


def is_release_commit(subject: str, version: tuple[int, ...]) -> bool:
    """A tag may be put on anybody's commit. Only one that prepares a release says who made the release."""
    return ".".join(map(str, version[:2])) in subject or _PREPARES.search(subject) is not None


def releases_of(repo_name: str, tags: Mapping[str, int]) -> list[Release]:
    """Oldest first, without previews. Where one repository releases several products, those of its namesake."""
    short = repo_name.rpartition("/")[2].lower()
    series: dict[str, list[Release]] = {}
    for tag, at in tags.items():
        if match := _RELEASE.fullmatch(tag):
            product = (match["product"] or "").lower()
            release = Release(at, tag, tuple(map(int, match["version"].split("."))))
            series.setdefault("" if product in (*_OWN, short) else product, []).append(release)
    return sorted(series.get("") or max(series.values(), key=len, default=[]))


def find_release(repo_name: str, tags: Mapping[str, int], typed: str | None) -> tuple[int | None, int] | None:
    """When the release before it was made, and when it was. `typed` is a tag, a version, or None for the latest."""
    releases = releases_of(repo_name, tags)
    if typed is None:
        found = max(releases, key=lambda each: each.version, default=None)
    else:
        bare = typed.lower().removeprefix("v")
        spelt = {".".join(map(str, each.version)): each for each in releases} | {r.tag.lower(): r for r in releases}
        found = spelt.get(bare) or spelt.get(typed.lower()) or spelt.get(f"{bare}.0")
        if not found:
            times = [at for tag, at in tags.items() if tag.lower().removeprefix("v") == bare]
            return (None, max(times)) if times else None
    if not found:
        return None
    # What 1.4.0 brought is what came after 1.3.0, not after a fix to it that was released meanwhile.
    patch = any(found.version[2:])
    earlier = [each for each in releases if each.version < found.version and (patch or not any(each.version[2:]))]
    return max(earlier, key=lambda each: each.version).at if earlier else None, found.at
