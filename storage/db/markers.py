"""Single values that all processes of an installation share."""

import secrets
from functools import cache

from sqlalchemy import Select, select

from storage.db.session import Session
from storage.db.tables import MarkerRow

TIMEZONE = "timezone"
"""The zone that the roll-ups' months were cut in."""
PEOPLE_STALE = "people_stale"
"""Set, to a new value each time, by whatever may change who is who."""
PEOPLE_CURRENT = "people_settled"
DIRECTORY = "directory"
"""Changes whenever a name that can be asked about does, so that processes know to reload theirs."""


def read_marker(session: Session, name: str) -> str | None:
    return session.value(_reading(name))


def set_marker(session: Session, name: str, value: str) -> None:
    session.upsert(MarkerRow, [{"name": name, "value": value}])


def touch_marker(session: Session, name: str) -> None:
    set_marker(session, name, secrets.token_hex(8))


@cache
def _reading(name: str) -> Select[str]:
    return select(MarkerRow.value).where(MarkerRow.name == name)
