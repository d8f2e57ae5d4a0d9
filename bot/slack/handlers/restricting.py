"""Admins limit a repository to one channel's members, and open it again."""

import logging
import re
from collections.abc import Sequence
from typing import ClassVar

from bot.answers.common.wording import first_of
from bot.questions.question import Intent, Question
from bot.render.reply import Note, Paragraph, Part, Reply
from bot.slack.client import SLACK_FAULTS
from bot.slack.context import Outcome, RequestContext
from bot.slack.handlers.administration import named_repo, tracked_repo
from bot.slack.handlers.confirming import ConfirmedChange, Effect, offer, proposal
from bot.slack.handlers.holding import copy_warning
from jobs.installation import Installation
from jobs.sync.tracking import restrict_repo
from profiles.errors import BylinesError
from profiles.prose import Prose, bold, prose
from storage.digests.subscriptions import rename_channel
from storage.history.holds import open_copies
from storage.history.restrictions import move_restrictions
from storage.history.tables import Repo

_CHANNEL = re.compile(r"<#([CG][A-Z0-9_]+)(?:\|([^<>]*))?>")
_MOST_NAMED = 10
_log = logging.getLogger(__name__)


class _ToChannel(ConfirmedChange):
    """What restricting a repository and restricting its copies have in common."""

    repo: int
    channel: str
    channel_name: str = ""

    def _channel_words(self, ctx: RequestContext) -> str:
        if self.channel == ctx.origin.channel:
            return "this channel"
        return f"#{self.channel_name}" if self.channel_name else "that channel"

    def _restrict(self, ctx: RequestContext, repo: Repo) -> None:
        restrict_repo(ctx.installation, repo, self.channel)
        _log.info("repository restricted user=%s repo_id=%d channel=%s", ctx.member.id, repo.id, self.channel)


class Restrict(_ToChannel):
    """Limits a repository to one channel's members, whether it is open, held or restricted to another channel."""

    action: ClassVar[str] = "restrict"

    def describe(self, ctx: RequestContext) -> Effect | Reply:
        repo = tracked_repo(ctx, Intent.RESTRICT, self.repo)
        where = self._channel_words(ctx)
        warnings = _outsider_warnings(ctx, self.channel)
        if repo.channel == self.channel:
            return self._with_copies(ctx, prose(bold(repo.name), f" is only for the members of {where} already."))
        if repo.held:
            question = prose(bold(repo.name), f" is held. Open it to {where}, whose members can then ask about it?")
            return Effect(question, "Release it", warnings)
        if repo.channel:
            effect = f" is restricted to another channel. Move it to {where}, whose members can then ask about it?"
            return Effect(prose(bold(repo.name), effect), "Move it", warnings, state=repo.channel)
        effect = f" to the members of {where}? It will leave everybody else’s answers and every other channel’s digest."
        return Effect(prose("Restrict ", bold(repo.name), effect), "Restrict it", warnings)

    def carry_out(self, ctx: RequestContext) -> Reply:
        repo = tracked_repo(ctx, Intent.RESTRICT, self.repo)
        self._restrict(ctx, repo)
        done = prose(bold(repo.name), f" is now only for the members of {self._channel_words(ctx)}.")
        return self._with_copies(ctx, done)

    def _with_copies(self, ctx: RequestContext, lead: Prose) -> Reply:
        """Returns a reply with that lead, and the offer to restrict the repository's open copies if it has any."""
        if not _open_copies(ctx, self.repo):
            return Reply(lead)
        copies = proposal(ctx, RestrictCopies(repo=self.repo, channel=self.channel, channel_name=self.channel_name))
        return Reply(lead, (Paragraph(copies.lead), *copies.parts))


