"""Every kind of question. The parser, the help, buttons, JSON and `doctor` all read this table."""

from bot.answers.changes.kinds import CHANGES_KINDS
from bot.answers.code.kinds import CODE_KINDS
from bot.answers.community.kinds import COMMUNITY_KINDS
from bot.answers.digests.kinds import DIGESTS_KINDS
from bot.answers.frame import Frame
from bot.answers.help.guidance import show_help
from bot.answers.help.kinds import HELP_KINDS
from bot.answers.kind import NO_SCOPE, Answering, AnswerKind
from bot.answers.people.kinds import PEOPLE_KINDS
from bot.answers.releases.kinds import RELEASES_KINDS
from bot.answers.work.kinds import WORK_KINDS
from bot.questions.question import Intent
from bot.render.reply import Reply
from bot.tools.help.guidance import SetUpResult, read_set_up


def _show_help(result: SetUpResult, frame: Frame) -> Reply:
    return show_help(result, frame, [kind for kind in KINDS.values() if kind.in_help])


_HELP = AnswerKind(
    name=Intent.HELP,
    gives="help",
    examples=("help", "what can you do"),
    honours=NO_SCOPE,
    respond=Answering(read=read_set_up, show=_show_help),
    in_help=False,
)
_KINDS = (
    *PEOPLE_KINDS,
    *WORK_KINDS,
    *CHANGES_KINDS,
    *CODE_KINDS,
    *COMMUNITY_KINDS,
    *RELEASES_KINDS,
    *DIGESTS_KINDS,
    *HELP_KINDS,
    _HELP,
)
KINDS: dict[str, AnswerKind] = {kind.name: kind for kind in _KINDS}
