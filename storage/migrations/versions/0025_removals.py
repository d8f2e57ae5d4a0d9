"""What each commit removed. Every file is blamed again, and keeps its present authors until then."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("trees", sa.Column("scanned", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "removal_scans",
        sa.Column("commit_id", BIG, nullable=False, autoincrement=False),
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("sha", sa.String(), nullable=False),
        sa.Column("setup", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_removal_scans_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("commit_id", name="pk_removal_scans"),
    )
    op.create_table(
        "removals",
        sa.Column("commit_id", BIG, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("old_path", sa.String(), nullable=False),
        sa.Column("reformats", sa.Boolean(), nullable=False),
        sa.Column("unread", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_removals_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("commit_id", "number", name="pk_removals"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "removal_marks",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("mark", BIG, nullable=False),
        sa.Column("commit_id", BIG, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_removal_marks_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "mark", "commit_id", "number", name="pk_removal_marks"),
        sqlite_with_rowid=False,
    )
    trees = sa.table("trees", sa.column("repo_id"), sa.column("head"))
    files = sa.table("tree_files", *map(sa.column, ("repo_id", "wanted_at", "blamed_at")))
    tip = sa.select(trees.c.head).where(trees.c.repo_id == files.c.repo_id).scalar_subquery()
    op.execute(files.update().where(files.c.blamed_at.is_not(None)).values(blamed_at=None, wanted_at=tip))
