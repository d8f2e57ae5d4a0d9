"""What imported pages change about a person. No other function in `bot/tools/` tells a page from git."""

from dataclasses import asdict, dataclass
from functools import cached_property

from bot.tools.people.circle import CircleCounts
from bot.tools.people.signals import ImportedScore, Signals, Usage
from bot.tools.people.subject import Subject, without_repeated_names
from profiles.prose import Prose, prose
from profiles.scope import Scope
from storage.imports.store import short_name
from storage.reports.imported import Imported, read_imported, with_imported
from storage.reports.profile import Profile


def with_pages(subject: Subject, scope: Scope) -> Subject:
    """Returns the subject with their imported pages added, or as they are where no page applies to the scope."""
    pages = read_imported(subject.view, subject.person.id, named_repos=bool(scope.repos))
    if not pages:
        return subject
    return _SubjectWithPages(subject.view, subject.visible, subject.in_git, subject.by_model, pages)


@dataclass(frozen=True)
class _SubjectWithPages(Subject):
    """Adds the pages' figures and lists to git's. Their summary, network and scores only fill in where git has none."""

    pages: list[Imported]

    @property
    def imported(self) -> bool:
        return True

    @property
    def caveats(self) -> list[str]:
        return ["The figures include a saved profile page, which is not checked against git."]

    @property
    def has_work(self) -> bool:
        return True

    @cached_property
    def profile(self) -> Profile:
        return with_imported(self.in_git, self.pages)

    @cached_property
    def languages(self) -> list[str]:
        names = list(self.in_git.languages)
        for each in self.pages:
            names += each.page.languages
        return without_repeated_names(names)

    @cached_property
    def skills(self) -> list[str]:
        names = list(self.in_git.skills)
        for each in self.pages:
            names += each.page.skills
        return without_repeated_names(names)

    @cached_property
    def repos(self) -> list[str]:
        """Returns the names of their tracked repositories, and then those that only a page names."""
        names = list(self.in_git.repo_names)
        tracked = {short_name(name) for name in names}
        for each in self.pages:
            names += [name for name in each.page.repos if short_name(name) not in tracked]
        return without_repeated_names(names)

    @cached_property
    def circle(self) -> CircleCounts:
        if self.in_git.total.active:
            return super().circle
        network = self.pages[0].page.network
        return CircleCounts(
            people=network.people or 0,
            organisation=network.domain,
            same_organisation=network.same_organisation or 0,
            shared_repositories=network.shared_repositories or 0,
            imported=True,
        )

    @cached_property
    def signals(self) -> Signals:
        if self.in_git.total.commits:
            return super().signals
        scores = asdict(self.pages[0].page.scores)
        return {name: ImportedScore(percent=score) for name, score in scores.items()}

    @cached_property
    def ai_usage(self) -> Usage:
        if self.in_git.total.commits:
            return super().ai_usage
        return ImportedScore(percent=self.pages[0].page.ai_usage)

    def summary(self) -> Prose:
        """Falls back on the summaries of the pages that count in full, or else on each page's latest month."""
        if self.in_git.total.commits:
            return super().summary()
        texts = [each.page.summary for each in self.pages if each.counts_in_full]
        if not texts:
            texts = [each.months[-1].text for each in self.pages if each.months]
        return prose(" ".join(texts))

    def remarks_on(self, month: str) -> list[Prose]:
        remarks = []
        for each in self.pages:
            remarks += [prose("Imported: ", entry.text) for entry in each.months if entry.month == month and entry.text]
        return remarks

    def empty_month_summary(self, month: str) -> Prose:
        if month in self.in_git.months:
            return super().empty_month_summary(month)
        return prose("Imported.")
