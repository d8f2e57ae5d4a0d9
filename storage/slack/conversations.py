"""What was asked last in each conversation, and what has been handled already."""

from storage.db.session import Session
from storage.slack.tables import ConversationRow, HandledRow


def mark_handled(session: Session, key: str, now: int) -> bool:
    """Marks the event or press as handled, and returns False if it was marked before."""
    return session.insert_new(HandledRow, [HandledRow(key=key, at=now).values()]) > 0


def unmark_handled(session: Session, key: str) -> None:
    session.delete_where(HandledRow, HandledRow.key == key)


def store_question(session: Session, user: str, place: str, question: str, now: int) -> None:
    session.upsert(ConversationRow, [ConversationRow(user_id=user, place=place, question=question, at=now).values()])


def last_question(session: Session, user: str, place: str, since: int) -> str | None:
    """Returns the user's last encoded question in that place, if they asked it at `since` or later."""
    last = session.get(ConversationRow, (user, place))
    return last.question if last and last.at >= since else None


def purge(session: Session, questions_before: int, handled_before: int) -> None:
    """Deletes the questions and the marks from before those times."""
    session.delete_where(ConversationRow, ConversationRow.at < questions_before)
    session.delete_where(HandledRow, HandledRow.at < handled_before)
