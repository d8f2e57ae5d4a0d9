"""The rows that `bylines export` prints."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime

from pydantic_core import from_json

from profiles.commits import LINES_UNKNOWN
from profiles.periods import month_at
from profiles.tally import Bond
from storage.people import Person, read_people
from storage.reports.totals import by_person
from storage.reports.view import View
from storage.repos import Repo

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
    people = read_people(view.tx)
    for repo in view.repos.values():
        after = repo.first_id - 1
        while page := _page(view, repo, people, after):
            yield from page.values()
            after = max(page)


def person_rows(view: View) -> Iterator[Row]:
    """In alphabetical order, without bots and those who opted out."""
    tallies = by_person(view)
    for person in sorted(read_people(view.tx, tallies.keys()).values(), key=lambda p: (p.name.casefold(), p.id)):
        if person.listed:
            t = tallies[person.id]
            counts = (t.commits, t.coauthored, t.reviews, t.features, t.fixes, t.added, t.deleted)
            dates = (None if at is None else _iso(at) for at in (t.first_at, t.last_at))
            yield dict(zip(PERSON_FIELDS, (person.id, person.name, *counts, *dates), strict=True))


def _page(view: View, repo: Repo, people: dict[int, Person], after: int) -> dict[int, Row]:
    commits = view.tx.rows(
        """SELECT c.*, i.person_id FROM commits c JOIN identities i ON i.id = c.identity_id
        WHERE c.id > :after AND c.id < :end AND i.person_id IS NOT NULL ORDER BY c.id LIMIT :limit""",
        after=after,
        end=repo.end_id,
        limit=_PAGE,
    )
    coauthors: dict[int, set[int]] = defaultdict(set)
    for commit, person in view.tx.rows(
        f"""SELECT t.commit_id, i.person_id FROM ties t JOIN identities i ON i.id = t.identity_id
        WHERE t.commit_id > :after AND t.commit_id <= :last AND t.bond = '{Bond.COAUTHOR}' AND i.person_id > 0""",
        after=after,
        last=commits[-1].id if commits else after,
    ):
        coauthors[commit].add(person)
    rows = {}
    for c in commits:
        author = people[c.person_id]
        others = sorted(people[other].name for other in coauthors[c.id] - {author.id} if people[other].listed)
        who = (None, _HIDDEN) if author.hidden else (author.id, author.name)
        values = (
            repo.name, c.sha, view.redact(c.subject), *who, author.bot, others, _iso(c.authored_at), _iso(c.landed_at),
            month_at(c.authored_at, view.zone), c.kind, c.added, c.deleted, c.excluded, c.flag not in LINES_UNKNOWN,
            from_json(c.details).get("ai_tools", []), c.flag,
        )  # fmt: skip
        rows[c.id] = dict(zip(COMMIT_FIELDS, values, strict=True))
    return rows


def _iso(timestamp: int) -> str:
    return datetime.fromtimestamp(timestamp, UTC).isoformat()
