"""What the Slack app remembers between requests."""

from sqlmodel import Field

from storage.db.columns import Mapped, Table, big


class AdminRow(Table, table=True):
    """The workspace's admins and owners, as Slack last listed them. It says whom to tell, never who may."""

    __tablename__ = "admins"

    id: Mapped[str] = Field(primary_key=True)


class HandledRow(Table, table=True):
    """An event or a press that must take effect once."""

    __tablename__ = "handled"

    key: Mapped[str] = Field(primary_key=True)
    at: Mapped[int] = big()


class ConversationRow(Table, table=True):
    """Somebody's last question in one place, for follow-ups."""

    __tablename__ = "conversations"

    user_id: Mapped[str] = Field(primary_key=True)
    place: Mapped[str] = Field(primary_key=True)
    question: Mapped[str]
    at: Mapped[int] = big()


class SlackAccount(Table, table=True):
    """A member of the workspace, as Slack last listed them."""

    __tablename__ = "members"

    id: Mapped[str] = Field(primary_key=True)
    email: Mapped[str] = Field(index=True)
    """In lower case; empty where Slack gives none."""
    handle: Mapped[str]
    gone: Mapped[bool]
    """They left the workspace."""
