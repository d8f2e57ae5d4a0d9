"""The opening of each README. A repository without a row gets one at its next sync."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_table(
        "readmes",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("head", sa.String(), nullable=False),
        sa.Column("folders", sa.String(), nullable=False),
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("opening", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_readmes_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", name="pk_readmes"),
    )
