"""The kinds of question about whom to turn to, who holds the code, and who comes and goes."""

from bot.answers import community
from bot.answers.authors import angle_in, answer_authors, answer_experts, answer_reviewers
from bot.answers.depends import answer_depends, answer_orphaned
from bot.answers.kind import ANY_SCOPE, PLACE_AND_TIME, AnswerKind, last_year
from bot.questions.kind import Who
from bot.questions.question import Intent
from profiles.calendar_units import recent
from profiles.scope import WHO, Aspect

WHOM_KINDS = (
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
        reported_as=Intent.EXPERTS,
    ),
    AnswerKind(
        name="reviewers",
        gives="who should review a change",
        examples=("who should review a change to {path}",),
        honours=ANY_SCOPE - {Aspect.KINDS},
        searches=True,
        family="whom",
        respond=answer_reviewers,
        reported_as=Intent.EXPERTS,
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
        reported_as=Intent.DEPENDS,
        in_help=False,
        document=True,
    ),
    AnswerKind(
        name="quiet",
        gives="who has gone quiet",
        examples=("who has gone quiet in {repo}",),
        honours=WHO | PLACE_AND_TIME,
        respond=community.answer_quiet,
        in_help=False,
    ),
    AnswerKind(
        name="returned",
        gives="who came back",
        examples=("who came back to {repo} {period}",),
        honours=WHO | PLACE_AND_TIME,
        usual_period=recent,
        respond=community.answer_returned,
        in_help=False,
    ),
    AnswerKind(
        name="stayed",
        gives="which newcomers stayed",
        examples=("which newcomers stayed in {repo}",),
        honours=WHO | PLACE_AND_TIME,
        usual_period=last_year,
        respond=community.answer_stayed,
        in_help=False,
    ),
    AnswerKind(
        name="growth",
        gives="contributors by month",
        examples=("contributors by month in {repo}",),
        honours=WHO | PLACE_AND_TIME,
        usual_period=last_year,
        respond=community.answer_growth,
        in_help=False,
    ),
)
