"""The kinds of question about whom to turn to, and who holds the code."""

from bot.answers.code.depends import show_depends, show_orphaned
from bot.answers.code.whom import angle_in, show_whom
from bot.answers.kind import ANY_SCOPE, PLACE_AND_TIME, Answering, AnswerKind
from bot.questions.kind import Who
from bot.questions.question import Intent
from bot.tools.code.depends import read_depends, read_orphaned
from bot.tools.code.whom import read_authors, read_experts, read_reviewers
from profiles.scope import WHO, Aspect

CODE_KINDS = (
    AnswerKind(
        name=Intent.EXPERTS,
        gives="who to ask",
        examples=("who knows about {topic}", "stuck on {topic}, who can help besides {person}"),
        honours=ANY_SCOPE - {Aspect.KINDS},
        searches=True,
        instead={Who.ONE: Intent.SKILLS},
        family="whom",
        respond=Answering(read=read_experts, show=show_whom),
    ),
    AnswerKind(
        name="authors",
        gives="who wrote or owns some code",
        examples=("who wrote {path}", "who owns {repo}"),
        honours=ANY_SCOPE - {Aspect.KINDS},
        searches=True,
        argument=angle_in,
        family="whom",
        respond=Answering(read=read_authors, show=show_whom),
    ),
    AnswerKind(
        name="reviewers",
        gives="who should review a change",
        examples=("who should review a change to {path}",),
        honours=ANY_SCOPE - {Aspect.KINDS},
        searches=True,
        family="whom",
        respond=Answering(read=read_reviewers, show=show_whom),
        in_help=False,
    ),
    AnswerKind(
        name=Intent.DEPENDS,
        gives="what rests on one person, and who could take over",
        examples=("what depends on {person}", "bus factor of {repo}"),
        honours=WHO | PLACE_AND_TIME | {Aspect.PATHS},
        respond=Answering(read=read_depends, show=show_depends),
        document=True,
    ),
    AnswerKind(
        name="orphaned",
        gives="code whose authors have gone",
        examples=("what code in {repo} is orphaned",),
        honours=frozenset({Aspect.REPOS, Aspect.PATHS}),
        respond=Answering(read=read_orphaned, show=show_orphaned),
        in_help=False,
        document=True,
    ),
)
