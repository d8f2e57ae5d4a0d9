"""Admins add and remove repositories."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.answers.common.scope_words import some_repos
from bot.questions.context import Context
from bot.questions.directory import Directory, KnownRepo
from bot.questions.question import Intent, Question
from bot.render.reply import Note, Paragraph, Part, Reply
from bot.slack.context import Outcome, RequestContext
from bot.slack.delivery import send_privately
from bot.slack.handlers.confirming import ConfirmedChange, Effect, offer, proposal
from bot.slack.handlers.holding import release_of
from bot.slack.handlers.sources import checked_source
from jobs.forge.following import add_owner
from jobs.forge.problems import without_quotes
from jobs.forge.sites import owner_in
from jobs.installation import Installation
from jobs.sync.attempt import healthy_first
from jobs.sync.tracking import add_remote, add_repo, other_address, remove_repo, return_warning
from profiles.errors import BylinesError, ServerError
from profiles.forge.protocol import ForgeError, OutageError
from profiles.prose import Prose, bold, code, counted, prose
from storage.history.repos import list_repos
from storage.history.tables import Repo

ADMIN_COMMANDS: dict[str, str] = {
    Intent.ADD: "add a repository",
    Intent.REMOVE: "remove a repository",
    Intent.RESTRICT: "restrict a repository",
    Intent.UNRESTRICT: "lift a restriction",
    Intent.MERGE: "merge people",
}
"""The commands that only admins may give, each with the words that complete "Only an admin can"."""
_log = logging.getLogger(__name__)


class RemoveRepo(ConfirmedChange):
    """Stops tracking a repository, and deletes what was read from it."""

    action: ClassVar[str] = "remove"

    repo: int

    def describe(self, ctx: RequestContext) -> Effect:
        repo = tracked_repo(ctx, Intent.REMOVE, self.repo)
        effect = "? Its commits will leave every profile and digest. The repository itself is not touched."
        return Effect(prose("Remove ", bold(repo.name), effect), "Remove")

    def carry_out(self, ctx: RequestContext) -> Reply:
        repo = tracked_repo(ctx, Intent.REMOVE, self.repo)
        # Removing can take a while, because a sync of the repository may have to end first.
        send_privately(ctx.bot.client, ctx.origin, Reply(prose("Removing ", bold(repo.name), "…")), replace=True)
        remove_repo(ctx.installation, repo)
        _log.info("repository removed user=%s repo_id=%d", ctx.member.id, repo.id)
        return Reply(prose("Removed ", bold(repo.name), f".{return_warning(ctx.installation, repo)}"))


class ChangeAddress(ConfirmedChange):
    """Fetches a tracked repository in another way, such as over ssh."""

    action: ClassVar[str] = "address"

    repo: int
    source: str

    def describe(self, ctx: RequestContext) -> Effect | Reply:
        repo = tracked_repo(ctx, Intent.ADD, self.repo)
        address = other_address(ctx.installation.settings, repo, checked_source(self.source))
        if address is None:
            return Reply(prose("I fetch ", bold(repo.name), " from that address already."))
        question = prose("Fetch ", bold(repo.name), " from ", code(address), " instead of the address that I use now?")
        return Effect(question, "Change the address", state=repo.source)

    def carry_out(self, ctx: RequestContext) -> Reply:
        repo = tracked_repo(ctx, Intent.ADD, self.repo)
        address = other_address(ctx.installation.settings, repo, self.source) or repo.source
        try:
            add_repo(ctx.installation, address, repo.name, try_url=True)
        except BylinesError as error:
            _log.warning("address not changed repo_id=%d error=%s", repo.id, error)
            return Reply(prose("I can’t fetch ", bold(repo.name), " from that address, so nothing has changed."))
        ctx.bot.request_sync(repo.id)
        return Reply(prose("I fetch ", bold(repo.name), " from ", code(address), " from now on."))


def read_with_all_repos(ctx: RequestContext, text: str, context: Context, unclear: Question) -> Question:
    """Reads an admin's unclear command again, against the names of all repositories.

    An admin may name any repository in full, even one that was never synced or is closed to them.
    """
    intent = (unclear.pending or unclear).intent
    ctx.require_admin(ADMIN_COMMANDS[intent])
    if intent == Intent.MERGE:
        return unclear
    everything = Directory([], [KnownRepo(repo.id, repo.name) for repo in _repos(ctx.installation)])
    question = ctx.bot.assistant.understand(text, replace(context, directory=everything))
    return question if question.intent == intent else unclear


def add(ctx: RequestContext, question: Question) -> Outcome:
    """Adds a repository or an organisation, and starts to sync it.

    It needs no confirmation, because it opens nothing that could be private. The reply offers to open what is held.
    """
    ctx.require_admin(ADMIN_COMMANDS[Intent.ADD])
    source = checked_source(question.argument)
    if owner := owner_in(ctx.installation.settings, source):
        return Outcome(_add_organisation(ctx, owner))
    return Outcome(_add_one(ctx, source))


def offer_removal(ctx: RequestContext, question: Question) -> Outcome:
    return offer(ctx, RemoveRepo(repo=named_repo(question)))


def named_repo(question: Question) -> int:
    """Returns the id of the repository that a command is about, or 0, which no repository has."""
    return question.repos[0] if question.repos else 0


def tracked_repo(ctx: RequestContext, intent: str, repo_id: int) -> Repo:
    """Returns the repository that an admin's command is about, and refuses anybody else."""
    ctx.require_admin(ADMIN_COMMANDS[intent])
    for repo in _repos(ctx.installation):
        if repo.id == repo_id:
            return repo
    raise BylinesError("I don’t track that repository any more. Say “repos” to see the ones that I do.")


