"""The kinds of question about Bylines itself."""

from bot.answers.help.status import answer_status
from bot.answers.kind import NO_SCOPE, AnswerKind
from bot.questions.question import Intent

HELP_KINDS = (
    AnswerKind(
        name=Intent.REPOS,
        gives="the repositories that I track",
        examples=("repos", "which repos do you track"),
        honours=NO_SCOPE,
        family="status",
        respond=answer_status,
        in_help=False,
    ),
    AnswerKind(
        name=Intent.STATUS,
        gives="the state of syncs and digests",
        examples=("status", "is the data up to date", "when is the next digest"),
        honours=NO_SCOPE,
        family="status",
        respond=answer_status,
        in_help=False,
    ),
)
