"""What a member decides about themselves: their name, and whether they are named at all."""

import re
from typing import ClassVar

from bot.answers.common.wording import first_of
from bot.answers.help.guidance import hidden_by_others
from bot.questions.directory import fold
from bot.render.reply import Bullets, Button, Controls, Note, Paragraph, Part, Reply
from bot.slack.context import Outcome, RequestContext
from bot.slack.handlers import claims
from bot.slack.handlers.confirming import ConfirmedChange, Effect
from jobs.people import decide, identities_at
from profiles.errors import BylinesError
from profiles.people.decisions import Action
from profiles.people.spellings import given_name_first, spell
from profiles.prose import Prose, bold, code, counted, prose
from storage.people.claims import open_claims
from storage.people.decisions import read_hidings
from storage.people.holders import is_contested
from storage.people.identities import read_signatures
from storage.people.lookalikes import lookalikes_of, own_commits
from storage.people.withheld import withheld_names
from storage.slack.members import save_member
from storage.slack.tables import SlackAccount

OPT_OUT = "opt_out"
_MOST_ADDRESSES = 4
_MOST_LOOKALIKES = 5


class Rename(ConfirmedChange):
    """Changes the name under which the member appears."""

    action: ClassVar[str] = "rename"

    name: str

    def describe(self, ctx: RequestContext) -> Effect:
        name = " ".join(self.name.split())
        if "<" in name or re.search(r"^@|\S@\S", name):
            raise BylinesError("Give the name as plain words, as in “call me Ada Lindgren”.")
        _require_address(ctx)
        if _is_somebody_elses_name(ctx, name):
            raise BylinesError("That name would be mistaken for somebody else’s. Add a middle name or an initial.")
        return Effect(prose("Change your name to ", bold(name), " in every answer and digest?"), "Change my name")

    def carry_out(self, ctx: RequestContext) -> Reply:
        name = " ".join(self.name.split())
        _decide(ctx, Action.RENAME, name)
        lead = prose("I’ll call you ", bold(name), " from now on, and show nobody your earlier names.")
        return Reply(lead, _shared_address_warning(ctx))


class OptIn(ConfirmedChange):
    """Ends the member's own opt-out."""

    action: ClassVar[str] = "opt_in"

    def describe(self, ctx: RequestContext) -> Effect:
        _require_address(ctx)
        return Effect(prose("Opting back in lets every answer, digest and export name you again."), "Opt back in")

    def carry_out(self, ctx: RequestContext) -> Reply:
        identities = _decide(ctx, Action.SHOW)
        with ctx.installation.db.read() as session:
            cause = hidden_by_others(read_hidings(session, identities), ctx.member.id)
        if cause:
            return Reply(prose(f"You stay hidden, because {cause}"))
        return Reply(prose("You’ve opted in: answers and digests can name you."))


def rename_from_form(ctx: RequestContext, name: str) -> Outcome:
    """Renames the member at once, because the form has stated the effect and its Save button confirms it."""
    change = Rename(name=name)
    change.describe(ctx)  # It raises if the name is not allowed.
    return Outcome(change.carry_out(ctx))


def opt_out(ctx: RequestContext) -> Outcome:
    """Opts the member out with no confirmation. Nothing is lost by it, and a missed button would leave them named."""
    member = ctx.member
    with ctx.installation.db.write() as session:
        # Their handle is hidden too, and the copy of Slack's list may be older than it.
        save_member(session, SlackAccount(id=member.id, email=member.email, handle=member.handle, gone=member.gone))
    hides_slack_name = spell(member.name).spaced and not _is_another_contributors_name(ctx, member.name)
    _decide(ctx, Action.HIDE, member.name if hides_slack_name else "")
    lead = prose("You’ve opted out. To come back, say ", code("opt in"), ".")
    if not ctx.origin.channel:  # The Home tab says the rest itself.
        return Outcome(Reply(lead))
    caveat = (
        "Your commits still count towards totals. Earlier messages, and what others wrote in git, stay as they are."
    )
    return Outcome(Reply(lead, (*opt_out_reach(ctx), Note(prose(caveat)))))


