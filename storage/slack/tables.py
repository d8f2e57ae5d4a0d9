"""What the Slack app remembers between requests."""

from sqlmodel import Field

from storage.db.columns import NEVER_REUSE_IDS, Mapped, Table, big, serial


class AdminRow(Table, table=True):
    """An admin or owner of the workspace, as Slack last listed them. It decides whom to tell, and grants no rights."""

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


class Announcement(Table, table=True):
    """Something that people are still to be told of in a direct message. It is stored with the change itself."""

    __tablename__ = "announcements"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = serial()
    event: Mapped[str]
    """One of `storage.slack.announcements.Event`."""
    subject_id: Mapped[int]
    """The id of the repository or the decision that it is about."""
    user_id: Mapped[str] = Field(default="")
    """The one who is to be told. It is empty until the recipients have been worked out."""
    retry_at: Mapped[int] = big(default=0)


class TokenRow(Table, table=True):
    """A member's token for the tools over HTTP. The token itself is not stored."""

    __tablename__ = "tokens"

    user_id: Mapped[str] = Field(primary_key=True)
    digest: Mapped[str] = Field(unique=True)
    """The SHA-256 of the token. A token is too random to be guessed from that, so it needs no salt."""
    made_at: Mapped[int] = big()


class ModelTurnRow(Table, table=True):
    """A member's question to the language model, with its answer. It is deleted within the hour."""

    __tablename__ = "model_turns"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = serial()
    key: Mapped[str]
    user_id: Mapped[str]
    place: Mapped[str]
    at: Mapped[int] = big()
    turn: Mapped[str]
    """`bot.model.turns.Turn` as JSON."""


class ModelUseRow(Table, table=True):
    """How many questions a member has put to the language model today."""

    __tablename__ = "model_uses"

    user_id: Mapped[str] = Field(primary_key=True)
    day: Mapped[str] = Field(primary_key=True)
    questions: Mapped[int]
