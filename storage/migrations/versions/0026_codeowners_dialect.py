"""The forge whose way of reading a repository's CODEOWNERS holds."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.add_column("trees", sa.Column("codeowners_dialect", sa.String(), nullable=False, server_default="github"))
    # No object store has the empty state, so the next sync lists each tree and reads its CODEOWNERS again.
    trees = sa.table("trees", sa.column("objects"))
    op.execute(trees.update().values(objects=""))
