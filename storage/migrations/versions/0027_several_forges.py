"""Several forges side by side. What was stored before is GitHub's, and each repository keeps the links that it had."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"

GITHUB = ("github", ["commit", "pull", "blob", "L"])
GITEA = ("gitea", ["commit", "pulls", "src/commit", "L"])
BY_WORD_IN_HOST = {
    "gitlab": ("gitlab", ["-/commit", "-/merge_requests", "-/blob", "L"]),
    "bitbucket": ("bitbucket", ["commits", "pull-requests", "src", "lines-"]),
    "codeberg": GITEA,
    "gitea": GITEA,
    "forgejo": GITEA,
}


def upgrade() -> None:
    op.add_column("hostings", sa.Column("forge", sa.String(), nullable=False, server_default="github"))
    op.add_column("repos", sa.Column("forge", sa.String(), nullable=True))
    op.add_column("repos", sa.Column("routes", sa.String(), nullable=False, server_default="[]"))
    _store_routes()
    with op.batch_alter_table("lookups") as lookups:
        lookups.drop_constraint("pk_lookups", type_="primary")
        lookups.create_primary_key("pk_lookups", ["address", "forge"])
    op.execute(
        "UPDATE markers SET name = name || ' github'"
        " WHERE name IN ('forge_pause', 'forge_reserve_pause', 'forge_outage')"
    )
    op.execute("""UPDATE former_restrictions SET places = replace(places, '"forge id ', '"github id ')""")


def _store_routes() -> None:
    repos = sa.table("repos", *map(sa.column, ("id", "url", "forge", "routes")))
    for repo_id, url in op.get_bind().execute(sa.select(repos.c.id, repos.c.url).where(repos.c.url != "")).all():
        host = url.split("/")[2]
        forge, routes = next((kind for word, kind in BY_WORD_IN_HOST.items() if word in host), GITHUB)
        op.execute(repos.update().where(repos.c.id == repo_id).values(forge=forge, routes=json.dumps(routes)))
