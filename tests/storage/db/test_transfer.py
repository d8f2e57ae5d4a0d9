from contextlib import closing

import pytest
from sqlalchemy import inspect, select

from jobs.sync.tracking import remove_repo
from profiles.errors import BylinesError
from storage.db.database import Database
from storage.db.schema import metadata
from storage.db.transfer import transfer
from tests.support.histories import BORIS, CARMEN, DEPENDABOT

pytestmark = pytest.mark.postgres
QUESTIONS = ("who is Ada Lindgren", "repo acme/app", "digest march 2026", "who knows about search")


@pytest.fixture
def history(bylines):
    bylines.configure(BYLINES_DATABASE_URL="")
    history = bylines.history()
    history.commit(f"feat: add search\twith tabs \\N and 日本語\n\nCo-authored-by: {BORIS}")
    history.commit("fix: empty search", by=BORIS)
    history.commit("Bump a pin", by=DEPENDABOT)
    bylines.add(history)
    return history


def contents(db):
    with db.read() as session:
        return {table.name: set(session.connection().execute(select(table))) for table in metadata().sorted_tables}


def test_a_moved_installation_answers_the_same_and_carries_on(bylines, history, new_database):
    other = bylines.history("other")
    other.commit("feat: start")
    removed = bylines.add(other, "acme/other")
    remove_repo(bylines.installation, bylines.repos()[1])
    before = contents(bylines.installation.db), [bylines.report(question) for question in QUESTIONS]

    bylines.run("move", url := new_database(empty=True))
    bylines.configure(BYLINES_DATABASE_URL=url)
    assert (contents(bylines.installation.db), [bylines.report(question) for question in QUESTIONS]) == before

    history.commit("feat: add export", by=CARMEN)
    assert [(outcome.commits, outcome.error) for outcome in bylines.sync()] == [(1, None)]
    assert bylines.add(other, "acme/other") == removed + 1
    assert bylines.report("who is Carmen Villalobos")["commits"] == 1


def test_a_target_that_was_only_opened_will_do_but_one_in_use_is_left_alone(bylines, history, new_database):
    bylines.run("repo", "list", env={"BYLINES_DATABASE_URL": (url := new_database())})
    with closing(Database(url)) as target:
        transfer(bylines.installation.db, target)
        with pytest.raises(BylinesError, match="already holds"):
            transfer(bylines.installation.db, target)
        assert contents(target) == contents(bylines.installation.db)


def test_a_move_that_fails_leaves_the_target_empty(bylines, history, new_database):
    with bylines.installation.db.write() as session:
        session.run_sql("UPDATE work_items SET commits = 1 << 40")  # Too large for PostgreSQL's column.
    with closing(Database(new_database(empty=True))) as target:
        with pytest.raises(BylinesError, match="out of range"):
            transfer(bylines.installation.db, target)
        with target.read() as session:
            assert inspect(session.connection()).get_table_names() == []
