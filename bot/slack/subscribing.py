"""`subscribe`, `unsubscribe`, and the digest's part of `status`."""

import time
from dataclasses import replace

from slack_sdk import WebClient

from bot.answers.controls import ask
from bot.answers.subscriptions import last_words, next_words, schedule_words, scope_words, trouble_words
from bot.answers.wording import facts, first_of
from bot.questions.context import Context
from bot.questions.question import Intent, Question
from bot.questions.subscription import Wish, read_subscription
from bot.render.reply import Bullets, Controls, Note, Paragraph, Part, Reply
from bot.slack.posting import SlackOutlet, with_commands
from jobs.digests.outlet import OutletError
from jobs.digests.subscriptions import end_subscription, narrow_subscription, repos_in, start_subscription
from jobs.installation import Installation
from profiles.errors import BylinesError
from profiles.prose import bold, code, prose
from profiles.schedule import Schedule, first_period, last_whole_period
from profiles.scope import Scope
from storage.database import Transaction
from storage.people import identities_of
from storage.repos import list_repos
from storage.subscriptions import Subscription, get_subscription, list_subscriptions, people_behind

_MOST_LISTED = 15


def subscribe(
    site: Installation, client: WebClient, context: Context, question: Question, *, channel: str, user: str, admin: bool
) -> Reply:
    """The words describe the whole subscription. With none, a paused one is resumed as it was."""
    now, zone = time.time(), site.settings.zone
    try:
        wish = read_subscription(question.argument, context)
        place = SlackOutlet(client, site.settings.command).open_channel(channel, may_be_shared=admin)
        with site.db.read() as tx:
            old = get_subscription(tx, channel)
            scope, schedule = _scope(tx, wish, channel), wish.schedule
    except OutletError as error:
        return with_commands(str(error))
    except BylinesError as error:
        return _unchanged(error)
    if old and old.paused and not question.argument:
        scope, schedule = old.scope, old.schedule
    wanted = Subscription(channel, place.label, user, scope, schedule, first_period(schedule, now, zone), place.shared)
    new = start_subscription(site, wanted, now)
    with site.db.read() as tx:
        verb = "Subscribed" if not old else "Resumed" if old.paused else "Updated"
        lead = prose(f"{verb}. This channel gets a digest of {_described(tx, site, new)}.")
        names = [context.directory.people[person].name for person in wish.people]
        upcoming = ("Next digest" if old else "First digest", next_words(new, zone, now))
        parts: list[Part] = [facts(("People", first_of(names, _MOST_LISTED)), upcoming)]
        if old and (old.scope, old.schedule) != (scope, schedule):
            parts.append(Note(prose(f"This replaces the digest of {_described(tx, site, old)}.")))
        if place.shared:
            parts.append(Note(prose("People from another organisation are in this channel, and will read it too.")))
        return Reply(lead, (*parts, *_preview(tx, new, context)))


def unsubscribe(
    site: Installation, client: WebClient, context: Context, question: Question, *, channel: str, user: str, admin: bool
) -> Reply:
    """With names, it takes only those out. Anybody in the channel may, and Slack is not asked."""
    with site.db.read() as tx:
        old = get_subscription(tx, channel)
    if old is None:
        return with_commands(f"This channel gets no digest. To start one, run `{site.settings.command} subscribe`.")
    try:
        with site.db.read() as tx:
            rest = _without(tx, old.scope, read_subscription(question.argument, context), context)
    except BylinesError as error:
        return _unchanged(error)
    if rest is None:
        end_subscription(site, channel)
        return Reply(prose("Unsubscribed. This channel gets no more digests."))
    narrow_subscription(site, channel, rest)
    with site.db.read() as tx:
        return Reply(prose(f"This channel now gets a digest of {_described(tx, site, replace(old, scope=rest))}."))


