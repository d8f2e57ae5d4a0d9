"""What saved pages add to a profile."""

from dataclasses import dataclass, replace

from profiles.imports.saved_page import Page, PageMonth
from profiles.work.tally import Tally, total
from storage.history.repos import list_repos
from storage.imports.store import read_pages, repos_named
from storage.reports.profile import Profile
from storage.reports.totals import by_month
from storage.reports.view import View


@dataclass(frozen=True, slots=True)
class Imported:
    page: Page
    months: list[PageMonth]
    """Those in the period for which git has none of the person's commits to the page's repositories."""

    @property
    def whole(self) -> bool:
        """Only then do the page's summary, scores, lines and fixes apply: it does not give them by month."""
        return len(self.months) == len(self.page.months)

    @property
    def total(self) -> Tally:
        if self.whole:
            totals = self.page.totals
            return Tally(totals.commits, features=totals.features, fixes=totals.bugs, added=totals.lines)
        return total(map(self.month_total, self.months))

    def month_total(self, month: PageMonth) -> Tally:
        fixes = self.page.totals.bugs if len(self.page.months) == 1 else 0
        return Tally(month.commits, features=month.features, fixes=fixes)


def read_imported(view: View, person: int, *, named_repos: bool) -> list[Imported]:
    """A page about a tracked repository is seen only by those who see that repository."""
    pages = [] if view.picks else read_pages(view.session, person)
    synced = [repo for repo in list_repos(view.session) if repo.synced_at or repo.channel] if pages else []
    first, last = view.months
    found = []
    for page in pages:
        tracked = repos_named(page.repos, synced)
        if not tracked <= view.repos.keys() or (named_repos and not tracked):
            continue
        in_git = {
            month for month, tally in by_month(view.within(tracked).during(None), person).items() if tally.commits
        }
        months = [month for month in page.months if first <= month.month <= last and month.month not in in_git]
        if months or not (page.months or in_git or view.period):
            found.append(Imported(page, months))
    return found


def with_imported(profile: Profile, pages: list[Imported]) -> Profile:
    if not pages:
        return profile
    months = dict(profile.months)
    for imported in pages:
        for month in imported.months:
            months[month.month] = total([months.get(month.month, Tally()), imported.month_total(month)])
    figures = total([profile.total, *(imported.total for imported in pages)])
    return replace(profile, total=figures, months=dict(sorted(months.items())))
