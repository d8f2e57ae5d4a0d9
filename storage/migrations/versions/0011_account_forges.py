"""The forge that each account is on."""

from urllib.parse import urlsplit

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"
PUBLIC = "github.com"


def _table(name: str, columns: str) -> sa.TableClause:
    return sa.table(name, *map(sa.column, columns.split()))


IDENTITIES = _table("identities", "id name email address account_id account_forge")


def upgrade() -> None:
    op.add_column("identities", sa.Column("account_forge", sa.String(), nullable=True))
    op.add_column("lookups", sa.Column("forge", sa.String(), nullable=False, server_default=""))
    forge, markers = _forge_read(), _table("markers", "name value")
    op.execute(IDENTITIES.update().where(IDENTITIES.c.account_id.is_not(None)).values(account_forge=forge))
    op.execute(_table("lookups", "forge").update().values(forge=forge))
    if forge != PUBLIC:
        _move_made_up_addresses(forge)
    op.execute(markers.update().where(markers.c.name == "people_stale").values(value="account_forges"))


def _forge_read() -> str:
    """The host of the repository that was last read through the API."""
    repos, hostings = _table("repos", "id url source"), _table("hostings", "repo_id forge_id read_at")
    url = op.get_bind().scalar(
        sa.select(sa.func.coalesce(repos.c.url, repos.c.source))
        .where(repos.c.id == hostings.c.repo_id, hostings.c.forge_id.is_not(None))
        .order_by(sa.func.coalesce(hostings.c.read_at, 0).desc())
    )
    return (urlsplit(url or "").hostname or PUBLIC).removeprefix("www.")


def _move_made_up_addresses(forge: str) -> None:
    """Reviewers and authors of pull requests were given an address at github.com, whatever their forge."""
    connection, identity = op.get_bind(), IDENTITIES.c
    in_git = sa.select(_table("appearances", "identity_id").c.identity_id)
    linked = sa.select(identity.id, identity.name, identity.email, identity.account_id).where(
        identity.account_id.is_not(None),
        identity.email.endswith(f"@users.noreply.{PUBLIC}"),
        identity.id.not_in(in_git),
    )
    for key, name, email, account in connection.execute(linked).all():
        if email.startswith(f"{account}+"):
            moved = email.removesuffix(PUBLIC) + forge
            # Git may have this very name and address. Reviews and decisions name both rows, so both must stay.
            if connection.scalar(sa.select(identity.id).where(identity.email == moved, identity.name == name)):
                moved = moved.replace("@users.", "@USERS.")
            op.execute(IDENTITIES.update().where(identity.id == key).values(email=moved, address=moved.lower()))
