"""The kinds of question about one person."""

from bot.answers.kind import ANY_SCOPE, PLACE_AND_TIME, Answering, AnswerKind
from bot.answers.people.counted import show_counted
from bot.answers.people.history import show_history
from bot.answers.people.network import show_network
from bot.answers.people.profile import profile_report, show_profile
from bot.answers.people.quality import show_quality
from bot.answers.people.skills import show_skills
from bot.answers.request import Request, Response
from bot.answers.work.work import answer_work
from bot.questions.kind import Who
from bot.questions.question import Intent
from bot.tools.people.counted import read_counted_result
from bot.tools.people.history import read_history_result
from bot.tools.people.network import read_network_result
from bot.tools.people.profile import read_profile_result
from bot.tools.people.quality import read_quality_result
from bot.tools.people.skills import read_skills_result
from profiles.scope import WHO, Aspect


def answer_history(request: Request) -> Response:
    """Answers with one person's months, or with the work of several people or a team."""
    if Who.of(request.scope) is not Who.ONE:
        return answer_work(request)
    result = read_history_result(request.reading)
    return Response(show_history(result, request.frame), lambda: result.model_dump(mode="json"))


PEOPLE_KINDS = (
    AnswerKind(
        name=Intent.PROFILE,
        gives="a person at a glance",
        examples=("who is {person}", "got a 1:1 with {person}, brief me"),
        needs_person=True,
        instead={Who.SEVERAL: Intent.HISTORY, Who.NOBODY: Intent.REPO},
        family="work",
        respond=Answering(read=read_profile_result, show=show_profile),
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
        respond=Answering(read=read_skills_result, show=show_skills),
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
        respond=Answering(read=read_network_result, show=show_network),
        person_report=profile_report,
    ),
    AnswerKind(
        name=Intent.QUALITY,
        gives="how somebody’s changes held up",
        examples=("does {person} write tests", "do [me:my] changes get reverted"),
        honours=ANY_SCOPE - {Aspect.KINDS},
        needs_person=True,
        most_people=1,
        respond=Answering(read=read_quality_result, show=show_quality),
        shareable=False,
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
        respond=Answering(read=read_counted_result, show=show_counted),
        shareable=False,
        person_report=profile_report,
    ),
)
