"""A member says that other commits are theirs, and an admin decides."""

import re
import time
from collections.abc import Sequence
from typing import NamedTuple

from bot.render.literal import one_line
from bot.render.reply import Button, Controls, Note, Paragraph, Part, Reply
from bot.slack.context import Bot, Manner, Outcome, RequestContext, notice, open_context, verdict
from bot.slack.delivery import send_direct
from bot.slack.handlers.merges import undo_button
from bot.slack.origin import Origin
from jobs.people import identities_at, person_identities
from jobs.sync.derived import update_derived
from profiles.errors import BylinesError
from profiles.people.decisions import Action
from profiles.prose import Prose, bold, code, listed, prose
from storage.db.session import Session
from storage.people.claims import close_claim, insert_claim, open_claims
from storage.people.decisions import insert_decision
from storage.people.holders import person_at, users_of_addresses
from storage.people.people import people_called
from storage.people.tables import Claim
from storage.reports.members import accounts_of

APPROVE, DECLINE = "approve", "decline"
LONGEST = 200
_MOST_OPEN, _MOST_TOLD = 5, 20
_ADDRESS = re.compile(r"\w[\w.+'%=\[\]-]{0,320}+@(?:[\w.-]*\(none\)|[\w.-]*\w)")
_NAMED_ADDRESS = re.compile(rf"(?<![^,;<>@])[^,;<>@]*+<{_ADDRESS.pattern}>")
_SEPARATOR = re.compile(r"\b(?:and|or|please)\b|[\W_]", re.IGNORECASE)


class _Owners(NamedTuple):
    """Whose the claimed commits are today."""

    people: list[int]
    """Whom approving would merge."""
    members: set[str]
    """Those to whom they are matched, besides the claimant."""

    @property
    def key(self) -> str:
        return ",".join(map(str, self.people)) or "nobody"


def claim(ctx: RequestContext, typed: str) -> Outcome:
    """The reply is the same whether or not anybody commits under it, or it would be a way to find out."""
    member = ctx.member
    wanted = [each for each in _wanted(typed) if each != member.email]
    if not member.email:
        raise BylinesError("Slack gives me no e-mail address for you, so I have nothing to join those commits to.")
    if not wanted:
        return notice("I go by your Slack address already. If commits under it are missing, claim the name they carry.")
    now = int(time.time())
    with ctx.installation.db.write() as session:
        if len({each.wanted for each in open_claims(session) if each.user_id == member.id}.union(wanted)) > _MOST_OPEN:
            raise BylinesError(f"You can have {_MOST_OPEN} claims waiting. Ask an admin to decide on those first.")
        new = (Claim(user_id=member.id, name=member.name, email=member.email, wanted=w, made_at=now) for w in wanted)
        made = [insert_claim(session, each) for each in new]
    for each in filter(None, made):
        _tell_admins(ctx.bot, each)
    start, verb = ("Your claims to ", " are") if len(wanted) > 1 else ("Your claim to ", " is")
    return notice(start, listed([*map(code, wanted)]), verb, " with the admins. I’ll message you when one has decided.")


def review(admin: RequestContext, claim: Claim) -> tuple[Prose, Sequence[Part]]:
    """What an admin needs in order to decide, and the buttons to do so."""
    lead = prose(bold(claim.name), f" ({claim.email}) says that the commits under ", code(claim.wanted), " are theirs.")
    owners = _read_owners(admin, claim)
    shown = " ".join((str(claim.id), owners.key, *sorted(owners.members)))
    buttons = (Button("Approve", shown, APPROVE), Button("Decline", str(claim.id), DECLINE))
    return lead, (*_consequence(admin, owners), Controls(buttons))


def waiting_parts(admin: RequestContext, claims: Sequence[Claim]) -> list[Part]:
    reviews = (review(admin, claim) for claim in claims)
    return [part for lead, rest in reviews for part in (Paragraph(lead), *rest)]


