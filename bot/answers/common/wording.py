"""Phrases that several answers share."""

import re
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
    """Returns the end of the words for a scope, such as " in April 2025, leaving out fixes". It may be empty."""
    period = f" {frame.period.label}" if frame.period else ""
    return period + frame.leaving_out


def where(frame: Frame, *, with_kinds: bool = True) -> str:
    """Returns words such as " in acme/app on “caching”", or nothing where no place, topic or kind was named."""
    return place_words(frame.scope, frame.directory) + what_words(frame.scope, with_kinds=with_kinds)


def everywhere(frame: Frame, *, with_kinds: bool = True) -> str:
    """Returns the words of `where`, but names the repositories even where the question named none."""
    scope = frame.scope
    if not scope.paths and scope.repos is None:
        scope = scope.but(repos=tuple(frame.repos))
    return place_words(scope, frame.directory) + what_words(scope, with_kinds=with_kinds)


def by_whom(frame: Frame) -> str:
    """Returns words such as " by the payments team", or nothing where the scope is everybody's work."""
    return "" if frame.scope.everybody else f" by {who_words(frame.scope, frame.directory)}"


def of_whom(frame: Frame) -> str:
    """Returns words such as " of the payments team", or nothing where the scope is everybody's work."""
    return "" if frame.scope.everybody else f" of {who_words(frame.scope, frame.directory)}"


def to_place(place: str) -> str:
    """Turns " in acme/app" into " to acme/app", to follow a verb such as "contributed"."""
    return place.replace(" in ", " to ", 1)


def repo_names(frame: Frame) -> str:
    """Names the scope's repositories, or counts them where they are more than two."""
    return some_repos(sorted(repo.name for repo in frame.repos.values()))


def day(frame: Frame, timestamp: int) -> str:
    """Names the day of a Unix time, in the installation's time zone."""
    return day_name(day_of(timestamp, frame.zone))


def moment(frame: Frame, timestamp: int) -> str:
    """Names the day, the time and the zone of a Unix time."""
    local = datetime.fromtimestamp(timestamp, UTC).astimezone(frame.zone)
    return f"{day_name(local.date())}, {local:%H:%M %Z}"


def footer(frame: Frame) -> Prose:
    """Returns the small print under an answer: the period that was used, and how fresh the data is."""
    period = frame.period
    repos = frame.repos.values()
    parts = _range_words(frame, period) if isinstance(period, TagPeriod) else [_days_words(period)]
    if synced := [repo.synced_at for repo in repos if repo.synced_at]:
        parts.append(f"Synced {moment(frame, min(synced))}")
    if failing := sorted(repo.name for repo in repos if repo.error):
        parts.append(f"The last sync of {some_repos(failing)} failed")
    return joined(parts, " · ")


def _days_words(period: Period | None) -> str:
    """Returns the period's first and last days. One that has no start begins in 1970, which is not said."""
    runs = period.runs if period else ()
    if not runs:
        return "All time"
    words = ", ".join(f"{day_name(first)} to {day_name(last)}" for first, last in runs)
    return words.replace("1 Jan 1970 to", "Up to")


def _range_words(frame: Frame, period: TagPeriod) -> list[str]:
    """Returns the range as git would take it, and the days that narrow it."""
    repo = frame.repos.get(period.repo)
    branch = repo.read_branch if repo else None
    end = period.up_to_tag or branch or "HEAD"
    words = [f"{period.after_tag}..{end}" if period.after_tag else f"Up to {end}"]
    if period.days:
        words.append(_days_words(period.days))
    return words


def first_of(phrases: Sequence[Phrase], limit: int | None, total: int | None = None) -> Prose:
    """Lists the first phrases and counts the rest, as in "a, b, c and 4 more". `total` is by default their number."""
    shown = list(phrases[:limit])
    if total is None:
        total = len(phrases)
    rest = total - len(shown)
    if shown and rest:
        shown.append(f"{rest:,} more")
    return listed(shown)


def without_namesake_number(name: str) -> str:
    """Returns a name as a screen shows it. Only a tool needs the number that tells namesakes apart."""
    return re.sub(r" #\d+$", "", name)


def roll_names(names: Sequence[str], count: int, limit: int | None = None) -> Prose:
    """Names some of `count` people and counts the rest. Where none may be named, it only counts them."""
    return first_of(names, limit, count) or prose(people_count(count))


def people_count(count: int) -> str:
    return counted(count, "person", "people")


def shares(amounts: Sequence[tuple[str, int]], limit: int | None) -> Prose:
    """Returns words such as "Python 96%, Markdown 4%". One name that has it all gets no share."""
    whole = sum(amount for _, amount in amounts)
    return joined((f"{name} {_share(amount, whole)}".strip() for name, amount in amounts[:limit]), ", ")


def facts(*lines: tuple[str, Phrase]) -> Facts:
    """Returns labelled lines, without those that have nothing to say."""
    return Facts(tuple(Fact(label, prose(text)) for label, text in lines if prose(text)))


def cited(item: WorkItem) -> Prose:
    """Returns a work item's line. Where there is no link, its hash still lets the reader find the commit."""
    return headline(item) if item.url else prose(headline(item), " ", code(item.sha[:8]))


def hash_link(item: WorkItem) -> Span:
    """Returns the item's short hash, as a link where there is one."""
    return code(item.sha[:8], item.url)


def _share(amount: int, whole: int) -> str:
    if amount == whole:
        return ""
    return "<1%" if amount < _LOW_SHARE * whole else f"{min(round(100 * amount / whole), 99)}%"


def reachable(person: Person, member: SlackAccount | None) -> Prose:
    """Names somebody with their Slack handle. That links to the conversation, since a mention would notify them."""
    if member is None:
        return prose(bold(person.name))
    url = f"https://slack.com/app_redirect?channel={quote(member.id, safe='')}"
    return prose(bold(person.name), " ", Span(f"@{member.handle}", url))
