"""Copying a SQLite database while it is in use, and putting such a copy in its place."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from profiles.errors import BylinesError
from storage.db.database import Database


@dataclass(frozen=True, slots=True)
class Replacement:
    """A backup that is about to take the database's place."""

    url: str
    """Where the copy of the backup can be changed before it takes the database's place."""
    aside: Path
    """Where the replaced database is kept, if there was one."""


def back_up(db: Database, target: Path) -> None:
    """Copies the database to the target, which appears only when it is whole and verified.

    The database is not migrated, so that of any release will do.
    """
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


def require_unused(file: Path) -> None:
    """Raises if another process has the database open. A missing or damaged file is in nobody's use."""
    if not file.is_file():
        return
    try:
        with closing(sqlite3.connect(file, timeout=1, isolation_level=None)) as connection:
            # With a write-ahead log, every open connection holds a lock that stands in the way of this one.
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise BylinesError("The database is in use. Stop the bot and every other bylines command first.") from None


@contextmanager
def replacing(file: Path, backup: Path) -> Iterator[Replacement]:
    """Gives a verified copy of the backup, which takes the file's place only if the block succeeds."""
    if not backup.is_file():
        raise BylinesError(f"There is no file {backup}. Give one that bylines backup wrote.")
    if file.exists() and backup.samefile(file):
        raise BylinesError(f"{backup} is the database itself. Give a file that bylines backup wrote.")
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    aside = file.with_name(f"{file.name}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
    with tempfile.TemporaryDirectory(prefix=".bylines-restore-", dir=file.parent) as folder:
        draft = Path(folder, "draft.db")
        draft.touch(mode=0o600)
        shutil.copyfile(backup, draft)
        if (verdict := _verdict_on(draft)) != "ok":
            raise BylinesError(f"{backup} cannot be restored: {verdict}. Nothing has changed. Try an older backup.")
        yield Replacement(f"sqlite:///{quote(str(draft))}", aside)
        require_unused(file)
        # A log that was left beside the old file would be played into the new one.
        for suffix in ("-wal", "-shm"):
            if (log := Path(f"{file}{suffix}")).exists():
                log.rename(f"{aside}{suffix}")
        if file.exists():
            _publish(file, aside)
        draft.replace(file)


def _verdict_on(file: Path) -> str:
    """Returns "ok", or the first thing that SQLite finds wrong with the file."""
    try:
        with closing(sqlite3.connect(file)) as connection:
            [(verdict,)] = connection.execute("PRAGMA integrity_check(1)")
    except sqlite3.Error as error:
        verdict = str(error)
    return " ".join(verdict.split())


def _copy(db: Database, draft: Path) -> None:
    try:
        with closing(sqlite3.connect(db.file, timeout=60)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)  # In one step, so it is one snapshot, and writers carry on.
            # Conversations with a model are kept for an hour, and a backup for longer.
            if copy.execute("PRAGMA table_info(model_turns)").fetchall():
                copy.executescript("PRAGMA secure_delete = ON; DELETE FROM model_turns")
        verdict = _verdict_on(draft)
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise BylinesError(f"No backup of {db.file} was made: {verdict}. Check the disks, and keep your older backups.")


def _publish(draft: Path, target: Path) -> None:
    """Gives the draft the target's name, and fails if a file has that name already."""
    try:
        target.hardlink_to(draft)  # Unlike a rename, this never replaces a file.
    except OSError:
        _refuse_existing(target)
        draft.rename(target)  # The file system has no links.


def _refuse_existing(target: Path) -> None:
    if os.path.lexists(target):
        raise BylinesError(f"{target} already exists. Give the name of a new file.")
