"""Single values that all processes of an installation share."""

import secrets

from sqlalchemy import select

from storage.db.session import Session
from storage.db.tables import MarkerRow

_ALL = select(MarkerRow.name, MarkerRow.value)
TIMEZONE = "timezone"
"""The zone that the roll-ups' months were cut in."""
DIRECTORY = "directory"
"""Changes with Slack's members, or a repository's name or restriction, so that processes reload all names."""
PEOPLE_REVISION = "people_revision"
"""Counts up whenever people are worked out, so that processes reload only those."""
TEAMS = "teams"
"""Changes with any team."""
GROUPS_UNREADABLE = "groups_unreadable"
"""Not empty while the app lacks the scope for Slack's user groups."""
RECORD_LOST = "record_lost"
"""When a backup was restored in the place of a database that could not be read, in Unix time."""


def read_marker(session: Session, name: str) -> str | None:
    return read_markers(session, name)[0]


def read_markers(session: Session, *names: str) -> list[str | None]:
    stored = session.mapping(_ALL.where(MarkerRow.name.in_(names)))
    return [stored.get(name) for name in names]


def set_marker(session: Session, name: str, value: str) -> None:
    session.upsert(MarkerRow, [{"name": name, "value": value}])


def touch_marker(session: Session, name: str) -> None:
    """Gives the marker a new value, which tells every process that what it stands for has changed."""
    set_marker(session, name, secrets.token_hex(8))
