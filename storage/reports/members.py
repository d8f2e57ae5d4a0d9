"""How contributors are reached in Slack. They are matched to members by address."""

from collections.abc import Collection

import sqlmodel
from sqlalchemy import select, union_all

from storage.db.expressions import among
from storage.db.session import Session
from storage.people.holders import holders_of
from storage.people.people import people_behind
from storage.people.tables import APPEARANCE, AppearanceRow, IdentityRow
from storage.slack.tables import SlackAccount


def members_of(session: Session, people: Collection[int] | None = None) -> dict[int, SlackAccount]:
    """Returns each person's Slack account. Of two, an open one is chosen, so they have left only if both are closed."""
    open_ones_last = sorted(accounts_of(session, people), key=lambda each: (not each[1].gone, each[1].id))
    return dict(open_ones_last)


def accounts_of(session: Session, people: Collection[int] | None = None) -> list[tuple[int, SlackAccount]]:
    """Returns every member whose address is one of these people's, each with that person. None means everybody."""
    query = sqlmodel.select(SlackAccount).where(SlackAccount.email != "")
    if people is not None:
        whose = among(IdentityRow.person_id, people)
        mapped = select(AppearanceRow.mapped_email).join(IdentityRow, APPEARANCE).where(whose)
        query = query.where(SlackAccount.email.in_(union_all(select(IdentityRow.address).where(whose), mapped)))
    accounts = session.exec(query).all()
    holders = holders_of(session, [account.email for account in accounts]) if accounts else {}
    matched = [(holders[account.email], account) for account in accounts if account.email in holders]
    return [(person, account) for person, account in matched if people is None or person in people]


def users_affected(session: Session, identities: Collection[int]) -> set[str]:
    """Returns the Slack ids of the members whom a decision about these identities concerns.

    An identity with no name stands in for a member who has no commits yet.
    """
    matched = [account for _, account in accounts_of(session, people_behind(session, identities))]
    stand_ins = select(IdentityRow.address).where(among(IdentityRow.id, identities), IdentityRow.name == "")
    waiting = sqlmodel.select(SlackAccount).where(SlackAccount.email != "", SlackAccount.email.in_(stand_ins))
    return {account.id for account in (*matched, *session.exec(waiting)) if not account.gone}
