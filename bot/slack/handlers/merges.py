"""Admins merge people, list the merges, and undo them."""

from typing import ClassVar

from bot.questions.directory import KnownPerson
from bot.questions.question import Intent, Question
from bot.render.reply import Bullets, Button, Controls, Note, Paragraph, Part, Reply
from bot.slack.context import Manner, Outcome, RequestContext
from bot.slack.handlers.administration import ADMIN_COMMANDS
from bot.slack.handlers.confirming import ConfirmedChange, Effect, offer, offer_button
from jobs.people import decide, person_identities, undo
from profiles.errors import BylinesError
from profiles.people.decisions import OPERATOR, Action, Decision, merges_on_top
from profiles.periods import day_name, day_of
from profiles.prose import Prose, bold, code, counted, joined, prose
from storage.people.decisions import read_decisions
from storage.people.identities import read_owned_signatures
from storage.people.people import people_behind
from storage.reports.members import accounts_of

LIST = "merges"
_PER_PAGE = 6
_ADDRESSES_SHOWN = 2


class MergePeople(ConfirmedChange):
    """Makes two people one."""

    action: ClassVar[str] = "merge"

    first: int
    second: int

    def describe(self, ctx: RequestContext) -> Effect:
        first, second = self._people(ctx)
        question = prose(
            "Make ", bold(first.name), " and ", bold(second.name), " one person? ",
            "All their work will count as one person’s, under one name, in every answer and digest.",
        )  # fmt: skip
        details: list[Part] = [Bullets((name_with_details(first), name_with_details(second)))]
        with ctx.installation.db.read() as session:
            members = {person for person, account in accounts_of(session, [first.id, second.id]) if not account.gone}
        if len(members) > 1:
            details.append(Paragraph(prose(bold("Careful:"), " these are two different members of this workspace.")))
        details.append(Note(prose("I will tell the members whom this affects. It can be undone.")))
        identities = [sorted(person_identities(ctx.installation, person.id)) for person in (first, second)]
        return Effect(question, "Merge them", tuple(details), state=identities)

    def carry_out(self, ctx: RequestContext) -> Reply:
        first, second = self._people(ctx)
        own = person_identities(ctx.installation, first.id)
        others = person_identities(ctx.installation, second.id)
        decision = decide(ctx.installation, Action.MERGE, own, ctx.member.id, others)
        lead = prose(bold(first.name), " and ", bold(second.name), " are one person now.")
        return Reply(lead, (undo_button(decision),))

    def _people(self, ctx: RequestContext) -> tuple[KnownPerson, KnownPerson]:
        ctx.require_admin(ADMIN_COMMANDS[Intent.MERGE])
        known = ctx.question_context().directory.people
        if self.first not in known or self.second not in known:
            raise BylinesError("One of them has changed in the meantime. Ask again.")
        return known[self.first], known[self.second]


class UndoMerge(ConfirmedChange):
    """Undoes a merge or an approved claim, unless a later merge rests on it."""

    action: ClassVar[str] = "undo_merge"

    decision: int

    def describe(self, ctx: RequestContext) -> Effect | Reply:
        ctx.require_admin("undo a merge")
        with ctx.installation.db.read() as session:
            decisions = read_decisions(session)
        merge = next((each for each in decisions if each.id == self.decision and each.action is Action.MERGE), None)
        if merge is None:
            return Reply(prose("That merge was undone already."))
        if later := merges_on_top(merge, decisions):
            lead = "Nothing has changed, because this later merge would keep them one person. Undo it first."
            return Reply(prose(lead), _entry(ctx, later[0]))
        question = prose("Undo the merge of ", merged_sides(ctx, merge), "? Each will have their own work again.")
        note = "A chosen name or an opt-out stays with whoever chose it. I will tell the members whom this affects."
        return Effect(question, "Undo the merge", (Note(prose(note)),))

    def carry_out(self, ctx: RequestContext) -> Reply:
        if undo(ctx.installation, self.decision, ctx.member.id):
            return Reply(prose("The merge is undone."))
        lead = "The merge is undone, but they are still one person: another merge or git’s own evidence joins them. "
        return Reply(prose(lead, "Whoever runs Bylines here can part them with ", code("bylines people split"), "."))


