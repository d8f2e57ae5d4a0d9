"""The copy of the workspace's member list."""

from collections.abc import Collection, Sequence

from sqlmodel import select

from storage.db.expressions import among
from storage.db.markers import DIRECTORY, touch_marker
from storage.db.session import Session
from storage.slack.tables import AdminRow, SlackAccount


def replace_members(session: Session, members: Sequence[SlackAccount], admins: Collection[str]) -> None:
    """Replaces the stored members and admins. Slack may stop giving a leaver's address, so the last known is kept."""
    stored = {one.id: one.values() for one in session.exec(select(SlackAccount))}
    listed = {one.id: one.values() for one in members}
    for user, values in listed.items():
        if not values["email"] and user in stored:
            values["email"] = stored[user]["email"]
    if listed != stored:
        session.delete_where(SlackAccount, among(SlackAccount.id, stored.keys() - listed.keys()))
        session.upsert(SlackAccount, (listed[user] for user in sorted(listed) if listed[user] != stored.get(user)))
        touch_marker(session, DIRECTORY)
    session.delete_where(AdminRow)
    session.insert_new(AdminRow, ({"id": user} for user in sorted(admins)))


def save_member(session: Session, member: SlackAccount) -> None:
    session.upsert(SlackAccount, [member.values()])


def read_admins(session: Session) -> list[str]:
    return list(session.exec(select(AdminRow.id).order_by(AdminRow.id)))


def member_address(session: Session, user_id: str) -> str | None:
    member = session.get(SlackAccount, user_id)
    return member.email if member else None


def user_with(session: Session, email: str) -> str:
    """Returns the Slack id of the member with that address, or an empty text if there is none."""
    if not email:
        return ""
    query = select(SlackAccount.id).where(SlackAccount.email == email.strip().lower())
    return session.exec(query).first() or ""
