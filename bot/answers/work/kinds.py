"""The kinds of question about the work in a scope."""

from bot.answers.kind import AnswerKind, last_year
from bot.answers.people.profile import profile_report
from bot.answers.work import documents
from bot.answers.work.comparison import answer_comparison
from bot.answers.work.milestones import answer_first_change, answer_last_change
from bot.answers.work.projects import answer_highlights, answer_projects, highlights_wanted
from bot.answers.work.repo import answer_repo
from bot.questions.kind import Who
from bot.questions.question import Intent
from profiles.calendar_units import rolling

WORK_KINDS = (
    AnswerKind(
        name=Intent.REPO,
        gives="what changed in a repository, folder or topic",
        examples=("what's going on in {repo}", "what changed in {path} {period}"),
        instead={Who.ONE: Intent.HISTORY, Who.SEVERAL: Intent.HISTORY},
        family="work",
        respond=answer_repo,
    ),
    AnswerKind(
        name=Intent.PROJECTS,
        gives="the main projects, with their people",
        examples=("main projects in {repo} [period:this quarter]", "what are {person}'s big projects"),
        family="work",
        respond=answer_projects,
        person_report=profile_report,
    ),
    AnswerKind(
        name="highlights",
        gives="the largest pieces of work",
        examples=("[me:my] top five [period:this year]", "top 3 changes in {repo} {period}"),
        argument=highlights_wanted,
        family="work",
        respond=answer_highlights,
        person_report=profile_report,
        in_help=False,
        document=True,
    ),
    AnswerKind(
        name="self_review",
        gives="a self-review to paste",
        examples=("write [me:my] self-review for [period:this year]",),
        needs_person=True,
        most_people=1,
        instead={Who.SEVERAL: "team_update"},
        usual_period=last_year,
        family="work",
        respond=documents.answer_self_review,
        person_report=profile_report,
        document=True,
    ),
    AnswerKind(
        name="team_update",
        gives="an update to paste",
        examples=("write an update for [team:my team] for [period:last week]",),
        usual_period=lambda today: rolling(30, "day", today),
        family="work",
        respond=documents.answer_team_update,
        person_report=profile_report,
        in_help=False,
        document=True,
    ),
    AnswerKind(
        name="thank_you",
        gives="a post that thanks everybody",
        examples=("write a thank-you post for {repo} {period}",),
        family="work",
        respond=documents.answer_thank_you,
        in_help=False,
        document=True,
    ),
    AnswerKind(
        name=Intent.COMPARISON,
        gives="a period beside an earlier one",
        examples=("[me:my] [period:Q2] compared with [period:Q1]", "{repo} {period} vs {when2}"),
        respond=answer_comparison,
    ),
    AnswerKind(
        name="first_change",
        gives="the first commit",
        examples=("what was [me:my] first commit", "when did {person} start on {repo}"),
        respond=answer_first_change,
        person_report=profile_report,
        in_help=False,
    ),
    AnswerKind(
        name="last_change",
        gives="the latest commit",
        examples=("who last touched {path}", "when did {person} last commit"),
        respond=answer_last_change,
        person_report=profile_report,
        in_help=False,
    ),
)
