"""The kinds of question about who contributes, and who comes and goes."""

from bot.answers.community import community
from bot.answers.community.contributors import answer_contributors, answer_newcomers
from bot.answers.community.teams import answer_teams
from bot.answers.kind import PLACE_AND_TIME, AnswerKind, last_year
from bot.questions.kind import Who
from bot.questions.question import Intent
from profiles.calendar_units import recent
from profiles.scope import WHO

COMMUNITY_KINDS = (
    AnswerKind(
        name=Intent.CONTRIBUTORS,
        gives="who contributed",
        examples=("who contributed to {repo} {period}",),
        instead={Who.ONE: Intent.HISTORY},
        family="work",
        respond=answer_contributors,
        in_help=False,
    ),
    AnswerKind(
        name=Intent.NEWCOMERS,
        gives="first-time contributors",
        examples=("who is new in {repo}", "first-time contributors {period}"),
        instead={Who.ONE: Intent.HISTORY},
        respond=answer_newcomers,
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
    AnswerKind(
        name=Intent.TEAMS,
        gives="the teams and their members",
        examples=("teams", "team list", "who is in the {team} team"),
        honours=WHO,
        respond=answer_teams,
        in_help=False,
    ),
)
