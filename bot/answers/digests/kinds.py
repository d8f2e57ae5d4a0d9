"""The kinds of question about digests."""

from bot.answers.digests.digest import answer_digest
from bot.answers.help import guidance
from bot.answers.kind import ANY_SCOPE, NO_SCOPE, AnswerKind
from bot.questions.dates import last_month
from bot.questions.question import Intent
from profiles.scope import Aspect

DIGESTS_KINDS = (
    AnswerKind(
        name=Intent.DIGEST,
        gives="the digest of what landed",
        examples=("digest [period:last month]", "{when} recap for {repo}"),
        usual_period=last_month,
        family="work",
        respond=answer_digest,
    ),
    AnswerKind(
        name="start_digest",
        gives="a regular digest",
        examples=("send me an update on [team:my team] every Monday",),
        honours=ANY_SCOPE - {Aspect.PERIOD},
        respond=guidance.answer_start_digest,
        in_help=False,
    ),
    AnswerKind(
        name="stop_digest",
        gives="an end to the digest",
        examples=("how do I turn these digests off",),
        honours=NO_SCOPE,
        respond=guidance.answer_stop_digest,
        in_help=False,
    ),
)
