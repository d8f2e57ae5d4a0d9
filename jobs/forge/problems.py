"""What is stale on the forge's side, in words."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime

from jobs.settings import Settings
from profiles.prose import counted
from storage.db.session import Session
from storage.forge.hostings import REPLACED, UNLISTED, read_hostings, read_outage, read_owners
from storage.forge.tables import Hosting
from storage.history.tables import Repo

ONE_OWNER = "A fine-grained token covers one organisation or user."
_MOST_NAMED = 3
ABSENCES = {
    UNLISTED: "no longer listed on GitHub, so it was deleted or the token cannot see it; its data is kept",
    REPLACED: "no longer on GitHub, where another repository has taken its name; its data is kept",
}


def forge_problems(session: Session, repos: Iterable[Repo], for_operator: bool = True) -> list[str]:
    """Returns sentences on what is stale and why, which name no repository but these.

    Only the operator is given the forge's and the network's own words, since those may name a host or an address.
    """
    said = str if for_operator else without_quotes
    hostings = read_hostings(session).values()
    names = {repo.id: repo.name for repo in repos}
    shown = [hosting for hosting in hostings if hosting.repo_id in names]
    hidden_owners = {hosting.owner for hosting in hostings} - {hosting.owner for hosting in shown}
    problems = [
        f"New repositories of {owner.name} are not being found. {said(owner.problem)}"
        for owner in read_owners(session).values()
        if owner.problem and owner.name not in hidden_owners
    ]
    problems += [f"{names[each.repo_id]} is {ABSENCES[each.absence]}." for each in shown if each.absence]
    outage = read_outage(session)
    by_reason: dict[str, list[Hosting]] = defaultdict(list)
    for each in shown:
        unread = "They are still being read from GitHub." if each.forge_id and not each.read_at else None
        if not each.absence and (reason := outage or each.problem or unread):
            by_reason[reason].append(each)
    for reason, stale in by_reason.items():
        which = ", ".join(sorted(names[each.repo_id] for each in stale))
        which = which if len(stale) <= _MOST_NAMED else counted(len(stale), "repository", "repositories")
        read_at = min(each.read_at or 0 for each in stale)
        state = f"date from {datetime.fromtimestamp(read_at, UTC):%F %R} UTC" if read_at else "are incomplete"
        problems.append(f"Pull requests and reviews of {which} {state}. {said(reason)}")
    if outage and not by_reason:
        problems.append(f"Repositories, pull requests and reviews are not being read. {said(outage)}")
    return problems


def token_shortfall(session: Session, settings: Settings) -> str | None:
    """GitHub gives no error for this: it just lists the other owners' public repositories."""
    fine_grained = settings.github_token and settings.github_token.get_secret_value().startswith("github_pat_")
    if fine_grained and len(owners := read_owners(session)) > 1:
        return (
            f"{ONE_OWNER} You follow {len(owners)}, so the others show only their public repositories."
            " To read them all, use a classic token."
        )
    return None


def without_quotes(problem: str) -> str:
    """Leaves out what the forge or the network said, which a problem has in brackets."""
    before, bracket, rest = problem.partition(" (")
    return before + rest.rpartition(")")[2] if bracket else problem
