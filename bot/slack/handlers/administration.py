"""What only admins may do to repositories: add, remove and restrict them."""

import logging
import re
from dataclasses import replace

from bot.answers.scope_words import some_repos
from bot.questions.context import Context
from bot.questions.directory import Directory, KnownRepo
from bot.questions.question import Intent, Question
from bot.render.reply import Button, Controls, Note, Reply
from bot.slack.context import Outcome, RequestContext, notice, verdict
from bot.slack.delivery import send_privately
from bot.slack.handlers.confirming import ask_first
from bot.slack.handlers.holding import held_words
from bot.slack.handlers.sources import checked_source
from jobs.installation import Installation
from jobs.sync.tracking import add_source, copy_warnings, remove_repo, restrict_repo, return_warning
from profiles.errors import BylinesError
from profiles.prose import Prose, bold, code, prose
from profiles.scope import Scope
from storage.digests.subscriptions import rename_channel
from storage.history.repos import list_repos
from storage.history.restrictions import move_restrictions
from storage.history.tables import Repo

REMOVE, KEEP = "remove", "keep"
CONFIRM_ACCESS = "confirm_access"
INTENTS: dict[str, str] = {
    Intent.ADD: "add a repository",
    Intent.REMOVE: "remove a repository",
    Intent.RESTRICT: "restrict a repository",
    Intent.UNRESTRICT: "lift a restriction",
    Intent.MERGE: "merge people",
}
_MOST_WARNINGS = 5
_CHANNEL = re.compile(r"<#([CG][A-Z0-9_]+)(?:\|([^<>]*))?>")
_log = logging.getLogger(__name__)


def reread(ctx: RequestContext, text: str, context: Context, unclear: Question) -> Question:
    """An admin may name any repository in full, even one that was never synced or is closed to them."""
    intent = (unclear.pending or unclear).intent
    ctx.require_admin(INTENTS[intent])
    if intent == Intent.MERGE:
        return unclear
    everything = Directory([], [KnownRepo(repo.id, repo.name) for repo in _repos(ctx.installation)])
    question = ctx.bot.assistant.understand(text, replace(context, directory=everything))
    return question if question.intent == intent else unclear


def add(ctx: RequestContext, question: Question) -> Outcome:
    ctx.require_admin(INTENTS[Intent.ADD])
    source = checked_source(question.argument)
    before = {repo.id for repo in _repos(ctx.installation)}
    repos = add_source(ctx.installation, source)
    for repo in repos:
        ctx.bot.request_sync(repo.id)
    _log.info("repositories added user=%s count=%d", ctx.member.id, len(repos))
    follow = prose("Say ", code(f"{ctx.installation.settings.command} status"), " to follow the sync.")
    held = [repo for repo in repos if repo.held]
    waiting = (Note(held_words(held)),) if held else ()
    if not (new := [repo.name for repo in repos if repo.id not in before and not repo.held]):
        if any(repo.id not in before for repo in held):
            return notice(held_words(held))
        return notice("I track that already, and am syncing it now. ", follow, parts=waiting)
    closing = code(f"restrict {new[0] if len(new) == 1 else 'REPO'} #channel")
    hint = Note(prose("Everybody in the workspace can ask about it. To limit that, say ", closing, "."))
    if closed := [repo.name for repo in repos if repo.id not in before and repo.channel and not repo.held]:
        others = " Everybody can ask about the others." if len(closed) < len(new) else ""
        hint = Note(prose("Still restricted, as before it was removed: ", bold(some_repos(closed)), f".{others}"))
    return notice("Added ", bold(some_repos(new)), ". ", follow, parts=(hint, *waiting))


def offer_removal(ctx: RequestContext, question: Question) -> Outcome:
    repo = _chosen(ctx, question)
    buttons = Controls((Button("Remove", str(repo.id), REMOVE), Button("Keep", str(repo.id), KEEP, primary=True)))
    warning = "? Its commits will leave every profile and digest. The repository itself is not touched."
    return notice("Remove ", bold(repo.name), warning, parts=(buttons,))


def remove(ctx: RequestContext, value: str) -> Outcome:
    repo = _chosen(ctx, Question(Intent.REMOVE, Scope(repos=(int(value),))))
    # A sync of it may have to end first.
    send_privately(ctx.bot.client, ctx.origin, Reply(prose("Removing ", bold(repo.name), "…")), replace=True)
    remove_repo(ctx.installation, repo)
    _log.info("repository removed user=%s repo_id=%d", ctx.member.id, repo.id)
    return verdict("Removed ", bold(repo.name), f".{return_warning(ctx.installation, repo)}")


