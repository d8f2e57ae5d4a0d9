"""Which followed organisations, groups and users a site or a repository has."""

from collections.abc import Iterable

from jobs.forge.kind import Site
from jobs.forge.sites import configured_sites, locate_owner
from jobs.settings import Settings
from storage.db.session import Session
from storage.forge.hostings import read_hostings, read_owners
from storage.forge.tables import Hosting, Owner


def owners_on(session: Session, settings: Settings, site: Site) -> dict[str, Owner]:
    """Returns the owners that are followed on a site, by their paths there."""
    owners = {}
    for name, owner in read_owners(session).items():
        location = locate_owner(settings, name)
        if location and location.site.name == site.name:
            owners[location.path] = owner
    return owners


def owners_of(site: Site, hostings: Iterable[Hosting]) -> set[str]:
    """Returns the name of every group that holds one of the repositories, directly or through a subgroup."""
    names = set()
    for hosting in hostings:
        if hosting.forge == site.name:
            groups = hosting.path.lower().split("/")[:-1]
            names |= {site.owner_prefix + "/".join(groups[: depth + 1]) for depth in range(len(groups))}
    return names


def hosted_by(session: Session, settings: Settings, owner: str) -> set[int]:
    """Returns the ids of the tracked repositories that are an owner's on its forge."""
    sites = configured_sites(settings)
    return {
        repo_id
        for repo_id, hosting in read_hostings(session).items()
        if any(owner in owners_of(site, [hosting]) for site in sites)
    }
