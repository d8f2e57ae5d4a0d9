"""Restrictions outlive their repositories, so that one that is added again, by any route, is never open to all."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path
from urllib.parse import unquote

from sqlmodel import select, update

from profiles.sources import parse_remote, usual_page
from storage.db.expressions import during
from storage.db.markers import DIRECTORY, touch_marker
from storage.db.session import Session
from storage.forge.tables import Hosting
from storage.history.tables import HELD, CommitRow, FormerRestrictionRow, Repo

_FIRST_COMMIT = "first commit "


def restricting_channels(repos: Iterable[Repo]) -> set[str]:
    """Returns the Slack channels that any of the repositories is restricted to."""
    return {repo.channel for repo in repos if repo.channel and not repo.held}


def set_restriction(session: Session, repo_id: int, channel: str | None) -> None:
    """Stores an admin's choice, which replaces what was kept for the same repository and folders."""
    if repo := session.get(Repo, repo_id):
        for former in _former(session, repo):
            if places_of(session, repo).isdisjoint(former.places):  # Only the name is the same.
                former.places = tuple(place for place in former.places if place != _named(repo))
            elif former.folders == repo.folders:
                session.delete(former)
        repo.channel = channel
        touch_marker(session, DIRECTORY)


def keep_restriction(session: Session, repo: Repo) -> None:
    """Remembers the restriction of a repository that is about to be deleted."""
    if repo.channel:
        session.add(remembered_restriction(session, repo))


def remembered_restriction(session: Session, repo: Repo) -> FormerRestrictionRow:
    """Returns the repository's restriction, with every way to know the repository again."""
    places = {*places_of(session, repo), _named(repo)}
    own_commits = select(CommitRow.sha).where(during(CommitRow.id, (repo.first_id, repo.end_id)))
    if first := session.exec(own_commits.order_by(CommitRow.id).limit(1)).first():
        places.add(_FIRST_COMMIT + first)
    return FormerRestrictionRow(places=tuple(sorted(places)), folders=repo.folders, channel=repo.channel or HELD)


def former_first_commits(session: Session) -> set[str]:
    """Returns the hash of the first commit of each repository that was restricted or held when it was removed."""
    places = (place for former in session.exec(select(FormerRestrictionRow)) for place in former.places)
    return {place.removeprefix(_FIRST_COMMIT) for place in places if place.startswith(_FIRST_COMMIT)}


def inherit_restriction(session: Session, repo_id: int) -> None:
    """Gives a repository the restriction that it had when it was removed.

    This is for one that is new, or whose id on the forge has just been learned.
    """
    repo = session.get(Repo, repo_id)
    if repo is None or repo.channel is not None:
        return
    if kept := _former(session, repo):
        repo.channel = max(kept, key=lambda former: (former.folders == repo.folders, former.id)).channel


def restrict_like_twin(session: Session, repo: Repo) -> None:
    """Closes a new repository that shows, under another name, folders of one that is restricted or held."""
    for other in session.exec(select(Repo).where(Repo.channel.is_not(None)).order_by(Repo.id)):
        if repo.forge and other.forge and repo.forge != other.forge:  # Two forges can share a host.
            continue
        if repo.channel is None and _overlap(repo, other) and places_of(session, repo) & places_of(session, other):
            repo.channel = other.channel


def _overlap(one: Repo, other: Repo) -> bool:
    """Says whether some folder of the one lies in, or is, a folder of the other."""
    if not one.folders or not other.folders:
        return True
    pairs = product(one.folders, other.folders)
    return any(f"{ours}/".startswith(f"{theirs}/") or theirs.startswith(f"{ours}/") for ours, theirs in pairs)


def move_restrictions(session: Session, old: str, new: str) -> None:
    """Moves the restrictions to a channel's new id."""
    for table in (Repo, FormerRestrictionRow):
        session.exec(update(table).where(table.channel == old).values(channel=new))


def _former(session: Session, repo: Repo) -> list[FormerRestrictionRow]:
    """Returns the restrictions that were kept from when the repository was removed."""
    kept = session.exec(select(FormerRestrictionRow)).all()
    places = {*places_of(session, repo), _named(repo)} if kept else set()
    return [former for former in kept if places.intersection(former.places)]


def places_of(session: Session, repo: Repo) -> set[str]:
    """Returns every way to know the repository again.

    That is over any protocol, as a clone in a folder, and under a former or a later name.
    """
    remote = parse_remote(repo.source)
    urls = filter(None, (repo.source, repo.url, usual_page(remote) if remote else None))
    places = set(map(_place, urls))
    if hosting := session.get(Hosting, repo.id):
        host = _place(repo.url or repo.source).partition("/")[0]
        places |= {f"{host}/{path}" for path in hosting.paths}
        if hosting.forge_id:
            places.add(f"{hosting.forge} id {hosting.forge_id}")
    return places


def _named(repo: Repo) -> str:
    """Returns its name as a place. That is all there is to know it by once its folder or its server has moved."""
    return f"name {repo.name.lower()}"


def _place(source: str) -> str:
    remote = parse_remote(source)
    if remote and remote.scheme != "file":
        return f"{remote.host.removeprefix('www.')}/{remote.path.lower()}"
    folder = Path("/", unquote(remote.path)) if remote else Path(source)
    return str(folder.resolve()).removesuffix(".git").rstrip("/")
