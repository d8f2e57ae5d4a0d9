"""Admins merge people, list the merges, and undo them."""

from bot.questions.question import Intent, Question
from bot.render.reply import Button, Controls, Note, Paragraph, Part, Reply
from bot.slack.context import Manner, Outcome, RequestContext, notice, verdict
from bot.slack.handlers.administration import INTENTS
from jobs.people import MergedAgainError, decide, person_identities, undo
from profiles.errors import BylinesError
from profiles.people.decisions import OPERATOR, Action, Decision
from profiles.periods import day_name, day_of
from profiles.prose import Prose, bold, code, counted, prose
from storage.people.decisions import read_decisions
from storage.people.identities import read_signatures
from storage.people.people import people_behind

UNDO, LIST = "undo", "merges"
_PER_PAGE = 6


def merge(ctx: RequestContext, question: Question) -> Outcome:
    ctx.require_admin(INTENTS[Intent.MERGE])
    known = ctx.question_context().directory.people
    if len(question.people) != 2:
        raise BylinesError("Those are one person already.")
    if not known.keys() >= set(question.people):
        raise BylinesError("One of them has changed in the meantime. Ask again.")
    own, others = (person_identities(ctx.installation, person) for person in question.people)
    decision = decide(ctx.installation, Action.MERGE, own, ctx.member.id, others)
    first, second = (bold(known[person].name) for person in question.people)
    return notice(first, " and ", second, " are one person now.", parts=(undo_button(decision),))


def list_merges(ctx: RequestContext, before: str = "") -> Outcome:
    """The latest, or those before the decision with that id."""
    ctx.require_admin("list merges")
    merges = in_force(ctx)
    left = [each for each in merges if not before or each.id < int(before)]
    parts = [part for each in left[:_PER_PAGE] for part in _entry(ctx, each)]
    if len(left) > _PER_PAGE:
        parts.append(Controls((Button("Earlier merges", str(left[_PER_PAGE - 1].id), LIST),)))
    lead = f"{counted(len(merges), 'merge')} can be undone." if merges else "There is no merge to undo."
    note = Note(prose("To part people whom I joined by myself, run ", code("bylines people split"), "."))
    return Outcome(Reply(prose(lead), (*parts, note)), Manner.SCREEN)


def undo_button(merge: int) -> Controls:
    return Controls((Button("Undo", str(merge), UNDO),))


def undo_merge(ctx: RequestContext, value: str) -> Outcome:
    ctx.require_admin("undo a merge")
    merges = {each.id: each for each in in_force(ctx)}
    if int(value) not in merges:
        return verdict("That merge was undone already.")
    try:
        changed = undo(ctx.installation, int(value))
    except MergedAgainError as error:
        lead = "Nothing has changed, because this later merge would keep them one person. Undo it first."
        return notice(lead, parts=_entry(ctx, merges[error.later]))
    if changed:
        return verdict("The merge is undone.")
    lead = "The merge is undone, but they are still one person: another merge or git’s own evidence joins them. "
    return verdict(lead, "Whoever runs Bylines here can part them with ", code("bylines people split"), ".")


def in_force(ctx: RequestContext) -> list[Decision]:
    """Latest first."""
    with ctx.installation.db.read() as session:
        return [each for each in reversed(read_decisions(session)) if each.action is Action.MERGE]


def _entry(ctx: RequestContext, merge: Decision) -> tuple[Part, ...]:
    by = {OPERATOR: "in the terminal", ctx.member.id: "by you"}.get(merge.made_by, "by another admin")
    day = day_name(day_of(merge.made_at, ctx.installation.settings.zone))
    return Paragraph(prose(_sides(ctx, merge), f", merged {by} on {day}")), undo_button(merge.id)


def _sides(ctx: RequestContext, merge: Decision) -> Prose:
    """Only a name and addresses that this admin could ask about."""
    directory = ctx.question_context().directory.people
    with ctx.installation.db.read() as session:
        people = people_behind(session, merge.identities | merge.others)
        signatures = [each for own in read_signatures(session, people).values() for each in own]
    if not (known := [directory[person] for person in people if person in directory]):
        return prose("Somebody I can’t name to you")
    visible = {email for person in known for email in person.emails}

    def address(side: frozenset[int]) -> Prose:
        theirs = [each for each in signatures if each.id in side and each.email.lower() in visible]
        main = max(theirs, key=lambda each: (each.commits, each.email), default=None)
        return prose(code(main.email.lower()) if main else "an address I can’t show")

    return prose(bold(known[0].name), ": ", address(merge.identities), " and ", address(merge.others))
