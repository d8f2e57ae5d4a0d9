"""What a language model wrote."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "model_replies",
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("shas", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=True),
        sa.Column("fault", sa.String(), nullable=True),
        sa.Column("made_at", BIG, nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_model_replies_person_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("person_id", "key", name="pk_model_replies"),
    )
    op.create_table(
        "model_visits",
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("stamp", sa.String(), nullable=False),
        sa.Column("summary_key", sa.String(), nullable=True),
        sa.Column("opinion_key", sa.String(), nullable=True),
        sa.Column("failed_at", BIG, nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_model_visits_person_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("person_id", name="pk_model_visits"),
    )
