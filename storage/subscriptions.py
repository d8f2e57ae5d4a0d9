"""The channels that get a digest."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from pydantic import TypeAdapter

from profiles.periods import Period
from profiles.schedule import Schedule, period_between
from profiles.scope import Scope
from storage.database import Transaction

_SCOPE, _SCHEDULE = TypeAdapter(Scope), TypeAdapter(Schedule)


@dataclass(frozen=True, slots=True)
class Subscription:
    """See `storage.tables.digests.SubscriptionRow`."""

    channel: str
    label: str
    owner: str
    scope: Scope
    schedule: Schedule
    upcoming: Period
    may_be_shared: bool = False
    paused: str | None = None
    ready_at: float = 0


def days_of(period: Period) -> dict[str, str]:
    return {"first_day": period.start.isoformat(), "last_day": period.end.isoformat()}


def stored_period(first_day: str, last_day: str) -> Period:
    return period_between(date.fromisoformat(first_day), date.fromisoformat(last_day))


def list_subscriptions(tx: Transaction) -> list[Subscription]:
    return _select(tx, "ORDER BY label, channel")


def get_subscription(tx: Transaction, channel: str) -> Subscription | None:
    return next(iter(_select(tx, "WHERE channel = :channel", channel=channel)), None)


def save_subscription(tx: Transaction, subscription: Subscription) -> None:
    """Leaves `ready_at` as it is."""
    values = {
        "channel": subscription.channel,
        "label": subscription.label,
        "owner": subscription.owner,
        "scope": _SCOPE.dump_json(subscription.scope).decode(),
        "schedule": _SCHEDULE.dump_json(subscription.schedule).decode(),
        "may_be_shared": subscription.may_be_shared,
        "paused": subscription.paused,
        **days_of(subscription.upcoming),
    }
    tx.run(
        f"""INSERT INTO subscriptions ({", ".join(values)}, ready_at) VALUES (:{", :".join(values)}, 0)
        ON CONFLICT (channel) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in values)}""",
        **values,
    )


def set_upcoming(tx: Transaction, channel: str, period: Period) -> None:
    sql = "UPDATE subscriptions SET first_day = :first_day, last_day = :last_day WHERE channel = :channel"
    tx.run(sql, channel=channel, **days_of(period))


def set_ready_at(tx: Transaction, channel: str, moment: float) -> None:
    tx.run("UPDATE subscriptions SET ready_at = :moment WHERE channel = :channel", channel=channel, moment=moment)


def pause_subscription(tx: Transaction, channel: str, reason: str) -> bool:
    """Whether it was running until now."""
    sql = "UPDATE subscriptions SET paused = :reason WHERE channel = :channel AND paused IS NULL"
    return tx.run(sql, channel=channel, reason=reason).rowcount > 0


def delete_subscription(tx: Transaction, channel: str) -> None:
    """Deliveries that may have reached the channel are kept, so that no later subscription repeats them."""
    tx.run("DELETE FROM subscriptions WHERE channel = :channel", channel=channel)
    tx.run("DELETE FROM deliveries WHERE channel = :channel AND posted = 0 AND doubt_at IS NULL", channel=channel)
    tx.run("UPDATE deliveries SET messages = '[]' WHERE channel = :channel", channel=channel)


def rename_channel(tx: Transaction, old: str, new: str) -> None:
    """Follows a channel whose id has changed. What is already stored under the new id wins."""
    if get_subscription(tx, new) is None:
        tx.run("UPDATE subscriptions SET channel = :new WHERE channel = :old", old=old, new=new)
    elif old != new:
        tx.run("DELETE FROM subscriptions WHERE channel = :old", old=old)
    tx.run(
        """UPDATE deliveries SET channel = :new WHERE channel = :old AND NOT EXISTS (SELECT 1 FROM deliveries d
            WHERE d.channel = :new AND d.first_day = deliveries.first_day AND d.last_day = deliveries.last_day)""",
        old=old,
        new=new,
    )


def people_behind(tx: Transaction, identities: Collection[int]) -> list[int]:
    sql = "SELECT DISTINCT person_id FROM identities WHERE id IN :ids AND person_id IS NOT NULL ORDER BY person_id"
    return tx.column(sql, ids=identities)


def _select(tx: Transaction, rest: str, **values: object) -> list[Subscription]:
    return [
        Subscription(
            row.channel,
            row.label,
            row.owner,
            _SCOPE.validate_json(row.scope),
            _SCHEDULE.validate_json(row.schedule),
            stored_period(row.first_day, row.last_day),
            bool(row.may_be_shared),
            row.paused,
            row.ready_at,
        )
        for row in tx.rows(f"SELECT * FROM subscriptions {rest}", **values)
    ]
