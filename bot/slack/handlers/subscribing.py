"""`subscribe`, `unsubscribe`, and the digest's part of `status`."""

import time
from dataclasses import replace

from slack_sdk import WebClient

from bot.answers.controls import ask
from bot.answers.subscriptions import coverage_words, last_words, next_words, schedule_words, trouble_words
from bot.answers.wording import facts, first_of
from bot.questions.context import Context
from bot.questions.question import Intent, Question
from bot.questions.subscription import SubscriptionRequest, read_subscription
from bot.render.reply import Bullets, Controls, Note, Paragraph, Part, Reply
from bot.slack.digests.posting import SlackOutlet, with_channels, with_commands
from jobs.digests.outlet import OutletError
from jobs.digests.subscriptions import end_subscription, narrow_subscription, repos_in, scope_of, start_subscription
from jobs.installation import Installation
from profiles.digests.coverage import Coverage
from profiles.digests.schedule import Schedule, due_at, first_period, last_whole_period
from profiles.errors import BylinesError
from profiles.prose import code, prose
from profiles.scope import Aspect, Scope
from storage.db.session import Session
from storage.digests.deliveries import unfinished_deliveries
from storage.digests.subscriptions import get_subscription, list_subscriptions
from storage.digests.tables import Subscription
from storage.history.repos import list_repos
from storage.people.people import identities_of, people_behind

