"""Keeping the tracked repositories in step with the forge: new, renamed, transferred and vanished ones."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from jobs.forge.kind import Site
from jobs.forge.owners import owners_on
from jobs.forge.problems import unseen_repo
from jobs.forge.sites import locate, locate_repo, page_of
from jobs.installation import Installation
from jobs.settings import Settings
from profiles.forge.protocol import Forge, ForgeError, HostedRepo, Listing, NotFoundError
from storage.db.session import Session
from storage.forge.hostings import (
    REPLACED,
    UNLISTED,
    read_dismissals,
    read_hold_switch,
    read_hostings,
    start_hosting,
    update_hosting,
)
from storage.forge.pulls import forget_pulls
from storage.forge.tables import Hosting, Owner
from storage.history.holds import hold_repo
from storage.history.repos import get_repo, insert_repo, list_repos, page_columns, update_repo
from storage.history.tables import Repo


@contextmanager
def tracking(installation: Installation) -> Iterator[Session]:
    """Opens a transaction during which nobody else adds, renames or removes a repository."""
    with installation.db.lock("tracking"), installation.db.write() as session:
        yield session


def hosted_repos(session: Session, settings: Settings, site: Site) -> list[tuple[Repo, Hosting]]:
    """Returns the tracked repositories on the site, oldest first, each with its hosting.

    It stores a hosting for any that has none, so it needs a session that can write.
    """
    stored = read_hostings(session)
    hosted = []
    for repo in sorted(list_repos(session), key=lambda repo: repo.id):
        location = locate_repo(settings, repo)
        if location is None or location.site.name != site.name:
            continue
        hosting = stored.get(repo.id)
        if hosting is None or hosting.forge != site.name or location.path.lower() not in hosting.paths:
            if hosting:  # A folder whose origin is now another repository.
                forget_pulls(session, settings.zone, repo)
            hosting = start_hosting(session, repo.id, site.name, location.path)
        hosted.append((repo, hosting))
    return hosted


def holds_private(session: Session, settings: Settings) -> bool:
    """Says whether a private repository that a listing brings in waits for an admin."""
    return settings.hold_private or read_hold_switch(session)


def follow_listing(
    session: Session, settings: Settings, site: Site, owner: Owner, listing: Listing, *, tell_admins: bool
) -> list[int]:
    """Stores the owner and registers what is new. Returns the ids of the tracked repositories that are listed.

    With `tell_admins`, they get a message about the new repositories that are held.
    """
    session.merge(owner.changed(personal=listing.personal, problem=None))
    by_id = {each.id: each for each in listing.repos}
    by_path = {each.path.lower(): each for each in listing.repos}
    tracked = {}
    for repo, hosting in hosted_repos(session, settings, site):
        at_path = by_path.get(hosting.path.lower())
        found = by_id.get(hosting.forge_id) if hosting.forge_id else at_path
        if found:
            _follow_move(session, settings, repo, hosting, found)
            tracked[repo.id] = found.id
        elif at_path:
            update_hosting(session, repo.id, absence=REPLACED)
    dismissed = read_dismissals(session, [each.name for each in owners_on(session, settings, site).values()])
    holding = holds_private(session, settings)
    # Private ones come first, because a copy is held only for the sake of a repository that was added before it.
    for each in sorted(by_id.values(), key=lambda hosted: not hosted.private):
        wanted = (owner.forks or not each.fork) and (owner.archived or not each.archived)
        was_removed = str(each.id) in dismissed or each.path.lower() in dismissed
        if wanted and not was_removed and each.id not in tracked.values():
            page = page_of(settings, each.clone_url)
            repo = insert_repo(session, _free_name(session, each, None), each.clone_url, None, (), page)
            start_hosting(session, repo.id, site.name, each.path, each.id, each.private)
            if holding and each.private:
                hold_repo(session, repo.id, tell_admins=tell_admins)
            tracked[repo.id] = each.id
    return list(tracked)


def read_listings(installation: Installation, site: Site, forge: Forge) -> None:
    """Lists each followed owner's repositories, and brings the tracked ones in step.

    It takes a request for each page of an owner's repositories, and one for each tracked repository that no listing
    has.
    """
    with tracking(installation) as session:
        owners = owners_on(session, installation.settings, site)
        hosted = hosted_repos(session, installation.settings, site)
    listings: dict[str, Listing] = {}
    problems: dict[str, str] = {}
    listed: list[HostedRepo] = []
    for name, owner in owners.items():
        try:
            listings[name] = forge.listing(name, owner.personal)
        except ForgeError as error:
            problems[name] = str(error)
        else:
            listed += listings[name].repos
    # These are located first, so that a repository that was added under a former name is not taken for a new one.
    for hosting in _unlisted(listed, [hosting for _, hosting in hosted]):
        _locate(installation, site, forge, hosting)
    with tracking(installation) as session:
        for name, owner in owners_on(session, installation.settings, site).items():
            if name in listings:
                follow_listing(session, installation.settings, site, owner, listings[name], tell_admins=True)
            elif name in problems:
                owner.problem = problems[name]


def locate_new(installation: Installation, site: Site, forge: Forge) -> None:
    """Learns the forge's id of each repository that has none yet."""
    with tracking(installation) as session:
        hosted = hosted_repos(session, installation.settings, site)
        new = [hosting for _, hosting in hosted if not hosting.forge_id and not hosting.problem]
    for hosting in new:
        _locate(installation, site, forge, hosting)


