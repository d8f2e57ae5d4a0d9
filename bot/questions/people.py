"""From a name, a handle or a mention to the people that it could be."""

import re

from bot.questions.context import Context
from bot.questions.directory import Directory, fold
from bot.questions.doubts import Name, clarify, resolve
from bot.questions.question import Intent, Problem, Question
from bot.questions.sentence import Role, Token, read_tokens, unwrap
from bot.questions.vocabulary import is_ordinary

MAX_NAME_WORDS = 6
_BETWEEN_NAMES = re.compile(r"[,;]| (?:and|&|with|into) |(?<=>) | (?=<?@)")
_ADDRESS = re.compile(r"[^@\s/:]+@[^@\s/:]+")


def find_people(text: str, context: Context) -> list[int] | Question:
    """Returns the people in a list of names or mentions, or a question back about the first that is in doubt."""
    names = list_people(unwrap(text), context)
    if isinstance(names, Question):
        return names
    question = resolve(Question(Intent.PROFILE), context, names)
    return question if question.problem else list(question.people)


def list_people(text: str, context: Context) -> list[Name] | Question:
    """Looks up each name in a list. It returns a question back if the list is empty or "me" is unknown.

    A typo counts as unknown, since what is done to a list of people may be hard to undo.
    """
    names = []
    for part in split_list(text, context.directory):
        tokens = read_tokens(part, context.directory)
        if part.lower() in ("me", "myself", "i"):
            if context.asker is None or context.asker not in context.directory.people:
                return clarify(Problem.UNKNOWN_ASKER)
            ids = [context.asker]
        elif len(tokens) == 1 and is_address(tokens[0]):
            part = tokens[0].typed
            ids = addressed(tokens[0], context)
        else:
            ids = context.directory.named(part.removeprefix("@"))
        names.append(Name(Role.PERSON, part, ids))
    return names or clarify(Problem.MISSING_PERSON)


def surely_names(typed: str, name: str, *, expected: bool) -> bool:
    """Says whether the words mean the person with this name. A lone word such as "security" may match by chance.

    `expected` says that the words stand where only a person would fit.
    """
    if " " in typed or "@" in typed or typed.lower() in ("me", "myself"):
        return True
    is_first_name = fold(typed) == fold(name.partition(" ")[0]) or fold(name).startswith(f"{fold(typed)} ")
    if is_ordinary(typed.lower()):
        return expected and is_first_name and typed.istitle()
    return expected or is_first_name


def split_list(text: str, directory: Directory) -> list[str]:
    """Splits a list of people into its names. Somebody's whole name stays whole, even if it has a comma."""
    parts = [text] if directory.displayed_as(text) else _BETWEEN_NAMES.split(text)
    names = [part.strip(' "`') for part in parts]
    return [name for name in names if name]


def is_address(token: Token) -> bool:
    """Says whether the token is a Slack mention of a member, an @handle or an email address."""
    is_mention = token.slack_id and token.sure is Role.PERSON
    return bool(is_mention or re.fullmatch(r"@[^@/]+", token.typed) or _ADDRESS.fullmatch(token.typed))


def addressed(token: Token, context: Context) -> list[int]:
    """Returns the people whom a mention, an @handle or an email address could mean."""
    directory = context.directory
    if token.slack_id:
        person = context.slack_person(token.slack_id)
        return [person] if person is not None and person in directory.people else []
    name = token.typed.removeprefix("@")
    by_handle = directory.with_handle(name)
    by_name = directory.displayed_as(name)
    by_both = [one for one in by_name if one in by_handle]
    return by_both or by_name or by_handle or people_named(name, directory)


def people_named(typed: str, directory: Directory) -> list[int]:
    """Returns the people whom the words could mean. A final "s" may be a possessive without its apostrophe."""
    people = directory.named(typed)
    if not people and len(typed) > 3:
        return directory.named(typed.removesuffix("s"))
    return people
