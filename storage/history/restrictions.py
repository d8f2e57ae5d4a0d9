"""Restrictions outlive their repositories, so that one that is added again, by any route, is never open to all."""

from collections.abc import Iterable
from itertools import product
from pathlib import Path
from urllib.parse import unquote

from sqlmodel import select, update

from profiles.sources import parse_remote, web_url
from storage.db.markers import DIRECTORY, touch_marker
from storage.db.session import Session
from storage.forge.tables import Hosting
from storage.history.tables import FormerRestrictionRow, PartRow, Repo
from storage.work.tables import ALL_TIME, EVERYBODY, RollupRow


def restricting_channels(repos: Iterable[Repo]) -> set[str]:
    """The Slack channels that any of them is restricted to."""
    return {repo.channel for repo in repos if repo.channel and not repo.held}


def set_restriction(session: Session, repo_id: int, channel: str | None) -> None:
    """An admin's word, which replaces what was kept for the same repository and folders."""
    if repo := session.get(Repo, repo_id):
        for former in _former(session, repo):
            if _places(session, repo).isdisjoint(former.places):  # Only the name is the same.
                former.places = tuple(place for place in former.places if place != _named(repo))
            elif former.folders == repo.folders:
                session.delete(former)
        repo.channel = channel
        touch_marker(session, DIRECTORY)


def keep_restriction(session: Session, repo: Repo) -> None:
    """Before the repository is deleted."""
    if repo.channel:
        places = tuple(sorted({*_places(session, repo), _named(repo)}))
        session.add(FormerRestrictionRow(places=places, folders=repo.folders, channel=repo.channel))


def inherit_restriction(session: Session, repo_id: int) -> None:
    """For a repository that is new, or whose id on the forge has just been learned."""
    repo = session.get(Repo, repo_id)
    if repo and repo.channel is None and (kept := _former(session, repo)):
        repo.channel = max(kept, key=lambda former: (former.folders == repo.folders, former.id)).channel


def restrict_like_twin(session: Session, repo: Repo) -> None:
    """For a new repository that shows, under another name, folders of one that is restricted or held."""
    for other in session.exec(select(Repo).where(Repo.channel.is_not(None)).order_by(Repo.id)):
        if repo.channel is None and _overlap(repo, other) and _places(session, repo) & _places(session, other):
            repo.channel = other.channel


def open_copies(session: Session) -> list[tuple[Repo, Repo]]:
    """Each repository that is open to all, with a restricted or held one that has some of the same commits."""
    repos = {repo.id: repo for repo in session.exec(select(Repo))}
    filled = select(RollupRow.part_id).where(RollupRow.person_id == EVERYBODY, RollupRow.month == ALL_TIME)
    shared = select(PartRow.repo_id, PartRow.earlier).where(PartRow.earlier != "", PartRow.id.in_(filled))
    holders = ({repo, *map(int, earlier.split(","))} & repos.keys() for repo, earlier in session.rows(shared))
    pairs = sorted({pair for ids in holders for pair in product(ids, ids)})
    return [(repos[one], repos[other]) for one, other in pairs if repos[other].channel and not repos[one].channel]


def _overlap(one: Repo, other: Repo) -> bool:
    pairs = product(*([f"{folder}/" for folder in repo.folders] or [""] for repo in (one, other)))
    return any(ours.startswith(theirs) or theirs.startswith(ours) for ours, theirs in pairs)


def move_restrictions(session: Session, old: str, new: str) -> None:
    """To a channel's new id."""
    for table in (Repo, FormerRestrictionRow):
        session.exec(update(table).where(table.channel == old).values(channel=new))


def _former(session: Session, repo: Repo) -> list[FormerRestrictionRow]:
    kept = session.exec(select(FormerRestrictionRow)).all()
    places = {*_places(session, repo), _named(repo)} if kept else set()
    return [former for former in kept if places.intersection(former.places)]


def _places(session: Session, repo: Repo) -> set[str]:
    """Every way to know it again: over any protocol, as a clone in a folder, and under a former or a later name."""
    urls = filter(None, (repo.source, repo.url, web_url(repo.source, "")))
    places = set(map(_place, urls))
    if hosting := session.get(Hosting, repo.id):
        host = _place(repo.url or repo.source).partition("/")[0]
        places |= {f"{host}/{path}" for path in hosting.paths}
        places |= {f"forge id {hosting.forge_id}"} if hosting.forge_id else set()
    return places


def _named(repo: Repo) -> str:
    """All that is left to know it by once its folder or its server has moved."""
    return f"name {repo.name.lower()}"


def _place(source: str) -> str:
    remote = parse_remote(source)
    if remote and remote.scheme != "file":
        return f"{remote.host.removeprefix('www.')}/{remote.path.lower()}"
    folder = Path("/", unquote(remote.path)) if remote else Path(source)
    return str(folder.resolve()).removesuffix(".git").rstrip("/")
