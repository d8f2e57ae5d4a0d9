"""Whom a member's name or opt-out was meant for, so that it follows them when a merge is undone."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"
decisions = sa.table("decisions", *map(sa.column, ("id", "action", "identities", "others", "made_by")))
members = sa.table("members", sa.column("id"), sa.column("email"))
identities = sa.table("identities", sa.column("id"), sa.column("address"))


def upgrade() -> None:
    at_own_address = (
        sa.select(decisions.c.id, decisions.c.identities, identities.c.id)
        .join_from(decisions, members, members.c.id == decisions.c.made_by)
        .join(identities, identities.c.address == members.c.email)
        .where(decisions.c.action.in_(("rename", "hide", "show")), members.c.email != "")
    )
    meant: dict[int, list[int]] = {}
    for decision, covered, identity in op.get_bind().execute(at_own_address).all():
        if identity in json.loads(covered):
            meant.setdefault(decision, []).append(identity)
    for decision, own in meant.items():
        op.execute(decisions.update().where(decisions.c.id == decision).values(others=json.dumps(sorted(own))))
