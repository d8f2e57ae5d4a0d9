"""Indexes that answer without visiting rows, and when each person was last worked out."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"
SUMS = ("commits", "coauthored", "reviews", "features", "fixes", "upkeep", "added", "deleted")
TIMES = ("first_at", "last_at", "first_landed")


def upgrade() -> None:
    big = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.add_column("people", sa.Column("revision", big, nullable=False, server_default="0"))
    op.create_index("ix_people_revision", "people", ["revision"])
    withheld = sa.column("hidden", sa.Boolean) | sa.column("renamed", sa.Boolean)
    op.create_index("ix_people_withheld", "people", ["id"], sqlite_where=withheld, postgresql_where=withheld)
    op.drop_index("ix_rollups_person_id_month_part_id", "rollups")
    op.create_index("ix_rollups_sums", "rollups", ["person_id", "month", "part_id", *SUMS, *TIMES])
    op.drop_index("ix_work_items_person_id_month", "work_items")
    op.create_index("ix_work_items_weights", "work_items", ["person_id", "month", "weight", "part_id", "authored_at"])
