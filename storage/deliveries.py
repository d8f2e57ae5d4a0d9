"""The record of every digest, from its claim to its last message."""

import hashlib
import json
import secrets
from dataclasses import asdict, dataclass

from profiles.periods import Period
from storage.database import Transaction
from storage.subscriptions import days_of, stored_period


@dataclass(frozen=True, slots=True)
class Delivery:
    """See `storage.tables.digests.DeliveryRow`."""

    id: str
    channel: str
    period: Period
    claimed_at: float
    messages: tuple[str, ...]
    disclosure: str
    posted: int
    thread: str | None
    doubt_at: float | None
    finished_at: float | None
    held: bool
    problem: str | None
    failures: int
    retry_at: float


def claim_delivery(tx: Transaction, channel: str, period: Period, now: float) -> None:
    """Does nothing if the channel has had the period, or is about to."""
    tx.run(
        """INSERT INTO deliveries
            (id, channel, first_day, last_day, claimed_at, messages, disclosure, posted, held, failures, retry_at)
        VALUES (:id, :channel, :first_day, :last_day, :now, '[]', '', 0, FALSE, 0, 0)
        ON CONFLICT (channel, first_day, last_day) DO NOTHING""",
        id=secrets.token_hex(8),
        channel=channel,
        now=now,
        **days_of(period),
    )


def covering_periods(tx: Transaction, channel: str, period: Period) -> list[Period]:
    """Those claimed for the channel that hold all of its days."""
    sql = """SELECT first_day, last_day FROM deliveries
        WHERE channel = :channel AND first_day <= :first_day AND last_day >= :last_day"""
    return [stored_period(*row) for row in tx.rows(sql, channel=channel, **days_of(period))]


def unfinished_deliveries(tx: Transaction, channel: str) -> list[Delivery]:
    """Oldest first."""
    return _select(tx, channel, "finished_at IS NULL ORDER BY last_day, first_day")


def last_delivery(tx: Transaction, channel: str) -> Delivery | None:
    found = _select(tx, channel, "finished_at IS NOT NULL ORDER BY finished_at DESC, last_day DESC LIMIT 1")
    return found[0] if found else None


def channels_owed(tx: Transaction) -> list[str]:
    """Those with a running subscription and an unfinished delivery."""
    return tx.column(
        """SELECT channel FROM subscriptions WHERE paused IS NULL
        AND channel IN (SELECT channel FROM deliveries WHERE finished_at IS NULL) ORDER BY channel"""
    )


def update_delivery(tx: Transaction, old: Delivery, new: Delivery) -> bool:
    """False, with nothing changed, if the row is gone or somebody else has moved it on since `old` was read."""
    values = asdict(new) | {"messages": json.dumps(new.messages)}
    changes = {name: value for name, value in values.items() if name not in ("id", "channel", "period")}
    sql = f"""UPDATE deliveries SET {", ".join(f"{name} = :{name}" for name in changes)}
        WHERE id = :id AND posted = :was_posted AND (doubt_at IS NULL) = :was_sure"""
    return tx.run(sql, id=old.id, was_posted=old.posted, was_sure=old.doubt_at is None, **changes).rowcount > 0


def retry_deliveries(tx: Transaction, channel: str) -> None:
    tx.run("UPDATE deliveries SET retry_at = 0 WHERE channel = :channel AND finished_at IS NULL", channel=channel)


def read_disclosure(tx: Transaction) -> str:
    """Changes when a stored message could say too much: after an opt-out, a new name, a restriction or a removal."""
    people = tx.rows("SELECT id, name, hidden FROM people WHERE hidden OR renamed ORDER BY id")
    repos = tx.rows("SELECT id, channel FROM repos ORDER BY id")
    return hashlib.sha256(json.dumps([list(row) for row in (*people, *repos)]).encode()).hexdigest()


def _select(tx: Transaction, channel: str, rest: str) -> list[Delivery]:
    deliveries = []
    for row in tx.rows(f"SELECT * FROM deliveries WHERE channel = :channel AND {rest}", channel=channel):
        values = row._asdict() | {"messages": tuple(json.loads(row.messages)), "held": bool(row.held)}
        period = stored_period(values.pop("first_day"), values.pop("last_day"))
        deliveries.append(Delivery(period=period, **values))
    return deliveries
