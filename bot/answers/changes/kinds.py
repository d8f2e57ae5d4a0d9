"""The kinds of question about one change, and about open pull requests. Rules in `bot.questions` read them."""

from bot.answers.changes.change import show_explanation, show_named_change
from bot.answers.changes.open_pulls import show_named_pull, show_open_pulls, show_review_requests
from bot.answers.frame import Frame
from bot.answers.kind import Answering, AnswerKind
from bot.questions.question import Intent
from bot.render.reply import Reply
from bot.tools.changes.explaining import NamedChange, read_explanation, read_named_change
from bot.tools.changes.open_pulls import InFlight, read_named_pull, read_open_pulls, read_review_requests
from bot.tools.reading import Reading
from profiles.scope import WHO, Aspect


def _read_change(reading: Reading) -> NamedChange | InFlight:
    """Reads the change that has landed, or else the open pull request with that number."""
    landed = read_named_change(reading)
    if landed.change or landed.choices:
        return landed
    return read_named_pull(reading) or landed


def _show_change(result: NamedChange | InFlight, frame: Frame) -> Reply:
    if isinstance(result, InFlight):
        return show_named_pull(result, frame)
    return show_named_change(result, frame)


CHANGES_KINDS = (
    AnswerKind(
        name=Intent.CHANGE,
        gives="one commit or pull request",
        examples=("what was PR 91 about",),
        is_learned=False,
        honours=frozenset({Aspect.REPOS}),
        respond=Answering(read=_read_change, show=_show_change),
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
    AnswerKind(
        name=Intent.OPEN_PULLS,
        gives="open pull requests",
        examples=("what does {person} have open",),
        is_learned=False,
        honours=WHO | {Aspect.REPOS},
        respond=Answering(read=read_open_pulls, show=show_open_pulls),
    ),
    AnswerKind(
        name=Intent.REVIEW_REQUESTS,
        gives="what waits for somebody’s review",
        examples=("what is waiting for [me:my] review",),
        is_learned=False,
        honours=WHO | {Aspect.REPOS},
        needs_person=True,
        respond=Answering(read=read_review_requests, show=show_review_requests),
        in_help=False,
    ),
)
