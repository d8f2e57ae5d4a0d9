"""Help, and the answers to questions that cannot be answered as they stand."""

from collections.abc import Sequence

from bot.answers.common.controls import ask
from bot.answers.common.wording import by_whom, where
from bot.answers.community.teams import how_to_make_one
from bot.answers.help.status import held_words
from bot.answers.request import Request, Response
from bot.questions.kind import QuestionKind, unmarked
from bot.questions.question import Intent, Problem, Question
from bot.render.reply import Bullets, Controls, Note, Part, Reply
from profiles.history.tag_ranges import NOT_TRACED
from profiles.people.decisions import OPERATOR, Decision
from profiles.prose import Prose, code, joined, prose
from storage.people.decisions import read_hidings
from storage.people.people import identities_of

_COMMANDS = ("subscribe", "unsubscribe", "teams", "repos", "status", "call me NAME", "claim ADDRESS", "opt out")
_ADMIN_COMMANDS = ("add SOURCE", "remove REPO", "restrict REPO #channel", "merge PERSON and PERSON", "merges")
# A name that matched nobody is not repeated: it may be that of somebody who opted out.
_PROBLEMS = {
    Problem.AMBIGUOUS_PERSON: "More than one person goes by that name. Who do you mean?",
    Problem.AMBIGUOUS_REPO: "More than one repository goes by that name. Which do you mean?",
    Problem.UNKNOWN_PERSON: "I don’t know that person.",
    Problem.UNKNOWN_REPO: "I don’t know that repository.",
    Problem.AMBIGUOUS_TEAM: "That could be more than one team. Which do you mean?",
    Problem.UNKNOWN_TEAM: "I don’t know that team.",
    Problem.MISSING_TEAM: "I don’t know which team is yours: you have made none, and are in none.",
    Problem.UNKNOWN_PATH: "No commit changed that path, leaving aside generated, vendored and lock files. "
    "Try its last part.",
    Problem.UNKNOWN_TAG: "I don’t know that tag. Did you mean one of these?",
    Problem.AMBIGUOUS_TAG: "That could be more than one tag. Which do you mean?",
    Problem.TAG_IN_SEVERAL_REPOS: "More than one repository has such a release. Which do you mean?",
    Problem.NO_RELEASE: "I found no such release. A release is a version tag, such as v1.2.0.",
    Problem.TAGS_NOT_TRACED: NOT_TRACED,
    Problem.ONE_AT_A_TIME: "I answer that for one person at a time. Who do you mean?",
    Problem.UNSURE: "I’m not sure what you are after. Is it this?",
    Problem.TOO_LONG: "That question holds too much for a button. Please type it again.",
    Problem.UNKNOWABLE: "Git can’t tell me that. I know the commits that have landed: who made them, when, and "
    "what they changed.",
    Problem.UNKNOWN_ASKER: "I found no commits under your address.",
    Problem.UNKNOWN_PERIOD: "I can’t place that period. Try “April 2025”, “Q3”, “the last 90 days” or “since v1.2”.",
    Problem.MISSING_PERSON: "Who do you mean? Give me a name or an @mention.",
    Problem.MISSING_REPO: "Which repository do you mean?",
    Problem.MISSING_TOPIC: "Which topic, file or folder do you need help with?",
    Problem.RANKING: "I don’t rank or compare people: commits don’t measure anybody’s worth. I can tell you what "
    "somebody worked on, or who knows a topic.",
    Problem.OFF_TOPIC: "That’s outside what I know. I answer questions about your team’s git history; say “help” for "
    "examples.",
    Problem.THANKS: "You’re welcome.",
}
_IN_TERMINAL: dict[str, str] = {
    Intent.ADD: "bylines repo add SOURCE",
    Intent.REMOVE: "bylines repo remove NAME",
    Intent.RESTRICT: "bylines repo restrict NAME CHANNEL_ID",
    Intent.UNRESTRICT: "bylines repo unrestrict NAME",
    Intent.MERGE: "bylines people merge PERSON PERSON",
    Intent.MERGES: "bylines people decisions",
    Intent.CLAIM: "bylines people merge PERSON PERSON",
    Intent.RENAME: "bylines people rename PERSON NAME",
    Intent.OPT_OUT: "bylines people hide PERSON",
    Intent.OPT_IN: "bylines people show PERSON",
    Intent.TEAM: "bylines team add NAME PERSON...",
}
_CHOICES = 10
_NO_TEAM = (Problem.UNKNOWN_TEAM, Problem.MISSING_TEAM)


def answer_help(request: Request, kinds: Sequence[QuestionKind]) -> Response:
    repo = min((repo.name for repo in request.visible.repos.values()), default="acme/app")
    slots = {"person": "@someone", "repo": repo, "topic": "caching", "path": "src/billing", "period": "last month"}
    examples = (unmarked(kind.examples[0]).format_map(slots) for kind in kinds)
    lines = (prose(code(text), f" – {kind.gives}") for text, kind in zip(examples, kinds, strict=True))
    commands = (*_COMMANDS, *(_ADMIN_COMMANDS if request.viewer.admin else ()))
    parts = (
        Bullets(tuple(lines)),
        Note(
            prose(
                "Narrow any question by people, a team, a repository, a folder, a topic, a kind of work or a "
                "period. Follow up with “and in April?”."
            )
        ),
        Note(prose(f"Commands, after {request.settings.command}: ", joined(map(code, commands), " · "))),
    )
    lead = prose("Ask me about a teammate, a repository, or who knows a topic.")
    return Response(Reply(lead if request.visible.repos else prose(lead, " ", _how_to_add(request)), parts))


