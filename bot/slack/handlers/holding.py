"""Repositories that wait for an admin, and the ways to open them."""

import logging
from collections.abc import Sequence
from itertools import groupby
from typing import ClassVar

from bot.answers.common.wording import first_of
from bot.render.reply import Button, Controls, Menu, Note, Paragraph, Part, Reply, Section
from bot.slack.context import Outcome, RequestContext, verdict
from bot.slack.handlers.confirming import CANCEL, ConfirmedChange, Effect, offer_button
from jobs.forge.listings import holds_private
from profiles.prose import Prose, bold, code, counted, prose
from storage.forge.hostings import read_owners, set_hold_switch
from storage.history.holds import copies_of, release_repo, split_for_release
from storage.history.repos import list_repos
from storage.history.tables import Repo

START = "start_holding"
_MOST_NAMED = 10
_MOST_IN_MENU = 300
_SWITCH = "choose whether private repositories are held"
_log = logging.getLogger(__name__)


class ReleaseRepos(ConfirmedChange):
    """Opens held repositories to the whole workspace. Those that arrive later have higher ids, and stay held."""

    action: ClassVar[str] = "release"

    id_ranges: tuple[tuple[int, int], ...]
    """Each holds the first and the last id. A button has no room for hundreds of ids."""

    def describe(self, ctx: RequestContext) -> Effect | Reply:
        opening, staying = self._repos(ctx)
        if not opening and not staying:
            return Reply(prose("That is no longer held, so nothing has changed."))
        if not opening:
            return Reply(_why_they_stay(ctx, staying))
        details: list[Part] = [Note(_why_they_stay(ctx, staying))] if staying else []
        if len(opening) == 1:
            question = prose(bold(opening[0].name), " is held, so nobody can ask about it yet. Open it to everybody?")
            label = "Open it"
            example = opening[0].name
            details += copy_warning(ctx, opening[0])
        else:
            held = prose(f"{len(opening):,} repositories are held, so nobody can ask about them yet: ", _names(opening))
            question = prose(held, ". Open them to everybody?")
            label = "Open both" if len(opening) == 2 else f"Open all {len(opening):,}"
            example = "REPO"
        restrict = code(f"{ctx.installation.settings.command} restrict {example} #channel")
        reach = "Every member could then see the commits and search the code. For one channel only, say "
        details.append(Note(prose(reach, restrict, ".")))
        keep = Button("Keep holding", "", CANCEL)
        return Effect(question, label, tuple(details), state=[repo.id for repo in opening], refusal=keep)

    def carry_out(self, ctx: RequestContext) -> Reply:
        opening, _ = self._repos(ctx)
        with ctx.installation.db.write() as session:
            opened = [repo for repo in opening if release_repo(session, repo.id)]
        _log.info("repositories released user=%s count=%d", ctx.member.id, len(opened))
        if len(opened) == 1:
            lead = prose(bold(opened[0].name), " is open to the whole workspace.")
        else:
            lead = prose(f"{len(opened):,} repositories are open to the whole workspace.")
        return Reply(lead, (Note(_next_step(ctx, opened)),) if opened else ())

    def _repos(self, ctx: RequestContext) -> tuple[list[Repo], list[Repo]]:
        """Returns the repositories that would be opened, and those that would stay held."""
        ctx.require_admin("release a repository")
        with ctx.installation.db.read() as session:
            held = [repo for repo in list_repos(session) if repo.held and self._covers(repo.id)]
            # A repository that is chosen by itself can be opened even if it has commits of a closed one.
            if self._names_one_repo():
                return held, []
            return split_for_release(session, held)

    def _names_one_repo(self) -> bool:
        if len(self.id_ranges) != 1:
            return False
        first, last = self.id_ranges[0]
        return first == last

    def _covers(self, repo_id: int) -> bool:
        return any(first <= repo_id <= last for first, last in self.id_ranges)


class StopHolding(ConfirmedChange):
    """Turns off the switch on Home, which exists only where BYLINES_HOLD_PRIVATE is false."""

    action: ClassVar[str] = "stop_holding"

    def describe(self, ctx: RequestContext) -> Effect | Reply:
        ctx.require_admin(_SWITCH)
        if ctx.installation.settings.hold_private:
            return Reply(prose("Holding is switched on for the whole server, so I go on with it."))
        question = "Stop holding? Each new private repository would be open to the whole workspace."
        return Effect(prose(question), "Stop holding")

    def carry_out(self, ctx: RequestContext) -> Reply:
        _set_switch(ctx, on=False)
        return Reply(prose("New private repositories are open to the whole workspace. Those that are held stay held."))


