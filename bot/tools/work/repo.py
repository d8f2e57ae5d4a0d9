"""The overview of one or several repositories: their activity, what shipped, and who contributes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from pydantic import SerializerFunctionWrapHandler, model_serializer

from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from bot.tools.work.work import WorkResult, names_of_repos, read_work_during, read_work_result
from profiles.narrative.story import Story
from profiles.periods import Period, day_of, month_name, month_period
from profiles.readmes.opening import shortened
from profiles.work.tally import Facet, Tally, total
from storage.reports.about import read_opening
from storage.reports.contributors import newcomers, roll_of
from storage.reports.ownership import sole_areas
from storage.reports.repo import Activity, newcomer_view, read_activity
from storage.reports.roles import read_maintainers
from storage.reports.stories import read_story
from storage.reports.totals import by_repo
from storage.reports.view import View

NAMES_ON_A_SCREEN = 10
_RECENT_MONTHS = 3
_MOST_AREAS = 20
_LONGEST_ABOUT = 300


class RepoMonth(Result):
    """The figures of one month."""

    month: str
    commits: int
    features: int
    fixes: int


@dataclass(frozen=True, slots=True)
class Overview:
    """What an overview tells besides its figures."""

    shipped: Story
    shipped_in: Period | None
    """The period of `shipped`. Over all time it is the latest months, unless there are no more than those."""
    newcomers_in: Period | None
    months: Mapping[str, Tally]
    lines_by_language: Sequence[tuple[str, int]]
    latest_contributors: Sequence[str]
    """In alphabetical order."""
    sole_areas: Sequence[tuple[str, str]]
    """Each area that rests on one person, with their name."""


class RepoResult(Result):
    """All the work in some repositories."""

    commits: int
    """Without merges, and with those of bots."""
    bot_commits: int
    features: int
    """Pieces of work, each of one or more commits. Most kinds are estimated from the subject."""
    fixes: int
    upkeep: int
    lines_added: int
    """Without generated, vendored and lock files."""
    lines_deleted: int
    people: int
    """The authors and co-authors, without bots, and with those who opted out."""
    contributors: list[str]
    """Those of them who may be named, in alphabetical order."""
    newcomers: list[str]
    """Those whose first contribution was in the period, or with no period in the last 90 days."""
    newcomer_count: int
    """With those who opted out."""
    languages: list[str]
    """By lines written, most first."""
    areas: list[str]
    """The twenty folders with most commits."""
    months: list[RepoMonth]
    found_in: list[str]
    """The repositories that the commits are in."""
    last_commit: date | None
    """The day of the latest of the commits."""
    about: str | None = None
    """The opening of the README. It is given for one repository over all time."""
    maintainers: list[str] | None = None
    """Those with a large, steady share of its last year's commits, in alphabetical order. It is given with `about`."""
    overview: ForScreens[Overview | None] = None
    """None where there are no commits."""
    latest_ever: ForScreens[date | None] = None
    """Where the period has no commit, the day of the latest one at any time."""


class WithFigures(Result):
    """A result whose JSON also has the figures of its scope, beside its own fields."""

    figures: RepoResult | WorkResult | None
    """None for a screen, which does not show them."""

    @model_serializer(mode="wrap")
    def _flatten(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        own: dict[str, Any] = serialize(self)
        figures: dict[str, Any] = own.pop("figures") or {}
        return figures | own


def read_repo(reading: Reading) -> RepoResult | WorkResult:
    """Reads the overview, or where the scope is only a part of its repositories' work, that work."""
    view = reading.view
    if not view.is_plain:
        return read_work_result(reading)
    activity = read_activity(view)
    result = _figures_of(view, activity)
    if result.commits:
        result = result.model_copy(update={"overview": _read_overview(view, activity)})
        if len(view.repos) == 1 and not view.period:
            return _with_introduction(result, view)
        return result
    latest = total(by_repo(view.during(None)).values()).last_at
    return result.model_copy(update={"latest_ever": day_of(latest, view.zone) if latest else None})


def read_figures(reading: Reading) -> RepoResult | WorkResult | None:
    """Reads the scope's figures for the JSON of a `WithFigures`. A screen shows none, and gets None."""
    if not reading.whole:
        return None
    if reading.view.is_plain:
        return _figures_of(reading.view, read_activity(reading.view))
    return read_work_during(reading, reading.view.period)


def _with_introduction(result: RepoResult, view: View) -> RepoResult:
    """Adds what the view's one repository is, and who maintains it."""
    [repo] = view.repos.values()
    readme = read_opening(view, repo)
    about = shortened(readme[1], _LONGEST_ABOUT) if readme else None
    return result.model_copy(update={"about": about, "maintainers": read_maintainers(view, repo.id)})


def _figures_of(view: View, activity: Activity) -> RepoResult:
    figures = activity.total
    new = newcomers(newcomer_view(view))
    months = [
        RepoMonth(month=month, commits=tally.commits, features=tally.features, fixes=tally.fixes)
        for month, tally in activity.months.items()
    ]
    return RepoResult(
        commits=figures.commits,
        bot_commits=activity.bot_commits,
        features=figures.features,
        fixes=figures.fixes,
        upkeep=figures.upkeep,
        lines_added=figures.added,
        lines_deleted=figures.deleted,
        people=activity.contributors.count,
        contributors=activity.contributors.names,
        newcomers=new.names,
        newcomer_count=new.count,
        languages=[name for name, _ in figures.ranked(Facet.LANGUAGE)],
        areas=[area for area, _ in figures.ranked(Facet.AREA) if area][:_MOST_AREAS],
        months=months,
        found_in=names_of_repos(view, activity.repos),
        last_commit=day_of(figures.last_at, view.zone) if figures.last_at else None,
    )


def _read_overview(view: View, activity: Activity) -> Overview:
    shipping = _shipping_view(view, activity)
    by_recency = sorted(activity.contributors.named, key=lambda person: -(activity.people[person.id].last_at or 0))
    return Overview(
        shipped=read_story(shipping),
        shipped_in=shipping.period,
        newcomers_in=newcomer_view(view).period,
        months=activity.months,
        lines_by_language=activity.total.ranked(Facet.LANGUAGE),
        latest_contributors=roll_of(view, by_recency[:NAMES_ON_A_SCREEN]).names,
        sole_areas=[(view.disclosure.text(sole.area), sole.person.name) for sole in sole_areas(view)],
    )


def _shipping_view(view: View, activity: Activity) -> View:
    """Returns the view of the work to tell of: the period's, or over all time that of the latest months."""
    months = [month for month, tally in activity.months.items() if tally.commits]
    if view.period or len(months) <= _RECENT_MONTHS:
        return view
    first = months[-_RECENT_MONTHS]
    return view.during(Period(month_period(first).start, month_period(months[-1]).end, f"since {month_name(first)}"))
