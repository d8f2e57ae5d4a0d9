"""Keeping the tracked repositories in step with the forge: new, renamed, transferred and vanished ones."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from jobs.installation import Installation
from jobs.settings import Settings
from profiles.forge import Forge, ForgeError, HostedRepo, Listing, NotFoundError
from profiles.sources import parse_remote, web_url
from storage.database import Transaction
from storage.forge import (
    REPLACED,
    UNLISTED,
    Hosting,
    Owner,
    read_dismissals,
    read_hostings,
    read_owners,
    replace_hosting,
    save_owner,
    update_hosting,
)
from storage.pulls import forget_pulls
from storage.repos import Repo, get_repo, insert_repo, list_repos, update_repo

_UNSEEN = "GitHub does not show it to the token. Give GITHUB_TOKEN read access to it."


@contextmanager
def tracking(site: Installation) -> Iterator[Transaction]:
    """A transaction during which no repository is added, renamed or removed by another."""
    with site.db.lock("tracking"), site.db.write() as tx:
        yield tx


def forge_path(settings: Settings, url: str | None) -> str | None:
    """The `owner/repo` of a URL on the configured host."""
    page = parse_remote(web_url(url or "", settings.github_host) or "")
    home = parse_remote(settings.github_url)
    if not page or not home or page.host.removeprefix("www.") != home.host or page.port not in (None, home.port):
        return None
    return "/".join(page.path.split("/")[-2:]) if "/" in page.path else None


def hosted_repos(tx: Transaction, settings: Settings) -> list[tuple[Repo, Hosting]]:
    """Those on the forge, oldest first, each with its place there. Writes the places that are new."""
    stored, hosted = read_hostings(tx), []
    for repo in sorted(list_repos(tx), key=lambda repo: repo.id):
        if path := forge_path(settings, repo.source) or forge_path(settings, repo.url):
            hosting = stored.get(repo.id)
            if hosting is None or path.lower() not in hosting.paths:
                if hosting:  # A folder whose origin is now another repository.
                    forget_pulls(tx, settings.zone, repo)
                replace_hosting(tx, hosting := Hosting(repo.id, None, path, (path.lower(),)))
            hosted.append((repo, hosting))
    return hosted


def follow_listing(tx: Transaction, settings: Settings, owner: Owner, listing: Listing) -> list[int]:
    """Stores the owner and registers what is new. Returns the ids of the tracked repositories that are listed."""
    save_owner(tx, replace(owner, personal=listing.personal, problem=None))
    by_id = {each.id: each for each in listing.repos}
    by_path = {each.path.lower(): each for each in listing.repos}
    tracked = {}
    for repo, hosting in hosted_repos(tx, settings):
        at_path = by_path.get(hosting.path.lower())
        if found := by_id.get(hosting.forge_id) if hosting.forge_id else at_path:
            _move(tx, settings, repo, hosting, found)
            tracked[repo.id] = found.id
        elif at_path:
            update_hosting(tx, repo.id, absence=REPLACED)
    dismissed = read_dismissals(tx)
    for each in by_id.values():
        wanted = (owner.forks or not each.fork) and (owner.archived or not each.archived)
        if wanted and each.id not in tracked.values() and dismissed.isdisjoint((str(each.id), each.path.lower())):
            repo = insert_repo(tx, _free_name(tx, each, None), each.clone_url, None, ())
            replace_hosting(tx, Hosting(repo.id, each.id, each.path, (each.path.lower(),)))
            tracked[repo.id] = each.id
    return list(tracked)


def read_listings(site: Installation, forge: Forge) -> None:
    """A request for each hundred repositories of an owner, and one for each repository that no listing has."""
    with tracking(site) as tx:
        owners = read_owners(tx)
        hosted = hosted_repos(tx, site.settings)
    listings: dict[str, Listing | ForgeError] = {}
    for name, owner in owners.items():
        try:
            listings[name] = forge.listing(name, owner.personal)
        except ForgeError as error:
            listings[name] = error
    listed = [each for listing in listings.values() if isinstance(listing, Listing) for each in listing.repos]
    # First, so that one that was added under a former name is not taken for new.
    for hosting in _not_among(listed, [hosting for _, hosting in hosted]):
        _locate(site, forge, hosting)
    with tracking(site) as tx:
        for name, owner in read_owners(tx).items():
            listing = listings.get(name)
            if isinstance(listing, Listing):
                follow_listing(tx, site.settings, owner, listing)
            elif listing:
                save_owner(tx, replace(owner, problem=str(listing)))


def locate_new(site: Installation, forge: Forge) -> None:
    """Learns the forge's id of each repository that has none yet."""
    with tracking(site) as tx:
        new = [hosting for _, hosting in hosted_repos(tx, site.settings) if not (hosting.forge_id or hosting.problem)]
    for hosting in new:
        _locate(site, forge, hosting)


def _not_among(listed: Sequence[HostedRepo], hostings: Sequence[Hosting]) -> list[Hosting]:
    known = {key for each in listed for key in (each.id, each.path.lower())}
    return [hosting for hosting in hostings if (hosting.forge_id or hosting.path.lower()) not in known]


def _locate(site: Installation, forge: Forge, hosting: Hosting) -> None:
    try:
        found = forge.repo(hosting.path)
    except ForgeError as error:
        change = {"problem": str(error)}
        if isinstance(error, NotFoundError):
            change = {"absence": UNLISTED} if hosting.forge_id else {"problem": _UNSEEN}
        with site.db.write() as tx:
            update_hosting(tx, hosting.repo_id, **change)
        return
    with tracking(site) as tx:
        if hosting.forge_id not in (None, found.id):
            update_hosting(tx, hosting.repo_id, absence=REPLACED)
        elif repo := get_repo(tx, hosting.repo_id):
            _move(tx, site.settings, repo, hosting, found)


def _move(tx: Transaction, settings: Settings, repo: Repo, hosting: Hosting, found: HostedRepo) -> None:
    """A name that an admin chose stays, and so does the way in which the repository is reached."""
    if (hosting.forge_id, hosting.path, hosting.absence) != (found.id, found.path, None):
        paths = sorted({*hosting.paths, found.path.lower()})
        update_hosting(tx, repo.id, forge_id=found.id, path=found.path, paths=paths, absence=None)
    old_path = forge_path(settings, repo.source)
    if old_path and old_path.lower() != found.path.lower():
        before, _, after = repo.source.rpartition(old_path)
        source = before + found.path + after
        update_repo(tx, repo.id, source=source, url=web_url(source, settings.github_host))
    usual = repo.name.removesuffix(f"~{found.id}").lower() in hosting.paths
    if usual and repo.name.lower() != found.path.lower() and (name := _free_name(tx, found, repo)) != repo.name:
        update_repo(tx, repo.id, name=name)


def _free_name(tx: Transaction, hosted: HostedRepo, repo: Repo | None) -> str:
    taken = {other.name.lower() for other in list_repos(tx) if not repo or other.id != repo.id}
    name = hosted.path
    while name.lower() in taken:
        name += f"~{hosted.id}"
    return name
