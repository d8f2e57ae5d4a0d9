"""`subscribe`, `unsubscribe`, and the digest's part of `status`."""

import time

from slack_sdk import WebClient

from bot.answers.controls import ask
from bot.answers.subscriptions import last_words, next_words, schedule_words, scope_words, trouble_words
from bot.answers.wording import facts, first_of
from bot.questions.context import Context
from bot.questions.question import Intent, Question
from bot.questions.subscription import SubscriptionRequest, read_subscription
from bot.render.reply import Bullets, Controls, Note, Paragraph, Part, Reply
from bot.slack.digests.posting import SlackOutlet, with_commands
from jobs.digests.outlet import OutletError
from jobs.digests.subscriptions import end_subscription, narrow_subscription, repos_in, start_subscription
from jobs.installation import Installation
from profiles.digests.coverage import Coverage
from profiles.digests.schedule import Schedule, first_period, last_whole_period
from profiles.errors import BylinesError
from profiles.prose import bold, code, prose
from storage.db.session import Session
from storage.digests.subscriptions import get_subscription, list_subscriptions
from storage.digests.tables import Subscription
from storage.history.repos import list_repos
from storage.people.people import identities_of, people_behind

_MOST_LISTED = 15


def subscribe(
    installation: Installation,
    client: WebClient,
    context: Context,
    question: Question,
    *,
    channel: str,
    user: str,
    admin: bool,
) -> Reply:
    """The words describe the whole subscription. With none, a paused one is resumed as it was."""
    now, zone = time.time(), installation.settings.zone
    try:
        asked = read_subscription(question.argument, context)
        place = SlackOutlet(client, installation.settings.command).open_channel(channel, may_be_shared=admin)
        with installation.db.read() as session:
            old = get_subscription(session, channel)
            scope, schedule = _scope(session, asked, channel), asked.schedule
    except OutletError as error:
        return with_commands(str(error))
    except BylinesError as error:
        return _unchanged(error)
    if old and old.paused and not question.argument:
        scope, schedule = old.scope, old.schedule
    first = first_period(schedule, now, zone)
    wanted = Subscription(
        channel=channel,
        label=place.label,
        owner=user,
        scope=scope,
        schedule=schedule,
        first_day=first.start,
        last_day=first.end,
        may_be_shared=place.shared,
    )
    new = start_subscription(installation, wanted, now)
    with installation.db.read() as session:
        verb = "Subscribed" if not old else "Resumed" if old.paused else "Updated"
        lead = prose(f"{verb}. This channel gets a digest of {_described(session, installation, new)}.")
        names = [context.directory.people[person].name for person in asked.people]
        upcoming = ("Next digest" if old else "First digest", next_words(new, zone, now))
        parts: list[Part] = [facts(("People", first_of(names, _MOST_LISTED)), upcoming)]
        if old and (old.scope, old.schedule) != (scope, schedule):
            parts.append(Note(prose(f"This replaces the digest of {_described(session, installation, old)}.")))
        if place.shared:
            parts.append(Note(prose("People from another organisation are in this channel, and will read it too.")))
        return Reply(lead, (*parts, *_preview(session, new, context)))


def unsubscribe(
    installation: Installation,
    client: WebClient,
    context: Context,
    question: Question,
    *,
    channel: str,
    user: str,
    admin: bool,
) -> Reply:
    """With names, it takes only those out. Anybody in the channel may, and Slack is not asked."""
    with installation.db.read() as session:
        old = get_subscription(session, channel)
    if old is None:
        return with_commands(
            f"This channel gets no digest. To start one, run `{installation.settings.command} subscribe`."
        )
    try:
        with installation.db.read() as session:
            rest = _without(session, old.scope, read_subscription(question.argument, context), context)
    except BylinesError as error:
        return _unchanged(error)
    if rest is None:
        end_subscription(installation, channel)
        return Reply(prose("Unsubscribed. This channel gets no more digests."))
    narrow_subscription(installation, channel, rest)
    with installation.db.read() as session:
        return Reply(
            prose(f"This channel now gets a digest of {_described(session, installation, old.changed(scope=rest))}.")
        )


