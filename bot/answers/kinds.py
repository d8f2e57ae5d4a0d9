"""Every kind of question, declared once. The parser, the help, buttons, JSON and `doctor` all read this table."""

from bot.answers import documents, guidance
from bot.answers.comparison import answer_comparison
from bot.answers.contributors import answer_contributors, answer_newcomers
from bot.answers.counted import answer_counted
from bot.answers.digest import answer_digest
from bot.answers.history import answer_history
from bot.answers.kind import ANY_SCOPE, NO_SCOPE, PLACE_AND_TIME, AnswerKind, last_year
from bot.answers.milestones import answer_first_change, answer_last_change, answer_releases
from bot.answers.network import answer_network
from bot.answers.profile import answer_profile, profile_report
from bot.answers.projects import answer_highlights, answer_projects, highlights_wanted
from bot.answers.quality import answer_quality
from bot.answers.repo import answer_repo
from bot.answers.skills import answer_skills
from bot.answers.status import answer_status
from bot.answers.teams import answer_teams
from bot.answers.whom_kinds import WHOM_KINDS
from bot.questions.dates import last_month
from bot.questions.kind import Who
from bot.questions.question import Intent, Question
from profiles.calendar_units import rolling
from profiles.scope import WHO, Aspect, Scope, sought


def reported_intent(question: Question) -> str:
    name = KINDS[question.intent].reported_as if question.intent in KINDS else ""
    return (name if isinstance(name, str) else name(question.scope)) or question.intent


def _as_work(scope: Scope) -> str:
    return Intent.REPO if scope.everybody else Intent.HISTORY


def _by_subject(scope: Scope) -> str:
    return Intent.HISTORY if not scope.everybody else Intent.EXPERTS if sought(scope) else Intent.REPO


_KINDS = (
    AnswerKind(
        name=Intent.PROFILE,
        gives="a person at a glance",
        examples=("who is {person}", "got a 1:1 with {person}, brief me"),
        needs_person=True,
        instead={Who.SEVERAL: Intent.HISTORY, Who.NOBODY: Intent.REPO},
        family="work",
        respond=answer_profile,
        document=True,
        person_report=profile_report,
    ),
    AnswerKind(
        name=Intent.HISTORY,
        gives="what people or a team did",
        examples=("what did [team:my team] ship [period:last week]", "what did {person} do on {topic} {period}"),
        needs_person=True,
        instead={Who.NOBODY: Intent.REPO},
        family="work",
        respond=answer_history,
        document=True,
        person_report=profile_report,
    ),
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
        reported_as=_as_work,
    ),
    AnswerKind(
        name="highlights",
        gives="the largest pieces of work",
        examples=("[me:my] top five [period:this year]", "top 3 changes in {repo} {period}"),
        argument=highlights_wanted,
        family="work",
        respond=answer_highlights,
        person_report=profile_report,
        reported_as=_as_work,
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
        reported_as=Intent.HISTORY,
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
        reported_as=_as_work,
        in_help=False,
        document=True,
    ),
    AnswerKind(
        name="thank_you",
        gives="a post that thanks everybody",
        examples=("write a thank-you post for {repo} {period}",),
        family="work",
        respond=documents.answer_thank_you,
        reported_as=_as_work,
        in_help=False,
        document=True,
    ),
    AnswerKind(
        name=Intent.COMPARISON,
        gives="a period beside an earlier one",
        examples=("[me:my] [period:Q2] compared with [period:Q1]", "{repo} {period} vs {when2}"),
        respond=answer_comparison,
    ),
    *WHOM_KINDS,
    AnswerKind(
        name=Intent.SKILLS,
        gives="what somebody knows",
        examples=("what is {person} good at", "does {person} know {topic}"),
        honours=ANY_SCOPE - {Aspect.KINDS},
        searches=True,
        needs_person=True,
        most_people=1,
        instead={Who.SEVERAL: Intent.EXPERTS, Who.NOBODY: Intent.EXPERTS},
        respond=answer_skills,
        person_report=profile_report,
        in_help=False,
    ),
    AnswerKind(
        name=Intent.NETWORK,
        gives="who somebody works with",
        examples=("who does {person} work with", "have {person} and {person2} worked together"),
        honours=ANY_SCOPE - {Aspect.KINDS},
        needs_person=True,
        most_people=2,
        respond=answer_network,
        person_report=profile_report,
    ),
    AnswerKind(
        name=Intent.QUALITY,
        gives="how somebody’s changes held up",
        examples=("does {person} write tests", "do [me:my] changes get reverted"),
        honours=ANY_SCOPE - {Aspect.KINDS},
        needs_person=True,
        most_people=1,
        respond=answer_quality,
        person_report=profile_report,
        in_help=False,
    ),
    AnswerKind(
        name=Intent.CONTRIBUTORS,
        gives="who contributed",
        examples=("who contributed to {repo} {period}",),
        instead={Who.ONE: Intent.HISTORY},
        family="work",
        respond=answer_contributors,
        reported_as=Intent.REPO,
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
        name=Intent.DIGEST,
        gives="the digest of what landed",
        examples=("digest [period:last month]", "{when} recap for {repo}"),
        usual_period=last_month,
        family="work",
        respond=answer_digest,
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
        reported_as=_by_subject,
        in_help=False,
    ),
    AnswerKind(
        name="releases",
        gives="the releases",
        examples=("releases of {repo} {period}", "how many releases did [me:I] cut"),
        honours=WHO | PLACE_AND_TIME,
        respond=answer_releases,
        in_help=False,
    ),
    AnswerKind(
        name=Intent.COUNTED,
        gives="what was counted",
        examples=("why are [me:my] commits missing",),
        honours=WHO | PLACE_AND_TIME,
        needs_person=True,
        most_people=1,
        respond=answer_counted,
        person_report=profile_report,
    ),
    AnswerKind(
        name=Intent.TEAMS,
        gives="the teams and their members",
        examples=("teams", "team list", "who is in the {team} team"),
        honours=WHO,
        respond=answer_teams,
        in_help=False,
    ),
    AnswerKind(
        name=Intent.REPOS,
        gives="the repositories that I track",
        examples=("repos", "which repos do you track"),
        honours=NO_SCOPE,
        family="status",
        respond=answer_status,
        in_help=False,
    ),
    AnswerKind(
        name=Intent.STATUS,
        gives="the state of syncs and digests",
        examples=("status", "is the data up to date", "when is the next digest"),
        honours=NO_SCOPE,
        family="status",
        respond=answer_status,
        in_help=False,
    ),
    AnswerKind(
        name="start_digest",
        gives="a regular digest",
        examples=("send me an update on [team:my team] every Monday",),
        honours=ANY_SCOPE - {Aspect.PERIOD},
        respond=guidance.answer_start_digest,
        reported_as=Intent.SUBSCRIBE,
        in_help=False,
    ),
    AnswerKind(
        name="stop_digest",
        gives="an end to the digest",
        examples=("how do I turn these digests off",),
        honours=NO_SCOPE,
        respond=guidance.answer_stop_digest,
        reported_as=Intent.UNSUBSCRIBE,
        in_help=False,
    ),
    AnswerKind(
        name=Intent.HELP,
        gives="help",
        examples=("help", "what can you do"),
        honours=NO_SCOPE,
        respond=lambda request: guidance.answer_help(request, [kind for kind in KINDS.values() if kind.in_help]),
        in_help=False,
    ),
)
KINDS: dict[str, AnswerKind] = {kind.name: kind for kind in _KINDS}
