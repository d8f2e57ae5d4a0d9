"""The kinds of question about Bylines itself."""

from bot.answers.help.guidance import show_command, show_empty, show_opted_out, show_problem
from bot.answers.help.status import show_status
from bot.answers.help.unsure import show_unsure
from bot.answers.kind import NO_SCOPE, Answering, AnswerKind
from bot.questions.question import Intent
from bot.tools.changes.explaining import read_near_changes
from bot.tools.help.guidance import read_nothing, read_opted_out, read_set_up
from bot.tools.help.status import read_status

STATUS = Answering(read=read_status, show=show_status)
# No question asks for these. The assistant gives them in the place of an answer, and none of them can be shared.
PROBLEM = Answering(read=read_set_up, show=show_problem)
UNSURE = Answering(read=read_near_changes, show=show_unsure)
NO_REPOSITORY = Answering(read=read_set_up, show=show_empty)
OPTED_OUT = Answering(read=read_opted_out, show=show_opted_out)
COMMAND = Answering(read=read_nothing, show=show_command)

HELP_KINDS = (
    AnswerKind(
        name=Intent.REPOS,
        gives="the repositories that I track",
        examples=("repos", "which repos do you track"),
        honours=NO_SCOPE,
        family="status",
        respond=STATUS,
        shareable=False,
        in_help=False,
    ),
    AnswerKind(
        name=Intent.STATUS,
        gives="the state of syncs and digests",
        examples=("status", "is the data up to date", "when is the next digest"),
        honours=NO_SCOPE,
        family="status",
        respond=STATUS,
        shareable=False,
        in_help=False,
    ),
)
