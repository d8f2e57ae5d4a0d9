"""How contributors are reached in Slack. They are matched to members by address."""

from collections.abc import Collection

import sqlmodel
from sqlalchemy import (
    select,
    union_all,
)

from storage.db.expressions import among
from storage.db.session import Session
from storage.people.tables import APPEARANCE, AppearanceRow, IdentityRow
from storage.slack.tables import SlackAccount


def members_of(session: Session, people: Collection[int] | None = None) -> dict[int, SlackAccount]:
    """By person. Somebody with two accounts has left only if both are closed."""
    whose = IdentityRow.person_id.is_not(None) if people is None else among(IdentityRow.person_id, people)
    own = select(IdentityRow.person_id, IdentityRow.address).where(whose)
    mapped = select(IdentityRow.person_id, AppearanceRow.mapped_email).join(AppearanceRow, APPEARANCE).where(whose)
    addresses = union_all(own, mapped).subquery()
    accounts = (
        sqlmodel.select(addresses.c.person_id, SlackAccount)
        .join(SlackAccount, SlackAccount.email == addresses.c.address)
        .where(SlackAccount.email != "")
        .order_by(SlackAccount.gone.desc(), SlackAccount.id)
    )
    return dict(session.exec(accounts).all())