def opt_out_reach(ctx: RequestContext) -> list[Part]:
    """Says which commits the member's opt-out covers and which likely ones it misses, with buttons to claim those."""
    member = ctx.member
    directory = ctx.question_context().directory
    person = ctx.bot.assistant.toolbox.person_with(member.email)
    with ctx.installation.db.read() as session:
        covered = own_commits(session, person, directory.repos)
        likely = lookalikes_of(session, person, [(member.name, member.email), (member.handle, "")], directory.repos)
        claimed = {each.wanted for each in open_claims(session) if each.user_id == member.id}
    lines: list[Prose] = []
    buttons: list[Button] = []
    visible = [each for each in likely if each.person in directory.people]
    for each in visible[:_MOST_LOOKALIKES]:
        name = directory.people[each.person].name
        line = prose(bold(name), f": {counted(each.commits, 'commit')} under ", code(each.wanted))
        if each.wanted in claimed:
            lines.append(prose(line, ". Your claim is with the admins."))
        else:
            lines.append(line)
            buttons.append(Button(f"Claim {each.wanted}", each.wanted, claims.ASK))
    parts: list[Part] = [Paragraph(_covered_words(ctx, covered)), *_shared_address_warning(ctx)]
    if lines:
        parts += [Bullets(tuple(lines), "These may be yours too, and are still named"), Controls(tuple(buttons))]
    else:
        parts.append(Note(prose("If you commit under another address, claim it so that it is covered too.")))
    return parts


def _covered_words(ctx: RequestContext, covered: dict[str, int]) -> Prose:
    """Says what the opt-out covers, given the number of commits under each address."""
    if not covered:
        return prose(
            bold("Your opt-out covers no commits yet"),
            ", because I see none under your Slack address, ",
            code(ctx.member.email),
            ".",
        )
    addresses = first_of([code(address) for address in covered], _MOST_ADDRESSES)
    commits = counted(sum(covered.values()), "commit")
    return prose(f"No answer, digest or export names you for your {commits} under ", addresses, ", or for later ones.")


def _is_somebody_elses_name(ctx: RequestContext, name: str) -> bool:
    """Says whether questions about that name are meant for another.

    Every member's name is refused alike, so a refusal does not tell who has opted out.
    """
    if _is_own_name(ctx, name):
        return False
    with ctx.installation.db.read() as session:
        others = withheld_names(session, ctx.question_context().directory.repos, besides=ctx.viewer.person)
    if _comparable(name) != _comparable(ctx.member.name):
        others += [each for each in ctx.bot.members.names_of_others(ctx.member.id) if spell(each).spaced]
    return _is_another_contributors_name(ctx, name) or not _comparable_forms(name).isdisjoint(map(_comparable, others))


def _is_another_contributors_name(ctx: RequestContext, name: str) -> bool:
    """Says whether the name is that of somebody else whom the member can ask about."""
    wanted = _comparable_forms(name)
    bearers = {
        person.id
        for person in ctx.question_context().directory.people.values()
        if not wanted.isdisjoint(map(_comparable, (person.name, *person.aliases, *person.handles)))
    }
    return bool(bearers) and ctx.viewer.person not in bearers and not _is_own_name(ctx, name)


def _is_own_name(ctx: RequestContext, name: str) -> bool:
    """Says whether the member commits under that name."""
    with ctx.installation.db.read() as session:
        own = read_signatures(session, [ctx.viewer.person or 0]).get(ctx.viewer.person or 0, ())
    return not _comparable_forms(name).isdisjoint(_comparable(each.name) for each in own)


def _require_address(ctx: RequestContext) -> None:
    if not ctx.member.email:
        raise BylinesError(
            "Slack gives me no e-mail address to go by. An admin should check my users:read.email scope."
        )


def _decide(ctx: RequestContext, action: Action, value: str = "") -> list[int]:
    """Records the member's decision about themselves, and returns the identities that it is about."""
    _require_address(ctx)
    identities, at_address = identities_at(ctx.installation, ctx.member.email)
    decide(ctx.installation, action, identities, ctx.member.id, at_address, value)
    return identities


def _shared_address_warning(ctx: RequestContext) -> tuple[Part, ...]:
    """Returns advice for a member whose address several people commit under, and nothing for any other."""
    with ctx.installation.db.read() as session:
        if not is_contested(session, ctx.member.email):
            return ()
    lead = "Several people commit under your address, and I can’t tell which is you. To cover your commits, say "
    return (Paragraph(prose(lead, code("claim"), " and the name that they carry.")),)


def _comparable_forms(name: str) -> set[str]:
    """Returns the name in comparable form, both as it is written and with the given name first."""
    return {_comparable(name), _comparable(given_name_first(name))}


def _comparable(name: str) -> str:
    """Returns the name without the differences of accents, look-alike letters, case and spacing."""
    return fold(name).replace(" ", "") or name.casefold()