_MOST_LISTED = 15
_PARTS = {
    Aspect.REPOS: ("repos", "patterns"),
    Aspect.PEOPLE: ("identities", "teams"),
    Aspect.PATHS: ("paths",),
    Aspect.TOPIC: ("topic",),
    Aspect.KINDS: ("kinds",),
}
"""The fields of a Coverage that change together."""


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
    """The words change the parts that they name. With none, a paused subscription is resumed as it was."""
    now, zone = time.time(), installation.settings.zone
    try:
        asked = read_subscription(question.argument, context)
        place = SlackOutlet(client, installation.settings.command).open_channel(channel, may_be_shared=admin)
        with installation.db.read() as session:
            old = get_subscription(session, channel)
            scope = _changed(session, old.scope if old else Coverage(), asked, channel)
            schedule = asked.schedule(old.schedule if old else Schedule())
    except OutletError as error:
        return with_commands(str(error))
    except BylinesError as error:
        return _unchanged(error)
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
        lead = prose(f"{verb}. {_gets(channel)} a digest of {_described(session, installation, new)}.")
        known = context.directory.people
        names = [known[person].name for person in people_behind(session, scope.identities) if person in known]
        upcoming = ("Next digest" if old else "First digest", next_words(new, zone, now))
        parts: list[Part] = [facts(("People", first_of(names, _MOST_LISTED)), upcoming)]
        if due_at(new.schedule, new.upcoming, zone) <= now or unfinished_deliveries(session, channel):
            parts.append(Paragraph(prose("An earlier digest has not been posted here yet, so it follows in a moment.")))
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
            f"{_gets(channel)} no digest. To start one, run `{installation.settings.command} subscribe`."
        )
    only_me = question.argument.lower() == "me"
    if only_me and (old.scope.identities or user != old.owner) and not channel.startswith("D"):
        one_out = ", or `unsubscribe NAME` to take one person out of it" if old.scope.identities else ""
        return with_commands(f"Nothing has changed. Say `unsubscribe` to stop this digest for everybody{one_out}.")
    try:
        with installation.db.read() as session:
            rest = _without(session, old, read_subscription("" if only_me else question.argument, context))
    except BylinesError as error:
        return _unchanged(error)
    if rest is None:
        end_subscription(installation, channel)
        return Reply(prose(f"Unsubscribed. {_gets(channel)} no more digests."))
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
        elif channel:
            command = code(f"{installation.settings.command} subscribe")
            parts.append(Note(prose(f"{_gets(channel)} no digest. To start one, run ", command, ".")))
        others = [
            (each, trouble_words(session, each))
            for each in list_subscriptions(session)
            if admin and each.channel != channel
        ]
        others.sort(key=lambda other: not other[1])
        lines = [
            prose(
                tuple(replace(span, bold=True) for span in with_channels(each.label)),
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
    return (
        f"{coverage_words(session, subscription)}, {schedule_words(subscription.schedule, installation.settings.zone)}"
    )


def _gets(channel: str) -> str:
    return "You get" if channel.startswith("D") else "This channel gets"


def _coverage(session: Session, scope: Scope, patterns: tuple[str, ...] = ()) -> Coverage:
    repos = tuple((repo.id, repo.name) for repo in list_repos(session) if repo.id in (scope.repos or ()))
    identities = tuple(sorted(identities_of(session, *scope.people or ())))
    if scope.people and not identities:
        raise BylinesError("Those people have changed in the meantime. Try again.")
    without = _coverage(session, scope.without) if scope.without else None
    return Coverage(repos, patterns, identities, scope.teams, scope.paths, scope.topic, scope.kinds, without)


def _changed(session: Session, old: Coverage, asked: SubscriptionRequest, channel: str) -> Coverage:
    named = [repo for repo in list_repos(session) if repo.id in (asked.scope.repos or ())]
    if barred := [repo.name for repo in named if not repo.open_to([channel])]:
        raise BylinesError(f"{barred[0]} is restricted to another channel, so it can be in that channel’s digest only.")
    new = _coverage(session, asked.scope, tuple(pattern for pattern in asked.patterns if pattern != "*"))
    still_out = old.without and old.without.less(new)
    cleared = asked.cleared | ({Aspect.REPOS} if "*" in asked.patterns else set())
    for aspect, fields in _PARTS.items():
        if aspect not in cleared and not any(getattr(new, field) for field in fields):
            new = replace(new, **{field: getattr(old, field) for field in fields})
    if not new.without:
        return new if cleared == set(Aspect) or still_out == Coverage() else replace(new, without=still_out)
    if (rest := _narrowed(new, new.without)) is None:
        raise BylinesError("That leaves out all that the digest is of. Say “subscribe everything except …” instead.")
    return rest


def _without(session: Session, old: Subscription, asked: SubscriptionRequest) -> Coverage | None:
    """None where nothing is left."""
    coverage, often = old.scope, "monthly" if old.schedule.weekday is None else "weekly"
    if asked.timing.get("how often", often) != often:
        raise BylinesError(f"The digest here is {often}. To stop it, say “unsubscribe” alone.")
    if asked.timing.keys() - {"how often"}:
        raise BylinesError("To change the schedule, subscribe again. To stop the digest, say “unsubscribe” alone.")
    leaving = _coverage(session, asked.scope, asked.patterns)
    if "*" in asked.patterns or leaving == Coverage():
        return None
    # People are compared as people, since they may have gained identities since they were listed.
    people_listed = set(asked.scope.people or ()) <= set(people_behind(session, coverage.identities))
    if not people_listed or replace(leaving, identities=()).less(coverage) != Coverage():
        raise BylinesError(
            "I can take out only what the subscription lists by name. Say “subscribe except …” to leave something out, "
            "or “unsubscribe” alone to stop the digest."
        )
    return _narrowed(coverage, leaving)


def _narrowed(coverage: Coverage, leaving: Coverage) -> Coverage | None:
    """None where a part is emptied, which would no longer narrow anything."""
    rest = coverage.less(leaving)
    parts = ([any(getattr(each, field) for field in fields) for fields in _PARTS.values()] for each in (coverage, rest))
    return rest if next(parts) == next(parts) else None


def _preview(session: Session, subscription: Subscription, context: Context) -> list[Part]:
    scope, known = scope_of(session, subscription.scope, subscription.channel), context.directory
    repos = tuple(
        repo.id for repo in repos_in(session, subscription.scope, subscription.channel) if repo.id in known.repos
    )
    people = None if scope.people is None else tuple(person for person in scope.people if person in known.people)
    if not repos or (people == () and not scope.teams):
        return []
    period = last_whole_period(subscription.schedule, context.today)
    scope = scope.but(people=people, repos=None if len(repos) == len(known.repos) else repos, period=period)
    return [Controls((ask("Preview", Question(Intent.DIGEST, scope.leaving_out(repos=None))),))]
