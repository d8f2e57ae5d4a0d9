"""Holding a repository until an admin opens it, and finding the copies that would show a closed one's commits.

A repository is closed while it is held or restricted.
"""

from collections.abc import Collection, Sequence
from itertools import permutations

from sqlalchemy.orm import aliased
from sqlmodel import select

from storage.db.expressions import during
from storage.db.markers import DIRECTORY, touch_marker
from storage.db.session import Session
from storage.history.restrictions import former_first_commits, set_restriction
from storage.history.tables import HELD, CommitRow, PartRow, Repo
from storage.slack.announcements import ALL_ADMINS, Event, announce
from storage.work.tables import ALL_TIME, EVERYBODY, RollupRow


def hold_repo(session: Session, repo_id: int, *, tell_admins: bool) -> None:
    """Holds a repository that is open to the whole workspace. One that is closed stays as it is."""
    repo = session.get(Repo, repo_id)
    if repo is None or repo.channel:
        return
    repo.channel = HELD
    touch_marker(session, DIRECTORY)
    if tell_admins:
        announce(session, Event.HELD, repo.id, [ALL_ADMINS])


def release_repo(session: Session, repo_id: int) -> bool:
    """Opens a held repository, and says whether it was held. One that has been restricted meanwhile stays so."""
    repo = session.get(Repo, repo_id, with_for_update=True)
    if repo is None or not repo.held:
        return False
    set_restriction(session, repo_id, None)
    return True


def screen_repo(session: Session, repo_id: int) -> None:
    """Compares a repository that has been read for the first time with the others, and holds what would leak.

    Repositories are not always read in the order in which they were added. So a closed one also holds the open copies
    that were added after it.
    """
    repo = session.get(Repo, repo_id)
    if repo is None:
        return
    repo.screened = True
    if repo.channel:
        later_and_open = session.exec(select(Repo).where(Repo.channel.is_(None), Repo.id > repo.id)).all()
        for copy in _sharing_commits(session, repo, later_and_open):
            hold_repo(session, copy.id, tell_admins=True)
        return
    closed = session.exec(select(Repo).where(Repo.channel.is_not(None))).all()
    if _sharing_commits(session, repo, closed) or _was_closed_elsewhere(session, repo):
        hold_repo(session, repo.id, tell_admins=True)


def copies_of(session: Session, repo_ids: Collection[int]) -> dict[int, list[Repo]]:
    """Returns, for each of the repositories, the others that have some of the same commits."""
    repos = {repo.id: repo for repo in session.exec(select(Repo))}
    filled = select(RollupRow.part_id).where(RollupRow.person_id == EVERYBODY, RollupRow.month == ALL_TIME)
    shared = select(PartRow.repo_id, PartRow.earlier).where(PartRow.earlier != "", PartRow.id.in_(filled))
    copies: dict[int, set[int]] = {repo_id: set() for repo_id in repo_ids}
    for repo_id, earlier in session.rows(shared):
        holders = {repo_id, *map(int, earlier.split(","))} & repos.keys()
        for one, other in permutations(holders, 2):
            if one in copies:
                copies[one].add(other)
    return {repo_id: [repos[other] for other in sorted(others)] for repo_id, others in copies.items()}


def open_copies(session: Session, repo_id: int) -> list[Repo]:
    """Returns the repositories that show some of this one's commits to the whole workspace."""
    return [copy for copy in copies_of(session, [repo_id])[repo_id] if not copy.channel]


def split_for_release(session: Session, held: Sequence[Repo]) -> tuple[list[Repo], list[Repo]]:
    """Parts the held repositories into those that may be opened together, and those that must be named one by one.

    The second are copies of a restricted repository, or of an earlier one that stays held.
    """
    copies = copies_of(session, [repo.id for repo in held])
    opening: list[Repo] = []
    staying: list[Repo] = []
    opening_ids: set[int] = set()
    for repo in sorted(held, key=lambda each: each.id):
        restricted = any(copy.channel and not copy.held for copy in copies[repo.id])
        still_held = any(copy.held and copy.id < repo.id and copy.id not in opening_ids for copy in copies[repo.id])
        if restricted or still_held:
            staying.append(repo)
        else:
            opening.append(repo)
            opening_ids.add(repo.id)
    return opening, staying


def _sharing_commits(session: Session, repo: Repo, others: Sequence[Repo]) -> list[Repo]:
    """Returns those of the others that have a commit of the repository's, under its hash or as a rewritten copy."""
    if not others:
        return []
    copy = aliased(CommitRow)
    own = during(CommitRow.id, (repo.first_id, repo.end_id))
    sharing: set[int] = set()
    for same in (copy.sha == CommitRow.sha, copy.content == CommitRow.content):
        holders = select(copy.repo_id).select_from(CommitRow).join(copy, same & (copy.id != CommitRow.id))
        sharing.update(session.exec(holders.where(own).distinct()))
    return [other for other in others if other.id in sharing]


def _was_closed_elsewhere(session: Session, repo: Repo) -> bool:
    """Says whether it has the first commit of a repository that was closed when it was removed."""
    for sha in former_first_commits(session):
        if repo.id in session.exec(select(CommitRow.repo_id).where(CommitRow.sha == sha)):
            return True
    return False
