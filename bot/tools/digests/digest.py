"""The facts of a digest. Unlike other results, it goes by the date of landing, so that no work is missed."""

from dataclasses import dataclass, replace

from bot.tools.community.contributors import Welcome, read_welcomes
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from bot.tools.work.work import names_of_repos
from jobs.llm.texts import ModelTexts
from profiles.digests.news import DigestFigures, News
from profiles.narrative.story import Story
from profiles.periods import Period, month_of, month_period, shift_month
from profiles.prose import Prose
from profiles.work.units import WorkItem
from storage.digests.deliveries import read_posted_news
from storage.reports.contributors import Roll, read_roll
from storage.reports.digest import (
    Landed,
    count_late,
    read_coauthored,
    read_figures_before,
    read_landed,
    read_newcomers,
    read_reviewers,
    with_news,
)
from storage.reports.namesakes import with_namesakes_apart
from storage.reports.stories import read_story
from storage.reports.view import View
from storage.reports.work import landed_items

EVERY_ITEM = "items"
"""The argument of a question that asks for all the digest's work items. A posted digest adds its delivery's id."""
WELCOMES_IN_MESSAGE = 5


@dataclass(frozen=True, slots=True)
class RepoLandings:
    """What landed in one repository."""

    name: str
    commits: int
    by_bots: int
    people: int


class DigestResult(Result):
    """What landed in a period."""

    commits: int
    """Without merges, and with those of bots."""
    coauthored_commits: int
    """For a digest of some people, other people's commits that they co-authored. `commits` has none of these."""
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
    delivery: ForScreens[str]
    """The id of the delivery, if it is a channel's digest."""
    late: ForScreens[int]
    """Those of the commits that landed earlier, but that the channel had not been told of."""
    only_reviewed: ForScreens[Roll]
    """The reviewers who are not among the contributors."""
    repos: ForScreens[list[RepoLandings]]
    """Those that the commits are in, in alphabetical order."""
    items: ForScreens[list[WorkItem]]
    """All of them, heaviest first."""
    coauthored: ForScreens[list[WorkItem]]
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
    reading, news = _as_posted(reading)
    return _read(reading, news, with_thread=reading.whole or reading.page > 0)


def read_posted_digest(reading: Reading, news: News | None) -> DigestResult:
    """Reads the digest that a channel is to get, with its thread."""
    return _read(reading, news, with_thread=True)


def wants_every_item(argument: str) -> bool:
    """Says whether a question's argument asks for the list of all the digest's work items."""
    return argument.partition(" ")[0] == EVERY_ITEM


def _as_posted(reading: Reading) -> tuple[Reading, News | None]:
    """Returns the reading and the news of the posted digest whose button was pressed.

    For any other question, it returns the reading as it is, and no news.
    """
    view = reading.view
    delivery = reading.argument.partition(" ")[2]
    posted = read_posted_news(view.session, delivery, view.zone) if delivery else None
    if posted is None:
        return reading, None
    channel, news = posted
    repos = [key for key, repo in view.repos.items() if key in news.seen and repo.open_to({channel})]
    return reading.about(reading.scope.but(repos=tuple(repos))), news


def _read(reading: Reading, news: News | None, *, with_thread: bool) -> DigestResult:
    """Reads what landed in the scope's period, or else last month."""
    period = reading.view.period or month_period(shift_month(month_of(reading.view.today), -1))
    view = reading.view.during(period)
    if news:
        view = with_news(view, news)
    landed = read_landed(view)
    reviewers = read_reviewers(view)
    items = landed_items(view)
    story = read_story(view, items)
    by_model: Prose = ()
    if landed.commits and not wants_every_item(reading.argument):
        by_model = ModelTexts(reading.settings, view, reading.scope.but(period=period)).digest(story)

    # The model's text is stored under the usual names, so namesakes are told apart only now.
    apart = with_namesakes_apart(view, [*landed.contributors.named, *reviewers.named])
    if apart is not view:
        view = apart
        landed = replace(landed, contributors=read_roll(view, landed.contributors.ids))
        reviewers = read_roll(view, reviewers.ids)
        items = landed_items(view)
        story = read_story(view, items)

    new = read_newcomers(view, landed)
    coauthored = read_coauthored(view)
    welcomes = [] if wants_every_item(reading.argument) else _read_welcomes(view, new, with_thread=with_thread)
    return DigestResult(
        commits=landed.commits.total(),
        coauthored_commits=len(coauthored),
        features=landed.features,
        fixes=landed.fixes,
        people=landed.contributors.count,
        contributors=landed.contributors.names,
        newcomers=new.names,
        reviewers=reviewers.names,
        reviewer_count=reviewers.count,
        found_in=names_of_repos(view, landed.commits),
        period=period,
        before=read_figures_before(view, period, news),
        delivery=news.delivery if news else "",
        late=count_late(view),
        only_reviewed=read_roll(view, reviewers.ids - landed.contributors.ids),
        repos=_by_repo(view, landed),
        items=items,
        coauthored=coauthored,
        story=story,
        by_model=by_model,
        welcomes=welcomes,
    )


def _read_welcomes(view: View, new: Roll, *, with_thread: bool) -> list[Welcome]:
    """Returns a welcome for each newcomer. A first change is read only for those who will be shown."""
    shown = len(new.named) if with_thread else WELCOMES_IN_MESSAGE
    welcomes = read_welcomes(view, new.named[:shown], by_landing=True)
    return welcomes + [Welcome(person.name, None) for person in new.named[shown:]]


def _by_repo(view: View, landed: Landed) -> list[RepoLandings]:
    repos = [
        RepoLandings(view.repos[repo].name, landed.commits[repo], landed.by_bots[repo], len(people))
        for repo, people in landed.people.items()
        if landed.commits[repo]
    ]
    return sorted(repos, key=lambda repo: repo.name.lower())
