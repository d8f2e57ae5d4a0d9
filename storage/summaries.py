"""The replies of a language model, and the commits that it may read."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from profiles.quality import CODE, MAX_REVIEWABLE_LINES
from profiles.work import WorkItem
from storage.database import Transaction
from storage.people import identities_of
from storage.reports.view import View
from storage.reports.work import COMMIT, IN_VIEW, evidence_from

_LISTED = "FROM people WHERE id = :person AND NOT hidden AND NOT bot"
_CURRENT = """EXISTS (SELECT 1 FROM model_visits v
    WHERE v.person_id = model_replies.person_id AND model_replies.key IN (v.summary_key, v.opinion_key))"""


@dataclass(frozen=True, slots=True)
class ModelReply:
    """See `storage.tables.summaries.ModelReplyRow`."""

    model: str
    shas: str
    text: str | None
    fault: str | None


@dataclass(frozen=True, slots=True)
class ReadableCommit:
    repo_id: int
    item: WorkItem
    paths: list[str]
    """Those that people wrote, inside the repository's folders. A moved file is left out, as it would look new."""


def read_reply(tx: Transaction, person: int, key: str) -> ModelReply | None:
    sql = "SELECT model, shas, text, fault FROM model_replies WHERE person_id = :person AND key = :key"
    return next((ModelReply(*row) for row in tx.rows(sql, person=person, key=key)), None)


def read_opinion(tx: Transaction, person: int) -> ModelReply | None:
    key = tx.value("SELECT opinion_key FROM model_visits WHERE person_id = :person", person=person)
    return read_reply(tx, person, key) if key else None


def save_reply(tx: Transaction, person: int, key: str, reply: ModelReply, now: int) -> None:
    """Nothing is saved about somebody who opted out, or was merged, while the model was writing."""
    tx.run(
        f"""INSERT INTO model_replies (person_id, key, model, shas, text, fault, made_at)
        SELECT id, :key, :model, :shas, :text, :fault, :now {_LISTED} ON CONFLICT DO NOTHING""",
        person=person,
        key=key,
        now=now,
        **asdict(reply),
    )


def read_visits(tx: Transaction) -> dict[int, tuple[str, int]]:
    """Each person's stamp, and when the endpoint last failed on them."""
    return {row[0]: (row[1], row[2]) for row in tx.rows("SELECT person_id, stamp, failed_at FROM model_visits")}


def save_visit(tx: Transaction, person: int, stamp: str, summary_key: str | None, opinion_key: str | None) -> None:
    """Deletes the replies that these replace."""
    keys = [key for key in (summary_key, opinion_key) if key]
    sql = f"DELETE FROM model_replies WHERE person_id = :person AND {_CURRENT} AND NOT key IN :keys"
    tx.run(sql, person=person, keys=keys or [""])
    tx.run(
        f"""INSERT INTO model_visits (person_id, stamp, summary_key, opinion_key, failed_at)
        SELECT id, :stamp, :summary, :opinion, 0 {_LISTED} ON CONFLICT (person_id)
        DO UPDATE SET stamp = :stamp, summary_key = :summary, opinion_key = :opinion, failed_at = 0""",
        person=person,
        stamp=stamp,
        summary=summary_key,
        opinion=opinion_key,
    )


def save_failure(tx: Transaction, person: int, now: int) -> None:
    tx.run(
        f"""INSERT INTO model_visits (person_id, stamp, failed_at) SELECT id, '', :now {_LISTED}
        ON CONFLICT (person_id) DO UPDATE SET failed_at = :now""",
        person=person,
        now=now,
    )


def forget_opted_out(tx: Transaction) -> None:
    for table in ("model_replies", "model_visits"):
        tx.run(f"DELETE FROM {table} WHERE person_id IN (SELECT id FROM people WHERE hidden OR bot)")


def forget_outdated(tx: Transaction, before: int, private: re.Pattern[str]) -> None:
    """Old replies that belong to no all-time profile, and any that name somebody who has since opted out."""
    tx.run(f"DELETE FROM model_replies WHERE made_at < :before AND NOT {_CURRENT}", before=before)
    kept = tx.rows("SELECT key, text FROM model_replies WHERE text IS NOT NULL")
    tx.run("DELETE FROM model_replies WHERE key IN :keys", keys=[key for key, text in kept if private.search(text)])


def readable_commits(view: View, person: int, limit: int) -> list[ReadableCommit]:
    """Their latest code changes that are small enough for an excerpt to be fair."""
    rows = view.tx.rows(
        f"""SELECT c.id, {COMMIT} FROM commits c WHERE c.identity_id IN :own AND {IN_VIEW} AND c.flag IS NULL
        AND c.signals & {CODE} <> 0 AND c.added > 0 AND c.added + c.deleted <= {MAX_REVIEWABLE_LINES}
        ORDER BY c.authored_at DESC, c.id DESC LIMIT :limit""",
        own=identities_of(view.tx, person),
        limit=limit,
        **view.limits,
    )
    paths = """SELECT p.path FROM changes c JOIN paths p ON p.id = c.path_id
        WHERE c.commit_id = :id AND c.old_path_id IS NULL ORDER BY c.added DESC, p.path LIMIT 20"""
    return [ReadableCommit(r[1], evidence_from(view, r[1:]).item, view.tx.column(paths, id=r[0])) for r in rows]


def commits_in_view(view: View, person: int, shas: Sequence[str]) -> list[WorkItem] | None:
    """In the same order, or None unless all are the person's and in the view."""
    sql = f"SELECT {COMMIT} FROM commits c WHERE c.sha IN :shas AND c.identity_id IN :own AND {IN_VIEW}"
    rows = view.tx.rows(sql, shas=shas, own=identities_of(view.tx, person), **view.limits)
    found = {row.sha: evidence_from(view, row).item for row in rows}
    return [found[sha] for sha in shas] if found.keys() >= set(shas) else None