def channel_status(site: Installation, channel: str | None, admin: bool) -> tuple[Part, ...]:
    """The channel's own digest. An admin also sees the other channels', those in trouble first."""
    zone, now, parts = site.settings.zone, time.time(), list[Part]()
    with site.db.read() as tx:
        if channel and (own := get_subscription(tx, channel)):
            last, upcoming = last_words(tx, own, zone), next_words(own, zone, now)
            parts.append(facts(("Digest", _described(tx, site, own)), ("Last", last), ("Next", upcoming)))
            parts += [Paragraph(with_commands(text).lead) for text in trouble_words(tx, own)]
        elif channel and not channel.startswith("D"):
            command = code(f"{site.settings.command} subscribe")
            parts.append(Note(prose("This channel gets no digest. To start one, run ", command, ".")))
        others = [
            (each, trouble_words(tx, each)) for each in list_subscriptions(tx) if admin and each.channel != channel
        ]
        others.sort(key=lambda other: not other[1])
        lines = [
            prose(
                bold(each.label),
                f": last {last_words(tx, each, zone)}; next {next_words(each, zone, now)}. ",
                *(with_commands(text).lead for text in trouble[:1]),
            )
            for each, trouble in others[:_MOST_LISTED]
        ]
    if len(others) > len(lines):
        lines.append(prose(f"and {len(others) - len(lines):,} more: see ", code("bylines digest list")))
    return (*parts, Bullets(tuple(lines), "Digests in other channels")) if lines else tuple(parts)


def _unchanged(error: BylinesError) -> Reply:
    return Reply(prose(str(error)), (Note(prose("Nothing has changed.")),))


def _described(tx: Transaction, site: Installation, subscription: Subscription) -> str:
    return f"{scope_words(tx, subscription)}, {schedule_words(subscription.schedule, site.settings.zone)}"


def _scope(tx: Transaction, wish: Wish, channel: str) -> Scope:
    named = [repo for repo in list_repos(tx) if repo.id in wish.repos]
    if barred := [repo.name for repo in named if repo.channel not in (None, channel)]:
        raise BylinesError(f"{barred[0]} is restricted to another channel, so it can be in that channel’s digest only.")
    identities = tuple(sorted(identity for person in wish.people for identity in identities_of(tx, person)))
    if wish.people and not identities:
        raise BylinesError("Those people have changed in the meantime. Try again.")
    if "*" in wish.patterns:
        return Scope(identities=identities)
    return Scope(tuple((repo.id, repo.name) for repo in named), wish.patterns, identities)


def _without(tx: Transaction, scope: Scope, wish: Wish, context: Context) -> Scope | None:
    """None where nothing is left."""
    if wish.schedule not in (Schedule(), Schedule(weekday=0)):  # As in "unsubscribe from the weekly digest".
        raise BylinesError("To change the schedule, subscribe again. To stop the digest, say “unsubscribe” alone.")
    if "*" in wish.patterns or not (wish.repos or wish.patterns or wish.people):
        return None
    names = {repo: context.directory.repos[repo].name for repo in wish.repos}
    listed = all(scope.names(*repo) for repo in names.items()) and set(wish.patterns) <= set(scope.patterns)
    if not listed or not set(wish.people) <= set(people_behind(tx, scope.identities)):
        raise BylinesError(
            "I can take out only what the subscription lists by name. Subscribe again with what you want to keep, "
            "or say “unsubscribe” alone to stop the digest."
        )
    leaving = {identity for person in wish.people for identity in identities_of(tx, person)}
    rest = Scope(
        tuple((repo, name) for repo, name in scope.repos if repo not in names and name not in names.values()),
        tuple(pattern for pattern in scope.patterns if pattern not in wish.patterns),
        tuple(identity for identity in scope.identities if identity not in leaving),
    )
    # An emptied list would mean all repositories, or everybody.
    emptied = rest.everywhere != scope.everywhere or bool(rest.identities) != bool(scope.identities)
    return None if emptied else rest


def _preview(tx: Transaction, subscription: Subscription, context: Context) -> list[Part]:
    scope, known = subscription.scope, context.directory
    repos = tuple(repo.id for repo in repos_in(tx, scope, subscription.channel) if repo.id in known.repos)
    people = tuple(person for person in people_behind(tx, scope.identities) if person in known.people)
    if not repos or (scope.identities and not people):
        return []
    period = last_whole_period(subscription.schedule, context.today)
    question = Question(Intent.DIGEST, people, () if len(repos) == len(known.repos) else repos, period=period)
    return [Controls((ask("Preview", question),))]
