"""Which messages are answered at once, and never go to a language model."""

import re

from bot.questions.commands import read_command
from bot.questions.context import Context
from bot.questions.directory import Directory
from bot.questions.doubts import ids_in
from bot.questions.followups import answer_to_clarification
from bot.questions.parse import is_short_form
from bot.questions.question import Intent, Problem, Question
from bot.questions.sentence import Role, unwrap, without_emphasis
from bot.questions.vocabulary import is_ordinary
from bot.questions.wishes import START_DIGEST
from profiles.messages.refs import read_ref

_KEYWORDS = re.compile(r"(?:help|status|repos|teams|digest|me|hi|hello|hey|experts .+)?", re.IGNORECASE)
_BARE_MENTION = re.compile(r"<(?:@|!subteam\^)[^<>]+>")
_ALSO_EDITS = (Intent.ADD, Intent.REMOVE, Intent.RESTRICT, Intent.UNRESTRICT)
"""The wishes "add links" and "remove the last bullet" have the form of these commands."""


def is_instant(text: str, question: Question, context: Context, *, model_asked_back: bool) -> bool:
    """Says whether it is a command, a short form, a bare name, thanks, or the answer to a built-in question back.

    `question` is how the built-in reader understood the text.
    """
    text = without_emphasis(unwrap(text))
    bare = text.strip(" .!?")
    follows_model = context.previous is not None and context.previous.intent == Intent.MODEL
    if command := read_command(text, context):
        edits_models_text = follows_model and not question.repos and _is_an_edit(command, text, context)
        return not edits_models_text
    if question.intent == START_DIGEST and not follows_model:
        return True
    if _KEYWORDS.fullmatch(bare) or is_short_form(text, context) or answer_to_clarification(text, context):
        return True
    if _is_a_name(bare, context):
        return not model_asked_back
    if question.page and not follows_model:
        return len(bare.split()) <= 3  # "More", "next page" and "anyone else" turn a built-in answer's page.
    return question.problem is Problem.THANKS and len(bare.split()) <= 3 and "thank" not in bare[1:].lower()


def without_command(question: Question) -> Question:
    """Returns the question for the built-in answer, should the model give none.

    A wish that only looked like a command, such as "add links", is declined and not carried out.
    """
    if (question.pending or question).intent in _ALSO_EDITS:
        return Question(Intent.NONE, problem=Problem.OFF_TOPIC)
    return question


def names_what_is_closed(text: str, question: Question, own: Directory, open_to_all: Directory) -> bool:
    """Says whether the question is about a repository or a person that the asker may see, and others may not."""
    closed_repos = own.repos.keys() - open_to_all.repos.keys()
    closed = {Role.REPO: closed_repos, Role.PERSON: own.people.keys() - open_to_all.people.keys()}
    readings = [question]
    if question.problem is Problem.UNSURE:
        readings += [choice.question for choice in question.choices]
    for reading in readings:
        if any(one in closed.get(role, ()) for role, one in ids_in(reading.pending or reading)):
            return True
    named = (own.repos_named(word.rstrip(".")) for word in re.findall(r"[\w./-]+", unwrap(text)))
    return any(repos and closed_repos.issuperset(repos) for repos in named)


def _is_a_name(bare: str, context: Context) -> bool:
    """Says whether the text is nothing but a person, a team, a repository or a change."""
    directory = context.directory
    name = bare.removeprefix("@")
    if _BARE_MENTION.fullmatch(bare) or directory.repos_named(name) or directory.teams_named(name):
        return True
    if read_ref(bare) and not bare.isdecimal():
        return True
    # After an answer, "shorter" is a wish, even if somebody has that handle.
    is_a_word = context.previous is not None and name.islower() and " " not in name and is_ordinary(name)
    return bool(directory.named(name)) and not is_a_word


def _is_an_edit(command: Question, text: str, context: Context) -> bool:
    """Says whether a command such as "add links" names no repository, and so may be a wish about a text."""
    if (command.pending or command).intent not in _ALSO_EDITS:
        return False
    words = re.findall(r"[\w./:-]+", text)
    return not any("/" in word or word.startswith("repo") or context.directory.repos_named(word) for word in words)
