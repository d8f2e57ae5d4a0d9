"""One distinctive name in one repository is one person, and a digest works out the figures that it compares with."""

from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.execute("INSERT INTO unsettled (identity_id) SELECT id FROM identities")
    op.drop_column("deliveries", "figures")
