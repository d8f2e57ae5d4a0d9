"""What lets a change to who is who be worked out among those whom it concerns."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "clues",
        sa.Column("clue", sa.String(), nullable=False),
        sa.Column("bearer", BIG, nullable=False),
        sa.Column("identity_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("clue", "bearer", "identity_id", name="pk_clues"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_clues_identity_id", "clues", ["identity_id"])
    op.create_table(
        "unsettled",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("identity_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_unsettled"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "doubts",
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("other_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("person_id", "other_id", name="pk_doubts"),
    )
    op.create_index("ix_doubts_other_id", "doubts", ["other_id"])
    op.create_index("ix_pulls_identity_id", "pulls", ["identity_id"])
    op.execute("INSERT INTO unsettled (identity_id) SELECT id FROM identities")
    op.execute("DELETE FROM markers WHERE name IN ('people_stale', 'people_settled', 'people_doubts')")
