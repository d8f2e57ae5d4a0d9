"""Choosing the sync queue: a thread on SQLite, and one that every process shares on PostgreSQL."""

from jobs.installation import Installation
from jobs.runtime.thread_queue import SyncQueue


def open_queue(installation: Installation) -> SyncQueue:
    if installation.db.sqlite:
        return SyncQueue(installation)
    from jobs.runtime.postgres_queue import PostgresQueue  # It needs the postgres extra.

    return PostgresQueue(installation)
