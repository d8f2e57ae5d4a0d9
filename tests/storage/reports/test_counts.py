"""The stored counts give what a plain query of the commits gives, whatever has happened to the history."""

import random
from datetime import UTC, date, datetime, timedelta
from importlib import import_module

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import select

from bot.tools.toolbox import Toolbox
from jobs.sync import repo as syncing
from profiles.periods import Period, month_at
from profiles.scope import Scope
from profiles.work.units import Kind
from storage.history.tables import CommitRow
from storage.people.tables import AUTHOR, PERSON, IdentityRow, PersonRow
from storage.reports.choosing import choose_commits
from storage.reports.counts import count_by_kind, count_by_month, count_by_repo, count_commits, first_commits
from storage.reports.scoping import scoped
from storage.work.counts import repos_with_stale_counts
from storage.work.tables import CommitCountRow
from tests.support.histories import ADA, BORIS, CARMEN, DEPENDABOT, numbered
from tests.support.installations import TODAY, viewer_with

FOLDERS = ("src/shop", "src/shop/tax", "src/shop/tax/eu", "src/store", "docs", "Docs", "web/src", "carmen")
TYPED = (*FOLDERS, "src", "src/", "/src", "tax", "SRC/Shop", "src/s*")


def add_commits(history, chance, count):
    """Most fall within hours of a month's end, where a zone matters."""
    script = []
    for _ in range(count):
        month = datetime(2026, chance.randint(1, 9), chance.choice((1, 1, 12)), tzinfo=UTC)
        at, name = int(month.timestamp()) + chance.randint(-16, 4) * 3_600, f"n{chance.getrandbits(32)}"
        files = {f"{folder}/{name}.py": numbered(2, name) for folder in chance.sample(FOLDERS, chance.randint(1, 2))}
        author = chance.choice((ADA, ADA, BORIS, CARMEN, DEPENDABOT))
        script.append((f"{chance.choice(('fix', 'feat', 'docs'))}: {name}", files, author, at, at, None))
    history.commit_all(script)


def draw_scope(chance, reading):
    scope = Scope()
    if chance.random() < 0.6:
        scope = scope.but(paths=(chance.choice(TYPED),))
    if chance.random() < 0.5:
        start = date(2026, chance.randint(1, 5), chance.choice((1, 10)))
        end = chance.choice((TODAY, date(2026, 6, 30), start + timedelta(days=chance.randint(0, 99))))
        scope = scope.but(period=Period(start, end, label=""))
    if chance.random() < 0.3:
        scope = scope.but(kinds=(Kind.FIX, Kind.DOCS))
    if chance.random() < 0.3:
        scope = scope.but(repos=(chance.choice(sorted(reading.visible.repos)),))
    if chance.random() < 0.2:
        people = reading.visible.session.column(select(PersonRow.id).order_by(PersonRow.id))
        scope = scope.leaving_out(people=(chance.choice(people),))
    return scope


def plain_commits(view, bots):
    """Returns the commits of the view, the oldest first."""
    commits = select(CommitRow.id, CommitRow.authored_at, CommitRow.kind, CommitRow.repo_id, PersonRow.bot)
    commits = commits.join(IdentityRow, AUTHOR).outerjoin(PersonRow, PERSON)
    commits = commits.where(view.commits, *view.of_identities(CommitRow.identity_id))
    return [
        row for row in view.session.rows(commits.order_by(CommitRow.authored_at, CommitRow.id)) if bots or not row.bot
    ]


def check_groups(counts, commits, key_of, scope):
    times = {}
    for commit in commits:
        times.setdefault(key_of(commit), []).append(commit.authored_at)
    wanted = {key: (len(each), each[0], each[-1]) for key, each in times.items()}
    assert {key: (each.commits, each.first_at, each.last_at) for key, each in counts.items()} == wanted, scope


