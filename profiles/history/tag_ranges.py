"""From the tags that somebody named to a range of commits, as git's A..B."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date, tzinfo
from typing import NamedTuple

from profiles.history.releases import RepoTags, Tag
from profiles.history.runs import Runs, count_off_branch, difference
from profiles.history.tag_names import tags_named
from profiles.history.versions import read_version
from profiles.periods import TagPeriod, day_of

NOT_TRACED = "I can’t answer by that tag yet, as I don’t know which commits it has. Ask again after the next sync."
LAST_RELEASE = "the last release"
"""Stands in for a tag's name. No real one has a space. " of " and a package or a repository may follow."""


class TagWords(NamedTuple):
    """The ends of a range as they were typed. An end that is empty is open."""

    after: str = ""
    up_to: str = ""
    one_release: bool = False
    """Whether the range begins after the release before `up_to`."""


class TagRange(NamedTuple):
    """The commits that `up_to` reaches, or else the branch, and that `after` does not."""

    after: Tag | None
    up_to: Tag | None

    @property
    def is_traced(self) -> bool:
        return all(tag.reach is not None for tag in self if tag)

    @property
    def names(self) -> tuple[str | None, str | None]:
        return self.after.name if self.after else None, self.up_to.name if self.up_to else None


def tags_meant(typed: str, tags: RepoTags, paths: Collection[str] = ()) -> list[Tag]:
    """Returns every tag that the words may mean. Paths tell which package's last release is meant."""
    if not typed.startswith(LAST_RELEASE):
        return tags_named(typed, tags.repo_name, tags.tags)
    named = typed.removeprefix(LAST_RELEASE).removeprefix(" of ")
    if named in ("", tags.repo_name.lower(), tags.repo_name.lower().rpartition("/")[2]):
        families = tags.families_at(paths) or tags.current_families()
    else:
        families = tags.families_at([named])
    return [tags.latest(family) for family in families]


def ranges_meant(words: TagWords, tags: RepoTags, paths: Collection[str] = ()) -> list[TagRange]:
    """Returns every range that the words may mean in one repository. There is none if a tag is unknown."""
    starts = tags_meant(words.after, tags, paths) if words.after else []
    ends = tags_meant(words.up_to, tags, paths) if words.up_to else []
    if words.one_release:
        return [TagRange(tags.before(end), end) for end in ends]
    if not words.after:
        return [TagRange(None, end) for end in ends]
    if not words.up_to:
        return [TagRange(start, None) for start in starts]
    ranges = [TagRange(start, end) for start in starts for end in ends]
    return [each for each in ranges if _is_in_one_package(each)] or ranges


def is_one_release(tag_range: TagRange, tags: RepoTags) -> bool:
    after, up_to = tag_range
    if up_to is None or read_version(up_to.name) is None:
        return False
    before = tags.before(up_to)
    if before is None or after is None:
        return before is after
    return before.sha == after.sha


def tag_period(repo: int, tags: RepoTags, tag_range: TagRange, zone: tzinfo, today: date) -> TagPeriod:
    """Returns the range as a period, with the release before it to compare it with."""
    period = _period(repo, tags, tag_range, zone, today)
    if tag_range.after:
        earlier = _period(repo, tags, TagRange(tags.before(tag_range.after), tag_range.after), zone, today)
    else:  # Nothing comes before the start of the history, and a tag reaches nothing beyond itself.
        earlier = replace(period, end=period.start, label="before that", after_tag=period.up_to_tag, off_branch=0)
    return replace(period, earlier=earlier)


def _period(repo: int, tags: RepoTags, tag_range: TagRange, zone: tzinfo, today: date) -> TagPeriod:
    after, up_to = tag_range
    end = day_of(up_to.at, zone) if up_to else today
    start = min(day_of(after.at if after else tags.began_at, zone), end)
    off_branch = count_off_branch(difference(_reach_of(up_to), _reach_of(after)))
    after_tag, up_to_tag = tag_range.names
    label = _label(after_tag, up_to_tag)
    if is_one_release(tag_range, tags):
        label = f"in release {up_to_tag}"
    return TagPeriod(start, end, label, repo=repo, after_tag=after_tag, up_to_tag=up_to_tag, off_branch=off_branch)


def _reach_of(tag: Tag | None) -> Runs:
    if tag is None or tag.reach is None:
        return ()
    return tag.reach


def _label(after: str | None, up_to: str | None) -> str:
    if after and up_to:
        return f"between {after} and {up_to}"
    return f"since {after}" if after else f"up to {up_to}"


def _is_in_one_package(tag_range: TagRange) -> bool:
    versions = [read_version(tag.name) for tag in tag_range if tag]
    packages = {version.package if version else None for version in versions}
    return len(packages) == 1