def channel_status(installation: Installation, channel: str | None, admin: bool) -> tuple[Part, ...]:
    """The channel's own digest. An admin also sees the other channels', those in trouble first."""
    zone, now, parts = installation.settings.zone, time.time(), list[Part]()
    with installation.db.read() as session:
        if channel and (own := get_subscription(session, channel)):
            last, upcoming = last_words(session, own, zone), next_words(own, zone, now)
            parts.append(facts(("Digest", _described(session, installation, own)), ("Last", last), ("Next", upcoming)))
            parts += [Paragraph(with_commands(text).lead) for text in trouble_words(session, own)]
        elif channel and not channel.startswith("D"):
            command = code(f"{installation.settings.command} subscribe")
            parts.append(Note(prose("This channel gets no digest. To start one, run ", command, ".")))
        others = [
            (each, trouble_words(session, each))
            for each in list_subscriptions(session)
            if admin and each.channel != channel
        ]
        others.sort(key=lambda other: not other[1])
        lines = [
            prose(
                bold(each.label),
                f": last {last_words(session, each, zone)}; next {next_words(each, zone, now)}. ",
                *(with_commands(text).lead for text in trouble[:1]),
            )
            for each, trouble in others[:_MOST_LISTED]
        ]
    if len(others) > len(lines):
        lines.append(prose(f"and {len(others) - len(lines):,} more: see ", code("bylines digest list")))
    return (*parts, Bullets(tuple(lines), "Digests in other channels")) if lines else tuple(parts)


def _unchanged(error: BylinesError) -> Reply:
    return Reply(prose(str(error)), (Note(prose("Nothing has changed.")),))


def _described(session: Session, installation: Installation, subscription: Subscription) -> str:
    return f"{scope_words(session, subscription)}, {schedule_words(subscription.schedule, installation.settings.zone)}"


def _scope(session: Session, asked: SubscriptionRequest, channel: str) -> Coverage:
    named = [repo for repo in list_repos(session) if repo.id in asked.repos]
    if barred := [repo.name for repo in named if repo.channel not in (None, channel)]:
        raise BylinesError(f"{barred[0]} is restricted to another channel, so it can be in that channel’s digest only.")
    identities = tuple(sorted(identity for person in asked.people for identity in identities_of(session, person)))
    if asked.people and not identities:
        raise BylinesError("Those people have changed in the meantime. Try again.")
    if "*" in asked.patterns:
        return Coverage(identities=identities)
    return Coverage(tuple((repo.id, repo.name) for repo in named), asked.patterns, identities)


def _without(session: Session, scope: Coverage, asked: SubscriptionRequest, context: Context) -> Coverage | None:
    """None where nothing is left."""
    if asked.schedule not in (Schedule(), Schedule(weekday=0)):  # As in "unsubscribe from the weekly digest".
        raise BylinesError("To change the schedule, subscribe again. To stop the digest, say “unsubscribe” alone.")
    if "*" in asked.patterns or not (asked.repos or asked.patterns or asked.people):
        return None
    names = {repo: context.directory.repos[repo].name for repo in asked.repos}
    listed = all(scope.names(*repo) for repo in names.items()) and set(asked.patterns) <= set(scope.patterns)
    if not listed or not set(asked.people) <= set(people_behind(session, scope.identities)):
        raise BylinesError(
            "I can take out only what the subscription lists by name. Subscribe again with what you want to keep, "
            "or say “unsubscribe” alone to stop the digest."
        )
    leaving = {identity for person in asked.people for identity in identities_of(session, person)}
    rest = Coverage(
        tuple((repo, name) for repo, name in scope.repos if repo not in names and name not in names.values()),
        tuple(pattern for pattern in scope.patterns if pattern not in asked.patterns),
        tuple(identity for identity in scope.identities if identity not in leaving),
    )
    # An emptied list would mean all repositories, or everybody.
    emptied = rest.everywhere != scope.everywhere or bool(rest.identities) != bool(scope.identities)
    return None if emptied else rest


def _preview(session: Session, subscription: Subscription, context: Context) -> list[Part]:
    scope, known = subscription.scope, context.directory
    repos = tuple(repo.id for repo in repos_in(session, scope, subscription.channel) if repo.id in known.repos)
    people = tuple(person for person in people_behind(session, scope.identities) if person in known.people)
    if not repos or (scope.identities and not people):
        return []
    period = last_whole_period(subscription.schedule, context.today)
    question = Question(Intent.DIGEST, people, () if len(repos) == len(known.repos) else repos, period=period)
    return [Controls((ask("Preview", question),))]
