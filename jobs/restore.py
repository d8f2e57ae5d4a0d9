"""Restoring a backup without undoing what people have decided since, and without posting a digest again."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from jobs.settings import Settings
from profiles.errors import BylinesError
from profiles.prose import counted
from storage.db.backup import replacing, require_unused
from storage.db.database import Database
from storage.db.markers import RECORD_LOST, set_marker
from storage.db.schema import open_database, stored_revision
from storage.db.session import Session
from storage.restore.access import Access, keep_access, read_access
from storage.restore.digests import keep_postings, read_postings, seen_times
from storage.restore.ids import read_last_ids, skip_ids
from storage.restore.people import Choices, keep_choices, read_choices
from storage.slack.tokens import read_tokens, replace_tokens

Read = TypeVar("Read")

_ON_POSTGRES = (
    "This installation uses PostgreSQL. Run pg_restore into an empty database, and then: bylines restore URL_OF_THAT"
)
_NO_CHOICES = "Opt-outs and names chosen since the backup could not be kept. Ask members to check their Home tab."
_NO_ACCESS = "Restrictions and holds made since the backup could not be kept. Check bylines repo list before you start."
_NO_POSTINGS = "No record of later digests was found, so Bylines looks in each channel before it posts one."


def restore_file(settings: Settings, backup: Path) -> list[str]:
    """Puts a SQLite backup in the database's place, and returns sentences about what was kept and what was not."""
    with closing(Database(settings.database)) as current:
        if not current.sqlite:
            raise BylinesError(_ON_POSTGRES)
        require_unused(current.file)
        with replacing(current.file, backup) as replacement:
            with closing(Database(replacement.url)) as candidate:
                if _revision_of_backup(candidate, backup) is None:
                    raise BylinesError(f"{backup} is no backup of Bylines. Give a file that bylines backup wrote.")
            with closing(open_database(replacement.url)) as restored:
                notes = _carry_over(settings.database if current.file.is_file() else None, restored)
    aside = [f"The database that it replaces is kept as {replacement.aside}."] if replacement.aside.exists() else []
    return [f"Restored {backup} to {current.label}.", *aside, *notes]


def restore_postgres(settings: Settings, url: str) -> list[str]:
    """Completes a database that pg_restore has filled, from the one in the settings, which is only read."""
    with closing(Database(url)) as restored, closing(Database(settings.database)) as current:
        if stored_revision(restored) is None:
            raise BylinesError(f"The database ({restored.label}) is empty. Fill it with pg_restore first.")
        same = restored.url == current.url
        has_old = not same and (not current.sqlite or current.file.is_file())
    with closing(open_database(url)) as restored:
        notes = _carry_over(settings.database if has_old else None, restored)
    next_step = "Start the bot." if same else "Set BYLINES_DATABASE_URL to its URL, and start the bot."
    return [*notes, f"{restored.label} is ready. {next_step}"]


def _revision_of_backup(candidate: Database, backup: Path) -> str | None:
    """Returns the backup's schema revision, or None if it has none. It raises for a revision that is unknown."""
    try:
        return stored_revision(candidate)
    except BylinesError:
        raise BylinesError(f"{backup} is from a newer release of Bylines, or from another program.") from None


def _carry_over(old_url: str | None, restored: Database) -> list[str]:
    """Copies into the restored database what was decided and posted after the backup, and returns notes about that."""
    old = _open_old(old_url)
    try:
        with restored.write() as new:
            skip_ids(new, _try_reading(old, read_last_ids) or {})
            # The backup's own tokens may have been revoked since.
            replace_tokens(new, _try_reading(old, read_tokens) or [])
            choices = _try_reading(old, read_choices)
            access = _try_reading(old, read_access)
            choice_note = _carry_choices(new, choices, access)
            repo_ids, access_notes = _carry_access(new, access)
            return [choice_note, *access_notes, *_carry_postings(old, new, repo_ids)]
    finally:
        if old:
            old.close()


def _try_reading(old: Database | None, reader: Callable[[Session], Read]) -> Read | None:
    """Reads one part of the old database, or returns None. Damage to one part does not cost the others."""
    if old is None:
        return None
    try:
        with old.read() as session:
            return reader(session)
    except BylinesError:
        return None


def _carry_choices(new: Session, choices: Choices | None, access: Access | None) -> str:
    """Keeps the later opt-outs and names, and returns a note about them."""
    if choices is None:
        return _NO_CHOICES
    has_repos = access is not None and bool(access.repos)
    if not choices.decisions and not has_repos:
        # A command that was run after the loss of a database has made an empty one, which knows nothing.
        return _NO_CHOICES
    return f"Kept {counted(keep_choices(new, choices), 'later decision')} about opt-outs and names."


def _carry_access(new: Session, access: Access | None) -> tuple[dict[int, int], list[str]]:
    """Keeps the later restrictions and holds. Returns each repository's id in the backup by its old id, and notes."""
    if access is None or not (access.repos or access.former):
        return {}, [_NO_ACCESS]
    kept = keep_access(new, access)
    notes = [
        *_note_if_any("Kept the later restriction or hold of", kept.closed),
        *_note_if_any("Opened after the backup, and now closed again:", kept.closed_again),
        *_note_if_any("Removed after the backup, and now back:", kept.returned),
        *_note_if_any("Added after the backup, and to be added again:", kept.lost),
    ]
    return kept.ids, notes


def _carry_postings(old: Database | None, new: Session, repo_ids: dict[int, int]) -> list[str]:
    """Keeps the record of later digests, or marks it as lost, and returns notes about that."""
    seen = seen_times(new, repo_ids)
    postings = _try_reading(old, lambda session: read_postings(session, seen))
    notes = []
    if postings:
        kept = keep_postings(new, postings, repo_ids)
        notes += _note_if_any("Unsubscribed after the backup, and now paused:", kept.paused)
        notes += _note_if_any("Subscribed after the backup, and to be subscribed again:", kept.lost)
        if repo_ids:
            return [*notes, f"Kept the record of {counted(kept.digests, 'later digest')}."]
    set_marker(new, RECORD_LOST, str(int(time.time())))
    return [*notes, _NO_POSTINGS]


def _open_old(url: str | None) -> Database | None:
    """Opens the database that is being replaced.

    If it is damaged or too new to be migrated, it is read as it stands.
    """
    if url is None:
        return None
    try:
        return open_database(url)
    except BylinesError:
        return Database(url)


def _note_if_any(lead: str, names: Sequence[str]) -> list[str]:
    return [f"{lead} {', '.join(names)}."] if names else []
