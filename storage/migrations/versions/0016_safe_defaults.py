"""What keeps private repositories, their copies and channels with guests closed until an admin opens them."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    big = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.add_column("repos", sa.Column("screened", sa.Boolean(), nullable=False, server_default=sa.false()))
    # A repository whose commits are shown today stays open.
    repos = sa.table("repos", sa.column("screened", sa.Boolean), sa.column("synced_at"), sa.column("id"))
    commits = sa.table("commits", sa.column("repo_id"))
    has_commits = sa.exists().where(commits.c.repo_id == repos.c.id)
    op.execute(repos.update().where(repos.c.synced_at.is_not(None), has_commits).values(screened=True))
    op.add_column("hostings", sa.Column("private", sa.Boolean(), nullable=True))
    op.add_column(
        "subscriptions", sa.Column("may_have_guests", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_table(
        "announcements",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event", sa.String(), nullable=False),
        sa.Column("subject_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("retry_at", big, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_announcements"),
        sqlite_autoincrement=True,
    )
