"""A subscription in words, for Slack and the terminal."""

from datetime import datetime, tzinfo

from bot.answers.common.scope_words import kinds_words, team_words, what_words
from bot.answers.common.wording import people_count
from bot.questions.directory import Directory
from jobs.digests.sender import trouble_with
from jobs.digests.subscriptions import scope_of
from profiles.digests.schedule import WEEKDAYS, Schedule, due_at
from profiles.periods import day_name
from profiles.prose import counted, listed, plain
from profiles.scope import Scope
from storage.db.session import Session
from storage.digests.deliveries import last_delivery, unfinished_deliveries
from storage.digests.subscriptions import list_subscriptions
from storage.digests.tables import Subscription
from storage.history.repos import list_repos

FORMER_TEAM = "a former team"


def schedule_words(schedule: Schedule, home: tzinfo) -> str:
    """Returns a schedule, as in "weekly on Friday at 14:30 Europe/Berlin". `home` is the default zone."""
    clock = f"at {schedule.at:%H:%M} {schedule.zone_or(home)}"
    if schedule.weekday is not None:
        return f"weekly on {WEEKDAYS[schedule.weekday]} {clock}"
    return f"monthly on {day_words(schedule.day)} {clock}"


def day_words(day: int) -> str:
    """Returns a day of the month, as in "the 2nd"."""
    if day == 31:
        return "the last day"
    if 4 <= day <= 20:
        return f"the {day}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    return f"the {day}{ending}"


def coverage_words(session: Session, subscription: Subscription, known: Directory) -> str:
    """Names all that the subscription covers. People who are not `known` to the reader are only counted."""
    coverage = subscription.scope
    scope = scope_of(session, coverage, subscription.channel)
    repos = [repo for repo in list_repos(session) if repo.open_to([subscription.channel])]
    if coverage.everywhere:
        words = "all repositories"
    else:
        names = [repo.name for repo in repos if coverage.names(repo.id, repo.name)]
        words = plain(listed([*names, *coverage.patterns])) or "no repository that I track"
    if scope.paths:
        words = f"{plain(listed(scope.paths))} in {words}"
    if not scope.everybody:
        words = f"{plain(listed(_who(scope, known)))} in {words}"
    words += what_words(scope)

    without = scope.left_out
    left_out = _who(without, known)
    left_out += [repo.name for repo in repos if repo.id in (without.repos or ())]
    left_out += without.paths
    if without.topic:
        left_out.append(f"work on “{without.topic}”")
    left_out += [kinds_words([kind]) for kind in without.kinds]
    if left_out:
        words += f", leaving out {plain(listed(left_out))}"
    return words


def team_digest_words(session: Session, team: int) -> list[str]:
    """Returns a sentence for each digest that would change if the team were removed."""
    sentences = []
    for each in list_subscriptions(session):
        if team in each.scope.teams:
            has_others = len(each.scope.teams) > 1 or each.scope.identities
            effect = "loses the team’s work" if has_others else "covers only this team, so it has nothing to report"
            sentences.append(f"The digest in {each.label} {effect}.")
        elif each.scope.without and team in each.scope.without.teams:
            sentences.append(f"The digest in {each.label} no longer leaves out the team’s work.")
    return sentences


def last_words(session: Session, subscription: Subscription, home: tzinfo) -> str:
    """Returns when the last digest was posted, and which period it covered."""
    last = last_delivery(session, subscription.channel)
    if not last or last.finished_at is None:
        return "none yet"
    return f"{_moment(last.finished_at, subscription.schedule.zone_or(home))}, on the work {last.period.label}"


def next_words(subscription: Subscription, home: tzinfo, now: float) -> str:
    """Returns when the next digest is due, and which period it will cover."""
    if subscription.paused:
        return "paused"
    due = due_at(subscription.schedule, subscription.upcoming, home)
    when = _moment(due, subscription.schedule.zone_or(home)) if due > now else "now"
    return f"{when}, on the work {subscription.upcoming.label}"


def trouble_words(session: Session, subscription: Subscription) -> list[str]:
    """Returns sentences about why a digest is paused or not yet posted. Commands in them are between backticks."""
    if subscription.paused:
        return [subscription.paused]
    sentences = []
    for delivery in unfinished_deliveries(session, subscription.channel)[:3]:
        if delivery.problem:
            sentences.append(trouble_with(subscription, delivery))
        else:
            sentences.append(f"The digest of the work {delivery.period.label} is on its way.")
    return sentences


def _who(scope: Scope, known: Directory) -> list[str]:
    """Returns the names of the scope's teams and people."""
    names = [team_words(known.teams[team].name) if team in known.teams else FORMER_TEAM for team in scope.teams]
    people = scope.people or ()
    names += [known.people[person].name for person in people if person in known.people]
    if unnamed := sum(person not in known.people for person in people):
        names.append(counted(unnamed, "other person", "other people") if names else people_count(unnamed))
    return names


def _moment(timestamp: float, zone: tzinfo) -> str:
    local = datetime.fromtimestamp(timestamp, zone)
    return f"{WEEKDAYS[local.weekday()][:3]} {day_name(local.date())} at {local:%H:%M %Z}"
