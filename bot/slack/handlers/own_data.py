"""What a member decides about themselves: their name, and whether they are named at all."""

from bot.questions.directory import fold
from bot.render.reply import Note
from bot.slack.context import Outcome, RequestContext, notice
from jobs.installation import Installation
from jobs.people import decide, new_identity, person_identities
from profiles.errors import BylinesError
from profiles.people.decisions import Action
from profiles.prose import bold, code, prose
from storage.people.people import people_with_address, read_people


def identities_at(installation: Installation, email: str) -> list[int]:
    """All of the person's who has that address, even if they have no commits yet."""
    if not email:
        raise BylinesError(
            "Slack gives me no e-mail address to go by. An admin should check my users:read.email scope."
        )
    with installation.db.read() as session:
        people = people_with_address(session, email)
    if len(people) > 1:
        raise BylinesError("Several people commit under that address. An admin can sort it out with bylines people.")
    # Without the Slack name, which anybody can set to a colleague's and so be taken for them.
    return person_identities(installation, people[0]) if people else new_identity(installation, "", email)


def rename(ctx: RequestContext, name: str) -> Outcome:
    name = " ".join(name.split())
    if "<" in name or name.startswith("@"):
        raise BylinesError("Give the name as plain words, as in “call me Ada Lindgren”.")
    with ctx.installation.db.read() as session:
        people = read_people(session).values()
    bearers = {person.id for person in people if _outline(person.name) == _outline(name)}
    if bearers and ctx.asker.person not in bearers:
        raise BylinesError("That name would be mistaken for somebody else’s. Add a middle name or an initial.")
    _decide(ctx, Action.RENAME, name)
    return notice("I’ll call you ", bold(name), " from now on, and show nobody your earlier names.")


def opt_out(ctx: RequestContext) -> Outcome:
    _decide(ctx, Action.HIDE)
    caveat = (
        "Your commits still count towards totals. Earlier messages, and what others wrote in git, stay as they are. "
        "If you commit under an address that I don’t know to be yours, claim it to cover it too."
    )
    lead = prose("You’ve opted out: I won’t name you in any answer, list, digest or export. To come back, say ")
    return notice(lead, code("opt in"), ".", parts=(Note(prose(caveat)),))


def opt_in(ctx: RequestContext) -> Outcome:
    _decide(ctx, Action.SHOW)
    return notice("You’ve opted in: answers and digests can name you.")


def _decide(ctx: RequestContext, action: Action, value: str = "") -> None:
    decide(ctx.installation, action, identities_at(ctx.installation, ctx.member.email), ctx.member.id, value=value)


def _outline(name: str) -> str:
    """What is left when accents, look-alike letters, case and spacing are ignored."""
    return fold(name).replace(" ", "") or name.casefold()
