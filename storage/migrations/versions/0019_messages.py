"""Whole messages and pull requests' descriptions, and their index."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _create_tables()
    _copy_terms()
    _create_index()
    op.create_index("ix_commits_pull_number", "commits", ["pull_number"])
    # The next read goes through the list of pull requests again, which has their descriptions.
    hostings = sa.table("hostings", sa.column("until"), sa.column("version"))
    op.execute(hostings.update().values(until=None, version=None))


def _create_tables() -> None:
    op.create_table(
        "messages",
        sa.Column("commit_id", BIG, nullable=False, autoincrement=False),
        sa.Column("words", sa.String(), nullable=False),
        sa.Column("declared_kind", sa.String(), nullable=True),
        sa.Column("tickets", sa.String(), nullable=False),
        sa.Column("breaking", sa.Boolean(), nullable=False),
        sa.Column("security", sa.Boolean(), nullable=False),
        sa.Column("merge_sha", sa.String(), nullable=True),
        sa.Column("merge_title", sa.String(), nullable=False),
        sa.Column("body_cut", sa.Boolean(), nullable=False),
        sa.Column("description_cut", sa.Boolean(), nullable=False),
        sa.Column("body", sa.String(), nullable=True),
        sa.Column("description", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("commit_id", name="pk_messages"),
    )
    op.create_index("ix_messages_merge_sha", "messages", ["merge_sha"])
    op.create_table(
        "descriptions",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("tickets", sa.String(), nullable=False),
        sa.Column("breaking", sa.Boolean(), nullable=False),
        sa.Column("security", sa.Boolean(), nullable=False),
        sa.Column("cut", sa.Boolean(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_descriptions_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "number", name="pk_descriptions"),
    )
    op.create_table(
        "unscreened",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("start", BIG, nullable=False),
        sa.Column("stop", BIG, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_unscreened"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "stale_words",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("commit_id", BIG, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_stale_words"),
        sqlite_autoincrement=True,
    )


def _copy_terms() -> None:
    """Until its message is read, a commit is found by the words of its subject and its paths, which it has already.

    Each term begins with a letter for its source. Those of subjects and paths lose it, and the others are set aside.
    """
    commits = sa.table("commits", sa.column("id"), sa.column("repo_id"), sa.column("terms", sa.String))
    words: sa.ColumnElement[str] = " " + commits.c.terms
    for old, new in ((" k", " !k"), (" l", " !l"), (" s", " |"), (" p", " |"), (" |", " ")):
        words = sa.func.replace(words, old, new, type_=sa.String)
    values = {
        "commit_id": commits.c.id,
        "words": " |  |  |" + words + " !unread !r" + sa.cast(commits.c.repo_id, sa.String),
        **dict.fromkeys(("tickets", "merge_title", "description"), sa.literal("")),
        **dict.fromkeys(("breaking", "security", "body_cut", "description_cut"), sa.false()),
    }
    rows = sa.select(*(value.label(name) for name, value in values.items()))
    op.execute(sa.table("messages", *map(sa.column, values)).insert().from_select(list(values), rows))


def _create_index() -> None:
    if op.get_bind().dialect.name != "sqlite":
        op.execute("CREATE INDEX message_words ON messages USING gin (string_to_array(words, ' '))")
        return
    op.execute(
        "CREATE VIRTUAL TABLE message_words USING fts5(words, content=messages, content_rowid=commit_id,"
        " tokenize=\"ascii tokenchars '.!'\", detail=none, columnsize=0)"
    )
    op.execute("INSERT INTO message_words (message_words) VALUES ('rebuild')")
    # New rows are added by the writer, a stretch at a time, which is several times faster than a trigger.
    for index, table, key, column in (
        ("message_words", "messages", "commit_id", "words"),
        ("commit_terms", "commits", "id", "terms"),
    ):
        remove = f"INSERT INTO {index} ({index}, rowid, {column}) VALUES ('delete', old.{key}, old.{column});"
        add = f"INSERT INTO {index} (rowid, {column}) VALUES (new.{key}, new.{column});"
        op.execute(f"CREATE TRIGGER {index}_update AFTER UPDATE OF {column} ON {table} BEGIN {remove} {add} END")
        op.execute(f"CREATE TRIGGER IF NOT EXISTS {index}_delete AFTER DELETE ON {table} BEGIN {remove} END")
