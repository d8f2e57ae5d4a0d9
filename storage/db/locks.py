"""PostgreSQL's advisory locks, by name. `Database.lock` is the way to take one."""

import hashlib

from sqlalchemy import Connection, func, select

from storage.db.session import Session


def lock_key(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])


def take_lock(connection: Connection, name: str) -> None:
    # By default the server takes two hours to notice that a holder's machine has vanished.
    for setting, value in (("idle", 30), ("interval", 10), ("count", 3)):
        connection.exec_driver_sql(f"SET tcp_keepalives_{setting} = {value}")
    connection.execute(select(func.pg_advisory_lock(lock_key(name))))


def release_locks(connection: Connection) -> None:
    connection.execute(select(func.pg_advisory_unlock_all()))


def is_locked(session: Session, name: str) -> bool:
    sql = """SELECT 1 FROM pg_locks l JOIN pg_database d ON d.oid = l.database
        WHERE l.locktype = 'advisory' AND d.datname = current_database()
        AND (CAST(l.classid AS bigint) << 32) + CAST(l.objid AS bigint) = :key"""
    return bool(session.run_sql(sql, key=lock_key(name)).scalar())
