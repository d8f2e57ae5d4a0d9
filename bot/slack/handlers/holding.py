"""Private repositories that wait for an admin, and the switch that makes new ones wait. Opening either asks first."""

import logging
from collections.abc import Sequence

from bot.answers.scope_words import some_repos
from bot.render.reply import Bullets, Button, Controls, Heading, Menu, Note, Paragraph, Part
from bot.slack.context import Outcome, RequestContext, notice, verdict
from jobs.forge.listings import holds_private
from profiles.errors import BylinesError
from profiles.prose import Prose, bold, code, counted, prose
from storage.forge.hostings import read_owners, release_repo, set_hold_switch
from storage.history.repos import get_repo, list_repos
from storage.history.tables import Repo

OFFER_RELEASE, RELEASE, KEEP = "offer_release", "release", "keep_holding"
START, OFFER_STOP, STOP = "start_holding", "offer_stop_holding", "stop_holding"
_NAMED, _OFFERED = 10, 300
_SWITCH = "choose whether private repositories are held"
_log = logging.getLogger(__name__)


def home_parts(admin: RequestContext) -> list[Part]:
    settings = admin.installation.settings
    with admin.installation.db.read() as session:
        held = [repo for repo in list_repos(session) if repo.held]
        following, holding = bool(read_owners(session)), holds_private(session, settings)
    parts = [*(_waiting(admin, held) if held else ()), *(_switch(admin, holding) if following else ())]
    return [Heading("Private repositories"), *parts] if parts else []


def held_words(held: Sequence[Repo]) -> Prose:
    """For the admin who has just added them."""
    names = bold(some_repos([repo.name for repo in held]))
    return prose("I am holding ", names, " back from everybody. Admins release held repositories on my Home tab.")


def offer_release(ctx: RequestContext, value: str) -> Outcome:
    repo = _still_held(ctx, value)
    buttons = Controls((Button("Release", value, RELEASE), Button("Keep holding", "", KEEP, primary=True)))
    return notice(
        "Release ", bold(repo.name), "? Everybody in the workspace could then ask about it.", parts=(buttons,)
    )


def release(ctx: RequestContext, value: str) -> Outcome:
    repo = _still_held(ctx, value)
    with ctx.installation.db.write() as session:
        if not release_repo(session, repo.id):
            raise _too_late()
    _log.info("repository released user=%s repo_id=%d", ctx.member.id, repo.id)
    return verdict(bold(repo.name), " is open to the whole workspace.")


def keep(_ctx: RequestContext, _value: str) -> Outcome:
    return verdict("Nothing has changed.")


def start(ctx: RequestContext, _value: str) -> Outcome:
    _set_switch(ctx, on=True)
    return verdict("I hold new private repositories from now on. Those that I track already stay as they are.")


def offer_stop(ctx: RequestContext, _value: str) -> Outcome:
    ctx.require_admin(_SWITCH)
    buttons = Controls((Button("Stop holding", "", STOP), Button("Keep holding", "", KEEP, primary=True)))
    return notice("Stop holding? Each new private repository would be open to the whole workspace.", parts=(buttons,))


def stop(ctx: RequestContext, _value: str) -> Outcome:
    _set_switch(ctx, on=False)
    return verdict("New private repositories are open to the whole workspace. Those that are held stay held.")


def _set_switch(ctx: RequestContext, on: bool) -> None:
    ctx.require_admin(_SWITCH)
    if ctx.installation.settings.hold_private and not on:
        raise BylinesError("BYLINES_HOLD_PRIVATE is set on the server, so I go on holding them.")
    with ctx.installation.db.write() as session:
        set_hold_switch(session, on)
    _log.info("holding switched user=%s on=%s", ctx.member.id, on)


def _still_held(ctx: RequestContext, value: str) -> Repo:
    ctx.require_admin("release a repository")
    with ctx.installation.db.read() as session:
        repo = get_repo(session, int(value))
    if not repo or not repo.held:
        raise _too_late()
    return repo


def _too_late() -> BylinesError:
    return BylinesError("That repository is no longer held, so nothing has changed.")


def _waiting(admin: RequestContext, held: Sequence[Repo]) -> list[Part]:
    names = [prose(repo.name) for repo in held[:_NAMED]]
    names += [prose(f"and {len(held) - _NAMED:,} more")] if len(held) > _NAMED else []
    options = tuple(Button(repo.name, str(repo.id), OFFER_RELEASE) for repo in held[:_OFFERED])
    restrict = code(f"{admin.installation.settings.command} restrict {held[0].name} #channel")
    return [
        Bullets(tuple(names), f"{counted(len(held), 'repository', 'repositories')} held, and in nobody’s answers"),
        Controls((Menu("Release to everybody…", options),)),
        Note(prose("To open one to a single channel instead: ", restrict)),
    ]


def _switch(admin: RequestContext, holding: bool) -> list[Part]:
    if not holding:
        text = "A new private repository in an organisation that I follow is open to the whole workspace."
        return [Paragraph(prose(text)), Controls((Button("Hold new private ones", "", START),))]
    state = Paragraph(prose("I hold each new private repository until an admin releases it."))
    if admin.installation.settings.hold_private:
        return [state, Note(prose("That is set on the server, with ", code("BYLINES_HOLD_PRIVATE"), "."))]
    return [state, Controls((Button("Stop holding…", "", OFFER_STOP),))]
