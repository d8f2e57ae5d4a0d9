"""What is followed on the forge, how far it has been read, and whether it can be reached."""

from collections.abc import Collection, Iterable

from sqlmodel import select, update

from storage.db.expressions import among
from storage.db.markers import read_marker, set_marker
from storage.db.session import Session
from storage.forge.tables import DismissalRow, Hosting, Owner
from storage.history.restrictions import inherit_restriction

PAUSE = "forge_pause"
"""Holds back every request."""
RESERVE_PAUSE = "forge_reserve_pause"
"""Holds back those that nobody is waiting for."""
_HOLD = "hold_private"
_OUTAGE = "forge_outage"

UNLISTED = "unlisted"
REPLACED = "replaced"
"""The two values of `Hosting.absence`."""


def read_owners(session: Session) -> dict[str, Owner]:
    return {owner.name: owner for owner in session.exec(select(Owner).order_by(Owner.name))}


def delete_owner(session: Session, name: str) -> bool:
    return session.delete_where(Owner, Owner.name == name) > 0


def dismiss(session: Session, hosting: Hosting, owners: Iterable[str]) -> None:
    """Keeps the repository out of those owners' listings."""
    for owner in owners:
        session.merge(DismissalRow(owner=owner, repo=str(hosting.forge_id or hosting.path.lower())))


def read_dismissals(session: Session, owners: Collection[str]) -> set[str]:
    return set(session.exec(select(DismissalRow.repo).where(among(DismissalRow.owner, owners))))


def read_hostings(session: Session) -> dict[int, Hosting]:
    return {hosting.repo_id: hosting for hosting in session.exec(select(Hosting).order_by(Hosting.repo_id))}


def get_hosting(session: Session, repo_id: int) -> Hosting | None:
    return session.get(Hosting, repo_id)


def start_hosting(
    session: Session, repo_id: int, forge: str, path: str, forge_id: int | None = None, private: bool | None = None
) -> Hosting:
    """Stores a new hosting for the repository, in the place of any that it had."""
    hosting = session.merge(
        Hosting(repo_id=repo_id, forge=forge, forge_id=forge_id, path=path, paths=(path.lower(),), private=private)
    )
    if forge_id:
        inherit_restriction(session, repo_id)
    return hosting


def update_hosting(session: Session, repo_id: int, **values: object) -> None:
    """Sets those columns. It does nothing if the repository has been removed meanwhile."""
    is_first_id = False
    if "forge_id" in values:
        old = get_hosting(session, repo_id)
        is_first_id = old is not None and old.forge_id is None
    session.exec(update(Hosting).where(Hosting.repo_id == repo_id).values(values))
    if is_first_id:
        inherit_restriction(session, repo_id)


def paused_until(session: Session, forge: str, pause: str) -> int:
    """Returns the time before which no process may call that forge."""
    return int(read_marker(session, f"{pause} {forge}") or 0)


def pause_until(session: Session, forge: str, pause: str, until: int) -> None:
    """Holds back requests to the forge until that time, unless they are held back for longer already."""
    set_marker(session, f"{pause} {forge}", str(max(until, paused_until(session, forge, pause))))


def read_outage(session: Session, forge: str) -> str | None:
    """Returns why the forge could not be read at the last try, or None if it could."""
    return read_marker(session, f"{_OUTAGE} {forge}") or None


def set_outage(session: Session, forge: str, reason: str | None) -> None:
    set_marker(session, f"{_OUTAGE} {forge}", reason or "")


def read_hold_switch(session: Session) -> bool:
    """Says whether an admin has asked for new private repositories to be held."""
    return bool(read_marker(session, _HOLD))


def set_hold_switch(session: Session, on: bool) -> None:
    set_marker(session, _HOLD, "on" if on else "")
