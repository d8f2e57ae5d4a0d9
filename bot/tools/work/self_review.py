"""The facts of a self-review."""

from datetime import date

from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from bot.tools.work.comparison import ComparisonResult, read_comparison
from bot.tools.work.work import ProjectOutline, WorkResult, names_of_repos, outlines_of
from profiles.narrative.story import Story
from profiles.periods import day_of
from profiles.work.tally import total
from storage.reports.network import collaborators
from storage.reports.profile import read_profile
from storage.reports.stories import person_story
from storage.reports.totals import by_repo

_CLOSEST = 3


class SelfReviewResult(Result):
    """One person's work, from git alone."""

    name: str
    commits: int
    coauthored_commits: int
    reviews: int
    """The pull requests that they reviewed."""
    features: int
    """Pieces of work, each of one or more commits. Most kinds are estimated from the subject."""
    fixes: int
    upkeep: int
    found_in: list[str]
    """The repositories that their commits are in."""
    projects: list[ProjectOutline] | None
    """Largest first. None for a screen, which takes them from `story`."""
    works_with: list[str]
    """Those whom they worked with most closely."""
    before: WorkResult | None
    """Their work in the period before. None over all time, and where they did nothing in this one."""
    story: ForScreens[Story]
    comparison: ForScreens[ComparisonResult | None]
    latest_ever: ForScreens[date | None] = None
    """Where they did nothing in the scope, the day of their latest commit anywhere."""


def read_self_review(reading: Reading) -> SelfReviewResult:
    """Reads the work of the scope's one person, beside that of the period before."""
    view = reading.view
    person = reading.people[0]
    profile = read_profile(view, person)
    figures = profile.total
    story = person_story(view, profile) if figures.active else Story(())
    comparison = read_comparison(reading) if view.period and figures.active else None
    latest = None if figures.active else total(by_repo(reading.visible, person.id).values()).last_at
    # Having once touched the same file is too little to call it working together.
    closest = [each.person.name for each in collaborators(view, profile)[:_CLOSEST] if each.closeness > 1]
    return SelfReviewResult(
        name=person.name,
        commits=figures.commits,
        coauthored_commits=figures.coauthored,
        reviews=figures.reviews,
        features=figures.features,
        fixes=figures.fixes,
        upkeep=figures.upkeep,
        found_in=names_of_repos(view, [repo for repo, tally in profile.repos.items() if tally.commits]),
        projects=outlines_of(story.projects) if reading.whole else None,
        works_with=closest,
        before=comparison.before if comparison else None,
        story=story,
        comparison=comparison,
        latest_ever=day_of(latest, view.zone) if latest else None,
    )
