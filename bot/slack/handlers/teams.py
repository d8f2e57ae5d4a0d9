"""Making and changing a team, by a typed command or in a form."""

import re
from collections.abc import Collection
from typing import ClassVar

from bot.answers.common.scope_words import team_words
from bot.answers.common.wording import first_of
from bot.answers.community.teams import MAKE_TEAM
from bot.questions.context import Context
from bot.questions.directory import Directory
from bot.questions.people import find_people, split_list, surely_names
from bot.questions.question import Intent, Problem, Question
from bot.questions.vocabulary import GRAMMAR
from bot.render.blockkit import plain_text
from bot.render.reply import Bullets, Reply
from bot.slack.context import Outcome, RequestContext, notice
from bot.slack.digests.posting import with_channels
from bot.slack.handlers.confirming import ConfirmedChange, Effect, offer
from bot.slack.handlers.forms import modal
from bot.slack.handlers.usage import show_form
from bot.slack.origin import Payload
from bot.subscription_words import team_digest_words
from jobs.teams import MAX_TEAM_NAME, Editor, add_to_team, editable_team, remove_from_team
from profiles.errors import BylinesError
from profiles.prose import bold, code, counted, prose

_COMMAND = re.compile(r"""(\w+) (?:"([^"]+)"|([^:,]+):|([^\s:,]+))[:,]? ?(?:with )?(.*)""", re.DOTALL)
_MENTION = re.compile(r"<@(\w+)(?:\|[^<>]*)?>")
_NAME, _MEMBERS = "name", "members"
_MOST_NAMED = 10


class RemoveFromTeam(ConfirmedChange):
    """Takes people out of a team. With nobody given, it removes the team."""

    action: ClassVar[str] = "team_remove"

    name: str
    people: tuple[int, ...] = ()
    users: tuple[str, ...] = ()

    def describe(self, ctx: RequestContext) -> Effect:
        team = editable_team(ctx.installation, self.name, _editor(ctx))
        which = bold(team_words(team.name))
        if self.people or self.users:
            known = ctx.question_context().directory.people
            names = [bold(known[person].name) for person in self.people if person in known]
            count = max(len(self.people), len(self.users))
            who = first_of(names, _MOST_NAMED, count) or prose(counted(count, "person", "people"))
            effect = "? Their work will no longer count as the team’s."
            return Effect(prose("Take ", who, " out of ", which, effect), "Take them out", state=team.id)
        question = prose("Remove ", which, "? Nobody could ask about it any more. Its people’s work stays.")
        return Effect(question, "Remove the team", (_its_digests(ctx, team.id),), state=team.id)

    def carry_out(self, ctx: RequestContext) -> Reply:
        digests = _its_digests(ctx, editable_team(ctx.installation, self.name, _editor(ctx)).id)
        team = remove_from_team(ctx.installation, self.name, self.people, self.users, _editor(ctx))
        if self.people or self.users:
            return Reply(prose("Took them out of ", bold(team_words(team)), "."))
        return Reply(prose("Removed ", bold(team_words(team)), "."), (digests,))


def _its_digests(ctx: RequestContext, team: int) -> Bullets:
    """Says what removing the team does to each digest that names it."""
    with ctx.installation.db.read() as session:
        return Bullets(tuple(map(with_channels, team_digest_words(session, team))), "Without the team")


def change(ctx: RequestContext, question: Question) -> Outcome:
    if not (match := _COMMAND.fullmatch(question.argument)):
        return show_form(Intent.TEAM)
    name, removes = match[2] or match[3] or match[4], match[1].lower() in ("remove", "delete")
    context = ctx.question_context()
    if match[4] and _is_no_team_name(name, match[5], context.directory):
        return show_form(Intent.TEAM)
    people, users = _members(ctx, context, match[5])
    # A list that broke off must not be taken for "delete the whole team".
    if not (people or users) and (not removes or match[5] or question.argument.endswith((":", ","))):
        return show_form(Intent.TEAM)
    if removes:
        return offer(ctx, RemoveFromTeam(name=name, people=tuple(people), users=tuple(users)))
    return _add(ctx, name, people, users)


def form() -> Payload:
    name = {"type": "plain_text_input", "action_id": _NAME, "max_length": MAX_TEAM_NAME}
    members = {"type": "multi_users_select", "action_id": _MEMBERS, "placeholder": plain_text("Choose people")}
    hint = plain_text("Anybody can ask about the team. You and the admins can change it.")
    blocks = [
        {"type": "input", "block_id": _NAME, "label": plain_text("Name"), "element": name},
        {"type": "input", "block_id": _MEMBERS, "label": plain_text("Members"), "hint": hint, "element": members},
    ]
    return modal(MAKE_TEAM, "Make a team", "Make", blocks)


def submit_form(ctx: RequestContext, view: Payload) -> Outcome:
    values = view["state"]["values"]
    users = values[_MEMBERS][_MEMBERS].get("selected_users") or []
    people = list(filter(None, map(ctx.bot.slack_person, users)))
    return _add(ctx, values[_NAME][_NAME].get("value") or "", people, users)


def _add(ctx: RequestContext, name: str, people: Collection[int], users: Collection[str]) -> Outcome:
    team, new = add_to_team(ctx.installation, name, people, users, _editor(ctx))
    example = code(f"what did {team_words(team)} ship last week")
    return notice("Made " if new else "Added them to ", bold(team_words(team)), ". Try ", example, ".")


def _is_no_team_name(word: str, rest: str, directory: Directory) -> bool:
    """As in "team add Ann Example" or "team add to payments", where the team's name is missing from its place."""
    if directory.teams_named(word):
        return False
    people = (directory.people[person].name for person in directory.named(word))
    is_person = directory.with_full_name(f"{word} {rest}") or any(surely_names(word, n, expected=False) for n in people)
    return bool(is_person) or word.startswith("<") or (word in GRAMMAR and word != "it")


def _members(ctx: RequestContext, context: Context, text: str) -> tuple[list[int], list[str]]:
    """Somebody who is mentioned need have no commits yet."""
    people: list[int] = []
    users: list[str] = []
    for part in split_list(text, context.directory) if text else ():
        mention = _MENTION.fullmatch(part)
        if user := mention[1] if mention else ctx.member.id if part.lower() == "me" else None:
            users.append(user)
            people += filter(None, [ctx.bot.slack_person(user)])
            continue
        found = find_people(part, context)
        if isinstance(found, list) and surely_names(part, context.directory.people[found[0]].name, expected=True):
            people += found
            continue
        several = isinstance(found, Question) and found.problem is Problem.AMBIGUOUS_PERSON
        raise BylinesError(
            f"“{part}” {'fits several people' if several else 'is nobody that I know'}, so nothing has changed. "
            "After “team add NAME” or “team remove NAME”, give @mentions, or whole names between commas."
        )
    return people, users


def _editor(ctx: RequestContext) -> Editor:
    return Editor(ctx.member.id, ctx.member.admin)
