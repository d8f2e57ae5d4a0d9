"""Reading stored commits and ties in the form that `profiles.tally` counts."""

from collections.abc import Collection, Sequence
from typing import Any

from pydantic_core import from_json

from profiles.months import MonthFacts
from profiles.tally import Bond, Entry, Tie
from profiles.work import Change, Kind
from storage.database import Transaction

_ENTRY = """c.id, c.part_id, i.person_id, c.identity_id, c.authored_at, c.landed_at, c.added, c.deleted, c.flag, c.area,
    c.signals, c.details"""
_WHEN = "c.authored_at >= :start AND c.authored_at < :end"
_KINDS = {kind.value: kind for kind in Kind}


def month_facts(tx: Transaction, repo_id: int, start: int, end: int) -> MonthFacts:
    """Identities that have no person yet are left out: the month is marked again when they get one."""
    when = {"repo": repo_id, "start": start, "end": end}
    rows = tx.rows(
        f"""SELECT {_ENTRY}, c.sha, c.subject, c.kind, c.branch, c.pull_number, p.number, p.title, p.kind
        FROM commits c JOIN identities i ON i.id = c.identity_id
        LEFT JOIN pull_commits k ON k.repo_id = c.repo_id AND k.sha = c.sha
        LEFT JOIN pulls p ON p.repo_id = k.repo_id AND p.number = k.number
        WHERE c.repo_id = :repo AND {_WHEN} AND i.person_id IS NOT NULL ORDER BY c.authored_at, c.id""",
        **when,
    )
    links = tx.rows(
        f"""SELECT c.id, l.relation FROM commits c JOIN links l ON l.target_id = c.id
        WHERE c.repo_id = :repo AND {_WHEN}""",
        **when,
    )
    return MonthFacts([_with_change(row) for row in rows], links, read_ties(tx, [repo_id], start, end))


def read_entries(
    tx: Transaction, repos: Collection[int], start: int, end: int, identities: Collection[int] | None
) -> list[Entry]:
    """The commits of those identities, or of everybody."""
    whose = "c.repo_id IN :repos" if identities is None else "c.identity_id IN :identities"
    rows = tx.rows(
        f"""SELECT {_ENTRY} FROM commits c JOIN identities i ON i.id = c.identity_id
        WHERE {whose} AND {_WHEN} AND i.person_id IS NOT NULL""",
        start=start,
        end=end,
        **({"repos": repos} if identities is None else {"identities": identities}),
    )
    return [_entry(row) for row in rows]


def read_ties(tx: Transaction, repos: Collection[int], start: int, end: int) -> list[Tie]:
    rows = tx.rows(
        f"""SELECT c.id, c.part_id, t.bond, c.authored_at, c.landed_at, o.person_id, o.id, i.person_id, i.id
        FROM commits c JOIN ties t ON t.commit_id = c.id
        JOIN identities i ON i.id = c.identity_id JOIN identities o ON o.id = t.identity_id
        WHERE c.repo_id IN :repos AND {_WHEN} AND o.person_id IS NOT NULL
        UNION ALL
        SELECT -(CAST(r.repo_id AS BIGINT) << 32) - r.number, s.id, '{Bond.REVIEWER}', r.at, r.at,
            o.person_id, o.id, i.person_id, i.id
        FROM reviews r JOIN pulls p ON p.repo_id = r.repo_id AND p.number = r.number
        JOIN parts s ON s.repo_id = r.repo_id AND s.earlier = ''
        JOIN identities o ON o.id = r.identity_id JOIN people reviewer ON reviewer.id = o.person_id
        LEFT JOIN identities i ON i.id = p.identity_id
        WHERE r.repo_id IN :repos AND r.at >= :start AND r.at < :end AND NOT reviewer.bot""",
        repos=repos,
        start=start,
        end=end,
    )
    return list(map(Tie._make, rows))


def _entry(row: Sequence[Any]) -> Entry:
    return Entry._make((*row[:11], from_json(row[11])))


def _with_change(row: Sequence[Any]) -> tuple[Entry, Change]:
    entry = _entry(row)
    sha, subject, kind, branch, number, forge_number, forge_title, forge_kind = row[12:]
    details = entry.details
    return entry, Change(
        sha,
        entry.authored_at,
        subject,
        _KINDS[kind],
        entry.added + entry.deleted,
        tuple(details.get("paths", ())),
        f"#{forge_number}" if forge_number else branch,
        forge_number or number,
        forge_title or details.get("pull_title"),
        _KINDS.get(forge_kind),
        tuple(details.get("mentions", ())),
    )
