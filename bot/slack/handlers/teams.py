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
from bot.slack.handlers.usage import show_usage
from bot.slack.origin import Payload
from bot.subscription_words import team_digest_words
from jobs.teams import MAX_TEAM_NAME, Editor, add_to_team, editable_team, remove_from_team
from profiles.errors import BylinesError
from profiles.prose import bold, code, counted, prose

_COMMAND = re.compile(r"""(\w+) (?:"([^"]+)"|([^:,]+):|([^\s:,]+))[:,]? ?(?:with )?(.*)""", re.DOTALL)
"""Matches a verb, the team's name (in quotes, before a colon, or as one word), and then the members."""
_MENTION = re.compile(r"<@(\w+)(?:\|[^<>]*)?>")
_NAME = "name"
_MEMBERS = "members"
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
    """Handles `team add` and `team remove`. Adding takes effect at once, and removing asks first."""
    command = _COMMAND.fullmatch(question.argument)
    if not command:
        return show_usage(Intent.TEAM)
    verb, quoted_name, name_before_colon, one_word_name, member_list = command.groups()
    name = quoted_name or name_before_colon or one_word_name
    removes = verb.lower() in ("remove", "delete")
    context = ctx.question_context()
    if one_word_name and _is_no_team_name(name, member_list, context.directory):
        return show_usage(Intent.TEAM)
    people, users = _members(ctx, context, member_list)
    if not people and not users:
        # A list that broke off must not be taken for "delete the whole team".
        broke_off = bool(member_list) or question.argument.endswith((":", ","))
        if broke_off or not removes:
            return show_usage(Intent.TEAM)
    if removes:
        return offer(ctx, RemoveFromTeam(name=name, people=tuple(people), users=tuple(users)))
    return _add(ctx, name, people, users)


def form() -> Payload:
    """Returns the view of the form that makes a team."""
    name = {"type": "plain_text_input", "action_id": _NAME, "max_length": MAX_TEAM_NAME}
    members = {"type": "multi_users_select", "action_id": _MEMBERS, "placeholder": plain_text("Choose people")}
    hint = plain_text("Anybody can ask about the team. You and the admins can change it.")
    blocks = [
        {"type": "input", "block_id": _NAME, "label": plain_text("Name"), "element": name},
        {"type": "input", "block_id": _MEMBERS, "label": plain_text("Members"), "hint": hint, "element": members},
    ]
    return modal(MAKE_TEAM, "Make a team", "Make", blocks)


def submit_form(ctx: RequestContext, view: Payload) -> Outcome:
    """Makes the team that the form names, or adds the chosen users to it."""
    values = view["state"]["values"]
    users = values[_MEMBERS][_MEMBERS].get("selected_users") or []
    people = list(filter(None, map(ctx.bot.slack_person, users)))
    return _add(ctx, values[_NAME][_NAME].get("value") or "", people, users)


def _add(ctx: RequestContext, name: str, people: Collection[int], users: Collection[str]) -> Outcome:
    team, new = add_to_team(ctx.installation, name, people, users, _editor(ctx))
    example = code(f"what did {team_words(team)} ship last week")
    return notice("Made " if new else "Added them to ", bold(team_words(team)), ". Try ", example, ".")


def _is_no_team_name(word: str, rest: str, directory: Directory) -> bool:
    """Says whether the word in the name's place is something else, as in "team add Ann Example" or "team add to x"."""
    if directory.teams_named(word):
        return False
    if directory.with_full_name(f"{word} {rest}"):
        return True
    for person in directory.named(word):
        if surely_names(word, directory.people[person].name, expected=False):
            return True
    is_mention = word.startswith("<")
    is_grammar = word in GRAMMAR and word != "it"  # A team can be called IT.
    return is_mention or is_grammar


def _members(ctx: RequestContext, context: Context, text: str) -> tuple[list[int], list[str]]:
    """Returns the people and the Slack users that the list names. A mentioned user need have no commits yet."""
    people: list[int] = []
    users: list[str] = []
    if not text:
        return people, users
    for part in split_list(text, context.directory):
        if user := _slack_user(ctx, part):
            users.append(user)
            if person := ctx.bot.slack_person(user):
                people.append(person)
            continue
        found = find_people(part, context)
        if isinstance(found, list) and surely_names(part, context.directory.people[found[0]].name, expected=True):
            people += found
            continue
        several = isinstance(found, Question) and found.problem is Problem.AMBIGUOUS_PERSON
        problem = "fits several people" if several else "is nobody that I know"
        raise BylinesError(
            f"“{part}” {problem}, so nothing has changed. "
            "After “team add NAME” or “team remove NAME”, give @mentions, or whole names between commas."
        )
    return people, users


def _slack_user(ctx: RequestContext, words: str) -> str | None:
    """Returns the id of the user whom a mention or "me" stands for, and None for any other words."""
    if mention := _MENTION.fullmatch(words):
        return mention[1]
    if words.lower() == "me":
        return ctx.member.id
    return None


def _editor(ctx: RequestContext) -> Editor:
    return Editor(ctx.member.id, ctx.member.admin)
