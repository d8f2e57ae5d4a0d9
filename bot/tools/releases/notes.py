"""The release notes of a tag, of a range, or of what is not released yet."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from profiles.calendar_units import rolling
from profiles.errors import BylinesError
from profiles.history.release_notes import NoteEntry
from profiles.history.releases import RepoTags, Tag
from profiles.history.tag_ranges import LAST_RELEASE, NOT_TRACED, tags_meant
from profiles.periods import Period
from profiles.scope import Scope
from profiles.work.units import Kind, WorkItem
from storage.people.people import Person
from storage.reports.contributors import commits_by_bots, contributor_tallies, newcomers, read_roll
from storage.reports.handles import forge_logins
from storage.reports.release_notes import item_of, read_note_entries
from storage.reports.tags import repo_tags
from storage.reports.view import View

_DAYS_WITHOUT_A_RELEASE = 30
_SECTIONS = {Kind.FEATURE: "features", Kind.FIX: "fixes", Kind.PERFORMANCE: "performance", Kind.REVERT: "reverts"}


class NotedChange(Result):
    """One author's pull request, merged branch or lone commit."""

    title: str
    """Its author's own title."""
    repo: str
    sha: str
    url: str | None
    pull: int | None
    """The number of its pull request."""
    author: str | None
    """It is null for a bot, and for somebody who opted out."""
    kind: Kind
    kind_estimated: bool
    """Whether the kind is a guess, and not what the author's prefix or the pull request's labels say."""
    item: ForScreens[WorkItem]


class NotedContributor(Result):
    name: str
    handle: str | None
    """Their login on the forge, where the forge or a no-reply address gives it."""
    first_time: bool
    """Whether they had no commit in the repository before."""


class ReleaseNotesResult(Result):
    """Each list of changes has the weightiest first, and nothing that was reverted within the range."""

    after_tag: str | None
    up_to_tag: str | None
    """These two are git's A..B. Without `up_to_tag`, the range goes to the tip of the branch."""
    commits: int
    """Without merges, and with those of bots."""
    security: list[NotedChange]
    breaking: list[NotedChange]
    """These two go by what the message or the labels say. A change can be in both, and is in no other list."""
    features: list[NotedChange]
    fixes: list[NotedChange]
    performance: list[NotedChange]
    reverts: list[NotedChange]
    """The changes that take out, or put back, something from before the range."""
    other: list[NotedChange]
    """Those whose kind is unclear, and upkeep that its author put in the project's changelog."""
    upkeep: list[NotedChange]
    bot_updates: int
    """Bots' upkeep and updates of dependencies, which are in no list."""
    reverted: int
    """The commits that were reverted within the range."""
    people: int
    """The authors and co-authors, without bots, and with those who opted out."""
    contributors: list[NotedContributor]
    """Those of them who may be named, in alphabetical order."""
    period: ForScreens[Period | None]
    """The one that was asked for, or else the one that was chosen."""
    bot_commits: ForScreens[int]


@dataclass(frozen=True, slots=True)
class RangeChoice:
    label: str
    scope: Scope


class WhichNotes(Result):
    """The question names no range, and several repositories or packages could be meant."""

    choices: ForScreens[Sequence[RangeChoice]]


def read_release_notes(reading: Reading) -> ReleaseNotesResult | WhichNotes:
    """Reads the notes of the scope. Where that names no range and no period, they are of what is unreleased."""
    if not reading.scope.all_time:
        return _read_notes(reading)
    choices = _likely_ranges(reading)
    if len(choices) == 1:
        return _read_notes(reading.about(choices[0].scope))
    return WhichNotes(choices=choices)


