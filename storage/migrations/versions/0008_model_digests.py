"""What a language model wrote for digests."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "model_digests",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("opt_outs", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=True),
        sa.Column("fault", sa.String(), nullable=True),
        sa.Column("made_at", BIG, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_model_digests"),
    )
    # Replies that ran out of tokens were stored as rejected. Without the note they are asked for again.
    replies = sa.table("model_replies", sa.column("fault"))
    op.execute(replies.delete().where(replies.c.fault == "it is cut off"))
