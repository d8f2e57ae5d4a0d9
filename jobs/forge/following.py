"""Starting and ending the following of an organisation, a group or a user, named as `owner_in` gives it."""

from collections.abc import Collection

from jobs.forge.job import open_forge
from jobs.forge.listings import follow_listing, hosted_repos, locate_new, tracking
from jobs.forge.owners import hosted_by, owners_of
from jobs.forge.problems import needs_token
from jobs.forge.sites import SitePath, configured_sites, locate_owner, locate_repo, owner_in
from jobs.installation import Installation
from jobs.settings import Settings
from profiles.errors import BylinesError
from storage.db.session import Session
from storage.forge.hostings import delete_owner, dismiss, read_owners
from storage.forge.tables import Owner
from storage.history.repos import list_repos
from storage.history.tables import Repo


def add_owner(
    installation: Installation, name: str, forks: bool | None = None, archived: bool | None = None
) -> list[Repo]:
    """Follows an owner, and registers its repositories. Options that are None stay as they were."""
    site, path = _reachable(installation.settings, name)
    with installation.db.read() as session:
        owner = read_owners(session).get(name, Owner(name=name))
    if forks is not None:
        owner = owner.changed(forks=forks)
    if archived is not None:
        owner = owner.changed(archived=archived)
    with open_forge(installation, site) as forge:
        listing = forge.listing(path, owner.personal)
        locate_new(installation, site, forge)
    with tracking(installation) as session:
        listed = follow_listing(session, installation.settings, site, owner, listing, tell_admins=False)
        return [repo for repo in list_repos(session) if repo.id in listed]


def register_owner(installation: Installation, name: str, followed: Collection[str]) -> None:
    """Follows an owner without asking the forge. The next sync finds its repositories."""
    _reachable(installation.settings, name)
    if name not in followed:
        with tracking(installation) as session:
            session.insert_new(Owner, [Owner(name=name).values()])


def followed_owner(installation: Installation, source: str) -> str | None:
    """Returns `owner_in`, or else the followed owner of that name whose site the settings no longer have."""
    if owner := owner_in(installation.settings, source):
        return owner
    with installation.db.read() as session:
        return next((name for name in read_owners(session) if f"{name}/*" == source.strip().lower()), None)


def remove_owner(installation: Installation, name: str) -> None:
    """Stops following an owner. Its repositories stay."""
    with tracking(installation) as session:
        if not delete_owner(session, name):
            raise BylinesError(f"{name}/* is not followed. See: bylines repo list")


def repos_of_owner(installation: Installation, owner: str) -> list[Repo]:
    """Returns the tracked repositories that belong to an owner today.

    Those with its name in front of theirs count too, but never together with those of a namesake on another forge.
    """
    settings = installation.settings
    with installation.db.read() as session:
        repos = list_repos(session)
        hosted = hosted_by(session, settings, owner)
        followed = owner in read_owners(session)
    own = []
    namesakes = []
    their_sites = set()
    for repo in repos:
        location = locate_repo(settings, repo)
        named = repo.name.lower().startswith(f"{owner}/")
        if repo.id in hosted:
            own.append(repo)
        elif location and not location.site.shorthand:
            if f"{location.site.owner_prefix}{location.path.lower()}".startswith(f"{owner}/"):
                own.append(repo)
            elif named:
                namesakes.append(repo)
                their_sites.add(location.site.name)
        elif named:
            own.append(repo)
    if own or followed or len(their_sites) > 1:
        return own
    return namesakes


def dismiss_repo(session: Session, settings: Settings, repo_id: int) -> None:
    """Keeps a repository out of the listings that are followed now."""
    followed = read_owners(session).keys()
    for site in configured_sites(settings):
        for repo, hosting in hosted_repos(session, settings, site):
            if repo.id == repo_id:
                dismiss(session, hosting, owners_of(site, [hosting]) & followed)


def _reachable(settings: Settings, name: str) -> SitePath:
    """Returns the owner's site and path. It raises unless that site is set up and has a token."""
    location = locate_owner(settings, name)
    if location is None:
        raise BylinesError(f"{name} is on no forge that is set up.")
    if location.site.token is None:
        raise BylinesError(needs_token(location.site))
    return location
