"""What is followed on a forge, and how far it has been read."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "lookups",
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("last_at", BIG, nullable=False),
        sa.PrimaryKeyConstraint("address", name="pk_lookups"),
    )
    op.create_table(
        "owners",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("forks", sa.Boolean(), nullable=False),
        sa.Column("archived", sa.Boolean(), nullable=False),
        sa.Column("personal", sa.Boolean(), nullable=False),
        sa.Column("problem", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("name", name="pk_owners"),
    )
    op.create_table(
        "dismissals",
        sa.Column("owner", sa.String(), nullable=False),
        sa.Column("repo", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["owner"], ["owners.name"], name="fk_dismissals_owner", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("owner", "repo", name="pk_dismissals"),
    )
    op.create_table(
        "hostings",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("forge_id", BIG, nullable=True),
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("paths", sa.String(), nullable=False),
        sa.Column("absence", sa.String(), nullable=True),
        sa.Column("problem", sa.String(), nullable=True),
        sa.Column("since", BIG, nullable=True),
        sa.Column("until", BIG, nullable=True),
        sa.Column("version", sa.String(), nullable=True),
        sa.Column("read_at", BIG, nullable=True),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_hostings_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", name="pk_hostings"),
    )
    op.create_table(
        "merges",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("merged_at", BIG, nullable=False),
        sa.Column("updated_at", BIG, nullable=False),
        sa.Column("reviews", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_merges_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "number", name="pk_merges"),
    )
    op.create_table(
        "proposals",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("sha", sa.String(), nullable=False),
        sa.Column("authored_at", BIG, nullable=True),
        sa.Column("subject", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_proposals_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "number", "sha", name="pk_proposals"),
        sqlite_with_rowid=False,
    )