def release_of(ctx: RequestContext, repos: Sequence[Repo]) -> ReleaseRepos:
    """Returns the change that opens these held repositories, and none of the others."""
    wanted = {repo.id for repo in repos}
    with ctx.installation.db.read() as session:
        held = sorted(repo.id for repo in list_repos(session) if repo.held)
    id_ranges = []
    for is_wanted, run in groupby(held, key=lambda repo_id: repo_id in wanted):
        if is_wanted:
            ids = list(run)
            id_ranges.append((ids[0], ids[-1]))
    return ReleaseRepos(id_ranges=tuple(id_ranges))


def copy_warning(admin: RequestContext, repo: Repo) -> tuple[Part, ...]:
    """Warns that opening the repository would show a closed one's commits. That is named only if the admin may know."""
    with admin.installation.db.read() as session:
        copies = copies_of(session, [repo.id])[repo.id]
    originals = [copy for copy in copies if copy.channel and (copy.id < repo.id or not copy.held)]
    if not originals:
        return ()
    known = [copy for copy in originals if copy.held or admin.viewer.may_see(copy)]
    which = prose(_names(known), ", which is not open to everybody") if known else prose("a restricted repository")
    return (Paragraph(prose(bold("Careful:"), " it has some of the same commits as ", which, ".")),)


def home_parts(admin: RequestContext) -> list[Part]:
    """Returns the section of an admin's Home tab about held repositories."""
    settings = admin.installation.settings
    with admin.installation.db.read() as session:
        held = [repo for repo in list_repos(session) if repo.held]
        has_switch = bool(read_owners(session)) and not settings.hold_private
        holding = holds_private(session, settings)
    parts: list[Part] = []
    if held:
        parts += _held_parts(admin, held)
    if has_switch:
        parts += _switch_parts(holding)
    return [Section("Held repositories", tuple(parts))]


def start(ctx: RequestContext, _value: str) -> Outcome:
    """Switches holding on. That opens nothing, so it needs no confirmation."""
    ctx.require_admin(_SWITCH)
    _set_switch(ctx, on=True)
    return verdict("I hold new private repositories from now on. Those that I track already stay as they are.")


def _set_switch(ctx: RequestContext, on: bool) -> None:
    with ctx.installation.db.write() as session:
        set_hold_switch(session, on)
    _log.info("holding switched user=%s on=%s", ctx.member.id, on)


def _names(repos: Sequence[Repo]) -> Prose:
    return first_of([bold(name) for name in sorted(repo.name for repo in repos)], _MOST_NAMED)


def _why_they_stay(ctx: RequestContext, staying: Sequence[Repo]) -> Prose:
    stay = " stays held, because it has" if len(staying) == 1 else " stay held, because they have"
    by_name = code(f"{ctx.installation.settings.command} unrestrict {staying[0].name}")
    return prose(_names(staying), stay, " commits of a closed repository. To open one anyway, say ", by_name, ".")


def _next_step(ctx: RequestContext, opened: Sequence[Repo]) -> Prose:
    """Suggests a question about the repositories that were opened."""
    command = ctx.installation.settings.command
    if ready := [repo for repo in opened if repo.synced_at]:
        return prose("Try ", code(f"{command} repo {ready[0].name}"), ".")
    try_it = code(f"{command} repo {opened[0].name}")
    return prose("I am still reading the history. In a moment, try ", try_it, ".")


def _held_parts(admin: RequestContext, held: Sequence[Repo]) -> list[Part]:
    """Lists the held repositories, with the controls that open one or all of them."""
    count = counted(len(held), "repository is", "repositories are")
    each = tuple(
        offer_button(repo.name, ReleaseRepos(id_ranges=((repo.id, repo.id),))) for repo in held[:_MOST_IN_MENU]
    )
    controls: list[Button | Menu] = [Menu("Open one…", each)]
    if len(held) > 1:
        controls.append(offer_button("Open all…", release_of(admin, held)))
    restrict = code(f"{admin.installation.settings.command} restrict {held[0].name} #channel")
    return [
        Paragraph(prose(f"{count} in nobody’s answers until an admin opens them: ", _names(held), ".")),
        Controls(tuple(controls)),
        Note(prose("To open one to a single channel instead: ", restrict)),
    ]


def _switch_parts(holding: bool) -> list[Part]:
    """Says whether new private repositories are held, with the button that changes it."""
    if holding:
        text = "I hold each new private repository until an admin opens it."
        return [Paragraph(prose(text)), Controls((offer_button("Stop holding…", StopHolding()),))]
    text = "A new private repository in an organisation that I follow is open to the whole workspace."
    return [Paragraph(prose(text)), Controls((Button("Hold new private ones", "", START),))]
