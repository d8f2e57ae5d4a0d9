"""Work items and single commits, with their links."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from profiles.narrative.titles import clean_title
from profiles.narrative.words import is_telling
from profiles.periods import month_at
from profiles.sources import commit_url, pull_url
from profiles.tally import Bond
from profiles.work import Kind, WorkItem
from storage.people import identities_of
from storage.reports.view import View

_ITEMS = """SELECT w.part_id, w.title, w.kind, w.month, w.sha, w.pull_number, w.commits, w.lines, w.weight, w.area,
    CASE WHEN p.bot OR p.hidden THEN NULL ELSE p.name END FROM work_items w LEFT JOIN people p ON p.id = w.person_id"""
_AUTHORED = "w.month >= :first AND w.month <= :last AND w.authored_at >= :start AND w.authored_at < :end"
_PULL_TITLE = """(
    SELECT pull.title FROM pull_commits own JOIN pulls pull ON pull.repo_id = own.repo_id AND pull.number = own.number
    WHERE own.repo_id = c.repo_id AND own.sha = c.sha
)"""
COMMIT = f"c.repo_id, c.sha, c.subject, {_PULL_TITLE}, c.kind, c.authored_at, c.added + c.deleted, c.area"
IN_VIEW = "c.part_id IN :parts AND c.authored_at >= :start AND c.authored_at < :end"


@dataclass(frozen=True, slots=True)
class Evidence:
    """A commit that a claim rests on."""

    item: WorkItem
    at: int


def evidence_from(view: View, row: Sequence[Any]) -> Evidence:
    """From the columns of COMMIT."""
    repo_id, sha, subject, pull_title, kind, at, lines, area = row
    repo, month = view.repos[repo_id], month_at(at, view.zone)
    title = clean_title(pull_title or "")
    title = view.redact(title if is_telling(title) else clean_title(subject))
    return Evidence(
        WorkItem(title, Kind(kind), repo.name, month, sha, commit_url(repo.url, sha), 1, lines, 1, area), at
    )


def heaviest_items(view: View, person: int | None, limit: int) -> list[WorkItem]:
    """One person's, or with None anybody's."""
    whose = "w.part_id IN :parts" if person is None else "w.person_id = :person AND w.part_id + 0 IN :parts"
    when = f"AND {_AUTHORED}" if view.period else ""
    # Over a period the month index finds fewer rows than the one by weight would skip.
    order = "w.weight + 0 DESC" if view.period else "w.weight DESC"
    sql = f"{_ITEMS} WHERE {whose} {when} ORDER BY {order}, w.sha LIMIT :limit"
    rows = view.tx.rows(sql, person=person, limit=limit, **view.limits)
    return [_item(view, row) for row in rows]


def items_by_month(view: View, person: int, months: Collection[str]) -> dict[str, list[WorkItem]]:
    sql = f"""{_ITEMS} WHERE w.person_id = :person AND w.month IN :months AND w.part_id + 0 IN :parts
        AND w.authored_at >= :start AND w.authored_at < :end ORDER BY w.weight + 0 DESC, w.sha"""
    items: dict[str, list[WorkItem]] = {month: [] for month in months}
    for row in view.tx.rows(sql, person=person, months=months, **view.limits):
        items[row.month].append(_item(view, row))
    return items


def landed_items(view: View, people: Collection[int]) -> list[WorkItem]:
    """Those that landed in the period, heaviest first; anybody's where no people are given."""
    whose = "AND w.person_id + 0 IN :people" if people else ""
    sql = f"""{_ITEMS} WHERE w.part_id IN :parts AND w.landed_at >= :start AND w.landed_at < :end {whose}
        ORDER BY w.weight DESC, w.sha"""
    return [_item(view, row) for row in view.tx.rows(sql, people=people, **view.limits)]


def coauthored_items(view: View, person: int, limit: int) -> list[WorkItem]:
    """The latest commits of others that name the person as a co-author."""
    rows = view.tx.rows(
        f"""SELECT DISTINCT {COMMIT} FROM ties t JOIN commits c ON c.id = t.commit_id
        WHERE t.identity_id IN :own AND t.bond = '{Bond.COAUTHOR}' AND NOT c.identity_id IN :own AND {IN_VIEW}
        ORDER BY c.authored_at DESC, c.sha LIMIT :limit""",
        own=identities_of(view.tx, person),
        limit=limit,
        **view.limits,
    )
    return [evidence_from(view, row).item for row in rows]


def first_commit(view: View, person: int, clock: str) -> Evidence | None:
    """Their earliest, authored or co-authored, by `authored_at` or by `landed_at`."""
    rows = view.tx.rows(
        f"""SELECT {COMMIT} FROM commits c WHERE c.part_id + 0 IN :parts AND c.id IN (
            SELECT id FROM commits WHERE identity_id IN :own
            UNION SELECT commit_id FROM ties WHERE identity_id IN :own AND bond = '{Bond.COAUTHOR}'
        ) ORDER BY c.{clock}, c.id LIMIT 1""",
        own=identities_of(view.tx, person),
        parts=view.parts.keys(),
    )
    return evidence_from(view, rows[0]) if rows else None


def _item(view: View, row: Sequence[Any]) -> WorkItem:
    part, title, kind, month, sha, pull, commits, lines, weight, area, author = row
    repo = view.repo_of(part)
    url = pull_url(repo.url, pull) if pull else commit_url(repo.url, sha)
    return WorkItem(view.redact(title), Kind(kind), repo.name, month, sha, url, commits, lines, weight, area, author)
