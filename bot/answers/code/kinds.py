"""The kinds of question about whom to turn to, and who holds the code."""

from bot.answers.code.authors import angle_in, answer_authors, answer_experts, answer_reviewers
from bot.answers.code.depends import answer_depends, answer_orphaned
from bot.answers.kind import ANY_SCOPE, PLACE_AND_TIME, AnswerKind
from bot.questions.kind import Who
from bot.questions.question import Intent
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
        respond=answer_experts,
    ),
    AnswerKind(
        name="authors",
        gives="who wrote or owns some code",
        examples=("who wrote {path}", "who owns {repo}"),
        honours=ANY_SCOPE - {Aspect.KINDS},
        searches=True,
        argument=angle_in,
        family="whom",
        respond=answer_authors,
    ),
    AnswerKind(
        name="reviewers",
        gives="who should review a change",
        examples=("who should review a change to {path}",),
        honours=ANY_SCOPE - {Aspect.KINDS},
        searches=True,
        family="whom",
        respond=answer_reviewers,
        in_help=False,
    ),
    AnswerKind(
        name=Intent.DEPENDS,
        gives="what rests on one person, and who could take over",
        examples=("what depends on {person}", "bus factor of {repo}"),
        honours=WHO | PLACE_AND_TIME | {Aspect.PATHS},
        respond=answer_depends,
        document=True,
    ),
    AnswerKind(
        name="orphaned",
        gives="code whose authors have gone",
        examples=("what code in {repo} is orphaned",),
        honours=frozenset({Aspect.REPOS, Aspect.PATHS}),
        respond=answer_orphaned,
        in_help=False,
        document=True,
    ),
)
