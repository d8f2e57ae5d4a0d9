"""What a language model wrote. All of it can be deleted and written again."""

from sqlmodel import Field

from storage.tables.base import Table, big


class ModelReplyRow(Table, table=True):
    """A summary or an opinion, or the note that one was rejected."""

    __tablename__ = "model_replies"

    person_id: int = Field(primary_key=True, foreign_key="people.id", ondelete="CASCADE")
    key: str = Field(primary_key=True)
    """A digest of the model's name and of all that it was sent."""
    model: str
    shas: str
    """The commits that it was told of, in order and separated by spaces."""
    text: str | None
    fault: str | None
    """The rule that it broke. Its text is then not kept."""
    made_at: int = big()


class ModelVisitRow(Table, table=True):
    """How far the background job is with a person's all-time profile."""

    __tablename__ = "model_visits"

    person_id: int = Field(primary_key=True, foreign_key="people.id", ondelete="CASCADE")
    stamp: str
    """A digest of their totals and of the settings. While it holds, their facts need not be read again."""
    summary_key: str | None
    opinion_key: str | None
    failed_at: int = big()
    """When the endpoint last failed on them, or 0."""
