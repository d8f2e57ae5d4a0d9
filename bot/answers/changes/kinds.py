"""The kinds of question about one change. `bot.questions.changes` reads them."""

from bot.answers.changes.change import show_explanation, show_named_change
from bot.answers.kind import Answering, AnswerKind
from bot.questions.question import Intent
from bot.tools.changes.explaining import read_explanation, read_named_change
from profiles.scope import Aspect

CHANGES_KINDS = (
    AnswerKind(
        name=Intent.CHANGE,
        gives="one commit or pull request",
        examples=("what was PR 91 about",),
        is_learned=False,
        honours=frozenset({Aspect.REPOS}),
        respond=Answering(read=read_named_change, show=show_named_change),
        in_help=False,
    ),
    AnswerKind(
        name=Intent.REASON,
        gives="why something was done",
        examples=("why did we change {topic}",),
        is_learned=False,
        searches=True,
        respond=Answering(read=read_explanation, show=show_explanation),
    ),
)