def offer_merge(ctx: RequestContext, question: Question) -> Outcome:
    """Handles `merge PERSON and PERSON`."""
    ctx.require_admin(ADMIN_COMMANDS[Intent.MERGE])
    if len(question.people) != 2:
        raise BylinesError("Those are one person already.")
    ctx.bot.members.refresh_if_able()
    return offer(ctx, MergePeople(first=question.people[0], second=question.people[1]))


def list_merges(ctx: RequestContext, before: str = "") -> Outcome:
    """Lists the latest merges, or those before the decision with that id."""
    ctx.require_admin("list merges")
    merges = merges_in_force(ctx)
    left = [each for each in merges if not before or each.id < int(before)]
    parts: list[Part] = []
    for merge in left[:_PER_PAGE]:
        parts += _entry(ctx, merge)
    if len(left) > _PER_PAGE:
        parts.append(Controls((Button("Earlier merges", str(left[_PER_PAGE - 1].id), LIST),)))
    lead = f"{counted(len(merges), 'merge')} can be undone." if merges else "There is no merge to undo."
    note = Note(prose("To part people whom I joined by myself, run ", code("bylines people split"), "."))
    return Outcome(Reply(prose(lead), (*parts, note)), Manner.SCREEN)


def undo_button(merge: int) -> Controls:
    return Controls((offer_button("Undo", UndoMerge(decision=merge)),))


def merges_in_force(ctx: RequestContext) -> list[Decision]:
    """Returns the merges that have not been undone, latest first."""
    with ctx.installation.db.read() as session:
        return [each for each in reversed(read_decisions(session)) if each.action is Action.MERGE]


def merged_sides(ctx: RequestContext, merge: Decision) -> Prose:
    """Names the two sides of a merge by their main addresses, as far as this member may know them."""
    directory = ctx.question_context().directory.people
    with ctx.installation.db.read() as session:
        signatures = read_owned_signatures(session, merge.identities | merge.others)
    visible = {ctx.member.email}
    for person, _ in signatures:
        if person in directory:
            visible.update(directory[person].emails)

    def side(identities: frozenset[int]) -> Prose:
        shown = [each for _, each in signatures if each.id in identities and each.email.lower() in visible]
        if not shown:
            return prose("an address I can’t show")
        most_used = max(shown, key=lambda each: (each.commits, each.email))
        return prose(code(most_used.email.lower()))

    return prose(side(merge.identities), " and ", side(merge.others))


def name_with_details(person: KnownPerson) -> Prose:
    """Returns the person's name, with enough to tell them from a namesake."""
    addresses = [code(address) for address in person.emails[:_ADDRESSES_SHOWN]]
    return prose(bold(person.name), ": ", joined([*addresses, person.hint], ", "))


def _entry(ctx: RequestContext, merge: Decision) -> tuple[Part, ...]:
    """Returns a line about the merge, and the button that leads to undoing it."""
    if merge.made_by == ctx.member.id:
        by = "by you"
    elif merge.made_by == OPERATOR:
        by = "in the terminal"
    else:
        by = "by another admin"
    day = day_name(day_of(merge.made_at, ctx.installation.settings.zone))
    line = prose(_merged_name(ctx, merge), ": ", merged_sides(ctx, merge), f", merged {by} on {day}")
    return Paragraph(line), undo_button(merge.id)


def _merged_name(ctx: RequestContext, merge: Decision) -> Prose:
    """Returns the name that the merged person has now, if this member may know it."""
    directory = ctx.question_context().directory.people
    with ctx.installation.db.read() as session:
        people = people_behind(session, merge.identities | merge.others)
    names = [directory[person].name for person in people if person in directory]
    return prose(bold(names[0]) if names else "Somebody I can’t name to you")
