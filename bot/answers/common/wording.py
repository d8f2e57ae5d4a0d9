"""Phrases that several answers share."""

from collections.abc import Sequence
from datetime import UTC, datetime
from urllib.parse import quote

from bot.answers.common.scope_words import place_words, some_repos, what_words, who_words
from bot.answers.frame import Frame
from bot.render.reply import Fact, Facts
from profiles.narrative.headlines import headline
from profiles.periods import Period, TagPeriod, day_name, day_of
from profiles.prose import Phrase, Prose, Span, bold, code, counted, joined, listed, prose
from profiles.work.units import WorkItem
from storage.people.people import Person
from storage.slack.tables import SlackAccount

_LOW_SHARE = 0.005


def when(frame: Frame) -> str:
    """As in " in April 2025, leaving out fixes". It ends the words for a scope. Nothing for all of all time."""
    return (f" {frame.period.label}" if frame.period else "") + frame.leaving_out


def where(frame: Frame, *, with_kinds: bool = True) -> str:
    """As in " in acme/app on “caching”", or nothing where no repository, path, topic or kind was named."""
    return place_words(frame.scope, frame.directory) + what_words(frame.scope, with_kinds=with_kinds)


def everywhere(frame: Frame, *, with_kinds: bool = True) -> str:
    """Like `where`, but it says which repositories even if none was named."""
    scope = frame.scope
    scope = scope if scope.paths or scope.repos is not None else scope.but(repos=tuple(frame.repos))
    return place_words(scope, frame.directory) + what_words(scope, with_kinds=with_kinds)


def by_whom(frame: Frame) -> str:
    return "" if frame.scope.everybody else f" by {who_words(frame.scope, frame.directory)}"


def of_whom(frame: Frame) -> str:
    return "" if frame.scope.everybody else f" of {who_words(frame.scope, frame.directory)}"


def to_place(place: str) -> str:
    """After a verb such as "contributed"."""
    return place.replace(" in ", " to ", 1)


def repo_names(frame: Frame) -> str:
    return some_repos(sorted(repo.name for repo in frame.repos.values()))


def day(frame: Frame, timestamp: int) -> str:
    return day_name(day_of(timestamp, frame.zone))


def moment(frame: Frame, timestamp: int) -> str:
    local = datetime.fromtimestamp(timestamp, UTC).astimezone(frame.zone)
    return f"{day_name(local.date())}, {local:%H:%M %Z}"


def footer(frame: Frame) -> Prose:
    """The period that was used, and how fresh the answer is."""
    period, repos = frame.period, frame.repos.values()
    parts = _range_words(frame, period) if isinstance(period, TagPeriod) else [_days_words(period)]
    if synced := [repo.synced_at for repo in repos if repo.synced_at]:
        parts.append(f"Synced {moment(frame, min(synced))}")
    if failing := sorted(repo.name for repo in repos if repo.error):
        parts.append(f"The last sync of {some_repos(failing)} failed")
    return joined(parts, " · ")


def _days_words(period: Period | None) -> str:
    runs = [f"{day_name(first)} to {day_name(last)}" for first, last in (period.runs if period else ())]
    return ", ".join(runs).replace("1 Jan 1970 to", "Up to") or "All time"


def _range_words(frame: Frame, period: TagPeriod) -> list[str]:
    """Returns the range as git would take it, and the days that narrow it."""
    repo = frame.repos.get(period.repo)
    end = period.up_to_tag or (repo and repo.read_branch) or "HEAD"
    words = [f"{period.after_tag}..{end}" if period.after_tag else f"Up to {end}"]
    if period.days:
        words.append(_days_words(period.days))
    return words


def first_of(phrases: Sequence[Phrase], limit: int | None, total: int | None = None) -> Prose:
    """As in "a, b, c and 4 more"."""
    shown = list(phrases[:limit])
    rest = (len(phrases) if total is None else total) - len(shown)
    return listed([*shown, f"{rest:,} more"] if rest and shown else shown)


def roll_names(names: Sequence[str], count: int, limit: int | None = None) -> Prose:
    """Names some of `count` people and counts the rest. Where none may be named, it only counts them."""
    return first_of(names, limit, count) or prose(people_count(count))


def people_count(count: int) -> str:
    return counted(count, "person", "people")


def shares(amounts: Sequence[tuple[str, int]], limit: int | None) -> Prose:
    """As in "Python 96%, Markdown 4%"."""
    whole = sum(amount for _, amount in amounts)
    return joined((f"{name} {_share(amount, whole)}".strip() for name, amount in amounts[:limit]), ", ")


def facts(*lines: tuple[str, Phrase]) -> Facts:
    """Returns labelled lines, without those that have nothing to say."""
    return Facts(tuple(Fact(label, prose(text)) for label, text in lines if prose(text)))


def cited(item: WorkItem) -> Prose:
    """A work item's line. Where there is no link, the hash still lets the reader find the commit."""
    return headline(item) if item.url else prose(headline(item), " ", code(item.sha[:8]))


def hash_link(item: WorkItem) -> Span:
    return code(item.sha[:8], item.url)


def _share(amount: int, whole: int) -> str:
    if amount == whole:
        return ""
    return "<1%" if amount < _LOW_SHARE * whole else f"{min(round(100 * amount / whole), 99)}%"


def reachable(person: Person, member: SlackAccount | None) -> Prose:
    """The handle is a link that opens the conversation, where a mention would notify them."""
    if member is None:
        return prose(bold(person.name))
    url = f"https://slack.com/app_redirect?channel={quote(member.id, safe='')}"
    return prose(bold(person.name), " ", Span(f"@{member.handle}", url))
