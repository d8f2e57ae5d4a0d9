"""Single values that all processes of an installation share."""

import secrets

from storage.database import Transaction

TIMEZONE = "timezone"
"""The zone that the roll-ups' months were cut in."""
PEOPLE_STALE = "people_stale"
"""Set, to a new value each time, by whatever may change who is who."""
PEOPLE_SETTLED = "people_settled"
DIRECTORY = "directory"
"""Changes whenever a name that can be asked about does, so that processes know to reload theirs."""


def read_marker(tx: Transaction, name: str) -> str | None:
    value: str | None = tx.value("SELECT value FROM markers WHERE name = :name", name=name)
    return value


def set_marker(tx: Transaction, name: str, value: str) -> None:
    tx.run(
        "INSERT INTO markers (name, value) VALUES (:name, :value) ON CONFLICT (name) DO UPDATE SET value = :value",
        name=name,
        value=value,
    )


def touch_marker(tx: Transaction, name: str) -> None:
    set_marker(tx, name, secrets.token_hex(8))
