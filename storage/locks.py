"""PostgreSQL's advisory locks, by name. `Database.lock` is the way to take one."""

import hashlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from storage.database import Transaction


def lock_key(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])


def take_lock(session: "Transaction", name: str) -> None:
    # By default the server takes two hours to notice that a holder's machine has vanished.
    for setting, value in (("idle", 30), ("interval", 10), ("count", 3)):
        session.run(f"SET tcp_keepalives_{setting} = {value}")
    session.run("SELECT pg_advisory_lock(:key)", key=lock_key(name))


def release_locks(session: "Transaction") -> None:
    session.run("SELECT pg_advisory_unlock_all()")


def is_locked(tx: "Transaction", name: str) -> bool:
    sql = """SELECT 1 FROM pg_locks l JOIN pg_database d ON d.oid = l.database
        WHERE l.locktype = 'advisory' AND d.datname = current_database()
        AND (CAST(l.classid AS bigint) << 32) + CAST(l.objid AS bigint) = :key"""
    return bool(tx.value(sql, key=lock_key(name)))
