"""Open pull requests, and who is asked to review them. The next sync reads them."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"

_BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "open_lists",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("read_at", _BIG, nullable=False),
        sa.Column("version", sa.String(), nullable=True),
        sa.Column("cut", sa.Boolean(), nullable=False),
        sa.Column("folders", sa.String(), nullable=False),
        sa.Column("checked", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_open_lists_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", name="pk_open_lists"),
    )
    op.create_table(
        "open_pulls",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("identity_id", sa.Integer(), nullable=True),
        sa.Column("draft", sa.Boolean(), nullable=False),
        sa.Column("opened_at", _BIG, nullable=False),
        sa.Column("updated_at", _BIG, nullable=False),
        sa.Column("teams", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_open_pulls_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "number", name="pk_open_pulls"),
    )
    op.create_index("ix_open_pulls_identity_id", "open_pulls", ["identity_id"])
    op.create_table(
        "review_requests",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("identity_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_review_requests_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "number", "identity_id", name="pk_review_requests"),
    )
    op.create_index("ix_review_requests_identity_id", "review_requests", ["identity_id"])
