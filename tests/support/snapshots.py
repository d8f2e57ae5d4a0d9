"""Everything that an installation tells its users, in a form that two installations can be compared in."""

from sqlalchemy import select

from storage.db.session import table_of
from storage.history.tables import ChangeRow, CommitRow, FormerCommitRow, LinkRow, PathRow, TieRow
from storage.people.tables import IdentityRow
from storage.work.tables import RollupRow
from tests.support.installations import Bylines


def reports(bylines):
    rows = [{name: value for name, value in row.items() if name != "person_id"} for row in bylines.rows()]
    people = sorted({row["person"] for row in rows if not row["bot"]} | {n for row in rows for n in row["coauthors"]})
    questions = [f"profile {name}" for name in people] + [f"repo {repo.name}" for repo in bylines.repos()]
    questions += [f"digest {month}" for month in sorted({row["landed_at"][:7] for row in rows})]
    return {"export": rows} | {question: bylines.report(question) for question in questions}


def reports_from_nothing(bylines, new_database, monkeypatch, reports=reports):
    """Those of a new installation that reads the same repositories once."""
    tracked = sorted(bylines.repos(), key=lambda repo: repo.id)
    with monkeypatch.context() as patch:
        fresh = Bylines(bylines.folder, patch)
        fresh.configure(BYLINES_DATABASE_URL=new_database(), BYLINES_HOME=bylines.folder / "fresh")
        try:
            for repo in tracked:
                fresh.add(repo.source, repo.name, branch=repo.branch, folders=repo.folders)
            return reports(fresh)
        finally:
            fresh.close()


def lines_by_subject(bylines):
    """Written lines added, or None where they are unknown."""
    return {row["subject"]: row["lines_added"] if row["lines_known"] else None for row in bylines.rows()}


def subjects(bylines):
    return [row["subject"] for row in bylines.rows()]


def stored_history(bylines):
    """What was read from git and added up, with names in place of the ids that depend on the order of reading."""
    commits = select(*(column for column in table_of(CommitRow).c if column.name not in ("identity_id", "seen_at")))
    changes = select(ChangeRow.commit_id, PathRow.path, ChangeRow.new_blob, ChangeRow.hunks)
    ties = select(TieRow.commit_id, TieRow.bond, IdentityRow.email, PathRow.path).select_from(TieRow)
    queries = {
        "commits": commits,
        "changes": changes.join(PathRow, PathRow.id == ChangeRow.path_id),
        "links": select(table_of(LinkRow)),
        "ties": ties.join(IdentityRow, IdentityRow.id == TieRow.identity_id).outerjoin(
            PathRow, PathRow.id == TieRow.path_id
        ),
        "rollups": select(RollupRow.month, RollupRow.commits, RollupRow.fixes, RollupRow.added, RollupRow.first_at),
        "former": select(table_of(FormerCommitRow)),
    }
    with bylines.installation.db.read() as session:
        return {name: set(map(tuple, session.rows(query))) for name, query in queries.items()}
