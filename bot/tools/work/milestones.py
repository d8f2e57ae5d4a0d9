"""When something happened: the first or the latest commits in a scope."""

import datetime

from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from bot.tools.work.repo import WithFigures, read_figures
from bot.tools.work.work import WorkResult, read_work
from profiles.periods import day_of
from profiles.scope import sought
from profiles.work.units import WorkItem
from storage.reports.work import commits_at_end

_COMMITS_SHOWN = 4


class Milestone(Result):
    """One of the first or the latest commits."""

    sha: str
    repo: str
    url: str | None
    title: str
    author: str | None
    """None for a bot, or for somebody who opted out."""
    date: datetime.date
    """The author date."""
    item: ForScreens[WorkItem]


class MilestoneAuthor(Result):
    """The author of one of those commits."""

    name: str


class MilestonesResult(WithFigures):
    """The commits at one end of a scope's history."""

    changes: list[Milestone]
    """The first or the latest commit, and then its neighbours."""
    latest: ForScreens[bool]


class TouchesResult(MilestonesResult):
    """The commits at one end of the history of a path or a topic, and who made them."""

    people: list[MilestoneAuthor]
    """The authors of `changes`, each once and in that order."""


def read_first_change(reading: Reading) -> MilestonesResult | WorkResult:
    return _read_end(reading, latest=False)


def read_last_change(reading: Reading) -> MilestonesResult | WorkResult:
    return _read_end(reading, latest=True)


def _read_end(reading: Reading, *, latest: bool) -> MilestonesResult | WorkResult:
    """Reads the commits at one end. Where there are none, it reads the work, which says so."""
    view = reading.view
    scope = reading.scope
    changes = []
    for commit in commits_at_end(view, _COMMITS_SHOWN, latest=latest):
        item = commit.item
        day = day_of(commit.at, view.zone)
        changes.append(
            Milestone(
                sha=item.sha, repo=item.repo, url=item.url, title=item.title, author=item.author, date=day, item=item
            )
        )
    if not changes:
        return read_work(reading)
    if scope.everybody and sought(scope):
        names = dict.fromkeys(change.author for change in changes if change.author)
        people = [MilestoneAuthor(name=name) for name in names]
        return TouchesResult(changes=changes, latest=latest, figures=None, people=people)
    return MilestonesResult(changes=changes, latest=latest, figures=read_figures(reading))
