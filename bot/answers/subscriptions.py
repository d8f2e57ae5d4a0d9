"""A subscription in words, for Slack and the terminal."""

from datetime import datetime, tzinfo

from bot.answers.wording import first_of, people_count
from jobs.digests.sender import trouble_with
from jobs.digests.subscriptions import repos_in
from profiles.digests.schedule import WEEKDAYS, Schedule, due_at
from profiles.periods import day_name
from profiles.prose import plain
from storage.db.session import Session
from storage.digests.deliveries import last_delivery, unfinished_deliveries
from storage.digests.tables import Subscription
from storage.people.people import people_behind

_NAMES = 8


def schedule_words(schedule: Schedule, home: tzinfo) -> str:
    clock = f"at {schedule.at:%H:%M} {schedule.zone_or(home)}"
    if schedule.weekday is not None:
        return f"weekly on {WEEKDAYS[schedule.weekday]} {clock}"
    ending = "th" if 4 <= schedule.day <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(schedule.day % 10, "th")
    return f"monthly on the {'last day' if schedule.day == 31 else f'{schedule.day}{ending}'} {clock}"


def scope_words(session: Session, subscription: Subscription) -> str:
    """People are counted, not named: the reader may not be allowed to know of them."""
    scope = subscription.scope
    repos = repos_in(session, scope, subscription.channel)
    names = [*(repo.name for repo in repos if scope.names(repo.id, repo.name)), *scope.patterns]
    where = "all repositories" if scope.everywhere else plain(first_of(names, _NAMES)) or "no repository that I track"
    return f"{people_count(len(people_behind(session, scope.identities)))} in {where}" if scope.identities else where


def last_words(session: Session, subscription: Subscription, home: tzinfo) -> str:
    last = last_delivery(session, subscription.channel)
    if not last or last.finished_at is None:
        return "none yet"
    return f"{_moment(last.finished_at, subscription.schedule.zone_or(home))}, on the work {last.period.label}"


def next_words(subscription: Subscription, home: tzinfo, now: float) -> str:
    if subscription.paused:
        return "paused"
    due = due_at(subscription.schedule, subscription.upcoming, home)
    when = _moment(due, subscription.schedule.zone_or(home)) if due > now else "now"
    return f"{when}, on the work {subscription.upcoming.label}"


def trouble_words(session: Session, subscription: Subscription) -> list[str]:
    """Sentences, with commands between backticks."""
    if subscription.paused:
        return [subscription.paused]
    return [
        trouble_with(subscription, each)
        if each.problem
        else f"The digest of the work {each.period.label} is on its way."
        for each in unfinished_deliveries(session, subscription.channel)[:3]
    ]


def _moment(timestamp: float, zone: tzinfo) -> str:
    local = datetime.fromtimestamp(timestamp, zone)
    return f"{WEEKDAYS[local.weekday()][:3]} {day_name(local.date())} at {local:%H:%M %Z}"
