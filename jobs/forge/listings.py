"""Keeping the tracked repositories in step with the forge: new, renamed, transferred and vanished ones."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from jobs.forge.problems import ONE_OWNER
from jobs.installation import Installation
from jobs.settings import Settings
from profiles.forge.protocol import Forge, ForgeError, HostedRepo, Listing, NotFoundError
from profiles.sources import parse_remote, web_url
from storage.db.session import Session
from storage.forge.hostings import (
    REPLACED,
    UNLISTED,
    read_dismissals,
    read_hold_switch,
    read_hostings,
    read_owners,
    start_hosting,
    update_hosting,
)
from storage.forge.pulls import forget_pulls
from storage.forge.tables import Hosting, Owner
from storage.history.holds import hold_repo
from storage.history.repos import get_repo, insert_repo, list_repos, update_repo
from storage.history.tables import Repo

_UNSEEN = f"GitHub does not show it to the token. Give GITHUB_TOKEN read access to it. {ONE_OWNER}"


@contextmanager
def tracking(installation: Installation) -> Iterator[Session]:
    """A transaction during which no repository is added, renamed or removed by another."""
    with installation.db.lock("tracking"), installation.db.write() as session:
        yield session


def forge_path(settings: Settings, url: str | None) -> str | None:
    """The `owner/repo` of a URL on the configured host."""
    page = parse_remote(web_url(url or "", settings.github_host) or "")
    home = parse_remote(settings.github_url)
    if not page or not home or page.host.removeprefix("www.") != home.host or page.port not in (None, home.port):
        return None
    return "/".join(page.path.split("/")[-2:]) if "/" in page.path else None


def hosted_repos(session: Session, settings: Settings) -> list[tuple[Repo, Hosting]]:
    """Those on the forge, oldest first, each with its place there. Writes the places that are new."""
    stored, hosted = read_hostings(session), []
    for repo in sorted(list_repos(session), key=lambda repo: repo.id):
        if path := forge_path(settings, repo.source) or forge_path(settings, repo.url):
            hosting = stored.get(repo.id)
            if hosting is None or path.lower() not in hosting.paths:
                if hosting:  # A folder whose origin is now another repository.
                    forget_pulls(session, settings.zone, repo)
                hosting = start_hosting(session, repo.id, path)
            hosted.append((repo, hosting))
    return hosted


def holds_private(session: Session, settings: Settings) -> bool:
    """Whether a private repository that a listing brings in waits for an admin."""
    return settings.hold_private or read_hold_switch(session)


def follow_listing(
    session: Session, settings: Settings, owner: Owner, listing: Listing, *, tell_admins: bool
) -> list[int]:
    """Stores the owner and registers what is new. Returns the ids of the tracked repositories that are listed.

    With `tell_admins`, they get a message about the new repositories that are held.
    """
    session.merge(owner.changed(personal=listing.personal, problem=None))
    by_id = {each.id: each for each in listing.repos}
    by_path = {each.path.lower(): each for each in listing.repos}
    tracked = {}
    for repo, hosting in hosted_repos(session, settings):
        at_path = by_path.get(hosting.path.lower())
        if found := by_id.get(hosting.forge_id) if hosting.forge_id else at_path:
            _move(session, settings, repo, hosting, found)
            tracked[repo.id] = found.id
        elif at_path:
            update_hosting(session, repo.id, absence=REPLACED)
    dismissed, holding = read_dismissals(session), holds_private(session, settings)
    # Private ones come first, because a copy is held only for the sake of a repository that was added before it.
    for each in sorted(by_id.values(), key=lambda hosted: not hosted.private):
        wanted = (owner.forks or not each.fork) and (owner.archived or not each.archived)
        if wanted and each.id not in tracked.values() and dismissed.isdisjoint((str(each.id), each.path.lower())):
            repo = insert_repo(session, _free_name(session, each, None), each.clone_url, None, ())
            start_hosting(session, repo.id, each.path, each.id, each.private)
            if holding and each.private:
                hold_repo(session, repo.id, tell_admins=tell_admins)
            tracked[repo.id] = each.id
    return list(tracked)


def read_listings(installation: Installation, forge: Forge) -> None:
    """A request for each hundred repositories of an owner, and one for each repository that no listing has."""
    with tracking(installation) as session:
        owners = read_owners(session)
        hosted = hosted_repos(session, installation.settings)
    listings: dict[str, Listing | ForgeError] = {}
    for name, owner in owners.items():
        try:
            listings[name] = forge.listing(name, owner.personal)
        except ForgeError as error:
            listings[name] = error
    listed = [each for listing in listings.values() if isinstance(listing, Listing) for each in listing.repos]
    # First, so that one that was added under a former name is not taken for new.
    for hosting in _not_among(listed, [hosting for _, hosting in hosted]):
        _locate(installation, forge, hosting)
    with tracking(installation) as session:
        for name, owner in read_owners(session).items():
            listing = listings.get(name)
            if isinstance(listing, Listing):
                follow_listing(session, installation.settings, owner, listing, tell_admins=True)
            elif listing:
                owner.problem = str(listing)


def locate_new(installation: Installation, forge: Forge) -> None:
    """Learns the forge's id of each repository that has none yet."""
    with tracking(installation) as session:
        new = [
            hosting
            for _, hosting in hosted_repos(session, installation.settings)
            if not (hosting.forge_id or hosting.problem)
        ]
    for hosting in new:
        _locate(installation, forge, hosting)


