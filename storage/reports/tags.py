"""The tags in a view, and finding those that a scope or a tool's arguments name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from sqlalchemy import func, select

from profiles.errors import BylinesError
from profiles.history.releases import RepoTags, Tag
from profiles.history.tag_names import distance, nearest_tags
from profiles.history.tag_ranges import NOT_TRACED, TagWords, ranges_meant, tag_period, tags_meant
from profiles.periods import Period, TagPeriod
from storage.history.tables import CommitRow
from storage.releases.tags import stored_tags, traced_tags
from storage.reports.view import View

_MOST_CHOICES = 6


def tags_in(view: View) -> dict[int, RepoTags]:
    """Returns the tags of each repository that has any. They come with their reach if the view has one repository."""
    if len(view.repos) == 1:
        [repo_id] = view.repos
        own = repo_tags(view, repo_id)
        return {repo_id: own} if own.tags else {}
    stored = stored_tags(view.session, view.repos)
    return {key: RepoTags(repo.name, _shown(view, stored[key])) for key, repo in view.repos.items() if key in stored}


def repo_tags(view: View, repo_id: int) -> RepoTags:
    """Returns one repository's tags with their reach."""
    began_at = view.session.value(select(func.min(CommitRow.landed_at)).where(CommitRow.repo_id == repo_id))
    return RepoTags(view.repos[repo_id].name, _shown(view, traced_tags(view.session, repo_id)), began_at or 0)


def resolve_tags(view: View, after: str | None, up_to: str | None, days: Period | None = None) -> TagPeriod:
    """Returns git's `after..up_to` in the one repository of the view that has those tags. `days` narrows it further.

    An unknown or ambiguous tag, or several possible repositories, is an error that names the likely choices.
    """
    words = TagWords(after or "", up_to or "")
    tags = tags_in(view)
    typed = " and ".join(f"“{each}”" for each in (after, up_to) if each)
    holders = [repo_id for repo_id, own in tags.items() if ranges_meant(words, own)]
    if not holders:
        raise BylinesError(_about_unknown(words, tags))
    if len(holders) > 1:
        names = _listed([view.repos[repo_id].name for repo_id in holders])
        raise BylinesError(f"Several repositories have {typed}: {names}. Name one of them as the repository.")
    [repo_id] = holders
    own = tags[repo_id] if len(view.repos) == 1 else repo_tags(view, repo_id)
    ranges = ranges_meant(words, own)
    if len(ranges) > 1:
        ends = filter(None, chain.from_iterable(ranges))
        names = _listed(list(dict.fromkeys(tag.name for tag in ends)))
        raise BylinesError(f"{typed} could be several tags of {own.repo_name}: {names}. Give the whole name.")
    if not ranges or not ranges[0].is_traced:
        raise BylinesError(NOT_TRACED)
    period = tag_period(repo_id, own, ranges[0], view.zone, view.today)
    return replace(period, days=days, label=f"{period.label}, {days.label}") if days else period


def _shown(view: View, tags: list[Tag]) -> list[Tag]:
    """Leaves out the tags that spell the name of somebody who opted out, so that no search finds them."""
    return [tag for tag in tags if view.disclosure.shows(tag.name)]


def _about_unknown(words: TagWords, tags: Mapping[int, RepoTags]) -> str:
    """Returns the message for tags that no one repository has, with the likely ones for a name that none has."""
    for typed in filter(None, (words.after, words.up_to)):
        if any(tags_meant(typed, own) for own in tags.values()):
            continue
        found = []
        for own in tags.values():
            found += [(tag, own) for tag in nearest_tags(typed, own.repo_name, own.tags, _MOST_CHOICES)]
        found.sort(key=lambda pair: distance(typed, pair[0].name))
        nearest = [f"{tag.name} ({own.repo_name})" for tag, own in found[:_MOST_CHOICES]]
        choices = f"The likely ones are: {_listed(nearest)}." if nearest else "There are no tags there."
        return f"No tag is called “{typed}”. {choices}"
    return f"No one repository has both “{words.after}” and “{words.up_to}”. A range of tags is in one repository."


def _listed(names: Sequence[str]) -> str:
    """Returns the first few names, and how many more there are."""
    first = ", ".join(names[:_MOST_CHOICES])
    rest = len(names) - _MOST_CHOICES
    return f"{first} and {rest:,} more" if rest > 0 else first
