"""Carrying restrictions and holds over to a restored backup. A restore never opens a repository."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import select

from storage.db.markers import DIRECTORY, touch_marker
from storage.db.session import Session
from storage.forge.hostings import read_hold_switch, set_hold_switch
from storage.history.holds import hold_repo, open_copies
from storage.history.restrictions import places_of, remembered_restriction
from storage.history.tables import FormerRestrictionRow, Repo


@dataclass(frozen=True, slots=True)
class Access:
    """Who could see what in the replaced database."""

    repos: list[Repo]
    places: dict[int, set[str]]
    """The addresses and ids by which each repository can be recognised, by its id."""
    restrictions: dict[int, FormerRestrictionRow]
    """The restriction to remember for each closed repository if the backup lacks it, by its id."""
    former: list[FormerRestrictionRow]
    """The restrictions of the repositories that had been removed."""
    holds_private: bool


@dataclass(frozen=True, slots=True)
class KeptAccess:
    ids: dict[int, int]
    """The backup's id of each repository that both have, by its id in the replaced database."""
    closed: list[str]
    """The names of those whose restriction or hold is newer than the backup."""
    closed_again: list[str]
    """The names of those that were opened after the backup."""
    returned: list[str]
    """The names of those that were removed after the backup."""
    lost: list[str]
    """The names of those that were added after the backup."""


def read_access(old: Session) -> Access:
    """Returns who could see what in the database that is being replaced."""
    repos = old.exec(select(Repo).order_by(Repo.id)).all()
    return Access(
        [repo.changed() for repo in repos],
        {repo.id: places_of(old, repo) for repo in repos},
        {repo.id: remembered_restriction(old, repo) for repo in repos if repo.channel},
        [row.changed() for row in old.exec(select(FormerRestrictionRow).order_by(FormerRestrictionRow.id))],
        read_hold_switch(old),
    )


def keep_access(new: Session, access: Access) -> KeptAccess:
    """Closes in the backup whatever was closed in the replaced database, and leaves closed what the backup had so."""
    repos = new.exec(select(Repo).order_by(Repo.id)).all()
    counterparts: dict[int, Repo] = {}
    for repo in repos:
        if counterpart := _counterpart(new, repo, access):
            counterparts[repo.id] = counterpart
    ids = {counterpart.id: repo_id for repo_id, counterpart in counterparts.items()}
    former = [*access.former, *(row for repo_id, row in access.restrictions.items() if repo_id not in ids)]
    before = {repo.id: repo.channel for repo in repos}
    for repo in repos:
        later = counterparts[repo.id].channel if repo.id in counterparts else _former_channel(new, repo, former)
        if later:
            repo.channel = later
    for repo in [each for each in repos if each.channel]:
        for copy in open_copies(new, repo.id):
            if copy.id not in counterparts and access.repos:  # It may have been removed for being a copy.
                hold_repo(new, copy.id, tell_admins=True)
    _remember(new, former)
    if access.holds_private:
        set_hold_switch(new, True)
    touch_marker(new, DIRECTORY)
    open_later = {repo_id for repo_id, counterpart in counterparts.items() if not counterpart.channel}
    return KeptAccess(
        ids,
        closed=[repo.name for repo in repos if repo.channel != before[repo.id]],
        closed_again=[repo.name for repo in repos if repo.channel and repo.id in open_later],
        returned=[repo.name for repo in repos if repo.id not in counterparts and access.repos],
        lost=[repo.name for repo in access.repos if repo.id not in ids],
    )


def _counterpart(new: Session, repo: Repo, access: Access) -> Repo | None:
    """Finds the same repository in the replaced database. It may have been renamed, or removed and added again."""
    places = places_of(new, repo)
    same_source = [old for old in access.repos if places & access.places[old.id]]
    candidates = [old for old in same_source if old.id == repo.id]
    candidates += [old for old in access.repos if old.name.lower() == repo.name.lower() and old in same_source]
    candidates += [old for old in access.repos if old.name.lower() == repo.name.lower() and old.channel]
    candidates += [old for old in same_source if old.channel and old.folders == repo.folders]
    return candidates[0] if candidates else None


def _former_channel(new: Session, repo: Repo, former: Sequence[FormerRestrictionRow]) -> str | None:
    """Returns the latest restriction that a repository had before it was removed."""
    places = set(remembered_restriction(new, repo).places)
    fitting = [row for row in former if places.intersection(row.places)]
    return fitting[-1].channel if fitting else None


def _remember(new: Session, former: Sequence[FormerRestrictionRow]) -> None:
    """Adds to the backup the former restrictions that it lacks."""
    known = {(row.places, row.folders, row.channel) for row in new.exec(select(FormerRestrictionRow))}
    for row in former:
        if (row.places, row.folders, row.channel) not in known:
            new.add(row.changed(id=None))