def check_scope(reading, scope, bots):
    commits = plain_commits(scoped(reading.visible, scope, reading.vocabulary), bots)
    chosen = choose_commits(reading.visible, scope, bots, reading.vocabulary)
    assert count_commits(chosen) == len(commits), scope
    check_groups(count_by_month(chosen), commits, lambda each: month_at(each.authored_at, chosen.view.zone), scope)
    check_groups(count_by_kind(chosen), commits, lambda each: each.kind, scope)
    check_groups(count_by_repo(chosen), commits, lambda each: each.repo_id, scope)
    ids = [commit.id for commit in commits]
    assert first_commits(chosen, "oldest", 7) == (ids[:7], len(ids)), scope
    assert first_commits(chosen, "newest", 7) == (ids[::-1][:7], len(ids)), scope


def check_counts(bylines, chance, stale=0, channels=None):
    """Checks everything, and some random scopes. `stale` is how many repositories their counts cannot serve."""
    with Toolbox(bylines.installation).reading(viewer_with(channels=channels), TODAY) as reading:
        assert len(repos_with_stale_counts(reading.visible.session)) == stale
        check_scope(reading, Scope(), bots=False)
        for _ in range(12):
            check_scope(reading, draw_scope(chance, reading), bots=chance.random() < 0.4)


@pytest.fixture
def chance():
    return random.Random(5)


@pytest.fixture
def app(bylines, chance):
    """It has a fork, with which it shares its first forty commits, and one that is dated 1970."""
    bylines.configure(BYLINES_TIMEZONE="Pacific/Auckland")
    app, fork = bylines.history("app"), bylines.history("fork")
    app.commit("Import the old tree", {"src/shop/old.py": numbered(2)}, on=3_600)
    add_commits(app, chance, 40)
    fork.git("fetch", "--quiet", app.path, "main:main")
    add_commits(app, chance, 20)
    add_commits(fork, chance, 20)
    bylines.add(app, "acme/app")
    bylines.add(fork, "acme/fork")
    return app


def test_counts_follow_the_history(bylines, chance, app, monkeypatch):
    check_counts(bylines, chance)
    add_commits(app, chance, 10)
    bylines.sync()
    check_counts(bylines, chance)

    app.git("update-ref", "refs/heads/main", "main~45")
    add_commits(app, chance, 10)
    with monkeypatch.context() as patch:  # As if the sync had been killed before its roll-ups.
        patch.setattr(syncing, "update_derived", lambda *_: None)
        bylines.sync()
    check_counts(bylines, chance, stale=2)
    bylines.sync()
    check_counts(bylines, chance)

    bylines.configure(BYLINES_TIMEZONE="America/Lima")
    check_counts(bylines, chance)
    bylines.call("repo", "remove", "acme/app", "--yes")
    check_counts(bylines, chance)


def test_counts_follow_decisions(bylines, chance, app):
    for decision in (
        ("merge", "Ada Lindgren", "Boris Okonkwo"),
        ("hide", "Carmen Villalobos"),
        ("bot", "ada@fictional-works.com"),
    ):
        bylines.call("people", *decision)
        check_counts(bylines, chance)
    bylines.call("repo", "restrict", "acme/app", "C0SECRET1")
    check_counts(bylines, chance, channels=())
    check_counts(bylines, chance, channels=("C0SECRET1",))


def test_whole_months_of_a_folder_are_read_from_the_counts(bylines, app):
    before = bylines.tool("count_changes", paths=["src/shop"])["total"]
    with bylines.installation.db.write() as session:
        session.delete_where(CommitCountRow, CommitCountRow.month == "2026-03")
    assert 0 < bylines.tool("count_changes", paths=["src/shop"])["total"] < before


def test_an_upgraded_repository_is_gone_through_until_its_next_sync(bylines, chance, app):
    with bylines.installation.db.write() as session:
        session.run_sql("DROP TABLE commit_counts")
        session.run_sql("DROP TABLE uncounted")
        with Operations.context(MigrationContext.configure(session.connection())):
            import_module("storage.migrations.versions.0023_commit_counts").upgrade()
    bylines.close()
    check_counts(bylines, chance, stale=2)
    bylines.call("people", "merge", "Ada Lindgren", "Boris Okonkwo")  # It counts only their months.
    check_counts(bylines, chance, stale=2)
    bylines.call("sync", "acme/app")
    check_counts(bylines, chance, stale=1)
    bylines.sync()
    check_counts(bylines, chance)
