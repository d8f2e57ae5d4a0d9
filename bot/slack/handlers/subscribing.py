"""`subscribe` and `unsubscribe`."""

import time
from typing import ClassVar, NamedTuple

from bot.answers.common.controls import ask
from bot.answers.common.wording import facts
from bot.questions.context import Context
from bot.questions.question import Intent, Question
from bot.questions.subscription import read_subscription
from bot.render.reply import Controls, Note, Paragraph, Part, Reply
from bot.slack.context import Outcome, RequestContext
from bot.slack.delivery import own_conversation
from bot.slack.digests.coverage_edits import changed_coverage, lifts_a_filter, reduced_coverage, refuse_hopeless
from bot.slack.digests.posting import SlackOutlet, with_channels, with_commands
from bot.slack.digests.status import described, who_gets
from bot.slack.handlers.confirming import ConfirmedChange, Effect, offer, offer_button
from bot.slack.members import Outsiders
from bot.subscription_words import next_words
from jobs.digests.outlet import OutletError
from jobs.digests.subscriptions import end_subscription, narrow_subscription, repos_in, scope_of, start_subscription
from profiles.digests.coverage import Coverage
from profiles.digests.schedule import Schedule, due_at, first_period, last_whole_period
from profiles.errors import BylinesError, ServerError
from profiles.prose import Prose, bold, prose
from storage.db.session import Session
from storage.digests.deliveries import unfinished_deliveries
from storage.digests.subscriptions import get_subscription
from storage.digests.tables import Subscription


class Plan(NamedTuple):
    """A subscription that has passed every check, and the one that it would replace."""

    old: Subscription | None
    new: Subscription
    outsiders: Outsiders

    @property
    def overwrites(self) -> bool:
        """Says whether it changes what an existing digest covers, or when that comes."""
        return self.old is not None and (self.old.scope, self.old.schedule) != (self.new.scope, self.new.schedule)

    @property
    def needs_confirming(self) -> bool:
        return self.overwrites or self.outsiders.present


class Subscribe(ConfirmedChange):
    """Starts or changes a digest.

    The words replace the parts that they name. With no words, a paused subscription is resumed as it was.
    """

    action: ClassVar[str] = "subscribe"

    channel: str
    words: str = ""

    def describe(self, ctx: RequestContext) -> Effect | Reply:
        plan = self.plan(ctx)
        if isinstance(plan, Reply):
            return plan
        details: list[Part] = []
        with ctx.installation.db.read() as session:
            new = _described(ctx, session, plan.new)
            where = self.where(plan)
            if plan.old and plan.overwrites:
                label = "Change the digest"
                question = prose("Change the digest ", where, f" to cover {new}?")
                details.append(Note(prose(f"Today it covers {_described(ctx, session, plan.old)}.")))
            else:
                label = "Subscribe"
                question = prose(f"Post a digest of {new} ", where, "?")
        if plan.outsiders.present:
            warning = f" {plan.outsiders.words} are in this channel. They will read it, as will those who join later."
            details.append(Paragraph(prose(bold("Careful:"), warning)))
        old_scope = plan.old.scope if plan.old else None
        return Effect(question, label, tuple(details), state=(plan.new.scope, old_scope))

    def carry_out(self, ctx: RequestContext) -> Reply:
        plan = self.plan(ctx)
        if isinstance(plan, Reply):
            return plan
        return start(ctx, plan)

    def where(self, plan: Plan) -> Prose:
        """Returns the words for where the digest is posted."""
        return prose("here")

    def destination(self, ctx: RequestContext) -> str:
        """Returns the conversation that gets the digest."""
        return self.channel

    def wanted(
        self, ctx: RequestContext, channel: str, scope: Coverage, schedule: Schedule
    ) -> tuple[Coverage, Schedule]:
        """Returns what that coverage and schedule are to become."""
        asked = read_subscription(self.words, ctx.question_context())
        with ctx.installation.db.read() as session:
            return changed_coverage(session, scope, asked, channel), asked.schedule(schedule)

    def plan(self, ctx: RequestContext) -> Plan | Reply:
        """Works out the new subscription, or gives the reply that refuses it."""
        settings = ctx.installation.settings
        admin = ctx.member.admin
        outlet = SlackOutlet(ctx.bot.client, settings.command, ctx.bot.members)
        try:
            channel = self.destination(ctx)
            context = ctx.question_context()
            place = outlet.open_channel(channel, allowed=Outsiders(organisation=admin, guests=admin))
            with ctx.installation.db.read() as session:
                old = get_subscription(session, channel)
            before = old.scope if old else Coverage()
            scope, schedule = self.wanted(ctx, channel, before, old.schedule if old else Schedule())
            refuse_hopeless(ctx.installation.db, before, scope, channel, context)
        except OutletError as error:
            return with_commands(str(error))
        except BylinesError as error:
            return _unchanged(error)
        first = first_period(schedule, time.time(), settings.zone)
        new = Subscription(
            channel=channel,
            label=place.label,
            owner=ctx.member.id,
            scope=scope,
            schedule=schedule,
            first_day=first.start,
            last_day=first.end,
            may_be_shared=place.outsiders.organisation,
            may_have_guests=place.outsiders.guests,
        )
        return Plan(old, new, place.outsiders)


