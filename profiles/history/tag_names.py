"""Finding the tag that somebody typed, and the nearest ones where there is none."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import zip_longest

from profiles.history.releases import Tag, family_of, releases_of
from profiles.history.versions import TagVersion, read_version


def tags_named(typed: str, repo_name: str, tags: Sequence[Tag]) -> list[Tag]:
    """Returns every tag that fits best: the one with that very name, or else those with that version.

    "1.2" finds "v1.2.0", and finds "shop-v1.2.0" unless the repository has a 1.2 of its own.
    """
    exact = [tag for tag in tags if tag.name == typed] or [tag for tag in tags if tag.name.lower() == typed.lower()]
    wanted = read_version(typed)
    if exact or wanted is None:
        return _one_for_each_commit(exact)
    family = family_of(wanted, repo_name)
    in_family, elsewhere = [], []
    for tag in tags:
        version = read_version(tag.name)
        if version is None or _number(version) != _number(wanted):
            continue
        if family_of(version, repo_name) == family:
            in_family.append(tag)
        elif not wanted.package or version.package.endswith(f"/{wanted.package}"):
            elsewhere.append(tag)
    return _one_for_each_commit(in_family) or elsewhere


def nearest_tags(typed: str, repo_name: str, tags: Sequence[Tag], most: int) -> list[Tag]:
    """Returns the releases whose versions are closest to the typed one, or else the tags spelt most like it."""
    wanted = read_version(typed)
    families: dict[str, list[Tag]] = {}
    for release in releases_of(repo_name, tags):
        families.setdefault(release.family, []).append(release.tag)
    if wanted is None or not families:
        by_name = {tag.name.lower(): tag for tag in tags}
        alike = [by_name[name] for name in get_close_matches(typed.lower(), by_name, n=most)]
        return alike or sorted(tags, key=lambda tag: (tag.at, tag.name), reverse=True)[:most]
    likely = get_close_matches(family_of(wanted, repo_name), families, n=1) or list(families)
    candidates = [tag for family in likely for tag in families[family]]
    return sorted(candidates, key=lambda tag: distance(typed, tag.name))[:most]


def distance(typed: str, name: str) -> tuple[int, ...]:
    """Returns a key by which the nearest version sorts first: 1.4.2 is nearer to 1.4.9 than 1.5.0 is."""
    wanted = read_version(typed)
    version = read_version(name)
    if wanted is None or version is None:
        return (1,)
    other_package = wanted.package not in ("", version.package)
    for place, (one, other) in enumerate(zip_longest(wanted.order, version.order, fillvalue=0)):
        if one != other:
            # Of the versions below it the highest is nearest, and of those above it the lowest.
            rest = [number if other > one else -number for number in (*version.order[place + 1 :], 0)]
            return (0, other_package, -place, abs(one - other), other > one, *rest)
    return (0, other_package, -len(wanted.order) - 1)


def _number(version: TagVersion) -> tuple[tuple[int, ...], str]:
    return version.order, "".join(filter(str.isalnum, version.preview))


def _one_for_each_commit(tags: Iterable[Tag]) -> list[Tag]:
    """Keeps the longest name of each commit's tags. Two spellings of one version on one commit leave no doubt."""
    return list({(tag.sha, tag.at): tag for tag in sorted(tags, key=lambda tag: len(tag.name))}.values())
