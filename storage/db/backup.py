"""Copying a SQLite database while it is in use."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from profiles.errors import BylinesError
from storage.db.database import Database


def back_up(db: Database, target: Path) -> None:
    """The target appears only when it is whole and verified. The database is not migrated, so any release's will do."""
    if not db.sqlite:
        raise BylinesError(
            "This installation uses PostgreSQL. Back it up with: pg_dump --format=custom --file=FILE URL"
        )
    if not db.file.is_file():
        raise BylinesError(f"There is no database at {db.file}. Check BYLINES_HOME.")
    try:
        _refuse_existing(target)
        with tempfile.TemporaryDirectory(prefix=".bylines-backup-", dir=target.parent) as folder:
            draft = Path(folder, "draft.db")
            draft.touch(mode=0o600)
            _copy(db, draft)
            _publish(draft, target)
    except OSError as error:
        raise BylinesError(f"Cannot write {target} ({error.strerror}). Check its folder and the disk.") from None


def _copy(db: Database, draft: Path) -> None:
    try:
        with closing(sqlite3.connect(db.file, timeout=60)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)  # In one step, so it is one snapshot, and writers carry on.
            [(verdict,)] = copy.execute("PRAGMA integrity_check(1)")
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        reason = " ".join(verdict.split())
        raise BylinesError(f"No backup of {db.file} was made: {reason}. Check the disks, and keep your older backups.")


def _publish(draft: Path, target: Path) -> None:
    try:
        target.hardlink_to(draft)  # Unlike a rename, this never replaces a file.
    except OSError:
        _refuse_existing(target)
        draft.rename(target)  # The file system has no links.


def _refuse_existing(target: Path) -> None:
    if os.path.lexists(target):
        raise BylinesError(f"{target} already exists. Give the name of a new file.")
