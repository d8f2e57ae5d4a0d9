"""A member says that other commits are theirs, and an admin decides."""

import re
import time
from collections.abc import Sequence
from typing import ClassVar

from bot.render.literal import one_line
from bot.render.reply import Button, Controls, Note, Paragraph, Part, Reply
from bot.slack.context import Bot, Manner, Outcome, RequestContext, notice, open_context, verdict
from bot.slack.delivery import send_direct
from bot.slack.handlers.confirming import ConfirmedChange, Effect, offer_button, proposal
from bot.slack.handlers.merges import name_with_details, undo_button
from bot.slack.origin import Origin
from jobs.people import identities_at, person_identities
from jobs.sync.derived import update_derived
from profiles.errors import BylinesError
from profiles.people.decisions import Action
from profiles.prose import Prose, bold, code, joined, listed, prose
from storage.db.session import Session
from storage.people.claims import close_claim, insert_claim, open_claims
from storage.people.decisions import insert_decision
from storage.people.holders import person_at, users_of_addresses
from storage.people.people import people_called
from storage.people.tables import Claim
from storage.reports.members import accounts_of, users_affected
from storage.slack.announcements import Event, announce
from storage.slack.members import user_with

ASK = "ask_claim"
DECLINE = "decline"
LONGEST = 200
_MOST_OPEN = 5
_MOST_ADMINS_TOLD = 20
_MOST_CHOICES = 5
_DECIDED = Reply(prose("That claim has been decided already."))
_ADDRESS = re.compile(r"\w[\w.+'%=\[\]-]{0,320}+@(?:[\w.-]*\(none\)|[\w.-]*\w)")
_NAMED_ADDRESS = re.compile(rf"(?<![^,;<>@])[^,;<>@]*+<{_ADDRESS.pattern}>")
_SEPARATOR = re.compile(r"\b(?:and|or|please)\b|[\W_]", re.IGNORECASE)


class ApproveClaim(ConfirmedChange):
    """Merges the claimed commits with the claimant's own."""

    action: ClassVar[str] = "claim"

    claim: int
    person: int | None = None
    """Whose commits are meant, where several people commit under what was claimed."""

    def describe(self, ctx: RequestContext) -> Effect | Reply:
        claim = _open_claim(ctx, self.claim)
        if claim is None:
            return _DECIDED
        lead = prose(bold(claim.name), f" ({claim.email}) says that the commits under ", code(claim.wanted))
        lead = prose(lead, " are theirs.")
        decline_it = Button("Decline", str(claim.id), DECLINE)
        people = self._people(ctx, claim)
        if len(people) > 1:
            return Reply(lead, _choices(ctx, claim, people, decline_it))
        if not people and not _is_address(claim):
            cannot = Note(prose("No commit carries that name, so there is nothing to approve yet."))
            return Reply(lead, (cannot, Controls((decline_it,))))
        colleagues = _colleagues(ctx, claim, people)
        details = (*_warning(people, colleagues), Note(_consequence(ctx, people)))
        return Effect(lead, "Approve", details, state=(people, sorted(colleagues)), refusal=decline_it)

    def carry_out(self, ctx: RequestContext) -> Reply:
        installation = ctx.installation
        claim = _open_claim(ctx, self.claim)
        if claim is None:
            return _DECIDED
        own, _ = identities_at(installation, claim.email)
        if people := self._people(ctx, claim):
            theirs = person_identities(installation, people[0])
        else:
            theirs, _ = identities_at(installation, claim.wanted)
        now = int(time.time())
        # Both are in one transaction, so that a claim is never closed without its merge, nor merged twice.
        with installation.db.write() as session:
            if not close_claim(session, claim.id, ctx.member.id, now):
                return _DECIDED
            decision = insert_decision(session, Action.MERGE, own, theirs, "", ctx.member.id, now)
            others = users_affected(session, {*own, *theirs}) - {claim.user_id, ctx.member.id}
            announce(session, Event.MERGED, decision, others)
        update_derived(installation)
        _tell_claimant(ctx, claim, "approved your claim: the commits under ", " count as yours now.")
        lead = prose("Approved: the commits under ", code(claim.wanted), " now belong to ", bold(claim.name), ".")
        return Reply(lead, (undo_button(decision),))

    def _people(self, ctx: RequestContext, claim: Claim) -> list[int]:
        """Returns those whose commits the claim could mean."""
        with ctx.installation.db.read() as session:
            people = _people_under(session, claim)
        return [self.person] if self.person is not None and self.person in people else people


