"""Making and changing a team, by a typed command or in a form."""

import re
from collections.abc import Collection

from bot.answers.scope_words import team_words
from bot.answers.teams import MAKE_TEAM
from bot.questions.people import find_people, split_list
from bot.questions.question import Problem, Question
from bot.render.blockkit import plain_text
from bot.slack.context import Outcome, RequestContext, notice
from bot.slack.handlers.forms import open_modal
from bot.slack.origin import Payload
from jobs.teams import MAX_TEAM_NAME, Editor, add_to_team, remove_from_team
from profiles.errors import BylinesError
from profiles.prose import bold, code

_COMMAND = re.compile(r"""(\w+) (?:"([^"]+)"|([^:,]+):|([^\s:,]+))[:,]? ?(?:with )?(.*)""")
_MENTION = re.compile(r"<@(\w+)(?:\|[^<>]*)?>")
_FORM = "Say “team add NAME @ann @ben” or “team remove NAME @ann”. Put a name of several words in quotes."
_NAME, _MEMBERS = "name", "members"


def change(ctx: RequestContext, question: Question) -> Outcome:
    if not (match := _COMMAND.fullmatch(question.argument)):
        raise BylinesError(_FORM)
    name, removes = match[2] or match[3] or match[4], match[1].lower() in ("remove", "delete")
    people, users = _members(ctx, match[5])
    if removes:
        team = remove_from_team(ctx.installation, name, people, users, _editor(ctx))
        return notice("Took them out of " if people or users else "Removed ", bold(team_words(team)), ".")
    if not (people or users):
        raise BylinesError(f"Who is in it? {_FORM}")
    return _add(ctx, name, people, users)


def open_form(ctx: RequestContext, _value: str) -> None:
    name = {"type": "plain_text_input", "action_id": _NAME, "max_length": MAX_TEAM_NAME}
    members = {"type": "multi_users_select", "action_id": _MEMBERS, "placeholder": plain_text("Choose people")}
    hint = plain_text("Anybody can ask about the team. You and the admins can change it.")
    blocks = [
        {"type": "input", "block_id": _NAME, "label": plain_text("Name"), "element": name},
        {"type": "input", "block_id": _MEMBERS, "label": plain_text("Members"), "hint": hint, "element": members},
    ]
    open_modal(ctx, MAKE_TEAM, "Make a team", "Make", blocks)


def submit_form(ctx: RequestContext, view: Payload) -> Outcome:
    values = view["state"]["values"]
    users = values[_MEMBERS][_MEMBERS].get("selected_users") or []
    people = list(filter(None, map(ctx.bot.slack_person, users)))
    return _add(ctx, values[_NAME][_NAME].get("value") or "", people, users)


def _add(ctx: RequestContext, name: str, people: Collection[int], users: Collection[str]) -> Outcome:
    team, new = add_to_team(ctx.installation, name, people, users, _editor(ctx))
    example = code(f"what did {team_words(team)} ship last week")
    return notice("Made " if new else "Added them to ", bold(team_words(team)), ". Try ", example, ".")


def _members(ctx: RequestContext, text: str) -> tuple[list[int], list[str]]:
    """Somebody who is mentioned need have no commits yet."""
    context = ctx.question_context()
    people: list[int] = []
    users: list[str] = []
    for part in split_list(text, context.directory) if text else ():
        mention = _MENTION.fullmatch(part)
        if user := mention[1] if mention else ctx.member.id if part.lower() == "me" else None:
            users.append(user)
            people += filter(None, [ctx.bot.slack_person(user)])
        elif isinstance(found := find_people(part, context), list):
            people += found
        else:
            trouble = "fits several people" if found.problem is Problem.AMBIGUOUS_PERSON else "is nobody that I know"
            raise BylinesError(
                f"“{part}” {trouble}, so nothing has changed. Use @mentions, or whole names between commas."
            )
    return people, users


def _editor(ctx: RequestContext) -> Editor:
    return Editor(ctx.member.id, ctx.member.admin)
