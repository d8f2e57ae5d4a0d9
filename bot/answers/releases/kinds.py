"""The kinds of question about releases."""

from bot.answers.kind import PLACE_AND_TIME, Answering, AnswerKind
from bot.answers.releases.notes import show_release_notes, upkeep_wanted
from bot.answers.releases.releases import show_releases
from bot.questions.question import Intent
from bot.tools.releases.notes import read_release_notes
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
    AnswerKind(
        name=Intent.RELEASE_NOTES,
        gives="release notes to paste",
        examples=(
            "release notes for {repo}",
            "draft the release notes for {repo} {period}",
            "write a changelog for {repo} {period}",
            "changelog of {repo}",
            "release notes {period}",
        ),
        argument=upkeep_wanted,
        respond=Answering(read=read_release_notes, show=show_release_notes),
        document=True,
    ),
)
