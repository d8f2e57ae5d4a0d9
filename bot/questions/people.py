"""From a name, a handle or a mention to the people that it could be."""

import re

from bot.questions.context import Context
from bot.questions.directory import Directory, fold
from bot.questions.doubts import Name, clarify, resolve
from bot.questions.question import Intent, Problem, Question
from bot.questions.sentence import Role, Token, read_tokens, unwrap
from bot.questions.vocabulary import is_ordinary

MAX_NAME_WORDS = 6
_ADDRESS = re.compile(r"[^@\s/:]+@[^@\s/:]+")


def find_people(text: str, context: Context) -> list[int] | Question:
    """The people in a list of names or mentions, or a clarification about the first that is in doubt."""
    names = list_people(unwrap(text), context)
    if isinstance(names, Question):
        return names
    question = resolve(Question(Intent.PROFILE), context, names)
    return question if question.problem else list(question.people)


def list_people(text: str, context: Context) -> list[Name] | Question:
    """Exact names only: a typo is unknown, since what is done to a list of people may be hard to undo."""
    names = []
    for part in split_list(text, context.directory):
        tokens = read_tokens(part, context.directory)
        if part.lower() in ("me", "myself", "i"):
            if context.asker is None or context.asker not in context.directory.people:
                return clarify(Problem.UNKNOWN_ASKER)
            ids = [context.asker]
        elif len(tokens) == 1 and is_address(tokens[0]):
            part, ids = tokens[0].typed, addressed(tokens[0], context)
        else:
            ids = context.directory.named(part.removeprefix("@"))
        names.append(Name(Role.PERSON, part, ids))
    return names or clarify(Problem.MISSING_PERSON)


def surely_names(typed: str, name: str, *, expected: bool) -> bool:
    """A lone word such as "security" may be in a name by chance. `expected` is where only a person would fit."""
    if " " in typed or "@" in typed or typed.lower() in ("me", "myself"):
        return True
    is_first = fold(typed) == fold(name.partition(" ")[0]) or fold(name).startswith(f"{fold(typed)} ")
    return (expected and is_first and typed.istitle()) if is_ordinary(typed.lower()) else (expected or is_first)


def split_list(text: str, directory: Directory) -> list[str]:
    whole = directory.displayed_as(text)
    parts = [text] if whole else re.split(r"[,;]| (?:and|&|with|into) |(?<=>) | (?=<?@)", text)
    return list(filter(None, (part.strip(' "`') for part in parts)))


def is_address(token: Token) -> bool:
    mention = token.slack_id and token.sure is Role.PERSON
    return bool(mention or re.fullmatch(r"@[^@/]+", token.typed) or _ADDRESS.fullmatch(token.typed))


def addressed(token: Token, context: Context) -> list[int]:
    if token.slack_id:
        person = context.slack_person(token.slack_id)
        return [person] if person is not None and person in context.directory.people else []
    name, directory = token.typed.removeprefix("@"), context.directory
    handles, shown = directory.with_handle(name), directory.displayed_as(name)
    return [one for one in shown if one in handles] or shown or handles or people_named(name, directory)


def people_named(typed: str, directory: Directory) -> list[int]:
    """A final "s" may be a possessive without its apostrophe."""
    return directory.named(typed) or directory.named(typed.removesuffix("s") if len(typed) > 3 else typed)
