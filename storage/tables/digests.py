"""Who gets a digest, and what has been posted. None of it can be rebuilt. Days are `YYYY-MM-DD`."""

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from storage.tables.base import Table


class SubscriptionRow(Table, table=True):
    __tablename__ = "subscriptions"

    channel: str = Field(primary_key=True)
    label: str
    """A public channel's name, or else the id."""
    owner: str
    """The Slack user who subscribed last."""
    scope: str
    """`profiles.scope.Scope` as JSON."""
    schedule: str
    """`profiles.schedule.Schedule` as JSON."""
    first_day: str
    """With `last_day`, the next period that has not been claimed."""
    last_day: str
    may_be_shared: bool
    """An admin subscribed while the channel was shared with another organisation."""
    paused: str | None
    """The reason."""
    ready_at: float
    """Slack is left alone until then: for the pace of posts, a rate limit, or a post that may still land."""


class DeliveryRow(Table, table=True):
    """One period's digest for one channel. It outlives the subscription, so that a new one repeats nothing."""

    __tablename__ = "deliveries"
    __table_args__ = (UniqueConstraint("channel", "first_day", "last_day"),)

    id: str = Field(primary_key=True)
    """Random, and in the metadata of each of its messages."""
    channel: str
    first_day: str
    last_day: str
    claimed_at: float
    messages: str
    """A JSON list: the digest and then its thread. Empty before the first attempt and after the last."""
    disclosure: str
    """A hash of what decided which names the messages may hold."""
    posted: int
    """How many of the messages are known to be in the channel."""
    thread: str | None
    """The first message's timestamp."""
    doubt_at: float | None
    """When the next message was sent, for as long as it is unknown whether it arrived."""
    finished_at: float | None = Field(index=True)
    held: bool
    """It needs an admin, and later digests go ahead of it."""
    problem: str | None
    failures: int
    retry_at: float


class NoticeRow(Table, table=True):
    """A direct message that is still to be sent."""

    __tablename__ = "notices"

    id: str = Field(primary_key=True)
    owner: str
    for_admin: bool
    """It goes to the owner only if no admin can be reached, instead of the other way round."""
    text: str
    retry_at: float
