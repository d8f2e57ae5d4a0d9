"""When each commit was first seen, what it changes, and what each digest has told."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    # What is stored already is no news, so the digests that were posted leave nothing to repeat.
    op.add_column("commits", sa.Column("seen_at", BIG, nullable=False, server_default="0"))
    op.add_column("commits", sa.Column("content", BIG, nullable=True))
    op.create_index("ix_commits_content", "commits", ["content"])
    op.add_column("repos", sa.Column("seen_at", BIG, nullable=False, server_default="0"))
    op.add_column("deliveries", sa.Column("seen", sa.String(), nullable=False, server_default="null"))
    op.add_column("deliveries", sa.Column("figures", sa.String(), nullable=False, server_default="null"))
    op.create_table(
        "former_commits",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("sha", sa.String(), nullable=False),
        sa.Column("identity_id", sa.Integer(), nullable=False),
        sa.Column("authored_at", BIG, nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("content", BIG, nullable=True),
        sa.Column("landed_at", BIG, nullable=False),
        sa.Column("seen_at", BIG, nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_former_commits_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "sha", name="pk_former_commits"),
    )
    op.create_index("ix_former_commits_authored_at", "former_commits", ["authored_at"])
