"""The kinds of question about one person."""

from dataclasses import replace

from bot.answers.frame import Frame
from bot.answers.kind import ANY_SCOPE, PLACE_AND_TIME, Answering, AnswerKind
from bot.answers.people.counted import show_counted
from bot.answers.people.history import show_history
from bot.answers.people.network import show_network
from bot.answers.people.profile import show_profile
from bot.answers.people.quality import show_quality
from bot.answers.people.quality_words import UNNAMED, quality_named, signals_wanted
from bot.answers.people.skills import show_skills
from bot.answers.work.work import show_work
from bot.questions.kind import Who
from bot.questions.question import Intent, Question
from bot.render.reply import Reply
from bot.tools.people.counted import read_counted_result
from bot.tools.people.history import HistoryResult, read_history_result
from bot.tools.people.network import read_network_result
from bot.tools.people.profile import ProfileResult, read_profile_result
from bot.tools.people.quality import QualityResult, read_quality_result
from bot.tools.people.skills import read_skills_result
from bot.tools.reading import Reading
from bot.tools.work.work import WorkResult, read_work_result
from profiles.scope import WHO, Aspect


def _read_history(reading: Reading) -> HistoryResult | WorkResult:
    """Reads one person's months, or the work of several people or a team."""
    if Who.of(reading.scope) is Who.ONE:
        return read_history_result(reading)
    return read_work_result(reading)


def _show_history(result: HistoryResult | WorkResult, frame: Frame) -> Reply:
    if isinstance(result, HistoryResult):
        return show_history(result, frame)
    return show_work(result, frame)


def _read_quality(reading: Reading) -> QualityResult | ProfileResult:
    """Reads the profile, which has a button to the signals, for a question that does not name them."""
    if reading.argument == UNNAMED:
        return read_profile_result(reading)
    return read_quality_result(reading)


def _show_quality(result: QualityResult | ProfileResult, frame: Frame) -> Reply:
    if isinstance(result, ProfileResult):
        return show_profile(result, replace(frame, question=Question(Intent.PROFILE, frame.scope)))
    return show_quality(result, frame)


PEOPLE_KINDS = (
    AnswerKind(
        name=Intent.PROFILE,
        gives="a person at a glance",
        examples=("who is {person}", "got a 1:1 with {person}, brief me"),
        needs_person=True,
        instead={Who.SEVERAL: Intent.HISTORY, Who.NOBODY: Intent.REPO},
        family="work",
        argument=signals_wanted,
        respond=Answering(read=read_profile_result, show=show_profile),
        document=True,
        reports_profile=True,
    ),
    AnswerKind(
        name=Intent.HISTORY,
        gives="what people or a team did",
        examples=("what did [team:my team] ship [period:last week]", "what did {person} do on {topic} {period}"),
        needs_person=True,
        instead={Who.NOBODY: Intent.REPO},
        family="work",
        respond=Answering(read=_read_history, show=_show_history),
        document=True,
        reports_profile=True,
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
        reports_profile=True,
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
        reports_profile=True,
    ),
    AnswerKind(
        name=Intent.QUALITY,
        gives="how somebody’s changes held up",
        examples=("does {person} write tests", "do [me:my] changes get reverted"),
        honours=ANY_SCOPE - {Aspect.KINDS},
        needs_person=True,
        most_people=1,
        argument=quality_named,
        respond=Answering(read=_read_quality, show=_show_quality),
        shareable=False,
        reports_profile=True,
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
        reports_profile=True,
    ),
)
