"""Each commit's whole message. It is kept apart from `commits`, so that scanning those stays quick."""

from sqlmodel import Field

from storage.db.columns import NEVER_REUSE_IDS, Mapped, Table, big, serial


class MessageRow(Table, table=True):
    """Every commit has one. After `commit_id`, its columns are those of `profiles.history.commits.KeptMessage`."""

    __tablename__ = "messages"

    commit_id: Mapped[int] = big(primary_key=True, sa_column_kwargs={"autoincrement": False})
    words: Mapped[str]
    """Indexed by `storage.messages.index`. They include the forge's description, and no name that is withheld."""
    declared_kind: Mapped[str | None]
    """The kind that the author named."""
    tickets: Mapped[str]
    breaking: Mapped[bool]
    security: Mapped[bool]
    """These three are what git says. `commits.terms` has them together with what the forge says."""
    merge_sha: Mapped[str | None] = Field(index=True)
    merge_title: Mapped[str]
    body_cut: Mapped[bool]
    description_cut: Mapped[bool]
    body: Mapped[str | None]
    """None for a commit that was stored before messages were kept, until its repository is synced."""
    description: Mapped[str]
    """The body of the merge that brought it in."""


class UnscreenedRow(Table, table=True):
    """A run of newly stored commits whose words may still hold names that are withheld."""

    __tablename__ = "unscreened"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = serial()
    start: Mapped[int] = big()
    stop: Mapped[int] = big()


class StaleWordsRow(Table, table=True):
    """A commit whose pull request has come, changed or gone since its words were indexed."""

    __tablename__ = "stale_words"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = serial()
    commit_id: Mapped[int] = big()
