"""The kinds of question about who contributes, and who comes and goes."""

from bot.answers.community.community import show_growth, show_quiet, show_returned, show_stayed
from bot.answers.community.contributors import show_contributors, show_newcomers
from bot.answers.community.teams import show_teams
from bot.answers.kind import PLACE_AND_TIME, Answering, AnswerKind, last_year
from bot.questions.kind import Who
from bot.questions.question import Intent
from bot.tools.community.community import read_growth, read_quiet, read_returned, read_stayed
from bot.tools.community.contributors import read_contributors, read_first_timers
from bot.tools.community.teams import read_teams
from profiles.calendar_units import recent
from profiles.scope import WHO

COMMUNITY_KINDS = (
    AnswerKind(
        name=Intent.CONTRIBUTORS,
        gives="who contributed",
        examples=("who contributed to {repo} {period}",),
        instead={Who.ONE: Intent.HISTORY},
        family="work",
        respond=Answering(read=read_contributors, show=show_contributors),
        in_help=False,
    ),
    AnswerKind(
        name=Intent.NEWCOMERS,
        gives="first-time contributors",
        examples=("who is new in {repo}", "first-time contributors {period}"),
        instead={Who.ONE: Intent.HISTORY},
        respond=Answering(read=read_first_timers, show=show_newcomers),
    ),
    AnswerKind(
        name="quiet",
        gives="who has gone quiet",
        examples=("who has gone quiet in {repo}",),
        honours=WHO | PLACE_AND_TIME,
        instead={Who.ONE: "last_change"},
        respond=Answering(read=read_quiet, show=show_quiet),
        in_help=False,
    ),
    AnswerKind(
        name="returned",
        gives="who came back",
        examples=("who came back to {repo} {period}",),
        honours=WHO | PLACE_AND_TIME,
        usual_period=recent,
        instead={Who.ONE: "last_change"},
        respond=Answering(read=read_returned, show=show_returned),
        in_help=False,
    ),
    AnswerKind(
        name="stayed",
        gives="which newcomers stayed",
        examples=("which newcomers stayed in {repo}",),
        honours=WHO | PLACE_AND_TIME,
        usual_period=last_year,
        instead={Who.ONE: "last_change"},
        respond=Answering(read=read_stayed, show=show_stayed),
        in_help=False,
    ),
    AnswerKind(
        name="growth",
        gives="contributors by month",
        examples=("contributors by month in {repo}",),
        honours=WHO | PLACE_AND_TIME,
        usual_period=last_year,
        respond=Answering(read=read_growth, show=show_growth),
        in_help=False,
    ),
    AnswerKind(
        name=Intent.TEAMS,
        gives="the teams and their members",
        examples=("teams", "team list", "who is in the {team} team"),
        honours=WHO,
        respond=Answering(read=read_teams, show=show_teams),
        shareable=False,
        in_help=False,
    ),
)