def answer_problem(request: Request) -> Response:
    question = request.question
    lead, choices = prose(_PROBLEMS[question.problem or Problem.OFF_TOPIC]), question.choices[:_CHOICES]
    parts: list[Part] = []
    if question.problem in (Problem.UNKNOWN_PERSON, Problem.UNKNOWN_REPO):
        cure = "Try their full name, handle or git address."
        cure = cure if question.problem is Problem.UNKNOWN_PERSON else "Say “repos” to see the ones that I track."
        lead = prose(lead, " ", "Did you mean one of these?" if choices else cure)
    elif question.problem is Problem.UNKNOWN_ASKER:
        claim = code(f"{request.settings.command} claim ADDRESS")
        lead = prose(lead, " If you commit under another one, say ", claim, ".")
        if request.viewer.is_operator:
            lead = prose("I don’t know who you are. Give your git address with ", code("--as"), ".")
    elif question.problem is Problem.UNSURE and len(choices) > 1:
        lead = prose("I’m not sure what you are after. Which of these is it?")
    elif question.problem in _NO_TEAM and choices:
        lead = prose(lead, " Did you mean one of these?")
    buttons = tuple(ask(choice.label, choice.question) for choice in choices)
    # Where there are buttons, a list would only repeat them.
    parts += [Bullets(tuple(prose(choice.label) for choice in choices))] if request.viewer.is_operator else []
    parts += how_to_make_one(request, *buttons) if question.problem in _NO_TEAM else [Controls(buttons)]
    if len(question.choices) > _CHOICES:
        parts.append(Note(prose("There are others. Give more of the name to narrow it down.")))
    return Response(Reply(lead, tuple(parts)), shareable=False)


def answer_empty(request: Request) -> Response:
    return Response(Reply(_how_to_add(request)), shareable=False)


def answer_opted_out(request: Request) -> Response:
    session, viewer = request.view.session, request.viewer
    lead = prose(
        "You opted out, so I don’t name you for the commits that I know are yours. My Home tab shows which those are. ",
        "To come back, say ", code("opt in"), ".",
    )  # fmt: skip
    if cause := hidden_by_others(read_hidings(session, identities_of(session, viewer.person or 0)), viewer.user):
        lead = prose(f"I keep you out of every answer, because {cause}")
    return Response(Reply(lead), shareable=False)


def hidden_by_others(hidings: Sequence[Decision], user: str) -> str:
    """Why opting in would not be enough, to follow "because". Empty where it would, as in a terminal."""
    if user and any(each.made_by == OPERATOR for each in hidings):
        return "whoever runs Bylines here hid you. Only they can reverse that."
    if user and hidings and all(each.made_by != user for each in hidings):
        return "you were merged with somebody who opted out. An admin can undo that."
    return ""


def answer_start_digest(request: Request) -> Response:
    """Free words change nothing by themselves: they lead to the command, which a button then runs."""
    scope, directory = request.scope, request.directory
    words = [
        *(f"team {directory.teams[team].name}" for team in scope.teams),
        *(f'"{person.name}"' for person in request.people),
    ]
    words += [*(directory.repos[repo].name for repo in request.question.repos), *scope.paths, *scope.kinds]
    words += [f'about "{scope.topic}"'] if scope.topic else []
    command = f"{request.settings.command} subscribe {' '.join([*words, 'weekly on Monday'])}"
    lead = prose(
        f"I can post a regular digest of the work{by_whom(request.frame)}{where(request.frame)} here. How often?"
    )
    buttons = (
        ask(often.capitalize(), Question(Intent.SUBSCRIBE, argument=" ".join([*words, often])))
        for often in ("weekly", "monthly")
    )
    hint = Note(prose("To choose the day and time, say for example ", code(command), "."))
    return Response(Reply(lead, (Controls(tuple(buttons)), hint)), shareable=False)


def answer_stop_digest(request: Request) -> Response:
    lead = prose("To stop the digest, say ", code(f"{request.settings.command} unsubscribe"), " where it is posted.")
    return Response(Reply(lead, (Controls((ask("Stop it here", Question(Intent.UNSUBSCRIBE)),)),)), shareable=False)


def answer_command(request: Request) -> Response:
    """Slack carries these out itself, so only a terminal gets here."""
    if command := _IN_TERMINAL.get(request.question.intent):
        return Response(Reply(prose("In a terminal, run ", code(command), ".")), shareable=False)
    slash = code(f"{request.settings.command} {request.question.intent}")
    return Response(Reply(prose("In Slack, run ", slash, " in the channel that the digest is for.")), shareable=False)


def _how_to_add(request: Request) -> Prose:
    if held := held_words(request):
        return held
    in_slack, in_terminal = code(f"{request.settings.command} add URL"), code("bylines repo add SOURCE")
    return prose("I have no repository to read yet. An admin can add one with ", in_slack, " or ", in_terminal, ".")