def _likely_ranges(reading: Reading) -> list[RangeChoice]:
    """Returns the ranges that a question without one could mean: one for each repository, or each package."""
    view = reading.view
    scope = reading.scope
    if len(view.repos) != 1:
        repos = sorted(view.repos.values(), key=lambda repo: repo.name)
        return [RangeChoice(repo.name, scope.but(repos=(repo.id,))) for repo in repos]
    [repo] = view.repos
    tags = repo_tags(view, repo)
    scope = scope.but(repos=(repo,))
    last_releases = tags_meant(LAST_RELEASE, tags, scope.paths) if tags.families else []
    if not last_releases:
        return [RangeChoice("Lately", scope.but(period=rolling(_DAYS_WITHOUT_A_RELEASE, "day", view.today)))]
    if len(last_releases) > 1:
        return [RangeChoice(f"Since {tag.name}", scope.but(after_tag=tag.name)) for tag in last_releases]
    return [RangeChoice("The latest", _latest_range(reading, scope, tags, last_releases[0]))]


def _latest_range(reading: Reading, scope: Scope, tags: RepoTags, last: Tag) -> Scope:
    """Returns what is unreleased, or the last release itself where nothing has landed since."""
    if last.reach is None:
        raise BylinesError(NOT_TRACED)
    unreleased = scope.but(after_tag=last.name)
    if contributor_tallies(reading.about(unreleased).view):
        return unreleased
    before = tags.before(last)
    return scope.but(after_tag=before.name if before else None, up_to_tag=last.name)


def _read_notes(reading: Reading) -> ReleaseNotesResult:
    view = reading.view
    found = read_note_entries(view)
    accounts = view.disclosure.accounts({entry.person for entry in found.entries})
    sections: dict[str, list[NotedChange]] = defaultdict(list)
    for entry in found.entries:
        author = accounts[entry.person]
        for section in _sections_of(entry, author):
            sections[section].append(_noted(view, entry, author))
    tallies = contributor_tallies(view)
    roll = read_roll(view, tallies)
    return ReleaseNotesResult(
        after_tag=reading.scope.after_tag,
        up_to_tag=reading.scope.up_to_tag,
        commits=found.commits,
        security=sections["security"],
        breaking=sections["breaking"],
        features=sections["features"],
        fixes=sections["fixes"],
        performance=sections["performance"],
        reverts=sections["reverts"],
        other=sections["other"],
        upkeep=sections["upkeep"],
        bot_updates=len(sections["bots"]),
        reverted=found.reverted,
        people=roll.count,
        contributors=_contributors(view, roll.named),
        period=view.period,
        bot_commits=commits_by_bots(view, tallies),
    )


def _sections_of(entry: NoteEntry, author: Person) -> list[str]:
    """Returns the sections that an entry is listed in. Only a breaking security fix is in two."""
    alerts = []
    if entry.security:
        alerts.append("security")
    if entry.breaking:
        alerts.append("breaking")
    if alerts:
        return alerts
    section = _section_by_kind(entry)
    # A coding agent is a bot too, and its features and fixes are news.
    if author.bot and (section in ("other", "upkeep") or entry.updates_a_dependency):
        return ["bots"]
    return [section]


def _section_by_kind(entry: NoteEntry) -> str:
    """Returns the section for an entry's kind. What its author put in the changelog is never upkeep."""
    if entry.is_housekeeping and not entry.in_changelog:
        return "upkeep"
    if entry.kind in _SECTIONS:
        return _SECTIONS[entry.kind]
    return "other" if entry.in_changelog or entry.is_unsorted else "upkeep"


def _noted(view: View, entry: NoteEntry, author: Person) -> NotedChange:
    item = item_of(view, entry, author.name if view.disclosure.may_name(author) else None)
    return NotedChange(
        title=item.title,
        repo=item.repo,
        sha=item.sha,
        url=item.url,
        pull=entry.piece.lead.pull_number,
        author=item.author,
        kind=item.kind,
        kind_estimated=entry.kind_estimated,
        item=item,
    )


def _contributors(view: View, people: Sequence[Person]) -> list[NotedContributor]:
    logins = forge_logins(view, [person.id for person in people])
    new = newcomers(view).ids if people else frozenset()
    return [NotedContributor(name=each.name, handle=logins.get(each.id), first_time=each.id in new) for each in people]
