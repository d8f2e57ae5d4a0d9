"""The kinds of question about the work in a scope."""

from bot.answers.kind import Answering, AnswerKind, last_year
from bot.answers.work.comparison import show_comparison
from bot.answers.work.documents import show_self_review, show_team_update, show_thank_you
from bot.answers.work.milestones import show_milestones
from bot.answers.work.outsiders import outsiders_wanted
from bot.answers.work.projects import highlights_wanted, show_highlights, show_projects
from bot.answers.work.repo import show_repo
from bot.questions.kind import Who
from bot.questions.question import Intent
from bot.tools.work.comparison import read_comparison
from bot.tools.work.highlights import read_highlights
from bot.tools.work.milestones import read_first_change, read_last_change
from bot.tools.work.repo import read_repo
from bot.tools.work.self_review import read_self_review
from bot.tools.work.thanks import read_thanks
from bot.tools.work.work import read_projects, read_work
from profiles.calendar_units import rolling

WORK_KINDS = (
    AnswerKind(
        name=Intent.REPO,
        gives="what changed in a repository, folder or topic",
        examples=("what's going on in {repo}", "what changed in {path} {period}"),
        instead={Who.ONE: Intent.HISTORY, Who.SEVERAL: Intent.HISTORY},
        family="work",
        respond=Answering(read=read_repo, show=show_repo),
    ),
    AnswerKind(
        name=Intent.PROJECTS,
        gives="the main projects, with their people",
        examples=("main projects in {repo} [period:this quarter]", "what are {person}'s big projects"),
        family="work",
        respond=Answering(read=read_projects, show=show_projects),
        reports_profile=True,
    ),
    AnswerKind(
        name="highlights",
        gives="the largest pieces of work",
        examples=("[me:my] top five [period:this year]", "top 3 changes in {repo} {period}"),
        argument=highlights_wanted,
        family="work",
        respond=Answering(read=read_highlights, show=show_highlights),
        reports_profile=True,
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
        respond=Answering(read=read_self_review, show=show_self_review),
        shareable=False,
        reports_profile=True,
        document=True,
    ),
    AnswerKind(
        name="team_update",
        gives="an update to paste",
        examples=("write an update for [team:my team] for [period:last week]",),
        usual_period=lambda today: rolling(30, "day", today),
        family="work",
        respond=Answering(read=read_work, show=show_team_update),
        reports_profile=True,
        in_help=False,
        document=True,
    ),
    AnswerKind(
        name="thank_you",
        gives="a post that thanks everybody",
        examples=(
            "write a thank-you post for {repo} {period}",
            "thank the outside contributors to {repo} {period}",
            "thank our external contributors {period}",
            "write a thank-you for the community contributors of {repo}",
            "thank everybody outside the company who contributed to {repo}",
        ),
        argument=outsiders_wanted,
        family="work",
        respond=Answering(read=read_thanks, show=show_thank_you),
        in_help=False,
        document=True,
    ),
    AnswerKind(
        name=Intent.COMPARISON,
        gives="a period beside an earlier one",
        examples=("[me:my] [period:Q2] compared with [period:Q1]", "{repo} {period} vs {when2}"),
        respond=Answering(read=read_comparison, show=show_comparison),
    ),
    AnswerKind(
        name="first_change",
        gives="the first commit",
        examples=("what was [me:my] first commit", "when did {person} start on {repo}"),
        respond=Answering(read=read_first_change, show=show_milestones),
        reports_profile=True,
        in_help=False,
    ),
    AnswerKind(
        name="last_change",
        gives="the latest commit",
        examples=("who last touched {path}", "when did {person} last commit"),
        respond=Answering(read=read_last_change, show=show_milestones),
        reports_profile=True,
        in_help=False,
    ),
)
