"""Failures to read code, which were stored as files without lines."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    big = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "read_failures",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("task", sa.String(32), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("cause", sa.String(32), nullable=False),
        sa.Column("detail", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_read_failures_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "task", "name", name="pk_read_failures"),
    )
    # No object store has the empty state, so the next sync lists each tree and reads its CODEOWNERS again.
    op.add_column("trees", sa.Column("objects", sa.String(), nullable=False, server_default=""))
    op.add_column("trees", sa.Column("markings", sa.String(), nullable=False, server_default="[]"))
    op.add_column("tree_files", sa.Column("skip", sa.String(32), nullable=True))
    op.add_column("tree_files", sa.Column("cause", sa.String(32), nullable=True))
    op.add_column("tree_files", sa.Column("detail", sa.String(), nullable=True))
    op.add_column("tree_files", sa.Column("failed_at", big, nullable=True))
    op.create_index("ix_tree_files_failed_at", "tree_files", ["failed_at"])

    trees = sa.table("trees", sa.column("repo_id"), sa.column("head"))
    files = sa.table("tree_files", *map(sa.column, ("repo_id", "lines", "wanted_at", "blamed_at", "origins")))
    tip = sa.select(trees.c.head).where(trees.c.repo_id == files.c.repo_id).scalar_subquery()
    op.execute(files.update().where(files.c.lines == 0).values(lines=None, blamed_at=None, origins="", wanted_at=tip))