def claim(ctx: RequestContext, typed: str) -> Outcome:
    """Stores the member's claims to addresses or to a name, and tells the admins.

    The reply is the same whether or not anybody commits under them, or it would be a way to find that out.
    """
    member = ctx.member
    wanted = [each for each in _parse_claimed(typed) if each != member.email]
    if not member.email:
        raise BylinesError("Slack gives me no e-mail address for you, so I have nothing to join those commits to.")
    if not wanted:
        return notice("I go by your Slack address already. If commits under it are missing, claim the name they carry.")
    now = int(time.time())
    with ctx.installation.db.write() as session:
        waiting = {each.wanted for each in open_claims(session) if each.user_id == member.id}
        if len(waiting.union(wanted)) > _MOST_OPEN:
            raise BylinesError(f"You can have {_MOST_OPEN} claims waiting. Ask an admin to decide on those first.")
        new_claims = []
        for claimed in wanted:
            new = Claim(user_id=member.id, name=member.name, email=member.email, wanted=claimed, made_at=now)
            if inserted := insert_claim(session, new):
                new_claims.append(inserted)
    ctx.bot.members.refresh_if_able()  # The address may be that of somebody who has just joined.
    for each in new_claims:
        _tell_admins(ctx.bot, each)
    which = listed([code(each) for each in wanted])
    subject = prose("Your claims to ", which, " are") if len(wanted) > 1 else prose("Your claim to ", which, " is")
    return notice(subject, " with the admins. I’ll message you when one has decided.")


def review(admin: RequestContext, claim: Claim) -> Reply:
    """Returns what an admin needs in order to decide, and the buttons to do so."""
    return proposal(admin, ApproveClaim(claim=claim.id))


def waiting_parts(admin: RequestContext, claims: Sequence[Claim]) -> list[Part]:
    """Returns the reviews of the claims as parts of the admin's Home tab."""
    parts: list[Part] = []
    for each in claims:
        reply = review(admin, each)
        parts += [Paragraph(reply.lead), *reply.parts]
    return parts


def decline(ctx: RequestContext, value: str) -> Outcome:
    """Closes the claim whose id the button holds, and tells the claimant."""
    claim = _open_claim(ctx, int(value))
    if claim is None:
        return Outcome(_DECIDED, Manner.VERDICT)
    with ctx.installation.db.write() as session:
        closed = close_claim(session, claim.id, ctx.member.id, int(time.time()))
    if not closed:
        return Outcome(_DECIDED, Manner.VERDICT)
    _tell_claimant(ctx, claim, "declined your claim to ", ". Ask them if you think that is a mistake.")
    return verdict("Declined the claim of ", bold(claim.name), " to ", code(claim.wanted), ".")


def _parse_claimed(typed: str) -> list[str]:
    """Returns the addresses in the text, or else the one name that it is.

    A name may stand beside an address only as git prints it: Ada <ada@example.com>.
    """
    typed = one_line(typed)
    addresses = [found.lower() for found in _ADDRESS.findall(typed)]
    without_addresses = _ADDRESS.sub("", _NAMED_ADDRESS.sub("", typed))
    has_stray_words = bool(addresses and _SEPARATOR.sub("", without_addresses))
    is_mention_or_link = "<@" in typed or "://" in typed
    if not typed or len(typed) > LONGEST or is_mention_or_link or has_stray_words:
        raise BylinesError("Give the addresses, or one name, that your commits carry, as in “claim ada@example.com”.")
    if addresses:
        return list(dict.fromkeys(addresses))
    return [typed.strip(' ,;"“”`')]