def _add_one(ctx: RequestContext, source: str) -> Reply:
    """Adds one repository. The reply offers to open it if it is held, or to change its address if that differs."""
    repo, new = add_remote(ctx.installation, source)
    _start_syncs(ctx, [repo])
    if new:
        lead = prose("Added ", bold(repo.name), ". ", _how_to_follow(ctx))
    else:
        lead = prose("I track that already, and am syncing it now. ", _how_to_follow(ctx))
    if repo.held:
        return Reply(lead, _offer_below(ctx, release_of(ctx, [repo])))
    if new:
        return Reply(lead, _still_restricted([repo]))
    if other_address(ctx.installation.settings, repo, source):
        return Reply(lead, _offer_below(ctx, ChangeAddress(repo=repo.id, source=source)))
    return Reply(lead)


def _add_organisation(ctx: RequestContext, owner: str) -> Reply:
    """Follows an organisation. The reply offers to open its held repositories."""
    before = {repo.id for repo in _repos(ctx.installation)}
    try:
        repos = add_owner(ctx.installation, owner)
    except (ForgeError, OutageError) as error:
        raise ServerError(str(error), without_quotes(str(error))) from None
    _start_syncs(ctx, repos)
    held = [repo for repo in repos if repo.held]
    following = prose("Following ", bold(f"{owner}/*"), f", with {counted(len(repos), 'repository', 'repositories')}. ")
    parts = _still_restricted([repo for repo in repos if repo.id not in before])
    if held:
        following = prose(following, "I hold the private ones until an admin opens them. ")
        parts += _offer_below(ctx, release_of(ctx, held))
    return Reply(prose(following, _how_to_follow(ctx)), parts)


def _start_syncs(ctx: RequestContext, repos: Sequence[Repo]) -> None:
    for repo in healthy_first(repos):
        ctx.bot.request_sync(repo.id)
    _log.info("repositories added user=%s count=%d", ctx.member.id, len(repos))


def _how_to_follow(ctx: RequestContext) -> Prose:
    return prose("Say ", code(f"{ctx.installation.settings.command} status"), " to follow the sync.")


def _still_restricted(new: Sequence[Repo]) -> tuple[Part, ...]:
    """Returns a note about the repositories that got back the restriction that they had before their removal."""
    names = [repo.name for repo in new if repo.channel and not repo.held]
    if not names:
        return ()
    return (Note(prose("Still restricted, as before it was removed: ", bold(some_repos(names)), ".")),)


def _offer_below(ctx: RequestContext, change: ConfirmedChange) -> tuple[Part, ...]:
    """Returns the change's offer as parts that follow another reply's lead."""
    offered = proposal(ctx, change)
    return (Paragraph(offered.lead), *offered.parts)


def _repos(installation: Installation) -> list[Repo]:
    with installation.db.read() as session:
        return list_repos(session)