class Unsubscribe(ConfirmedChange):
    """Stops a digest, or takes out of it what the words name. Anybody in the channel may, and Slack is not asked."""

    action: ClassVar[str] = "unsubscribe"

    channel: str
    words: str = ""

    def describe(self, ctx: RequestContext) -> Effect | Reply:
        found = self._before_and_after(ctx)
        if isinstance(found, Reply):
            return found
        old, rest = found
        with ctx.installation.db.read() as session:
            today = _described(ctx, session, old)
            if rest is None:
                whom = "" if self.channel.startswith("D") else " for everybody here"
                return Effect(prose(f"Stop the digest{whom}? It covers {today}."), "Stop the digest", state=old.scope)
            question = f"Change the digest here to cover {_described(ctx, session, rest)}?"
        details: list[Part] = [Note(prose(f"Today it covers {today}."))]
        if lifts_a_filter(old.scope, rest.scope):
            details.append(Paragraph(prose("That lifts a filter, so the digest will cover more than it does today.")))
            details.append(Controls((offer_button("Stop the digest instead", Unsubscribe(channel=self.channel)),)))
        return Effect(prose(question), "Change the digest", tuple(details), state=rest.scope)

    def carry_out(self, ctx: RequestContext) -> Reply:
        found = self._before_and_after(ctx)
        if isinstance(found, Reply):
            return found
        _, rest = found
        if rest is None:
            end_subscription(ctx.installation, self.channel)
            return Reply(prose(f"Unsubscribed. {who_gets(self.channel)} no more digests."))
        narrow_subscription(ctx.installation, self.channel, rest.scope)
        who = "You now get" if self.channel.startswith("D") else "This channel now gets"
        with ctx.installation.db.read() as session:
            return Reply(prose(f"{who} a digest of {_described(ctx, session, rest)}."))

    def _before_and_after(self, ctx: RequestContext) -> tuple[Subscription, Subscription | None] | Reply:
        """Returns the subscription and what would be left of it, or the reply that refuses the change."""
        with ctx.installation.db.read() as session:
            old = get_subscription(session, self.channel)
        if old is None:
            command = ctx.installation.settings.command
            return with_commands(f"{who_gets(self.channel)} no digest. To start one, run `{command} subscribe`.")
        only_me = self.words.lower() == "me"
        # In a channel, "unsubscribe me" stops the digest only if its owner says it and it lists no people.
        is_ambiguous = bool(old.scope.identities) or ctx.member.id != old.owner
        if only_me and is_ambiguous and not self.channel.startswith("D"):
            one_out = ", or `unsubscribe NAME` to take one person out of it" if old.scope.identities else ""
            return with_commands(f"Nothing has changed. Say `unsubscribe` to stop this digest for everybody{one_out}.")
        try:
            asked = read_subscription("" if only_me else self.words, ctx.question_context())
            with ctx.installation.db.read() as session:
                rest = reduced_coverage(session, old, asked)
        except BylinesError as error:
            return _unchanged(error)
        if rest is None:
            return old, None
        return old, old.changed(scope=rest)