class RestrictCopies(_ToChannel):
    """Restricts the open forks and clones of a restricted repository to the same channel."""

    action: ClassVar[str] = "restrict_copies"

    def describe(self, ctx: RequestContext) -> Effect | Reply:
        repo = tracked_repo(ctx, Intent.RESTRICT, self.repo)
        copies = _open_copies(ctx, repo.id)
        if repo.channel != self.channel or not copies:
            return Reply(prose("That repository or its copies have changed since I asked, so I have done nothing."))
        verb, them = ("has", "it") if len(copies) == 1 else ("have", "them")
        question = prose(
            _names(copies),
            f" {verb} some of the same commits, and the whole workspace can still see those there. ",
            f"Restrict {them} to {self._channel_words(ctx)} too?",
        )
        return Effect(question, f"Restrict {them} too", state=[copy.id for copy in copies])

    def carry_out(self, ctx: RequestContext) -> Reply:
        copies = _open_copies(ctx, self.repo)
        for copy in copies:
            self._restrict(ctx, copy)
        everything = [tracked_repo(ctx, Intent.RESTRICT, self.repo), *copies]
        return Reply(prose(_names(everything), f" are now only for the members of {self._channel_words(ctx)}."))


class Unrestrict(ConfirmedChange):
    """Opens a restricted or held repository to the whole workspace."""

    action: ClassVar[str] = "unrestrict"

    repo: int

    def describe(self, ctx: RequestContext) -> Effect | Reply:
        repo = tracked_repo(ctx, Intent.UNRESTRICT, self.repo)
        if not repo.channel:
            return Reply(prose(bold(repo.name), " is open to the whole workspace already."))
        effect = " to the whole workspace? Its commits will be in everybody’s answers, and in other channels’ digests."
        return Effect(prose("Open ", bold(repo.name), effect), "Open it", copy_warning(ctx, repo), state=repo.channel)

    def carry_out(self, ctx: RequestContext) -> Reply:
        repo = tracked_repo(ctx, Intent.UNRESTRICT, self.repo)
        restrict_repo(ctx.installation, repo, None)
        _log.info("repository unrestricted user=%s repo_id=%d", ctx.member.id, repo.id)
        return Reply(prose(bold(repo.name), " is open to the whole workspace."))


def offer_restricting(ctx: RequestContext, question: Question) -> Outcome:
    """Handles `restrict REPO #channel`. With no channel, it means the one that it was typed in."""
    repo = tracked_repo(ctx, Intent.RESTRICT, named_repo(question))
    if named := _CHANNEL.search(question.argument):
        return offer(ctx, Restrict(repo=repo.id, channel=named[1], channel_name=named[2] or ""))
    # A bare #name is one that Slack did not find. Taking this channel for it would open the repository to others.
    if "#" in question.argument or not ctx.origin.room:
        raise BylinesError(f"To which channel? Say “restrict {repo.name} #channel”, and pick it from Slack’s list.")
    return offer(ctx, Restrict(repo=repo.id, channel=ctx.origin.room))


def offer_unrestricting(ctx: RequestContext, question: Question) -> Outcome:
    return offer(ctx, Unrestrict(repo=named_repo(question)))


def follow_channel(installation: Installation, old: str, new: str) -> None:
    """Moves a channel's restrictions and digest to its new id. Slack gives a private channel one when it is shared."""
    with installation.db.write() as session:
        move_restrictions(session, old, new)
        rename_channel(session, old, new)


def _outsider_warnings(ctx: RequestContext, channel: str) -> tuple[Part, ...]:
    """Returns a warning if outsiders read the channel.

    It raises if the channel's members cannot be read, since nobody could see the repository then.
    """
    members = ctx.bot.members
    try:
        outsiders = members.outsiders_in(members.channel_info(channel))
    except SLACK_FAULTS:
        outsiders = None
    if outsiders is None or members.channel_members(channel) is None:
        raise BylinesError(
            "I can’t see who is in that channel, so nothing has changed. Invite me, then say it again. "
            "A group conversation won’t do."
        )
    if not outsiders.present:
        return ()
    warning = f" {outsiders.words} read that channel. They would see the repository in its digest, if it gets one."
    return (Note(prose(bold("Careful:"), warning)),)


def _open_copies(ctx: RequestContext, repo_id: int) -> list[Repo]:
    with ctx.installation.db.read() as session:
        return open_copies(session, repo_id)


def _names(repos: Sequence[Repo]) -> Prose:
    return first_of([bold(repo.name) for repo in repos], _MOST_NAMED)
