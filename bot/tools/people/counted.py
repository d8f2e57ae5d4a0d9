"""What was counted for somebody, and what was left out. It is from git alone, without saved pages."""

from collections import Counter

from bot.tools.people.person import PersonResult
from bot.tools.reading import Reading
from bot.tools.result import Result
from profiles.history.commits import Flag
from profiles.work.tally import Facet, Tally
from storage.history.tables import Repo
from storage.people.disclosure import Disclosure
from storage.people.identities import read_signatures
from storage.reports.profile import Profile, count_copies, read_profile


class CountedRepo(Result):
    name: str
    """The repository."""
    branch: str
    """The one branch that is read."""
    folders: list[str]
    """The only folders that count. It is empty where the whole repository does."""
    commits: int
    """The commits that they authored there."""
    coauthored_commits: int
    """Other people's commits there that name them as a co-author."""


class CountedResult(PersonResult):
    commits_in_git: int
    """The commits that they authored."""
    lines_in_git: int
    """The lines that those added and deleted."""
    counted_repos: list[CountedRepo]
    """Busiest first."""
    address_count: int
    """How many addresses their commits are under."""
    addresses: dict[str, int] | None
    """The commits under each address. Only the person themselves, in private, is given them."""
    lines_left_out: dict[str, int]
    """By the rule that left them out, most first."""
    flagged_commits: dict[Flag, int]
    """The commits that are not known in full, by the reason."""
    copies: int
    """Their commits that are not counted, because each is a second copy of one that is."""


def read_counted_result(reading: Reading) -> CountedResult:
    """Reads what was counted for the scope's one person, by repository and by address."""
    view = reading.view
    viewer = reading.viewer
    profile = read_profile(view, reading.people[0])
    figures = profile.total
    addresses = _commits_by_address(reading, profile)
    is_own_and_private = profile.person.id == viewer.person and viewer.private
    return CountedResult(
        name=profile.person.name,
        commits_in_git=figures.commits,
        lines_in_git=figures.added + figures.deleted,
        counted_repos=[_counted_repo(view.repos[repo], own, view.disclosure) for repo, own in profile.repos.items()],
        address_count=len(addresses),
        addresses=addresses if is_own_and_private else None,
        lines_left_out=dict(figures.ranked(Facet.LEFT_OUT)),
        flagged_commits={Flag(flag): count for flag, count in figures.ranked(Facet.FLAG)},
        copies=count_copies(view, profile.person.id),
    )


def _counted_repo(repo: Repo, own: Tally, disclosure: Disclosure) -> CountedRepo:
    return CountedRepo(
        name=repo.name,
        branch=disclosure.text(repo.read_branch or ""),
        folders=[disclosure.text(folder) for folder in repo.folders],
        commits=own.commits,
        coauthored_commits=own.coauthored,
    )


def _commits_by_address(reading: Reading, profile: Profile) -> dict[str, int]:
    """Counts their commits under each address, in alphabetical order."""
    person = profile.person.id
    by_identity = profile.total.facets.get(Facet.IDENTITY, {})
    commits: Counter[str] = Counter()
    for signature in read_signatures(reading.view.session, [person])[person]:
        if count := by_identity.get(str(signature.id)):
            commits[signature.email.lower() or "no address"] += count
    return dict(sorted(commits.items()))
