"""What saved pages add to a profile."""

from dataclasses import dataclass, replace

from profiles.imports.saved_page import Page, PageMonth
from profiles.work.tally import Tally, total
from storage.history.repos import list_repos
from storage.imports.store import read_pages, repos_named
from storage.people.disclosure import Disclosure
from storage.reports.profile import Profile
from storage.reports.totals import by_month
from storage.reports.view import View


@dataclass(frozen=True, slots=True)
class Imported:
    """A page, and the part of it that applies to a view."""

    page: Page
    months: list[PageMonth]
    """Those in the period for which git has none of the person's commits to the page's repositories."""

    @property
    def counts_in_full(self) -> bool:
        """Says whether all its months count. Only then do its summary, lines and fixes apply, which have no month."""
        return len(self.months) == len(self.page.months)

    @property
    def total(self) -> Tally:
        """Returns the figures that the page adds to a profile."""
        if self.counts_in_full:
            totals = self.page.totals
            return Tally(totals.commits, features=totals.features, fixes=totals.bugs, added=totals.lines)
        return total(map(self.month_total, self.months))

    def month_total(self, month: PageMonth) -> Tally:
        """Returns a month's figures. A page has only a total of fixes, so only its sole month can have any."""
        fixes = self.page.totals.bugs if len(self.page.months) == 1 else 0
        return Tally(month.commits, features=month.features, fixes=fixes)


def read_imported(view: View, person: int, *, named_repos: bool) -> list[Imported]:
    """Reads the person's saved pages. One about a tracked repository is seen only by those who see that repository."""
    if view.filters:
        return []
    pages = [_disclosed(page, view.disclosure) for page in read_pages(view.session, person)]
    if not pages:
        return []
    synced = [repo for repo in list_repos(view.session) if repo.synced_at or repo.channel]
    first, last = view.months
    found = []
    for page in pages:
        tracked = repos_named(page.repos, synced)
        if not tracked <= view.repos.keys():
            continue
        if named_repos and not tracked:
            continue
        tallies = by_month(view.within(tracked).during(None), person)
        in_git = {month for month, tally in tallies.items() if tally.commits}
        months = [month for month in page.months if first <= month.month <= last and month.month not in in_git]
        # A page that lists no months cannot be divided, so it counts only over all time and where git has nothing.
        counts_undivided = not page.months and not in_git and not view.period
        if months or counts_undivided:
            found.append(Imported(page, months))
    return found


def _disclosed(page: Page, disclosure: Disclosure) -> Page:
    """Returns the page without the names that are withheld, which its sentences may hold."""
    months = tuple(replace(month, text=disclosure.text(month.text)) for month in page.months)
    skills = tuple(filter(disclosure.shows, page.skills))
    return replace(page, summary=disclosure.text(page.summary), months=months, skills=skills)


def with_imported(profile: Profile, pages: list[Imported]) -> Profile:
    """Returns the profile with the pages' figures added to its total and its months."""
    if not pages:
        return profile
    months = dict(profile.months)
    for imported in pages:
        for month in imported.months:
            months[month.month] = total([months.get(month.month, Tally()), imported.month_total(month)])
    figures = total([profile.total, *(imported.total for imported in pages)])
    return replace(profile, total=figures, months=dict(sorted(months.items())))