def _unlisted(listed: Sequence[HostedRepo], hostings: Sequence[Hosting]) -> list[Hosting]:
    """Returns the hostings that are not listed. Each is looked for by its id, or by its path until it has one."""
    known = {each.id for each in listed} | {each.path.lower() for each in listed}
    return [hosting for hosting in hostings if (hosting.forge_id or hosting.path.lower()) not in known]


def _locate(installation: Installation, site: Site, forge: Forge, hosting: Hosting) -> None:
    """Asks the forge about one repository, and stores where it is now or why it was not found."""
    try:
        found = forge.repo(hosting.path)
    except ForgeError as error:
        if not isinstance(error, NotFoundError):
            change = {"problem": str(error)}
        elif hosting.forge_id:
            change = {"absence": UNLISTED}
        else:
            change = {"problem": unseen_repo(site)}
        with installation.db.write() as session:
            update_hosting(session, hosting.repo_id, **change)
        return
    with tracking(installation) as session:
        if hosting.forge_id not in (None, found.id):
            update_hosting(session, hosting.repo_id, absence=REPLACED)
        elif repo := get_repo(session, hosting.repo_id):
            _follow_move(session, installation.settings, repo, hosting, found)


def _follow_move(session: Session, settings: Settings, repo: Repo, hosting: Hosting, found: HostedRepo) -> None:
    """Updates a repository's path, source and name after a rename or a transfer on the forge.

    A name that an admin chose stays, and so does the way in which the repository is reached.
    """
    if (hosting.forge_id, hosting.path, hosting.absence) != (found.id, found.path, None):
        paths = tuple(sorted({*hosting.paths, found.path.lower()}))
        update_hosting(session, repo.id, forge_id=found.id, path=found.path, paths=paths, absence=None)
    _note_visibility(session, settings, hosting, found)
    old = locate(settings, repo.source)
    if old and old.path.lower() != found.path.lower():
        before, _, after = repo.source.rpartition(old.path)
        source = before + found.path + after
        update_repo(session, repo.id, source=source, **page_columns(page_of(settings, source)))
    is_named_after_path = repo.name.removesuffix(f"~{found.id}").lower() in hosting.paths
    if is_named_after_path and repo.name.lower() != found.path.lower():
        name = _free_name(session, found, repo)
        if name != repo.name:
            update_repo(session, repo.id, name=name)


def _note_visibility(session: Session, settings: Settings, hosting: Hosting, found: HostedRepo) -> None:
    """Holds a repository that was public and has been made private, before its private commits are shown."""
    was_public = hosting.private is False
    if hosting.private != found.private:
        update_hosting(session, hosting.repo_id, private=found.private)
    if was_public and found.private and holds_private(session, settings):
        hold_repo(session, hosting.repo_id, tell_admins=True)


def _free_name(session: Session, hosted: HostedRepo, repo: Repo | None) -> str:
    """Returns the repository's path as its name, with its id appended if another repository has that name."""
    taken = {other.name.lower() for other in list_repos(session) if not repo or other.id != repo.id}
    name = hosted.path
    while name.lower() in taken:
        name += f"~{hosted.id}"
    return name
