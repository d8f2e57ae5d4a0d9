"""The commits that each tag reaches. The next sync fills them in, since no repository has a tracing yet."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("tags", sa.Column("sha", sa.String(), nullable=True))
    op.add_column("tags", sa.Column("last_sha", sa.String(), nullable=True))
    op.add_column("tags", sa.Column("reach", sa.String(), nullable=False, server_default="null"))
    op.create_table(
        "tracings",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("head", sa.String(), nullable=False),
        sa.Column("positions", sa.Integer(), nullable=False),
        sa.Column("departures", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_tracings_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", name="pk_tracings"),
    )