def subscribe(ctx: RequestContext, question: Question) -> Outcome:
    """Starts or resumes a digest at once, and asks first if that would replace one or show it to outsiders."""
    change = Subscribe(channel=_destination(ctx), words=question.argument)
    plan = change.plan(ctx)
    if isinstance(plan, Reply):
        return Outcome(plan)
    if plan.needs_confirming:
        return offer(ctx, change)
    return Outcome(start(ctx, plan))


def unsubscribe(ctx: RequestContext, question: Question) -> Outcome:
    return offer(ctx, Unsubscribe(channel=_destination(ctx), words=question.argument))


def _destination(ctx: RequestContext) -> str:
    """Returns the conversation whose digest a command is about."""
    if not ctx.origin.channel:
        raise BylinesError("Say that in the channel that the digest is for.")
    if ctx.origin.group_chat:
        raise BylinesError("A group conversation gets no digest. Say that in a channel, or in my Messages tab.")
    if ctx.origin.channel.startswith("D") and not ctx.origin.direct:
        # A command may be typed in a conversation between two people, where the bot cannot post.
        return own_conversation(ctx.bot.client, ctx.member.id)
    return ctx.origin.channel


def start(ctx: RequestContext, plan: Plan) -> Reply:
    """Stores the subscription, and says what it covers and when it comes."""
    installation = ctx.installation
    context = ctx.question_context()
    zone = installation.settings.zone
    now = time.time()
    old = plan.old
    new = start_subscription(installation, plan.new, now)
    if old is None:
        verb = "Subscribed"
    elif old.paused:
        verb = "Resumed"
    else:
        verb = "Updated"
    with installation.db.read() as session:
        who = prose(who_gets(new.channel))
        if new.channel != ctx.origin.channel and not new.channel.startswith("D"):
            who = prose("Now ", with_channels(new.label), " gets")
        lead = prose(f"{verb}. ", who, f" a digest of {_described(ctx, session, new)}.")
        upcoming = ("Next digest" if old else "First digest", next_words(new, zone, now))
        parts: list[Part] = [facts(upcoming)]
        if due_at(new.schedule, new.upcoming, zone) <= now or unfinished_deliveries(session, new.channel):
            parts.append(Paragraph(prose("An earlier digest has not been posted here yet, so it follows in a moment.")))
        if old and plan.overwrites:
            parts.append(Note(prose(f"This replaces the digest of {_described(ctx, session, old)}.")))
        if plan.outsiders.present:
            parts.append(Note(prose(f"{plan.outsiders.words} are in this channel, and will read it too.")))
        return Reply(lead, (*parts, *_preview_button(session, new, context)))


def _described(ctx: RequestContext, session: Session, subscription: Subscription) -> str:
    """Returns what the digest covers and when it comes, with only the names that the member may see."""
    known = ctx.bot.assistant.toolbox.directories.get(session, ctx.viewer.repos(session))
    return described(session, ctx.installation, subscription, known)


def _unchanged(error: BylinesError) -> Reply:
    """Returns the reply for words that were refused. An error of the server's own is raised again."""
    if isinstance(error, ServerError):
        raise error
    return Reply(prose(str(error)), (Note(prose("Nothing has changed.")),))


def _preview_button(session: Session, subscription: Subscription, context: Context) -> list[Part]:
    """Returns the button that shows the digest of the last whole period, unless the member may see none of it."""
    known = context.directory
    scope = scope_of(session, subscription.scope, subscription.channel)
    covered = repos_in(session, subscription.scope, subscription.channel)
    repos = tuple(repo.id for repo in covered if repo.id in known.repos)
    if not repos:
        return []
    people = None
    if scope.people is not None:
        people = tuple(person for person in scope.people if person in known.people)
        if not people and not scope.teams:
            return []
    period = last_whole_period(subscription.schedule, context.today)
    covers_all = len(repos) == len(known.repos)
    scope = scope.but(people=people, repos=None if covers_all else repos, period=period)
    return [Controls((ask("Preview", Question(Intent.DIGEST, scope.leaving_out(repos=None))),))]
