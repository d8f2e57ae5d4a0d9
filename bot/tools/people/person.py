"""The fields that the results about one person share. A field of one name means the same in all of them."""

from dataclasses import dataclass
from datetime import date

from bot.tools.people.imported import with_pages
from bot.tools.people.subject import Subject
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from bot.tools.work.near_kinds import NearKinds, read_near_kinds
from jobs.llm.texts import ModelTexts
from profiles.periods import day_of
from profiles.work.tally import total
from profiles.work.units import WorkItem
from storage.reports.profile import read_profile
from storage.reports.totals import by_repo


@dataclass(frozen=True, slots=True)
class Absence:
    """Stands for a person who has no work in the scope."""

    latest_commit: date | None
    """The day of their latest commit in any repository that the viewer may see."""
    near_kinds: NearKinds | None = None
    """It is given where the scope names kinds of work."""


class PersonResult(Result):
    name: str
    """The person's name."""
    absence: ForScreens[Absence | None] = None


class PersonTotals(PersonResult):
    commits: int
    """The commits that they authored, without merges."""
    coauthored_commits: int
    """Other people's commits that name them as a co-author."""
    reviews: int
    """The pull requests that they reviewed. It is 0 where no forge is connected."""
    lines_added: int
    """Without generated, vendored and lock files."""
    lines_deleted: int
    """Without generated, vendored and lock files."""
    features: int
    """Pieces of work, each of one commit or several. The kind is estimated where no prefix or label declares it."""
    fixes: int
    """Pieces of work, counted as features are."""
    upkeep: int
    """Pieces of work that are neither features nor fixes."""
    active_months: int
    """The months in which they authored a commit."""
    repos: list[str]
    """The repositories that they took part in, busiest first."""
    imported: bool
    """Whether the figures and texts include a saved profile page, which is not checked against git."""
    committed_to: ForScreens[list[str]]
    """Those of `repos` in which git has commits that they authored."""


class PersonChange(Result):
    title: str
    """Its author's own title."""
    why: str
    """Its author's reason, or nothing."""
    repo: str
    """The repository's name."""
    sha: str
    """The whole hash. For work of several commits, it is that of the main one."""
    url: str | None
    """Its pull request or commit, where the forge is known."""
    month: str
    """As YYYY-MM, by author date."""
    item: ForScreens[WorkItem]


def person_change(item: WorkItem) -> PersonChange:
    return PersonChange(
        title=item.title, why=item.why, repo=item.repo, sha=item.sha, url=item.url, month=item.month, item=item
    )


def read_subject(reading: Reading) -> Subject:
    """Returns the first person of the scope. They are read once, however many results are made from one reading."""
    return reading.once(_read_subject)


def _read_subject(reading: Reading) -> Subject:
    in_git = read_profile(reading.view, reading.people[0])
    by_model = ModelTexts(reading.settings, reading.view, reading.scope)
    return with_pages(Subject(reading.view, reading.visible, in_git, by_model), reading.scope)


def read_absence(reading: Reading) -> Absence | None:
    """Returns what to say of a person with no commit or review in the scope, or None if they have any."""
    subject = read_subject(reading)
    if subject.profile.total.active:
        return None
    last_at = total(by_repo(reading.visible, subject.person.id).values()).last_at
    return Absence(day_of(last_at, reading.view.zone) if last_at else None, read_near_kinds(reading))


def person_totals(subject: Subject, absence: Absence | None) -> PersonTotals:
    """Returns the figures that a profile and a history begin with."""
    figures = subject.profile.total
    return PersonTotals(
        name=subject.person.name,
        absence=absence,
        commits=figures.commits,
        coauthored_commits=figures.coauthored,
        reviews=figures.reviews,
        lines_added=figures.added,
        lines_deleted=figures.deleted,
        features=figures.features,
        fixes=figures.fixes,
        upkeep=figures.upkeep,
        active_months=subject.profile.active_months,
        repos=subject.repos,
        imported=subject.imported,
        committed_to=[subject.view.repos[repo].name for repo, own in subject.in_git.repos.items() if own.commits],
    )
