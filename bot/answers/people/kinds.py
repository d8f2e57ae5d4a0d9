"""The kinds of question about one person."""

from bot.answers.kind import ANY_SCOPE, PLACE_AND_TIME, AnswerKind
from bot.answers.people.counted import answer_counted
from bot.answers.people.history import answer_history
from bot.answers.people.network import answer_network
from bot.answers.people.profile import answer_profile, profile_report
from bot.answers.people.quality import answer_quality
from bot.answers.people.skills import answer_skills
from bot.questions.kind import Who
from bot.questions.question import Intent
from profiles.scope import WHO, Aspect

PEOPLE_KINDS = (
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
        name=Intent.COUNTED,
        gives="what was counted",
        examples=("why are [me:my] commits missing",),
        honours=WHO | PLACE_AND_TIME | {Aspect.TAGS},
        needs_person=True,
        most_people=1,
        respond=answer_counted,
        person_report=profile_report,
    ),
)
