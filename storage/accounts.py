"""Linking identities to the forge's accounts."""

from collections.abc import Collection, Mapping

from profiles.forge import Account
from storage.database import Transaction
from storage.identities import identity_ids
from storage.markers import PEOPLE_STALE, touch_marker


def unlinked_addresses(tx: Transaction, repo_id: int) -> dict[str, tuple[int, str]]:
    """The authors' addresses that are worth asking about, each with the time and hash of its latest commit."""
    rows = tx.rows(
        """SELECT i.address, a.last_at, (
            SELECT c.sha FROM commits c WHERE c.identity_id = i.id AND c.repo_id + 0 = a.repo_id
            ORDER BY c.authored_at DESC LIMIT 1
        ) AS sha
        FROM appearances a JOIN identities i ON i.id = a.identity_id LEFT JOIN lookups k ON k.address = i.address
        WHERE a.repo_id = :repo AND i.account_id IS NULL AND a.last_at > coalesce(k.last_at, -1) ORDER BY a.last_at""",
        repo=repo_id,
    )
    return {address: (last_at, sha) for address, last_at, sha in rows if sha}


def record_lookups(tx: Transaction, last_commits: Mapping[str, int]) -> None:
    tx.run_many(
        """INSERT INTO lookups (address, last_at) VALUES (:address, :at)
        ON CONFLICT (address) DO UPDATE SET last_at = :at""",
        ({"address": address, "at": at} for address, at in last_commits.items()),
    )


def link_address(tx: Transaction, address: str, account: Account) -> None:
    """Also brings the login up to date on the account's other addresses."""
    changed = tx.run(
        """UPDATE identities SET account_id = :id, account_login = :login
        WHERE (address = :address OR account_id = :id)
            AND (account_id IS NULL OR account_id <> :id OR account_login <> :login)""",
        address=address.lower(),
        id=account.id,
        login=account.login,
    )
    if changed.rowcount:
        touch_marker(tx, PEOPLE_STALE)


def account_identities(tx: Transaction, accounts: Collection[Account]) -> dict[Account, int]:
    """Those of the accounts that are stored under their own address."""
    found = tx.mapping(
        "SELECT address, min(id) FROM identities WHERE address IN :all AND account_id IS NOT NULL GROUP BY address",
        all=[account.address.lower() for account in accounts],
    )
    return {account: found[account.address.lower()] for account in accounts if account.address.lower() in found}


def insert_account(tx: Transaction, account: Account, name: str) -> int:
    """The identity's id."""
    [identity] = identity_ids(tx, [(name, account.address)]).values()
    link_address(tx, account.address, account)
    return identity
