"""The rows that `bylines export` prints."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime

from pydantic_core import from_json
from sqlalchemy import select

from profiles.history.commits import LINES_UNKNOWN
from profiles.periods import month_at
from profiles.work.tally import Bond
from storage.db.expressions import during
from storage.db.session import table_of
from storage.history.tables import CommitRow, Repo, TieRow
from storage.people.people import Person
from storage.people.tables import AUTHOR, PERSON, IdentityRow, PersonRow
from storage.reports.totals import by_person
from storage.reports.view import View

Row = dict[str, object]
COMMIT_FIELDS = (
    *("repo", "sha", "subject", "person_id", "person", "bot", "coauthors", "authored_at", "landed_at", "month"),
    *("kind", "lines_added", "lines_deleted", "lines_excluded", "lines_known", "ai_tools", "flag"),
)
PERSON_FIELDS = (
    *("person_id", "person", "commits", "coauthored_commits", "reviews", "features", "fixes"),
    *("lines_added", "lines_deleted", "first_commit_at", "last_commit_at"),
)
_HIDDEN = "(opted out)"
_PAGE = 5_000


def commit_rows(view: View) -> Iterator[Row]:
    people = view.read_people()
    for repo in view.repos.values():
        after = repo.first_id - 1
        while page := _page(view, repo, people, after):
            yield from page.values()
            after = max(page)


def person_rows(view: View) -> Iterator[Row]:
    """In alphabetical order, without bots and those who opted out."""
    tallies = by_person(view)
    for person in sorted(view.read_people(tallies.keys()).values(), key=lambda p: (p.name.casefold(), p.id)):
        if person.listed:
            t = tallies[person.id]
            counts = (t.commits, t.coauthored, t.reviews, t.features, t.fixes, t.added, t.deleted)
            dates = (None if at is None else _iso(at) for at in (t.first_at, t.last_at))
            yield dict(zip(PERSON_FIELDS, (person.id, person.name, *counts, *dates), strict=True))


def _page(view: View, repo: Repo, people: dict[int, Person], after: int) -> dict[int, Row]:
    commits = view.session.rows(
        select(table_of(CommitRow), IdentityRow.person_id)
        .join(IdentityRow, AUTHOR)
        .where(during(CommitRow.id, (after + 1, repo.end_id)), IdentityRow.person_id.is_not(None))
        .order_by(CommitRow.id)
        .limit(_PAGE)
    )
    coauthors: dict[int, set[int]] = defaultdict(set)
    for commit, person in view.session.rows(
        select(TieRow.commit_id, PersonRow.id)
        .join_from(TieRow, IdentityRow, IdentityRow.id == TieRow.identity_id)
        .join(PersonRow, PERSON)
        .where(TieRow.commit_id.between(after + 1, commits[-1].id if commits else after))
        .where(TieRow.bond == Bond.COAUTHOR.value)
    ):
        coauthors[commit].add(person)
    rows = {}
    for c in commits:
        author = people[c.person_id]
        others = sorted(people[other].name for other in coauthors[c.id] - {author.id} if people[other].listed)
        who = (None, _HIDDEN) if author.hidden else (author.id, author.name)
        details = from_json(c.details)
        subject = view.redact(details.get("git_subject", c.subject))
        values = (
            repo.name, c.sha, subject, *who, author.bot, others, _iso(c.authored_at), _iso(c.landed_at),
            month_at(c.authored_at, view.zone), c.kind, c.added, c.deleted, c.excluded, c.flag not in LINES_UNKNOWN,
            details.get("ai_tools", []), c.flag,
        )  # fmt: skip
        rows[c.id] = dict(zip(COMMIT_FIELDS, values, strict=True))
    return rows


def _iso(timestamp: int) -> str:
    return datetime.fromtimestamp(timestamp, UTC).isoformat()