def _people_under(session: Session, claim: Claim) -> list[int]:
    """Returns the people who commit under the claimed name or address."""
    if not _is_address(claim):
        return people_called(session, claim.wanted)
    holder = person_at(session, claim.wanted)
    return [holder] if holder else users_of_addresses(session, [claim.wanted]).get(claim.wanted, [])


def _is_address(claim: Claim) -> bool:
    return bool(_ADDRESS.fullmatch(claim.wanted))


def _colleagues(admin: RequestContext, claim: Claim, people: Sequence[int]) -> set[str]:
    """Returns the other members whom the commits are matched to, or whose own Slack address is claimed."""
    with admin.installation.db.read() as session:
        users = {member.id for _, member in accounts_of(session, people)}
        users.add(user_with(session, claim.wanted))
    return users - {"", claim.user_id}


def _warning(people: Sequence[int], colleagues: set[str]) -> list[Part]:
    if not colleagues:
        return []
    if people:
        why = " those commits are matched to another member of this workspace."
    else:
        why = " that is the Slack address of another member of this workspace."
    return [Paragraph(prose(bold("Careful:"), why, " They would be told."))]


def _consequence(admin: RequestContext, people: Sequence[int]) -> Prose:
    """Says what approving the claim would do."""
    if not people:
        return prose("I have seen no commit under it. Approving gives the claimant all that come later.")
    known = admin.question_context().directory.people.get(people[0])
    whose = prose(bold(known.name), f" ({known.hint})") if known else prose("somebody I can’t name to you")
    return prose("Today they belong to ", whose, ". Approving makes the two one person.")


def _choices(admin: RequestContext, claim: Claim, people: Sequence[int], decline_it: Button) -> tuple[Part, ...]:
    """Lets the admin say whose commits are meant. That leads to the usual question, and approves nothing."""
    known = admin.question_context().directory.people
    named = [known[person] for person in people if person in known][:_MOST_CHOICES]
    buttons: list[Button] = []
    lines: list[Prose] = []
    for number, person in enumerate(named, 1):
        lines.append(prose(f"{number}. ", name_with_details(person)))
        buttons.append(offer_button(f"{number}. {person.name}", ApproveClaim(claim=claim.id, person=person.id)))
    if named:
        text = prose("Several people commit under it. Whose commits are meant?\n", joined(lines, "\n"))
    else:
        text = prose("Several people commit under it, and I can name none to you. Another admin may be able to decide.")
    return Paragraph(text), Controls((*buttons, decline_it))


def _open_claim(ctx: RequestContext, claim_id: int) -> Claim | None:
    """Returns the claim unless it has been decided. It raises if the member is no admin."""
    ctx.require_admin("decide on a claim")
    with ctx.installation.db.read() as session:
        return next((claim for claim in open_claims(session) if claim.id == claim_id), None)


def _tell_admins(bot: Bot, claim: Claim) -> None:
    """Sends the claim to the admins. One who gets no message still finds it on their Home tab."""
    for user in filter(bot.members.is_admin, bot.members.admins()[:_MOST_ADMINS_TOLD]):
        admin = open_context(bot, Origin(user), bot.members.admit(user))
        send_direct(bot.client, user, review(admin, claim))


def _tell_claimant(ctx: RequestContext, claim: Claim, before: str, after: str) -> None:
    """Tells the claimant of the admin's decision. What they claimed goes between `before` and `after`."""
    lead = prose(f"{ctx.member.name} {before}", code(claim.wanted), after)
    send_direct(ctx.bot.client, claim.user_id, Reply(lead))
