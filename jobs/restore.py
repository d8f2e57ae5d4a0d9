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
from storage.restore.access import keep_access, read_access
from storage.restore.digests import keep_postings, read_postings, seen_times
from storage.restore.ids import read_last_ids, skip_ids
from storage.restore.people import keep_choices, read_choices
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
            with closing(Database(replacement.url)) as draft:
                if _revision_of_backup(draft, backup) is None:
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


def _revision_of_backup(draft: Database, backup: Path) -> str | None:
    try:
        return stored_revision(draft)
    except BylinesError:
        raise BylinesError(f"{backup} is from a newer release of Bylines, or from another program.") from None


def _carry_over(old_url: str | None, restored: Database) -> list[str]:
    """Each part is read by itself, so that damage to one does not cost the others."""
    old = _open_old(old_url)

    def read(reader: Callable[[Session], Read]) -> Read | None:
        if old is None:
            return None
        try:
            with old.read() as session:
                return reader(session)
        except BylinesError:
            return None

    try:
        with restored.write() as new:
            skip_ids(new, read(read_last_ids) or {})
            # The backup's own tokens may have been revoked since.
            replace_tokens(new, read(read_tokens) or [])
            notes: list[str] = []
            repo_ids: dict[int, int] = {}
            choices, access = read(read_choices), read(read_access)
            # A command that was run after the loss of a database has made an empty one, which knows nothing.
            if choices and (choices.decisions or (access and access.repos)):
                notes.append(f"Kept {counted(keep_choices(new, choices), 'later decision')} about opt-outs and names.")
            else:
                notes.append(_NO_CHOICES)
            if access and (access.repos or access.former):
                kept = keep_access(new, access)
                repo_ids = kept.ids
                notes += _listed("Kept the later restriction or hold of", kept.closed)
                notes += _listed("Opened after the backup, and now closed again:", kept.closed_again)
                notes += _listed("Removed after the backup, and now back:", kept.returned)
                notes += _listed("Added after the backup, and to be added again:", kept.lost)
            else:
                notes.append(_NO_ACCESS)
            seen = seen_times(new, repo_ids)
            postings = read(lambda session: read_postings(session, seen))
            if postings:
                posted = keep_postings(new, postings, repo_ids)
                notes += _listed("Unsubscribed after the backup, and now paused:", posted.paused)
                notes += _listed("Subscribed after the backup, and to be subscribed again:", posted.lost)
            if postings and repo_ids:
                notes.append(f"Kept the record of {counted(posted.digests, 'later digest')}.")
            else:
                set_marker(new, RECORD_LOST, str(int(time.time())))
                notes.append(_NO_POSTINGS)
        return notes
    finally:
        if old:
            old.close()


def _open_old(url: str | None) -> Database | None:
    """One that cannot be migrated, as when it is damaged or of a newer release, is read as it stands."""
    if url is None:
        return None
    try:
        return open_database(url)
    except BylinesError:
        return Database(url)


def _listed(lead: str, names: Sequence[str]) -> list[str]:
    return [f"{lead} {', '.join(names)}."] if names else []