def keep(_ctx: RequestContext, _value: str) -> Outcome:
    return verdict("Nothing was removed.")


def restrict(ctx: RequestContext, question: Question) -> Outcome:
    repo, named = _chosen(ctx, question), _CHANNEL.search(question.argument)
    # A bare #name is one that Slack did not find. Taking this channel for it would open the repository to others.
    channel = named[1] if named else None if "#" in question.argument else ctx.origin.room
    if not channel:
        raise BylinesError(f"To which channel? Say “restrict {repo.name} #channel”, and pick it from Slack’s list.")
    _require_readable(ctx, channel)
    which = (
        "this channel" if channel == ctx.origin.channel else f"#{named[2]}" if named and named[2] else "that channel"
    )
    if repo.channel == channel:
        return notice(bold(repo.name), f" is only for the members of {which} already.")
    if repo.held:
        warning = f" is held. Release it to {which}, where every member can then ask about it?"
        return ask_first(_access_button("Release it", repo, channel), bold(repo.name), warning)
    if repo.channel:
        warning = f" is restricted to another channel. Move it to {which}, where every member can then ask about it?"
        return ask_first(_access_button("Move it", repo, channel), bold(repo.name), warning)
    # A name that completes an earlier, unclear command may have been meant as a question about the repository.
    if not Directory([], [KnownRepo(repo.id, repo.name)]).repos_named(question.argument.partition(" ")[0]):
        return ask_first(_access_button("Restrict it", repo, channel), "Restrict ", bold(repo.name), f" to {which}?")
    return notice(_set_access(ctx, repo, channel, which))


def offer_unrestricting(ctx: RequestContext, question: Question) -> Outcome:
    repo = _chosen(ctx, question)
    if not repo.channel:
        return notice(bold(repo.name), " is open to the whole workspace already.")
    warning = " to the whole workspace? Its commits will be in everybody’s answers, and in other channels’ digests."
    return ask_first(_access_button("Open it", repo, ""), "Open ", bold(repo.name), warning)


def confirm_access(ctx: RequestContext, value: str) -> Outcome:
    repo_id, old, channel, name = value.split(":", 3)
    repo = _chosen(ctx, Question(Intent.RESTRICT if channel else Intent.UNRESTRICT, Scope(repos=(int(repo_id),))))
    if repo.name != name or (repo.channel or "") not in (old, channel):
        return verdict("That repository has changed since I asked, so I left it alone. Say the command again.")
    if channel:
        _require_readable(ctx, channel)
    which = "this channel" if channel == ctx.origin.channel else "that channel"
    return verdict(_set_access(ctx, repo, channel or None, which))


def _access_button(label: str, repo: Repo, channel: str) -> Button:
    """It holds what it was offered for, so that a late press undoes nobody's later decision."""
    return Button(label, f"{repo.id}:{repo.channel or ''}:{channel}:{repo.name}", CONFIRM_ACCESS)


def _require_readable(ctx: RequestContext, channel: str) -> None:
    if ctx.bot.members.channel_members(channel) is None:
        raise BylinesError(
            "I can’t see who is in that channel, so nothing has changed. Invite me, then say it again. "
            "A group conversation won’t do."
        )


def _set_access(ctx: RequestContext, repo: Repo, channel: str | None, which: str) -> Prose:
    restrict_repo(ctx.installation, repo, channel)
    if not channel:
        _log.info("repository unrestricted user=%s repo_id=%d", ctx.member.id, repo.id)
        return prose(bold(repo.name), " is open to the whole workspace.")
    _log.info("repository restricted user=%s repo_id=%d channel=%s", ctx.member.id, repo.id, channel)
    rest = " ".join(copy_warnings(ctx.installation, [repo.id])[:_MOST_WARNINGS]) or "It is in nobody else’s answers."
    return prose(bold(repo.name), f" is now only for the members of {which}. {rest}")


def follow_channel(installation: Installation, old: str, new: str) -> None:
    """Slack gives a private channel a new id when it is shared."""
    with installation.db.write() as session:
        move_restrictions(session, old, new)
        rename_channel(session, old, new)


def _repos(installation: Installation) -> list[Repo]:
    with installation.db.read() as session:
        return list_repos(session)


def _chosen(ctx: RequestContext, question: Question) -> Repo:
    ctx.require_admin(INTENTS[question.intent])
    if repo := next((repo for repo in _repos(ctx.installation) if repo.id in question.repos), None):
        return repo
    raise BylinesError("I don’t track that repository any more. Say “repos” to see the ones that I do.")
