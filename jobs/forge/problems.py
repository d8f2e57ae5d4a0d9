"""What is stale on the forge's side, in words."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime

from jobs.forge.kind import Site
from jobs.forge.owners import owners_of, owners_on
from jobs.forge.registry import KINDS
from jobs.forge.sites import connected_sites, locate
from jobs.settings import Settings
from profiles.prose import counted
from storage.db.session import Session
from storage.forge.hostings import REPLACED, UNLISTED, read_hostings, read_outage
from storage.forge.tables import Hosting
from storage.history.tables import Repo

_MOST_NAMED = 3
_ABSENCES = {
    UNLISTED: "no longer listed on {}, so it was deleted or the token cannot see it; its data is kept",
    REPLACED: "no longer on {}, where another repository has taken its name; its data is kept",
}


def absence_of(hosting: Hosting) -> str:
    """Returns the words that follow "It is" for a repository that its forge no longer shows."""
    return _ABSENCES[hosting.absence or UNLISTED].format(KINDS[hosting.forge].title)


def give_rights(site: Site) -> str:
    """Returns the cure for a token that may not read something."""
    return f"Give {site.api.token_setting} {site.api.rights}. {site.api.advice}".strip()


def unseen_repo(site: Site) -> str:
    """Returns the problem and the cure for a repository that the token has never been shown."""
    cure = f"Give {site.api.token_setting} read access to it. {site.api.advice}"
    return f"{site.title} does not show it to the token. {cure}".strip()


def unseen_owner(site: Site, owner: str) -> str:
    """Returns the problem and the cure for an owner that the forge does not show."""
    cure = f"Check the name, and the token's access. {site.api.advice}"
    return f"{site.title} shows no {site.api.owners} called {owner}. {cure}".strip()


def no_api(site: Site) -> str:
    """Returns the problem and the cure for a site's address that has no API behind it."""
    return f"No API is at {site.api.url_setting}. Give the address of {site.title}'s front page."


def needs_token(site: Site) -> str:
    """Returns the refusal to follow an organisation on a site that has no token."""
    cure = f"Set {site.api.token_setting}, or add each repository by itself."
    elsewhere = " On another forge, give the whole address, as in 'URL/GROUP/*'." if site.shorthand else ""
    return f"Following a whole organisation needs a token. {cure}{elsewhere}"


def token_setting_for(settings: Settings, source: str) -> str | None:
    """Returns the name of the setting whose token would be used for a repository."""
    location = locate(settings, source)
    return location.site.api.token_setting if location else None


def forge_problems(session: Session, settings: Settings, repos: Iterable[Repo], for_operator: bool = True) -> list[str]:
    """Returns `site_problems` for every site that has a token."""
    repos = list(repos)
    problems = []
    for site in connected_sites(settings):
        problems += site_problems(session, settings, site, repos, for_operator)
    return problems


def site_problems(
    session: Session, settings: Settings, site: Site, repos: Iterable[Repo], for_operator: bool = True
) -> list[str]:
    """Returns sentences on what is stale and why, which name no repository but these.

    Only the operator is given the forge's and the network's own words, since those may name a host or an address.
    """

    def for_reader(problem: str) -> str:
        return problem if for_operator else without_quotes(problem)

    hostings = [hosting for hosting in read_hostings(session).values() if hosting.forge == site.name]
    names = {repo.id: repo.name for repo in repos}
    shown = [hosting for hosting in hostings if hosting.repo_id in names]
    hidden_owners = owners_of(site, hostings) - owners_of(site, shown)
    problems = []
    for path, owner in owners_on(session, settings, site).items():
        if owner.problem and owner.name not in hidden_owners:
            problems.append(f"New repositories of {path} are not being found. {for_reader(owner.problem)}")
    problems += [f"{names[each.repo_id]} is {absence_of(each)}." for each in shown if each.absence]

    outage = read_outage(session, site.name)
    by_reason: dict[str, list[Hosting]] = defaultdict(list)
    for hosting in shown:
        if reason := _why_stale(site, hosting, outage):
            by_reason[reason].append(hosting)
    for reason, stale in by_reason.items():
        problems.append(f"{_how_stale(stale, names)} {for_reader(reason)}")
    if outage and not by_reason:
        problems.append(f"Repositories, pull requests and reviews are not being read. {for_reader(outage)}")
    return problems


def _why_stale(site: Site, hosting: Hosting, outage: str | None) -> str | None:
    """Returns why the repository's pull requests are behind, or None if they are not or it is gone from the forge."""
    if hosting.absence:
        return None
    if outage:
        return outage
    if hosting.problem:
        return hosting.problem
    if hosting.forge_id and not hosting.read_at:
        return f"They are still being read from {site.title}."
    return None


def _how_stale(stale: list[Hosting], names: dict[int, str]) -> str:
    """Returns a sentence that names the repositories, and says how old their pull requests are."""
    if len(stale) <= _MOST_NAMED:
        which = ", ".join(sorted(names[each.repo_id] for each in stale))
    else:
        which = counted(len(stale), "repository", "repositories")
    read_at = min(each.read_at or 0 for each in stale)
    state = f"date from {datetime.fromtimestamp(read_at, UTC):%F %R} UTC" if read_at else "are incomplete"
    return f"Pull requests and reviews of {which} {state}."


def token_shortfall(session: Session, settings: Settings, site: Site) -> str | None:
    """Returns a warning if the token sees too little of the followed owners, and the forge would not say so."""
    return site.api.shortfall(site.secret, len(owners_on(session, settings, site)))


def without_quotes(problem: str) -> str:
    """Leaves out what the forge or the network said, which a problem has in brackets."""
    before, bracket, rest = problem.partition(" (")
    return before + rest.rpartition(")")[2] if bracket else problem
