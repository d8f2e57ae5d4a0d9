"""The replies of a language model, and how far its job has come."""

import re

from sqlalchemy import exists
from sqlmodel import select

from profiles.llm.prompt import fingerprint
from storage.db.expressions import among
from storage.db.session import Session
from storage.llm.tables import LlmDigest, LlmProgressRow, LlmReply
from storage.people.tables import PersonRow
from storage.people.withheld import opted_out_names

_CURRENT = exists().where(
    LlmProgressRow.person_id == LlmReply.person_id,
    LlmReply.key.in_([LlmProgressRow.summary_key, LlmProgressRow.opinion_key]),
)
"""The condition that a reply is the summary or the opinion of somebody's all-time profile."""


def read_reply(session: Session, person: int, key: str) -> LlmReply | None:
    return session.get(LlmReply, (person, key))


def read_summary(session: Session, person: int | None, key: str) -> LlmReply | LlmDigest | None:
    """Returns the reply with that key about the person, or about a digest if the person is None."""
    return session.get(LlmDigest, key) if person is None else read_reply(session, person, key)


def read_opinion(session: Session, person: int) -> LlmReply | None:
    """Returns the current opinion of the person's diffs, if there is one."""
    progress = session.get(LlmProgressRow, person)
    return read_reply(session, person, progress.opinion_key) if progress and progress.opinion_key else None


def save_reply(session: Session, reply: LlmReply) -> None:
    """Saves the reply, unless its person opted out or was merged while the model was writing."""
    if _is_listed(session, reply.person_id):
        session.merge(reply)


def opt_outs(session: Session) -> str:
    """Returns a hash of the names of everybody who has opted out."""
    return fingerprint(opted_out_names(session))


def save_digest(session: Session, digest: LlmDigest) -> None:
    """Saves the digest's text, unless somebody opted out while the model was writing."""
    if digest.opt_outs == opt_outs(session):
        session.merge(digest)


def read_progress(session: Session) -> dict[int, tuple[str, int]]:
    """Returns each person's stamp, and when the endpoint last failed on them."""
    rows = session.exec(select(LlmProgressRow.person_id, LlmProgressRow.stamp, LlmProgressRow.failed_at))
    return {person: (stamp, failed_at) for person, stamp, failed_at in rows}


def save_progress(session: Session, person: int, stamp: str, summary_key: str | None, opinion_key: str | None) -> None:
    """Notes the keys of the person's current summary and opinion, and deletes the replies that they replace."""
    replaced = LlmReply.key.not_in([key for key in (summary_key, opinion_key) if key])
    session.delete_where(LlmReply, LlmReply.person_id == person, _CURRENT, replaced)
    if _is_listed(session, person):
        session.merge(LlmProgressRow(person_id=person, stamp=stamp, summary_key=summary_key, opinion_key=opinion_key))


def save_failure(session: Session, person: int, now: int) -> None:
    """Notes that the endpoint failed on the person, which puts them last in line."""
    if _is_listed(session, person):
        progress = session.get(LlmProgressRow, person) or LlmProgressRow(person_id=person, stamp="")
        progress.failed_at = now
        session.add(progress)


def forget_opted_out(session: Session) -> None:
    """Deletes what was written about bots and those who opted out, and digests from before the opt-outs changed."""
    unlisted = select(PersonRow.id).where(PersonRow.hidden | PersonRow.bot)
    for model in (LlmReply, LlmProgressRow):
        session.delete_where(model, model.person_id.in_(unlisted))
    session.delete_where(LlmDigest, LlmDigest.opt_outs != opt_outs(session))


def forget_outdated(session: Session, before: int, private: re.Pattern[str]) -> None:
    """Deletes old replies that belong to no all-time profile, and any that name somebody who has since opted out."""
    session.delete_where(LlmReply, LlmReply.made_at < before, ~_CURRENT)
    session.delete_where(LlmDigest, (LlmDigest.made_at < before) | (LlmDigest.opt_outs != opt_outs(session)))
    texts = session.exec(select(LlmReply.key, LlmReply.text)).all()
    session.delete_where(LlmReply, among(LlmReply.key, (key for key, text in texts if text and private.search(text))))


def _is_listed(session: Session, person_id: int) -> bool:
    """Says whether the person exists, and is neither a bot nor opted out. A lock keeps it so until the commit."""
    person = session.get(PersonRow, person_id, with_for_update={"read": True})
    return bool(person and not (person.hidden or person.bot))
