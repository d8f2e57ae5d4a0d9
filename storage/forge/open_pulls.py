"""Writing the pull requests that are open. No figure is derived from them."""

from collections.abc import Collection, Mapping

from sqlalchemy import select, update

from profiles.forge.protocol import Account, OpenPull
from profiles.messages.reading import read_description
from storage.db.session import Session
from storage.forge.tables import OpenList, OpenPullRow, ReviewRequestRow
from storage.people.unsettled import unsettle


def get_open_list(session: Session, repo_id: int) -> OpenList | None:
    """Returns the last complete read of the repository's open pull requests."""
    return session.get(OpenList, repo_id)


def confirm_open_pulls(session: Session, repo_id: int, read_at: int) -> None:
    """Notes that the stored pull requests were still the open ones at that time."""
    session.run(update(OpenList).where(OpenList.repo_id == repo_id).values(read_at=read_at))


def replace_open_pulls(
    session: Session, read: OpenList, pulls: Collection[OpenPull], identities: Mapping[Account, int]
) -> None:
    """Stores these in the place of the repository's last ones."""
    before = _identities_named(session, read.repo_id)
    _delete(session, read.repo_id)
    session.add(read)
    for pull in pulls:
        row = OpenPullRow(
            repo_id=read.repo_id,
            number=pull.number,
            title=read_description(pull.title, "", (), "").title,
            identity_id=identities[pull.author] if pull.author else None,
            draft=pull.draft,
            opened_at=pull.opened_at,
            updated_at=pull.updated_at,
            teams=pull.teams,
        )
        session.add(row)
        for identity in {identities[reviewer] for reviewer in pull.reviewers}:
            session.add(ReviewRequestRow(repo_id=read.repo_id, number=pull.number, identity_id=identity))
    session.flush()
    unsettle(session, _identities_named(session, read.repo_id) ^ before)


def forget_open_pulls(session: Session, repo_id: int) -> None:
    """Deletes them, and with them anybody who is known from nothing else."""
    unsettle(session, _identities_named(session, repo_id))
    _delete(session, repo_id)


def _identities_named(session: Session, repo_id: int) -> set[int]:
    authors = session.column(select(OpenPullRow.identity_id).where(OpenPullRow.repo_id == repo_id))
    reviewers = session.column(select(ReviewRequestRow.identity_id).where(ReviewRequestRow.repo_id == repo_id))
    return {identity for identity in (*authors, *reviewers) if identity is not None}


def _delete(session: Session, repo_id: int) -> None:
    for model in (ReviewRequestRow, OpenPullRow, OpenList):
        session.delete_where(model, model.repo_id == repo_id)
