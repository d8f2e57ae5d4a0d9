"""The conversations with a language model, and how many questions each member has put to it."""

from sqlalchemy import select, update

from storage.db.expressions import among
from storage.db.session import Session
from storage.slack.tables import ModelTurnRow, ModelUseRow


def save_turn(session: Session, key: str, user_id: str, place: str, at: int, turn: str) -> None:
    session.add(ModelTurnRow(key=key, user_id=user_id, place=place, at=at, turn=turn))


def read_turns(session: Session, user_id: str, places: list[str]) -> list[str]:
    """Returns the member's turns in the first of the places that has any, the oldest first."""
    own = select(ModelTurnRow.place, ModelTurnRow.turn).where(ModelTurnRow.user_id == user_id)
    rows = session.rows(own.where(among(ModelTurnRow.place, places)).order_by(ModelTurnRow.id))
    for place in places:
        if turns := [turn for where, turn in rows if where == place]:
            return turns
    return []


def read_turn(session: Session, user_id: str, key: str) -> str | None:
    return session.value(select(ModelTurnRow.turn).where(ModelTurnRow.user_id == user_id, ModelTurnRow.key == key))


def has_turns_before(session: Session, at: int) -> bool:
    return session.value(select(ModelTurnRow.id).where(ModelTurnRow.at < at).limit(1)) is not None


def forget_turns(session: Session, before: int) -> None:
    session.delete_where(ModelTurnRow, ModelTurnRow.at < before)


def count_question(session: Session, user_id: str, day: str, most: int) -> bool:
    """Counts one more question of the member's on that day, and returns False if they have had the most already."""
    own = ModelUseRow.user_id == user_id
    session.delete_where(ModelUseRow, ModelUseRow.day < day)
    session.insert_new(ModelUseRow, [{"user_id": user_id, "day": day, "questions": 0}])
    counting = update(ModelUseRow).where(own, ModelUseRow.day == day, ModelUseRow.questions < most)
    return session.run(counting.values(questions=ModelUseRow.questions + 1)).rowcount > 0
