"""The kinds of question about releases."""

from bot.answers.kind import PLACE_AND_TIME, Answering, AnswerKind
from bot.answers.releases.releases import show_releases
from bot.questions.question import Intent
from bot.tools.releases.releases import read_releases
from profiles.scope import WHO, Aspect

RELEASES_KINDS = (
    AnswerKind(
        name=Intent.RELEASES,
        gives="the releases",
        examples=("releases of {repo} {period}", "how many releases did [me:I] cut"),
        honours=WHO | PLACE_AND_TIME | {Aspect.TAGS},
        respond=Answering(read=read_releases, show=show_releases),
        in_help=False,
    ),
)
