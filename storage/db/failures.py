"""What a failure of the database means. The operator is told where and why, and members only that it failed."""

import shutil
import sqlite3
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from profiles.errors import FULL_DISK, ServerError
from storage.db.connections import BUSY, is_too_many_connections

UNAVAILABLE = "I can’t use my database right now. Try again, and if it keeps happening, ask an admin to look at my log."
NO_ROOM = "My server’s disk is full. Ask an admin to make room."
RESTORE = "Stop the bot and restore a backup with: bylines restore FILE"
NOT_ALLOWED = "42501"
_DISK_FULL = "53100"
_LEAST_ROOM = 1 << 20


def driver_error(error: Exception) -> BaseException:
    """Gives the driver's own error, which SQLAlchemy may have wrapped."""
    return error.orig if isinstance(error, DBAPIError) and error.orig else error


def sqlite_failure(error: Exception, file: Path) -> ServerError:
    code = getattr(driver_error(error), "sqlite_errorcode", 0) & 0xFF  # The higher bits hold the details.
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return _failure(error, file, f"If that is the right file, it is damaged. {RESTORE}")
    if code == sqlite3.SQLITE_BUSY:
        return _failure(error, file, "Another process is writing to it. Try again when that has finished.", BUSY)
    # With no room for its other files, SQLite reports an I/O error, or that it cannot open the database.
    if code == sqlite3.SQLITE_FULL or _is_full(file.parent):
        return _failure(error, file, FULL_DISK, NO_ROOM)
    return _failure(
        error, file, "Check that the disk and any quota have room, and that the file and its folder can be written."
    )


def postgres_failure(error: Exception, label: str, connected: bool) -> ServerError:
    state = getattr(driver_error(error), "sqlstate", None)
    if state == NOT_ALLOWED:
        return _failure(error, label, "Make the URL's user the owner of the database.")
    if state == _DISK_FULL:
        return _failure(error, label, FULL_DISK, NO_ROOM)
    if is_too_many_connections(error):
        return _failure(error, label, "Run fewer processes, or raise the server's limit of connections.", BUSY)
    if connected:
        return _failure(error, label, "Check the server and the connection to it, then try again.")
    return _failure(error, label, "Check the server and the URL.")


def folder_failure(error: OSError, folder: Path) -> ServerError:
    """Describes a folder of the SQLite database that cannot be made or written to."""
    problem = f"Cannot write to {folder} ({error.strerror})."
    if _is_full(folder):
        return ServerError(f"{problem} {FULL_DISK}", NO_ROOM)
    return ServerError(f"{problem} Check BYLINES_HOME.", UNAVAILABLE)


def _failure(error: Exception, place: str | Path, cure: str, for_members: str = UNAVAILABLE) -> ServerError:
    first_line = str(driver_error(error)).strip().partition("\n")[0]
    reason = " ".join(first_line.split()).rstrip(".")
    return ServerError(f"The database ({place}) failed: {reason}. {cure}", for_members)


def _is_full(folder: Path) -> bool:
    """Tells whether the disk is full that holds the folder, or would hold it."""
    for place in (folder, *folder.parents):
        try:
            return shutil.disk_usage(place).free < _LEAST_ROOM
        except OSError:
            continue
    return False
