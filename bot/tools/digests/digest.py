"""The facts of a digest. Unlike other results, it goes by the date of landing, so that no work is missed."""

from dataclasses import dataclass

from bot.tools.community.contributors import Welcome, read_welcomes
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from bot.tools.work.work import names_of_repos
from jobs.llm.texts import ModelTexts
from profiles.digests.news import DigestFigures, News
from profiles.narrative.story import Story
from profiles.periods import Period, month_of, month_period, period_before, shift_month
from profiles.prose import Prose
from profiles.work.units import WorkItem
from storage.reports.contributors import Roll
from storage.reports.digest import Landed, count_late, read_landed, read_newcomers, read_reviewers, with_news
from storage.reports.stories import read_story
from storage.reports.view import View
from storage.reports.work import landed_items

EVERY_ITEM = "items"
"""The argument of a question that asks for the list of all the digest's work items."""
WELCOMES_IN_MESSAGE = 5


@dataclass(frozen=True, slots=True)
class RepoLandings:
    """What landed in one repository."""

    name: str
    commits: int
    people: int


class DigestResult(Result):
    """What landed in a period."""

    commits: int
    """Without merges, and with those of bots."""
    features: int
    """Pieces of work, each of one or more commits. Most kinds are estimated from the subject."""
    fixes: int
    people: int
    """The authors and co-authors, without bots, and with those who opted out."""
    contributors: list[str]
    """Those of them who may be named, in alphabetical order."""
    newcomers: list[str]
    reviewers: list[str]
    reviewer_count: int
    """With those who opted out."""
    found_in: list[str]
    """The repositories that the commits are in."""
    period: ForScreens[Period]
    before: ForScreens[DigestFigures]
    late: ForScreens[int]
    """Those of the commits that landed earlier, but that the channel had not been told of."""
    thanked: ForScreens[int]
    """The contributors and the reviewers together."""
    repos: ForScreens[list[RepoLandings]]
    """Those in which anybody wrote or co-authored a commit, in alphabetical order."""
    items: ForScreens[list[WorkItem]]
    """All of them, heaviest first."""
    story: ForScreens[Story]
    by_model: ForScreens[Prose]
    """What a language model has written about the projects, or nothing."""
    welcomes: ForScreens[list[Welcome]]
    """One for each of `newcomers`. Where only the first message is wanted, the later ones lack their first change."""

    @property
    def totals(self) -> DigestFigures:
        return DigestFigures(self.commits, self.people, self.features, self.fixes)


def read_digest(reading: Reading) -> DigestResult:
    """Reads the digest that somebody asked for."""
    return _read(reading, None, with_thread=reading.whole or reading.page > 0)


def read_posted_digest(reading: Reading, news: News | None) -> DigestResult:
    """Reads the digest that a channel is to get, with its thread."""
    return _read(reading, news, with_thread=True)


def _read(reading: Reading, news: News | None, *, with_thread: bool) -> DigestResult:
    """Reads what landed in the scope's period, or else last month."""
    period = reading.view.period or month_period(shift_month(month_of(reading.view.today), -1))
    view = reading.view.during(period)
    if news:
        view = with_news(view, news)
    landed, items = read_landed(view), landed_items(view)
    before = news.before if news else None
    new, reviewers = read_newcomers(view, landed), read_reviewers(view)
    story = read_story(view, items)

    by_model: Prose = ()
    welcomes = []
    if reading.argument != EVERY_ITEM:
        welcomes = _read_welcomes(view, new, with_thread=with_thread)
        if landed.commits:
            by_model = ModelTexts(reading.settings, view, reading.scope.but(period=period)).digest(story)
    return DigestResult(
        commits=landed.commits.total(),
        features=landed.features,
        fixes=landed.fixes,
        people=landed.contributors.count,
        contributors=landed.contributors.names,
        newcomers=new.names,
        reviewers=reviewers.names,
        reviewer_count=reviewers.count,
        found_in=names_of_repos(view, landed.commits),
        period=period,
        before=before or read_landed(view.during(period_before(period))).totals,
        late=count_late(view),
        thanked=landed.contributors.count + len(set(reviewers.named) - set(landed.contributors.named)),
        repos=_by_repo(view, landed),
        items=items,
        story=story,
        by_model=by_model,
        welcomes=welcomes,
    )


def _read_welcomes(view: View, new: Roll, *, with_thread: bool) -> list[Welcome]:
    shown = len(new.named) if with_thread else WELCOMES_IN_MESSAGE
    welcomes = read_welcomes(view, new.named[:shown], by_landing=True)
    return welcomes + [Welcome(person.name, None) for person in new.named[shown:]]


def _by_repo(view: View, landed: Landed) -> list[RepoLandings]:
    repos = [
        RepoLandings(view.repos[repo].name, landed.commits[repo], len(people)) for repo, people in landed.people.items()
    ]
    return sorted(repos, key=lambda repo: repo.name.lower())
