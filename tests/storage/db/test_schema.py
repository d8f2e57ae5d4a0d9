import logging
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from profiles.errors import BylinesError
from storage.db.database import Database
from storage.db.schema import metadata, open_database, revisions, stored_revision


def test_the_migrations_and_the_tables_agree(bylines):
    def ours(name, kind, parents):
        return not (name or "").startswith(("commit_terms", "message_words", "procrastinate_"))

    with bylines.installation.db.read() as session:
        context = MigrationContext.configure(session.connection(), opts={"include_name": ours})
        assert compare_metadata(context, metadata()) == []


def test_processes_that_start_together_all_find_a_migrated_database(bylines, new_database):
    url = new_database(empty=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: bylines.run("repo", "list", env={"BYLINES_DATABASE_URL": url}), range(3)))
    with closing(Database(url)) as db:
        assert stored_revision(db) == revisions()[-1]


def test_each_migration_runs_once_however_many_start_together(new_database, caplog):
    caplog.set_level(logging.INFO, "alembic")
    url = new_database(empty=True)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: open_database(url).close(), range(6)))
    assert caplog.text.count("Running upgrade") == len(revisions())


def test_a_database_from_a_newer_release_is_refused_untouched(bylines):
    db = bylines.installation.db
    with db.write() as session:
        session.run_sql("UPDATE alembic_version SET version_num = '9000'")
    db.close()
    before = db.file.read_bytes() if db.sqlite else None
    [line] = bylines.run("repo", "list", status=1, env={"BYLINES_TIMEZONE": "Asia/Tokyo"}).stderr.splitlines()
    assert "newer release" in line
    assert not db.sqlite or db.file.read_bytes() == before
    with db.read() as session:
        assert session.run_sql("SELECT version_num FROM alembic_version").scalars().all() == ["9000"]
        assert "Asia/Tokyo" not in session.run_sql("SELECT value FROM markers").scalars().all()


def test_another_programs_database_is_refused(new_database):
    url = new_database(empty=True)
    with closing(Database(url)) as db, db.write() as session:
        session.run_sql("CREATE TABLE people (name text)")
    with pytest.raises(BylinesError, match="another program"):
        open_database(url)


def test_a_file_that_is_no_database_is_named_and_kept(tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text(notes := "Remember the milk.\n" * 100)
    with pytest.raises(BylinesError, match=r"notes\.txt.*not a database"):
        open_database(f"sqlite:///{file}")
    assert file.read_text() == notes


@pytest.mark.parametrize("blocked", ["home", "home/bylines.db-locks"])
def test_a_home_that_cannot_be_written_names_the_setting(tmp_path, blocked):
    # Permissions do not stop root, so a file stands where a folder is needed.
    (tmp_path / blocked).parent.mkdir(exist_ok=True)
    (tmp_path / blocked).touch()
    with pytest.raises(BylinesError, match="BYLINES_HOME"):
        open_database(f"sqlite:///{tmp_path}/home/bylines.db")


def test_a_new_sqlite_database_lets_readers_work_beside_a_writer(tmp_path):
    open_database(f"sqlite:///{tmp_path}/new.db").close()
    with closing(sqlite3.connect(tmp_path / "new.db")) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
