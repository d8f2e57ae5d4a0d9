"""The kinds of question about digests."""

from bot.answers.digests.digest import show_digest
from bot.answers.digests.subscribing import show_start_digest, show_stop_digest
from bot.answers.kind import ANY_SCOPE, NO_SCOPE, Answering, AnswerKind
from bot.questions.dates import last_month
from bot.questions.question import Intent
from bot.questions.wishes import START_DIGEST, STOP_DIGEST
from bot.tools.digests.digest import read_digest
from bot.tools.help.guidance import read_nothing
from profiles.scope import Aspect

DIGESTS_KINDS = (
    AnswerKind(
        name=Intent.DIGEST,
        gives="the digest of what landed",
        examples=("digest [period:last month]", "{when} recap for {repo}"),
        usual_period=last_month,
        family="work",
        respond=Answering(read=read_digest, show=show_digest),
    ),
    AnswerKind(
        name=START_DIGEST,
        gives="a regular digest",
        examples=("send me an update on [team:my team] every Monday",),
        honours=ANY_SCOPE - {Aspect.PERIOD},
        respond=Answering(read=read_nothing, show=show_start_digest),
        shareable=False,
        in_help=False,
    ),
    AnswerKind(
        name=STOP_DIGEST,
        gives="an end to the digest",
        examples=("how do I turn these digests off",),
        honours=NO_SCOPE,
        respond=Answering(read=read_nothing, show=show_stop_digest),
        shareable=False,
        in_help=False,
    ),
)
