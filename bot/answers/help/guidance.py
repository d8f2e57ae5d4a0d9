"""Help, and the answers to questions that cannot be answered as they stand."""

from collections.abc import Sequence

from bot.answers.common.controls import ask
from bot.answers.community.teams import how_to_make_one
from bot.answers.frame import Frame
from bot.answers.help.status import held_words
from bot.questions.kind import QuestionKind, unmarked
from bot.questions.question import Intent, Problem
from bot.render.reply import Bullets, Controls, Note, Part, Reply
from bot.tools.help.guidance import NoFacts, OptedOutResult, SetUpResult
from profiles.history.tag_ranges import NOT_TRACED
from profiles.people.decisions import OPERATOR, Decision
from profiles.prose import Prose, code, joined, prose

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
    Problem.TOO_LONG: "That question holds too much for a button. Please type it again.",
    Problem.UNKNOWABLE: "Git can’t tell me that. I know the commits that have landed: who made them, when, and "
    "what they changed. With a forge, I also know the “open pull requests”.",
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
_NARROWING = (
    "Narrow any question by people, a team, a repository, a folder, a topic, a kind of work or a period. "
    "Follow up with “and in April?”."
)
_CHOICES = 10
_NO_TEAM = (Problem.UNKNOWN_TEAM, Problem.MISSING_TEAM)


def show_help(result: SetUpResult, frame: Frame, kinds: Sequence[QuestionKind]) -> Reply:
    """Shows an example of each of those kinds, and the commands that the viewer may use."""
    repo = min((repo.name for repo in frame.repos.values()), default="acme/app")
    slots = {"person": "@someone", "repo": repo, "topic": "caching", "path": "src/billing", "period": "last month"}
    examples = [prose(code(unmarked(kind.examples[0]).format_map(slots)), f" – {kind.gives}") for kind in kinds]
    commands = (*_COMMANDS, *_ADMIN_COMMANDS) if frame.viewer.admin else _COMMANDS
    parts = (
        Bullets(tuple(examples)),
        Note(prose(_NARROWING)),
        Note(prose(f"Commands, after {frame.settings.command}: ", joined(map(code, commands), " · "))),
    )
    lead = prose("Ask me about a teammate, a repository, or who knows a topic.")
    if not frame.repos:
        lead = prose(lead, " ", _how_to_add(result, frame))
    return Reply(lead, parts)


def show_problem(result: SetUpResult, frame: Frame) -> Reply:
    """Says why the question cannot be answered as it stands, and offers the ways in which it could be read."""
    question = frame.question
    choices = question.choices[:_CHOICES]
    buttons = tuple(ask(choice.label, choice.question) for choice in choices)
    parts: list[Part] = []
    # Where there are buttons, a list would only repeat them.
    if frame.viewer.is_operator:
        parts.append(Bullets(tuple(prose(choice.label) for choice in choices)))
    if question.problem in _NO_TEAM:
        parts += how_to_make_one(frame, buttons, groups_unreadable=result.groups_unreadable)
    else:
        parts.append(Controls(buttons))
    if len(question.choices) > _CHOICES:
        parts.append(Note(prose("There are others. Give more of the name to narrow it down.")))
    return Reply(_problem_lead(frame), tuple(parts))


def show_empty(result: SetUpResult, frame: Frame) -> Reply:
    """Says that there is no repository to answer from."""
    return Reply(_how_to_add(result, frame))


def show_opted_out(result: OptedOutResult, frame: Frame) -> Reply:
    """Tells the asker why no answer names them, and what would change that."""
    if cause := hidden_by_others(result.hidings, frame.viewer.user):
        return Reply(prose(f"I keep you out of every answer, because {cause}"))
    lead = prose(
        "You opted out, so I don’t name you for the commits that I know are yours. My Home tab shows which those are. ",
        "To come back, say ", code("opt in"), ".",
    )  # fmt: skip
    return Reply(lead)


def show_command(result: NoFacts, frame: Frame) -> Reply:
    """Says where to give a command. Slack carries these out itself, so only a terminal gets here."""
    if command := _IN_TERMINAL.get(frame.question.intent):
        return Reply(prose("In a terminal, run ", code(command), "."))
    slash = code(f"{frame.settings.command} {frame.question.intent}")
    return Reply(prose("In Slack, run ", slash, " in the channel that the digest is for."))


def hidden_by_others(hidings: Sequence[Decision], user: str) -> str:
    """Returns the words after "because" that say why opting in would not show the user again.

    They are empty where opting in is enough, and where there is no Slack user, as in a terminal.
    """
    if user and any(each.made_by == OPERATOR for each in hidings):
        return "whoever runs Bylines here hid you. Only they can reverse that."
    if user and hidings and all(each.made_by != user for each in hidings):
        return "you were merged with somebody who opted out. An admin can undo that."
    return ""


def _problem_lead(frame: Frame) -> Prose:
    """States the problem, with the advice that fits it and the viewer."""
    problem = frame.question.problem or Problem.OFF_TOPIC
    choices = frame.question.choices
    sentence = _PROBLEMS[problem]
    if choices and problem in (Problem.UNKNOWN_PERSON, Problem.UNKNOWN_REPO, *_NO_TEAM):
        return prose(f"{sentence} Did you mean one of these?")
    if problem is Problem.UNKNOWN_PERSON:
        return prose(f"{sentence} Try their full name, handle or git address.")
    if problem is Problem.UNKNOWN_REPO:
        return prose(f"{sentence} Say “repos” to see the ones that I track.")
    if problem is Problem.OFF_TOPIC and not frame.settings.llm_answers:
        return prose(f"{sentence} To write or reword a text, I would need a language model.")
    if problem is Problem.UNKNOWN_ASKER and frame.viewer.is_operator:
        return prose("I don’t know who you are. Give your git address with ", code("--as"), ".")
    if problem is Problem.UNKNOWN_ASKER:
        claim = code(f"{frame.settings.command} claim ADDRESS")
        return prose(f"{sentence} If you commit under another one, say ", claim, ".")
    return prose(sentence)


def _how_to_add(result: SetUpResult, frame: Frame) -> Prose:
    """Says how to get a first repository: an admin opens one that is held, or adds one."""
    if result.held:
        return held_words(result.held)
    in_slack = code(f"{frame.settings.command} add URL")
    in_terminal = code("bylines repo add SOURCE")
    return prose("I have no repository to read yet. An admin can add one with ", in_slack, " or ", in_terminal, ".")
