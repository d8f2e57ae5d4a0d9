"""What was asked last in each conversation, and what has been handled already."""

from storage.database import Transaction


def mark_handled(tx: Transaction, key: str, now: int) -> bool:
    """False if it was marked before."""
    sql = "INSERT INTO handled (key, at) VALUES (:key, :now) ON CONFLICT (key) DO NOTHING"
    return tx.run(sql, key=key, now=now).rowcount > 0


def unmark_handled(tx: Transaction, key: str) -> None:
    tx.run("DELETE FROM handled WHERE key = :key", key=key)


def store_question(tx: Transaction, user: str, place: str, question: str, now: int) -> None:
    tx.run(
        """INSERT INTO conversations (user_id, place, question, at) VALUES (:user, :place, :question, :now)
        ON CONFLICT (user_id, place) DO UPDATE SET question = :question, at = :now""",
        user=user,
        place=place,
        question=question,
        now=now,
    )


def last_question(tx: Transaction, user: str, place: str, since: int) -> str | None:
    sql = "SELECT question FROM conversations WHERE user_id = :user AND place = :place AND at >= :since"
    question: str | None = tx.value(sql, user=user, place=place, since=since)
    return question


def purge(tx: Transaction, questions_before: int, handled_before: int) -> None:
    tx.run("DELETE FROM conversations WHERE at < :before", before=questions_before)
    tx.run("DELETE FROM handled WHERE at < :before", before=handled_before)