def _not_among(listed: Sequence[HostedRepo], hostings: Sequence[Hosting]) -> list[Hosting]:
    known = {key for each in listed for key in (each.id, each.path.lower())}
    return [hosting for hosting in hostings if (hosting.forge_id or hosting.path.lower()) not in known]


def _locate(installation: Installation, forge: Forge, hosting: Hosting) -> None:
    try:
        found = forge.repo(hosting.path)
    except ForgeError as error:
        change = {"problem": str(error)}
        if isinstance(error, NotFoundError):
            change = {"absence": UNLISTED} if hosting.forge_id else {"problem": _UNSEEN}
        with installation.db.write() as session:
            update_hosting(session, hosting.repo_id, **change)
        return
    with tracking(installation) as session:
        if hosting.forge_id not in (None, found.id):
            update_hosting(session, hosting.repo_id, absence=REPLACED)
        elif repo := get_repo(session, hosting.repo_id):
            _move(session, installation.settings, repo, hosting, found)


def _move(session: Session, settings: Settings, repo: Repo, hosting: Hosting, found: HostedRepo) -> None:
    """A name that an admin chose stays, and so does the way in which the repository is reached."""
    if (hosting.forge_id, hosting.path, hosting.absence) != (found.id, found.path, None):
        paths = tuple(sorted({*hosting.paths, found.path.lower()}))
        update_hosting(session, repo.id, forge_id=found.id, path=found.path, paths=paths, absence=None)
    _note_visibility(session, settings, hosting, found)
    old_path = forge_path(settings, repo.source)
    if old_path and old_path.lower() != found.path.lower():
        before, _, after = repo.source.rpartition(old_path)
        source = before + found.path + after
        update_repo(session, repo.id, source=source, url=web_url(source, settings.github_host))
    usual = repo.name.removesuffix(f"~{found.id}").lower() in hosting.paths
    if usual and repo.name.lower() != found.path.lower() and (name := _free_name(session, found, repo)) != repo.name:
        update_repo(session, repo.id, name=name)


def _note_visibility(session: Session, settings: Settings, hosting: Hosting, found: HostedRepo) -> None:
    """Holds a repository that was public and has been made private, before its private commits are shown."""
    was_public = hosting.private is False
    if hosting.private != found.private:
        update_hosting(session, hosting.repo_id, private=found.private)
    if was_public and found.private and holds_private(session, settings):
        hold_repo(session, hosting.repo_id, tell_admins=True)


def _free_name(session: Session, hosted: HostedRepo, repo: Repo | None) -> str:
    taken = {other.name.lower() for other in list_repos(session) if not repo or other.id != repo.id}
    name = hosted.path
    while name.lower() in taken:
        name += f"~{hosted.id}"
    return name
