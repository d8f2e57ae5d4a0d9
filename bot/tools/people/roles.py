"""A person's role in each repository, with the facts that it follows from."""

from collections.abc import Sequence
from datetime import date

from bot.tools.people.person import read_subject
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from profiles.narrative.roles import Standing, role_words
from profiles.people.roles import Beginning, RepoRole
from profiles.prose import plain
from storage.reports.roles import read_standing
from storage.reports.totals import by_repo


class RepoBeginning(Result):
    sha: str
    """The repository's first commit with code."""
    url: str | None
    """Null where the forge is not known."""
    day: date
    """Its author date."""
    kind: Beginning
    """Only a `start` started the work. An `import` is estimated from size and subject. A shallow clone is `unknown`."""
    by_this_person: bool
    """Whether they authored it."""


class RoleInRepo(Result):
    repo: str
    """The repository."""
    roles: list[RepoRole]
    """What the other fields support. `maintainer` means a large, steady share of recent commits, not a title."""
    commits: int
    """The commits that they have authored there."""
    of_commits: int
    """Everybody's, without bots."""
    percent: float
    """`commits` as a share of `of_commits`."""
    active_months: int
    """The months in which they authored a commit."""
    recent_commits: int
    """Theirs in the last 12 months."""
    of_recent_commits: int
    """Everybody's in the last 12 months, without bots."""
    recent_active_months: int
    """Those of the last 12 in which they authored a commit."""
    recent_reviews: int
    """The pull requests that they reviewed in the last 12 months."""
    first: date | None
    """The day of their first commit, authored or co-authored."""
    last: date | None
    """The day of their latest."""
    resembles_earlier_contributor: bool
    """Whether they may be an earlier contributor under another account, and so are not called new."""
    beginning: RepoBeginning
    """How the repository began."""
    standing: ForScreens[Standing]


def repos_with_a_role(reading: Reading) -> list[int]:
    """Returns the scope's repositories that the person ever took part in. Those with work in the scope come first."""
    subject = read_subject(reading)
    ever = by_repo(reading.visible.within(reading.view.repos), subject.person.id)
    others = [repo for repo, own in ever.items() if own.active and repo not in subject.in_git.repos]
    others.sort(key=lambda repo: (-ever[repo].commits, reading.view.repos[repo].name))
    return [*subject.in_git.repos, *others]


def read_roles(reading: Reading, repos: Sequence[int]) -> list[RoleInRepo]:
    """Reads the person's role in each of those repositories as of today, whatever else the scope narrows."""
    visible = reading.visible
    person = read_subject(reading).person
    roles = []
    for repo in repos:
        if standing := read_standing(visible, repo, person.id):
            roles.append(_role_in(standing))
    return roles


def role_sentences(name: str, roles: Sequence[RoleInRepo]) -> str:
    """Returns a sentence for each repository, such as "Ann Example started acme/app and maintains it"."""
    if not roles:
        return f"Git has no work by {name} in these repositories."
    return " ".join(f"{name} {plain(role_words(each.standing))}." for each in roles)


def _role_in(standing: Standing) -> RoleInRepo:
    facts = standing.facts
    beginning = RepoBeginning(
        sha=standing.first_sha,
        url=standing.first_url,
        day=facts.repo_began,
        kind=facts.beginning,
        by_this_person=facts.made_first_commit,
    )
    return RoleInRepo(
        repo=standing.repo,
        roles=list(standing.roles),
        commits=facts.commits,
        of_commits=facts.of_commits,
        percent=round(100 * facts.commits / max(facts.of_commits, 1), 2),
        active_months=facts.active_months,
        recent_commits=facts.recent_commits,
        of_recent_commits=facts.of_recent_commits,
        recent_active_months=facts.recent_active_months,
        recent_reviews=facts.recent_reviews,
        first=facts.first,
        last=facts.last,
        resembles_earlier_contributor=facts.resembles_earlier_contributor,
        beginning=beginning,
        standing=standing,
    )
