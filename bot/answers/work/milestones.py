"""When something happened: the first or the latest change in a scope."""

from bot.answers.common.controls import switch
from bot.answers.common.wording import by_whom, cited, footer, when, where
from bot.answers.frame import Frame
from bot.answers.work.work import show_no_work
from bot.questions.kind import Who
from bot.questions.question import Intent
from bot.render.reply import Bullets, Controls, Reply
from bot.tools.work.milestones import Milestone, MilestonesResult
from bot.tools.work.work import WorkResult
from profiles.periods import day_name
from profiles.prose import Prose, bold, prose


def show_milestones(result: MilestonesResult | WorkResult, frame: Frame) -> Reply:
    """Shows the first or the latest commit, and then its neighbours."""
    if isinstance(result, WorkResult):
        return show_no_work(result, frame)
    milestone, *others = result.changes
    which = "latest" if result.latest else "first"
    lead = prose(
        f"The {which} commit{by_whom(frame)}{where(frame)}{when(frame)} was on ", bold(day_name(milestone.date)), "."
    )
    neighbours = tuple(prose(_line(change, frame), f", {day_name(change.date)}") for change in others)
    all_work = switch(frame, "All the work", Intent.REPO if frame.scope.everybody else Intent.HISTORY)
    parts = (
        Bullets((_line(milestone, frame),)),
        Bullets(neighbours, "Just before that" if result.latest else "Right after that"),
        Controls((all_work,)),
    )
    return Reply(lead, parts, footer(frame))


def _line(change: Milestone, frame: Frame) -> Prose:
    author = f" – {change.author}" if change.author and Who.of(frame.scope) is not Who.ONE else ""
    repo = f" ({change.repo})" if len(frame.repos) > 1 else ""
    return prose(cited(change.item), author, repo)
