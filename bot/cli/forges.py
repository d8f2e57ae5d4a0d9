"""How `bylines sync` and `bylines repo add` read several forges side by side."""

from collections.abc import Collection, Iterator
from concurrent.futures import Future, wait
from functools import partial
from typing import TYPE_CHECKING

from bot.cli.terminal import progress_bar

if TYPE_CHECKING:
    from jobs.forge.kind import Site
    from jobs.installation import Installation
    from storage.history.tables import Repo

_REDRAW_SECONDS = 0.2


class PullReads:
    """Reads each forge's pull requests in the background, while the command goes on with other work."""

    def __init__(self, installation: "Installation") -> None:
        self._installation = installation
        self._reads: dict[str, Future[None]] = {}
        self._steps = 0

    def start(self, site: "Site", repo_ids: Collection[int]) -> None:
        from jobs.forge.job import in_background, refresh_pulls

        self._reads[site.title] = in_background(partial(refresh_pulls, self._installation, site, repo_ids, self._step))

    def finish(self) -> None:
        """Waits for every read, and raises what any of them raised."""
        for title, read in self._reads.items():
            with progress_bar(f"Reading from {title}") as progress:
                while wait([read], _REDRAW_SECONDS).not_done:
                    progress(self._steps, self._steps + 1)
        for read in self._reads.values():
            read.result()

    def _step(self) -> None:
        self._steps += 1


def sites_of(
    installation: "Installation", repo_ids: Collection[int] | None, owners: Collection[str] = ()
) -> list["Site"]:
    """Returns the sites with a token that have any of the repositories or owners. None stands for all repositories."""
    from jobs.forge.sites import connected_sites, locate_owner, locate_repo
    from storage.history.repos import list_repos

    settings = installation.settings
    if repo_ids is None:
        return connected_sites(settings)
    with installation.db.read() as session:
        locations = [locate_repo(settings, repo) for repo in list_repos(session) if repo.id in repo_ids]
    locations += [locate_owner(settings, owner) for owner in owners]
    names = {location.site.name for location in locations if location}
    return [site for site in connected_sites(settings) if site.name in names]


def repos_as_listed(
    installation: "Installation", chosen: Collection[int] | None, owners: Collection[str]
) -> Iterator[tuple["Site | None", list["Repo"]]]:
    """Gives the repositories to sync, a forge's as soon as its listings are read, with its site if it was reached.

    Listings come before git, so that new repositories are read now, and renamed ones from where they are. Those on no
    forge come with the first. With `chosen`, only those and the owners' are given.
    """
    from jobs.forge.job import on_every_site, refresh_listings

    sites = sites_of(installation, chosen, owners)
    unlisted = {site.name for site in sites}
    if not unlisted:
        yield None, _ready(installation, chosen, owners, unlisted)
    given: set[int] = set()
    for site, reached in on_every_site(installation, refresh_listings, sites):
        unlisted.remove(site.name)
        repos = [repo for repo in _ready(installation, chosen, owners, unlisted) if repo.id not in given]
        given.update(repo.id for repo in repos)
        yield site if reached else None, repos


def _ready(
    installation: "Installation", chosen: Collection[int] | None, owners: Collection[str], unlisted: Collection[str]
) -> list["Repo"]:
    """Returns the wanted repositories, except those of forges whose listings are still being read."""
    from jobs.forge.owners import hosted_by
    from jobs.forge.sites import locate_repo
    from storage.history.repos import list_repos

    settings = installation.settings
    with installation.db.read() as session:
        repos = list_repos(session)
        if chosen is not None:
            wanted = set(chosen).union(*(hosted_by(session, settings, owner) for owner in owners))
            repos = [repo for repo in repos if repo.id in wanted]
    ready = []
    for repo in repos:
        location = locate_repo(settings, repo)
        if location is None or location.site.name not in unlisted:
            ready.append(repo)
    return ready
