"""Teams, the way from a commit to its work item, and what work items are about."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "teams",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("group_id", sa.String(), nullable=True),
        sa.Column("handle", sa.String(), nullable=False),
        sa.Column("maker", sa.String(), nullable=False),
        sa.Column("identities", sa.String(), nullable=False),
        sa.Column("users", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_teams"),
        sa.UniqueConstraint("group_id", name="uq_teams_group_id"),
        sqlite_autoincrement=True,
    )
    op.add_column("commits", sa.Column("lead_id", BIG, nullable=True))
    op.add_column("commits", sa.Column("item_kind", sa.String(), nullable=True))
    op.add_column("work_items", sa.Column("about", sa.String(), nullable=False, server_default="[]"))
    op.add_column("pulls", sa.Column("why", sa.String(), nullable=False, server_default=""))
    op.create_index("ix_work_items_commit_id", "work_items", ["commit_id"])
    # The next sync fills the new columns, as it rolls these months up again.
    op.execute(
        """INSERT INTO stale (repo_id, month)
        SELECT DISTINCT p.repo_id, w.month FROM work_items w JOIN parts p ON p.id = w.part_id"""
    )
