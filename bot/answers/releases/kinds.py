"""The kinds of question about releases."""

from bot.answers.kind import PLACE_AND_TIME, AnswerKind
from bot.answers.releases.releases import answer_releases
from profiles.scope import WHO

RELEASES_KINDS = (
    AnswerKind(
        name="releases",
        gives="the releases",
        examples=("releases of {repo} {period}", "how many releases did [me:I] cut"),
        honours=WHO | PLACE_AND_TIME,
        respond=answer_releases,
        in_help=False,
    ),
)
