"""Counts of commits by folder, month and kind. A repository gets them at its next sync."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "commit_counts",
        sa.Column("part_id", sa.Integer(), nullable=False),
        sa.Column("folder", sa.String(), nullable=False),
        sa.Column("month", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("by_bots", sa.Boolean(), nullable=False),
        sa.Column("commits", sa.Integer(), nullable=False),
        sa.Column("first_at", BIG, nullable=False),
        sa.Column("last_at", BIG, nullable=False),
        sa.ForeignKeyConstraint(["part_id"], ["parts.id"], name="fk_commit_counts_part_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("part_id", "folder", "month", "kind", "by_bots", name="pk_commit_counts"),
        sqlite_with_rowid=False,
    )
    uncounted = op.create_table(
        "uncounted",
        sa.Column("repo_id", sa.Integer(), nullable=False, autoincrement=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_uncounted_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", name="pk_uncounted"),
    )
    repos = sa.table("repos", sa.column("id"))
    op.execute(uncounted.insert().from_select(["repo_id"], sa.select(repos.c.id)))