def approve(ctx: RequestContext, value: str) -> Outcome:
    """After the claim's id, `value` holds what the admin was shown of its owners. The oldest buttons have none."""
    installation, (number, *shown) = ctx.installation, value.split(" ")
    if not (claim := _waiting(ctx, number)):
        return _too_late()
    owners = _read_owners(ctx, claim)
    if not owners.members.issubset(shown) or (shown and shown[0] != owners.key):
        lead, parts = review(ctx, claim)
        return Outcome(Reply(prose("Not approved yet, because this has changed. ", lead), tuple(parts)), Manner.VERDICT)
    own, theirs = identities_at(installation, claim.email)[0], _claimed(ctx, claim, owners.people)
    now = int(time.time())
    # Together, so that a claim is never closed without its merge, nor merged twice.
    with installation.db.write() as session:
        if not close_claim(session, claim.id, ctx.member.id, now):
            return _too_late()
        decision = insert_decision(session, Action.MERGE, own, theirs, "", ctx.member.id, now)
    update_derived(installation)
    _tell_claimant(ctx, claim, "approved your claim: the commits under ", " count as yours now.")
    lead = prose("Approved: the commits under ", code(claim.wanted), " now belong to ", bold(claim.name), ".")
    return Outcome(Reply(lead, (undo_button(decision),)), Manner.VERDICT)


def decline(ctx: RequestContext, value: str) -> Outcome:
    if not (claim := _waiting(ctx, value)):
        return _too_late()
    with ctx.installation.db.write() as session:
        if not close_claim(session, claim.id, ctx.member.id, int(time.time())):
            return _too_late()
    _tell_claimant(ctx, claim, "declined your claim to ", ". Ask them if you think that is a mistake.")
    return verdict("Declined the claim of ", bold(claim.name), " to ", code(claim.wanted), ".")


def _wanted(typed: str) -> list[str]:
    """One name, or any number of addresses. Beside an address, a name is only as git prints it: Ada <ada@…>."""
    typed = one_line(typed)
    addresses = [found.lower() for found in _ADDRESS.findall(typed)]
    rest = _SEPARATOR.sub("", _ADDRESS.sub("", _NAMED_ADDRESS.sub("", typed)))
    if not 0 < len(typed) <= LONGEST or "<@" in typed or "://" in typed or (addresses and rest):
        raise BylinesError("Give the addresses, or one name, that your commits carry, as in “claim ada@example.com”.")
    return list(dict.fromkeys(addresses)) or [typed.strip(' ,;"“”`')]


def _read_owners(admin: RequestContext, claim: Claim) -> _Owners:
    with admin.installation.db.read() as session:
        people = _people_under(session, claim)
        return _Owners(people, {member.id for _, member in accounts_of(session, people)} - {claim.user_id})


def _people_under(session: Session, claim: Claim) -> list[int]:
    if not _is_address(claim):
        return people_called(session, claim.wanted)
    holder = person_at(session, claim.wanted)
    return [holder] if holder else users_of_addresses(session, [claim.wanted]).get(claim.wanted, [])


def _is_address(claim: Claim) -> bool:
    return bool(_ADDRESS.fullmatch(claim.wanted))


def _consequence(admin: RequestContext, owners: _Owners) -> list[Part]:
    if len(owners.people) > 1:
        return [Note(prose("Several people commit under it, so decline this and merge the right one yourself."))]
    if not owners.people:
        return [Note(prose("I have seen no commit under it."))]
    known = admin.question_context().directory.people.get(owners.people[0])
    whose = prose(bold(known.name), f" ({known.hint})") if known else prose("somebody I can’t name to you")
    effect = Note(prose("Today they belong to ", whose, ". Approving makes the two one person."))
    warning = Paragraph(prose(bold("Careful:"), " those commits are matched to another member of this workspace."))
    return [warning, effect] if owners.members else [effect]


def _claimed(ctx: RequestContext, claim: Claim, owners: Sequence[int]) -> list[int]:
    if not owners and _is_address(claim):
        return identities_at(ctx.installation, claim.wanted)[0]
    if len(owners) != 1:
        raise BylinesError("That is not exactly one person’s. Decline, and have them claim an address of their own.")
    return person_identities(ctx.installation, owners[0])


def _waiting(ctx: RequestContext, value: str) -> Claim | None:
    ctx.require_admin("decide on a claim")
    with ctx.installation.db.read() as session:
        return next((claim for claim in open_claims(session) if str(claim.id) == value), None)


def _too_late() -> Outcome:
    return verdict("That claim has been decided already.")


def _tell_admins(bot: Bot, claim: Claim) -> None:
    """One whom this misses still finds the claim on Home."""
    for user in filter(bot.members.is_admin, bot.members.admins()[:_MOST_TOLD]):
        lead, parts = review(open_context(bot, Origin(user), bot.members.admit(user)), claim)
        send_direct(bot.client, user, Reply(lead, tuple(parts)))


def _tell_claimant(ctx: RequestContext, claim: Claim, before: str, after: str) -> None:
    lead = prose(f"{ctx.member.name} {before}", code(claim.wanted), after)
    send_direct(ctx.bot.client, claim.user_id, Reply(lead))
