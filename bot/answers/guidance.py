"""Help, and the answers to questions that cannot be answered as they stand."""

from bot.answers.controls import ask
from bot.answers.request import Request, Response
from bot.questions.question import Intent, Problem
from bot.render.reply import Bullets, Controls, Note, Part, Reply
from profiles.prose import Prose, code, joined, prose

EXAMPLES = (
    ("who is {person}", Intent.PROFILE, "a profile"),
    ("what did {person} do last month", Intent.HISTORY, "work, month by month"),
    ("help me write my self-review for this year", Intent.HISTORY, "your own work"),
    ("who knows about caching", Intent.EXPERTS, "who to ask about a topic, file or folder"),
    ("who does {person} work with", Intent.NETWORK, "collaborators"),
    ("what's going on in {repo}", Intent.REPO, "a repository"),
    ("who is new in {repo}", Intent.NEWCOMERS, "first-time contributors"),
    ("digest last month", Intent.DIGEST, "what landed"),
    ("why are my commits missing", Intent.COUNTED, "what was counted"),
)
"""The help, and also tests of the parser."""
_COMMANDS = ("subscribe", "unsubscribe", "repos", "status", "call me NAME", "claim ADDRESS", "opt out")
_ADMIN_COMMANDS = ("add SOURCE", "remove REPO", "restrict REPO #channel", "merge PERSON and PERSON")
# A name that matched nobody is not repeated: it may be that of somebody who opted out.
_PROBLEMS = {
    Problem.AMBIGUOUS_PERSON: "More than one person goes by that name. Who do you mean?",
    Problem.AMBIGUOUS_REPO: "More than one repository goes by that name. Which do you mean?",
    Problem.UNKNOWN_PERSON: "I don’t know that person.",
    Problem.UNKNOWN_REPO: "I don’t know that repository.",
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
_IN_TERMINAL = {
    Intent.ADD: "bylines repo add SOURCE",
    Intent.REMOVE: "bylines repo remove NAME",
    Intent.RESTRICT: "bylines repo restrict NAME CHANNEL_ID",
    Intent.UNRESTRICT: "bylines repo unrestrict NAME",
    Intent.MERGE: "bylines people merge PERSON PERSON",
    Intent.CLAIM: "bylines people merge PERSON PERSON",
    Intent.RENAME: "bylines people rename PERSON NAME",
    Intent.OPT_OUT: "bylines people hide PERSON",
    Intent.OPT_IN: "bylines people show PERSON",
}
_CHOICES = 10


def answer_help(request: Request) -> Response:
    repo = min((repo.name for repo in request.visible.repos.values()), default="acme/app")
    lines = (prose(code(text.format(person="@someone", repo=repo)), f" – {gives}") for text, _, gives in EXAMPLES)
    commands = (*_COMMANDS, *(_ADMIN_COMMANDS if request.asker.admin else ()))
    parts = (
        Bullets(tuple(lines)),
        Note(prose("Add a period or a repository to any question, or follow up with “and in April?”.")),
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
        if request.asker.channels is None:
            lead = prose("I don’t know who you are. Give your git address with ", code("--as"), ".")
    if choices:
        parts.append(Bullets(tuple(prose(choice.label) for choice in choices)))
        parts.append(Controls(tuple(ask(choice.label, choice.question) for choice in choices)))
    if len(question.choices) > _CHOICES:
        parts.append(Note(prose("There are others. Give more of the name to narrow it down.")))
    return Response(Reply(lead, tuple(parts)), shareable=False)


def answer_empty(request: Request) -> Response:
    return Response(Reply(_how_to_add(request)), shareable=False)


def answer_opted_out(request: Request) -> Response:
    lead = prose("You opted out, so I keep you out of every answer. To come back, say ", code("opt in"), ".")
    return Response(Reply(lead), shareable=False)


def answer_command(request: Request) -> Response:
    """Slack carries these out itself, so only a terminal gets here."""
    if command := _IN_TERMINAL.get(request.question.intent):
        return Response(Reply(prose("In a terminal, run ", code(command), ".")), shareable=False)
    slash = code(f"{request.settings.command} {request.question.intent}")
    return Response(Reply(prose("In Slack, run ", slash, " in the channel that the digest is for.")), shareable=False)


def _how_to_add(request: Request) -> Prose:
    in_slack, in_terminal = code(f"{request.settings.command} add URL"), code("bylines repo add SOURCE")
    return prose("I have no repository to read yet. An admin can add one with ", in_slack, " or ", in_terminal, ".")
