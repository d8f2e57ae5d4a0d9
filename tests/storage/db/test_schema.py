import logging
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext

from jobs.settings import load_settings
from jobs.startup import open_installation
from profiles.errors import BylinesError
from storage.db.database import Database
from storage.db.schema import metadata, open_database, revisions, stored_revision, table_names, upgrade


def migrated(url):
    """Opens an empty database, after running every migration on it."""
    db = Database(url)
    with db.write() as session:
        upgrade(session)
    return db


def layout(db):
    """Returns all that SQLite knows of each table, index and trigger, with the rows of each table."""
    found = {}
    with closing(sqlite3.connect(db.file)) as connection:
        for kind, name, sql in connection.execute("SELECT type, name, sql FROM sqlite_master").fetchall():
            text = " ".join((sql or "").replace('"', "").replace("DEFAULT ('')", "DEFAULT ''").split())
            if text.startswith("CREATE TABLE"):
                # A table that was altered lists its columns in another order, so its clauses are sorted.
                opening, _, rest = text.partition("(")
                clauses, _, options = rest.rpartition(")")
                text = (opening, sorted(each.strip() for each in re.split(r",(?![^(]*\))", clauses)), options)
            found[kind, name] = text
            if kind == "table" and not name.startswith(("sqlite_", "commit_terms_", "message_words_")):
                found["rows", name] = connection.execute(f"SELECT * FROM {name}").fetchall()
    return found


def test_the_migrations_and_the_tables_agree(new_database):
    def ours(name, kind, parents):
        return not (name or "").startswith(("commit_terms", "message_words", "procrastinate_"))

    with closing(migrated(new_database(empty=True))) as db, db.read() as session:
        context = MigrationContext.configure(session.connection(), opts={"include_name": ours})
        assert compare_metadata(context, metadata()) == []


def test_a_new_sqlite_database_runs_no_migration_and_equals_one_that_ran_them_all(tmp_path, caplog):
    caplog.set_level(logging.INFO, "alembic")
    with closing(open_database(f"sqlite:///{tmp_path}/created.db")) as created:
        assert "Running upgrade" not in caplog.text
        with closing(migrated(f"sqlite:///{tmp_path}/migrated.db")) as db:
            assert layout(created) == layout(db)


def test_processes_that_start_together_all_find_a_migrated_database(bylines, new_database):
    url = new_database(empty=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: bylines.run("repo", "list", env={"BYLINES_DATABASE_URL": url}), range(3)))
    with closing(Database(url)) as db:
        assert stored_revision(db) == revisions()[-1]


def test_each_migration_runs_once_however_many_start_together(new_database, caplog):
    url = new_database(empty=True)
    with closing(Database(url)) as db, db.write() as session:
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("script_location", "storage:migrations")
        command.upgrade(config, revisions()[0])
    caplog.set_level(logging.INFO, "alembic")
    caplog.clear()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: open_database(url).close(), range(6)))
    assert caplog.text.count("Running upgrade") == len(revisions()) - 1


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


@pytest.mark.postgres
def test_a_plain_database_url_adds_no_table_to_another_programs_database(new_database, monkeypatch):
    url = new_database(empty=True)
    with closing(Database(url)) as db:
        with db.write() as session:
            session.run_sql("CREATE TABLE orders (name text)")
        monkeypatch.setenv("DATABASE_URL", url)
        with pytest.raises(BylinesError, match=r"DATABASE_URL names a database .* another program"):
            open_installation(load_settings())
        assert table_names(db) == ["orders"]

        monkeypatch.setenv("BYLINES_DATABASE_URL", url)
        open_installation(load_settings()).db.close()
        monkeypatch.delenv("BYLINES_DATABASE_URL")
        open_installation(load_settings()).db.close()
        assert {"orders", "commits"} <= set(table_names(db))
