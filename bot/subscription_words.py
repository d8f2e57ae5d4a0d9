"""A subscription in words, for Slack and the terminal."""

from datetime import datetime, tzinfo

from bot.answers.common.scope_words import what_words, who_words, without_words
from bot.answers.common.wording import first_of
from bot.questions.directory import Directory, KnownRepo, KnownTeam
from jobs.digests.sender import trouble_with
from jobs.digests.subscriptions import scope_of
from profiles.digests.schedule import WEEKDAYS, Schedule, due_at
from profiles.periods import day_name
from profiles.prose import listed, plain
from storage.db.session import Session
from storage.digests.deliveries import last_delivery, unfinished_deliveries
from storage.digests.tables import Subscription
from storage.history.repos import list_repos
from storage.teams.teams import list_teams

_NAMES = 8


def schedule_words(schedule: Schedule, home: tzinfo) -> str:
    clock = f"at {schedule.at:%H:%M} {schedule.zone_or(home)}"
    if schedule.weekday is not None:
        return f"weekly on {WEEKDAYS[schedule.weekday]} {clock}"
    ending = "th" if 4 <= schedule.day <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(schedule.day % 10, "th")
    return f"monthly on the {'last day' if schedule.day == 31 else f'{schedule.day}{ending}'} {clock}"


def coverage_words(session: Session, subscription: Subscription) -> str:
    """People are counted, not named: the reader may not be allowed to know of them."""
    coverage, scope = subscription.scope, scope_of(session, subscription.scope, subscription.channel)
    repos = [repo for repo in list_repos(session) if repo.open_to([subscription.channel])]
    teams = [KnownTeam(team.id, team.name) for team in list_teams(session, (*scope.teams, *scope.left_out.teams))]
    directory = Directory([], [KnownRepo(repo.id, repo.name) for repo in repos]).with_teams(teams)
    names = [*(repo.name for repo in repos if coverage.names(repo.id, repo.name)), *coverage.patterns]
    where = (
        "all repositories" if coverage.everywhere else plain(first_of(names, _NAMES)) or "no repository that I track"
    )
    where = f"{plain(listed(scope.paths))} in {where}" if scope.paths else where
    who = "" if scope.everybody else f"{who_words(scope, directory)} in "
    return f"{who}{where}{what_words(scope)}{without_words(scope, directory)}"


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
