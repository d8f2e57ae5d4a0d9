"""Who gets a digest, and what has been posted. None of it can be rebuilt."""

import secrets
from datetime import date

from sqlalchemy import UniqueConstraint, false
from sqlmodel import Field

from profiles.digests.coverage import Coverage
from profiles.digests.schedule import Schedule, period_between
from profiles.periods import Period
from storage.db.columns import Day, Mapped, Table, as_json

_UNWRITTEN = {"nullable": False, "sa_column_kwargs": {"server_default": "null"}}


def _random_id() -> str:
    return secrets.token_hex(8)


class Subscription(Table, table=True):
    """One conversation's regular digest."""

    __tablename__ = "subscriptions"

    channel: Mapped[str] = Field(primary_key=True)
    label: Mapped[str]
    """A public channel's name, or else the id."""
    owner: Mapped[str]
    """The Slack user who subscribed last."""
    scope: Mapped[Coverage] = as_json(Coverage)
    schedule: Mapped[Schedule] = as_json(Schedule)
    first_day: Mapped[date] = Field(sa_type=Day)
    """With `last_day`, the next period that has not been claimed."""
    last_day: Mapped[date] = Field(sa_type=Day)
    may_be_shared: Mapped[bool] = Field(default=False)
    """An admin subscribed while the channel was shared with another organisation."""
    may_have_guests: Mapped[bool] = Field(default=False, sa_column_kwargs={"server_default": false()})
    """An admin subscribed while guests were in the channel."""
    paused: Mapped[str | None] = Field(default=None)
    """Why it is paused, or None if it is running."""
    ready_at: Mapped[float] = Field(default=0)
    """Slack is left alone until then: for the pace of posts, a rate limit, or a post that may still land."""

    @property
    def upcoming(self) -> Period:
        return period_between(self.first_day, self.last_day)

    def move_to(self, upcoming: Period) -> None:
        self.first_day, self.last_day = upcoming.start, upcoming.end


class Delivery(Table, table=True):
    """One period's digest for one channel. It outlives the subscription, so that a new one repeats nothing."""

    __tablename__ = "deliveries"
    __table_args__ = (UniqueConstraint("channel", "first_day", "last_day"),)

    id: Mapped[str] = Field(default_factory=_random_id, primary_key=True)
    """Random, and in the metadata of each of its messages."""
    channel: Mapped[str]
    first_day: Mapped[date] = Field(sa_type=Day)
    last_day: Mapped[date] = Field(sa_type=Day)
    claimed_at: Mapped[float]
    messages: Mapped[tuple[str, ...]] = as_json(tuple[str, ...], default=())
    """The digest and then its thread. Empty before the first attempt and after the last."""
    disclosure: Mapped[str] = Field(default="")
    """A hash of what decided which names the messages may hold."""
    posted: Mapped[int] = Field(default=0)
    """How many of the messages are known to be in the channel."""
    thread: Mapped[str | None] = Field(default=None)
    """The first message's timestamp."""
    doubt_at: Mapped[float | None] = Field(default=None)
    """When the next message was sent, for as long as it is unknown whether it arrived."""
    finished_at: Mapped[float | None] = Field(default=None, index=True)
    held: Mapped[bool] = Field(default=False)
    """Whether it is stuck. It then needs an admin, and later digests go ahead of it."""
    problem: Mapped[str | None] = Field(default=None)
    failures: Mapped[int] = Field(default=0)
    retry_at: Mapped[float] = Field(default=0)
    seen: Mapped[dict[int, int] | None] = as_json(dict[int, int] | None, default=None, **_UNWRITTEN)
    """Each repository's `seen_at` when it was first written."""

    @property
    def is_written(self) -> bool:
        """Says whether its digest has been written.

        Rows from the first release have no `seen`, only signs of posting.
        """
        return self.seen is not None or self.finished_at is not None or self.posted > 0 or self.doubt_at is not None

    @property
    def period(self) -> Period:
        return period_between(self.first_day, self.last_day)


class Notice(Table, table=True):
    """A direct message that is still to be sent."""

    __tablename__ = "notices"

    id: Mapped[str] = Field(default_factory=_random_id, primary_key=True)
    owner: Mapped[str]
    for_admin: Mapped[bool] = Field(default=False)
    """It goes to the owner only if no admin can be reached, instead of the other way round."""
    text: Mapped[str]
    retry_at: Mapped[float] = Field(default=0)
