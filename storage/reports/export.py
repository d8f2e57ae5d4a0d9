"""The rows that `bylines export` prints."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import select

from profiles.history.commits import LINES_UNKNOWN
from profiles.periods import month_at
from profiles.work.tally import Bond
from storage.db.expressions import during
from storage.db.session import AnyRow, table_of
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


class _Authors(NamedTuple):
    accounts: dict[int, Person]
    named: dict[int, Person]
    opted_out: set[int]


def commit_rows(view: View) -> Iterator[Row]:
    """Yields a row for each commit of each repository. One by somebody who opted out does not say whose it is."""
    disclosure = view.disclosure
    authors = _Authors(disclosure.accounts(), disclosure.people(), disclosure.opted_out())
    for repo in view.repos.values():
        after = repo.first_id - 1
        while commits := _commits_after(view, repo, after):
            coauthors = _coauthors(view, after + 1, commits[-1].id)
            for commit in commits:
                yield _commit_row(view, repo, commit, coauthors[commit.id], authors)
            after = commits[-1].id


def person_rows(view: View) -> Iterator[Row]:
    """Yields a row for each person in alphabetical order, without bots and those who opted out."""
    tallies = by_person(view)
    people = view.disclosure.people(tallies.keys()).values()
    for person in sorted(people, key=lambda each: (each.name.casefold(), each.id)):
        tally = tallies[person.id]
        yield {
            "person_id": person.id,
            "person": person.name,
            "commits": tally.commits,
            "coauthored_commits": tally.coauthored,
            "reviews": tally.reviews,
            "features": tally.features,
            "fixes": tally.fixes,
            "lines_added": tally.added,
            "lines_deleted": tally.deleted,
            "first_commit_at": None if tally.first_at is None else _iso(tally.first_at),
            "last_commit_at": None if tally.last_at is None else _iso(tally.last_at),
        }


def _commits_after(view: View, repo: Repo, after: int) -> Sequence[AnyRow]:
    """Returns the next page of the repository's commits after that id."""
    return view.session.rows(
        select(table_of(CommitRow), IdentityRow.person_id)
        .join(IdentityRow, AUTHOR)
        .where(during(CommitRow.id, (after + 1, repo.end_id)), IdentityRow.person_id.is_not(None))
        .order_by(CommitRow.id)
        .limit(_PAGE)
    )


def _coauthors(view: View, first: int, last: int) -> dict[int, set[int]]:
    """Returns the co-authors of the commits from one id to another, by commit."""
    coauthors: dict[int, set[int]] = defaultdict(set)
    for commit, person in view.session.rows(
        select(TieRow.commit_id, PersonRow.id)
        .join_from(TieRow, IdentityRow, IdentityRow.id == TieRow.identity_id)
        .join(PersonRow, PERSON)
        .where(TieRow.commit_id.between(first, last), TieRow.bond == Bond.COAUTHOR.value)
    ):
        coauthors[commit].add(person)
    return coauthors


def _commit_row(view: View, repo: Repo, commit: AnyRow, coauthors: set[int], authors: _Authors) -> Row:
    author = authors.accounts[commit.person_id]
    is_hidden = author.id in authors.opted_out
    details = from_json(commit.details)
    return {
        "repo": repo.name,
        "sha": commit.sha,
        "subject": view.disclosure.text(details.get("git_subject", commit.subject)),
        "person_id": None if is_hidden else author.id,
        "person": _HIDDEN if is_hidden else author.name,
        "bot": author.bot,
        "coauthors": sorted(authors.named[other].name for other in coauthors - {author.id} if other in authors.named),
        "authored_at": _iso(commit.authored_at),
        "landed_at": _iso(commit.landed_at),
        "month": month_at(commit.authored_at, view.zone),
        "kind": commit.kind,
        "lines_added": commit.added,
        "lines_deleted": commit.deleted,
        "lines_excluded": commit.excluded,
        "lines_known": commit.flag not in LINES_UNKNOWN,
        "ai_tools": details.get("ai_tools", []),
        "flag": commit.flag,
    }


def _iso(timestamp: int) -> str:
    return datetime.fromtimestamp(timestamp, UTC).isoformat()
