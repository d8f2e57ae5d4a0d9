"""Linking identities to the forge's accounts."""

from collections.abc import Collection, Mapping

from sqlalchemy import func, select, update

from profiles.forge.protocol import Account
from storage.db.expressions import Condition, among, unindexed
from storage.db.session import Session
from storage.forge.tables import LookupRow
from storage.history.tables import CommitRow
from storage.people.identities import identity_ids
from storage.people.tables import APPEARANCE, AUTHOR, AppearanceRow, IdentityRow
from storage.people.unsettled import unsettle


def unlinked_addresses(session: Session, repo_id: int, forge: str) -> dict[str, tuple[int, str]]:
    """Returns the authors' addresses that have no account on the forge, each with its latest commit's time and hash.

    One that was asked about before is left out until it has a newer commit.
    """
    latest = (
        select(CommitRow.sha)
        .where(AUTHOR, unindexed(CommitRow.repo_id) == repo_id)
        .order_by(CommitRow.authored_at.desc())
        .limit(1)
    )
    rows = session.rows(
        select(IdentityRow.address, AppearanceRow.last_at, latest.scalar_subquery())
        .join_from(AppearanceRow, IdentityRow, APPEARANCE)
        .outerjoin(LookupRow, (LookupRow.address == IdentityRow.address) & (LookupRow.forge == forge))
        .where(AppearanceRow.repo_id == repo_id, IdentityRow.account_forge.is_distinct_from(forge))
        .where(AppearanceRow.last_at > func.coalesce(LookupRow.last_at, -1))
        .order_by(AppearanceRow.last_at)
    )
    return {address: (last_at, sha) for address, last_at, sha in rows if sha}


def record_lookups(session: Session, forge: str, last_commits: Mapping[str, int]) -> None:
    """Notes that the forge was asked about these addresses, each with the time of its latest commit."""
    rows = ({"address": address, "last_at": at, "forge": forge} for address, at in last_commits.items())
    session.upsert(LookupRow, rows)


def link_address(session: Session, address: str, account: Account) -> None:
    """Links the address to the account, and brings the login up to date on the account's other addresses."""
    at_address = IdentityRow.address == address.lower()
    on_this_forge = IdentityRow.account_forge == account.forge
    free = IdentityRow.account_id.is_(None)
    linked = on_this_forge & (IdentityRow.account_id == account.id)
    differs = free | ~linked | (IdentityRow.account_login != account.login)
    wanted = (at_address & (free | on_this_forge)) | linked
    _set_account(session, wanted & differs, account.forge, account.id, account.login)
    if address.lower() != account.address.lower():
        _join_other_forge(session, address, account)


def _join_other_forge(session: Session, address: str, account: Account) -> None:
    """Joins the account to the one that the same address has on another forge.

    An identity holds one account, and the address keeps its first. The second account's own address says whose it
    is, so an identity with that address and the first account stands for both.
    """
    first_account = (IdentityRow.account_forge, IdentityRow.account_id, IdentityRow.account_login)
    elsewhere = select(IdentityRow.name, *first_account).where(
        IdentityRow.address == address.lower(), IdentityRow.account_forge != account.forge
    )
    for name, forge, account_id, login in session.rows(elsewhere.order_by(IdentityRow.id).limit(1)):
        [both] = identity_ids(session, [(name, account.address)]).values()
        _set_account(session, IdentityRow.id == both, forge, account_id, login)


def _set_account(
    session: Session, which: Condition, forge: str | None, account_id: int | None, login: str | None
) -> None:
    """Gives the account to the identities that meet the condition, and marks them to be judged again."""
    linking = update(IdentityRow).where(which).values(account_forge=forge, account_id=account_id, account_login=login)
    unsettle(session, session.run(linking.returning(IdentityRow.id)).scalars().all())


def account_identities(session: Session, accounts: Collection[Account]) -> dict[Account, int]:
    """Returns the identity of each of the accounts that is stored under its own address."""
    found = session.mapping(
        select(IdentityRow.address, func.min(IdentityRow.id))
        .where(among(IdentityRow.address, (account.address.lower() for account in accounts)))
        .where(IdentityRow.account_id.is_not(None))
        .group_by(IdentityRow.address)
    )
    return {account: found[account.address.lower()] for account in accounts if account.address.lower() in found}


def insert_account(session: Session, account: Account, name: str) -> int:
    """Stores an identity with the account's own address, and returns its id."""
    [identity] = identity_ids(session, [(name, account.address)]).values()
    link_address(session, account.address, account)
    return identity
