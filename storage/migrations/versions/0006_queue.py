"""Procrastinate's tables, on PostgreSQL only.

They come from the installed release, so pyproject.toml allows only releases with the same schema. A later schema
needs a migration of ours that applies Procrastinate's own migrations to the databases that lack them.
"""

from typing import Any

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        from procrastinate.schema import SchemaManager

        # Straight to the driver, because the script's colons and percent signs are no parameters.
        driver: Any = op.get_bind().connection.driver_connection
        driver.execute(SchemaManager.get_schema())
