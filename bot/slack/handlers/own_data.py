"""What a member decides about themselves: their name, and whether they are named at all."""

import re

from bot.answers.guidance import hidden_by_others
from bot.questions.directory import fold
from bot.render.reply import Note, Paragraph, Part
from bot.slack.context import Outcome, RequestContext, notice
from jobs.people import decide, identities_at
from profiles.errors import BylinesError
from profiles.people.decisions import Action
from profiles.people.spellings import given_name_first, spell
from profiles.prose import bold, code, prose
from storage.people.decisions import read_hidings
from storage.people.holders import is_contested
from storage.people.identities import read_signatures
from storage.slack.members import save_member
from storage.slack.tables import SlackAccount


def rename(ctx: RequestContext, name: str) -> Outcome:
    name = " ".join(name.split())
    if "<" in name or re.search(r"^@|\S@\S", name):
        raise BylinesError("Give the name as plain words, as in “call me Ada Lindgren”.")
    if _is_taken(ctx, name):
        raise BylinesError("That name would be mistaken for somebody else’s. Add a middle name or an initial.")
    _decide(ctx, Action.RENAME, name)
    lead = prose("I’ll call you ", bold(name), " from now on, and show nobody your earlier names.")
    return notice(lead, parts=_doubt(ctx))


def opt_out(ctx: RequestContext) -> Outcome:
    member = ctx.member
    with ctx.installation.db.write() as session:
        # Their handle is hidden too, and the copy of Slack's list may be older than it.
        save_member(session, SlackAccount(id=member.id, email=member.email, handle=member.handle, gone=member.gone))
    _decide(ctx, Action.HIDE, member.name if spell(member.name).spaced and not _is_taken(ctx, member.name) else "")
    caveat = (
        "Your commits still count towards totals. Earlier messages, and what others wrote in git, stay as they are. "
        "If you commit under an address that I don’t know to be yours, claim it to cover it too."
    )
    lead = prose("You’ve opted out: I won’t name you in any answer, list, digest or export. To come back, say ")
    return notice(lead, code("opt in"), ".", parts=(*_doubt(ctx), Note(prose(caveat))))


def opt_in(ctx: RequestContext) -> Outcome:
    identities = _decide(ctx, Action.SHOW)
    with ctx.installation.db.read() as session:
        cause = hidden_by_others(read_hidings(session, identities), ctx.member.id)
    if cause:
        return notice(f"You stay hidden, because {cause}")
    return notice("You’ve opted in: answers and digests can name you.")


def _is_taken(ctx: RequestContext, name: str) -> bool:
    """Only by those whom the asker can see: to refuse any other name would confirm that it is somebody's."""
    wanted = {_outline(name), _outline(given_name_first(name))}
    with ctx.installation.db.read() as session:
        own = read_signatures(session, [ctx.asker.person or 0]).get(ctx.asker.person or 0, ())
    bearers = {
        person.id
        for person in ctx.question_context().directory.people.values()
        if not wanted.isdisjoint(map(_outline, (person.name, *person.aliases, *person.handles)))
    }
    return bool(bearers) and ctx.asker.person not in bearers and wanted.isdisjoint(_outline(each.name) for each in own)


def _decide(ctx: RequestContext, action: Action, value: str = "") -> list[int]:
    if not ctx.member.email:
        raise BylinesError(
            "Slack gives me no e-mail address to go by. An admin should check my users:read.email scope."
        )
    identities, at_address = identities_at(ctx.installation, ctx.member.email)
    decide(ctx.installation, action, identities, ctx.member.id, at_address, value)
    return identities


def _doubt(ctx: RequestContext) -> tuple[Part, ...]:
    with ctx.installation.db.read() as session:
        if not is_contested(session, ctx.member.email):
            return ()
    lead = "Several people commit under your address, and I can’t tell which is you. To cover your commits, say "
    return (Paragraph(prose(lead, code("claim"), " and the name that they carry.")),)


def _outline(name: str) -> str:
    """What is left when accents, look-alike letters, case and spacing are ignored."""
    return fold(name).replace(" ", "") or name.casefold()
