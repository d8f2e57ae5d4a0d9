"""What a language model wrote. All of it can be deleted and written again."""

from sqlmodel import Field

from storage.db.columns import Mapped, Table, big


class LlmReply(Table, table=True):
    """A summary or an opinion, or the note that one was rejected."""

    __tablename__ = "model_replies"

    person_id: Mapped[int] = Field(primary_key=True, foreign_key="people.id", ondelete="CASCADE")
    key: Mapped[str] = Field(primary_key=True)
    """A hash of the model's name and of all that it was sent."""
    model: Mapped[str]
    shas: Mapped[str]
    """The commits that it was told of, in order and separated by spaces."""
    text: Mapped[str | None]
    fault: Mapped[str | None]
    """Why the reply was rejected, if it was. Its text is then not kept."""
    made_at: Mapped[int] = big()


class LlmDigest(Table, table=True):
    """The opening of a digest, or the note that one was rejected."""

    __tablename__ = "model_digests"

    key: Mapped[str] = Field(primary_key=True)
    opt_outs: Mapped[str]
    """A hash of who had opted out. A digest tells of many people's work, so it is deleted when that changes."""
    text: Mapped[str | None]
    fault: Mapped[str | None]
    made_at: Mapped[int] = big()


class LlmProgressRow(Table, table=True):
    """How far the background job is with a person's all-time profile."""

    __tablename__ = "model_visits"

    person_id: Mapped[int] = Field(primary_key=True, foreign_key="people.id", ondelete="CASCADE")
    stamp: Mapped[str]
    """A hash of their totals and of the settings. While it is unchanged, their facts need not be read again."""
    summary_key: Mapped[str | None] = Field(default=None)
    opinion_key: Mapped[str | None] = Field(default=None)
    failed_at: Mapped[int] = big(default=0)
    """When the endpoint last failed on them, or 0."""
