"""Text in, a Question out."""

from bot.questions.context import Context
from bot.questions.question import Intent, Problem, Question


def parse(text: str, context: Context) -> Question:
    name = text.strip(" ?").removeprefix("who is ").removeprefix("profile ").removeprefix("repo ")
    if name in ("", "help"):
        return Question(Intent.HELP)
    if repos := context.directory.repos_named(name):
        return Question(Intent.REPO, repos=tuple(repos))
    if len(people := context.directory.named(name)) == 1:
        return Question(Intent.PROFILE, people=tuple(people))
    return Question(Intent.CLARIFY, problem=Problem.UNKNOWN_PERSON, argument=name)
