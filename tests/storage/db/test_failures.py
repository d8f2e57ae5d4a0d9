"""What the operator and the members are told when the database fails."""

import resource
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.doctor.checkup import check_up
from bot.doctor.finding import Verdict
from jobs.settings import load_settings
from profiles.errors import BylinesError, ServerError
from storage.db.markers import set_marker
from storage.db.schema import open_database
from tests.support.installations import COMMAND


def sqlite_file(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statement)
    return f"sqlite:///{path}"


def text_file(path):
    path.write_text("Remember the milk.\n" * 100)
    return path


VERSION = "CREATE TABLE alembic_version (version_num text); INSERT INTO alembic_version VALUES ('{}')"


@pytest.mark.parametrize(
    "make_url",
    [
        lambda path: "postgresql://me@127.0.0.1:9/payroll",
        lambda path: f"sqlite:///{text_file(path)}",
        lambda path: f"sqlite:///{text_file(path)}/inside.db",
        lambda path: text_file(path.with_name("payroll-locks")) and f"sqlite:///{path}",
        lambda path: sqlite_file(path, "CREATE TABLE theirs (name text)"),
        lambda path: sqlite_file(path, VERSION.format("9000")),
        lambda path: sqlite_file(path, VERSION.format("abcdef")),
    ],
    ids=["no server", "no database", "no folder", "no lock folder", "foreign", "newer", "foreign revision"],
)
def test_only_the_operator_is_told_where_the_database_is(tmp_path, make_url):
    with pytest.raises(ServerError, match="payroll") as caught:
        open_database(make_url(tmp_path / "payroll"))
    for private in ("payroll", "127.0.0.1", "/"):
        assert private not in caught.value.for_members


def test_members_are_told_of_a_full_disk_without_its_path(tmp_path):
    with closing(open_database(f"sqlite:///{tmp_path}/payroll.db")) as db:
        with pytest.raises(ServerError, match=r"payroll.*Make room") as caught, db.write() as session:
            session.run_sql("PRAGMA max_page_count = 1")
            set_marker(session, "large", "x" * 100_000)
        assert "disk is full" in caught.value.for_members and "payroll" not in caught.value.for_members


def test_a_start_with_no_room_does_not_advise_a_restore(tmp_path):
    open_database(f"sqlite:///{tmp_path}/home/bylines.db").close()
    done = subprocess.run(
        [COMMAND, "repo", "list"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    [line] = done.stderr.splitlines()
    assert "room" in line and "restore" not in line and "backup" not in line


def test_an_old_sqlite_is_refused_at_the_start_and_fails_the_doctor(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(BylinesError, match=r"SQLite 3\.34\.1.*3\.35") as caught:
        open_database(load_settings().database)
    assert [each.text for each in check_up(load_settings()) if each.verdict is Verdict.FAIL] == [str(caught.value)]


def test_a_sqlite_without_full_text_search_is_refused(monkeypatch):
    def connect_without_modules(*args, **options):
        connection = connect(*args, **options)
        connection.set_authorizer(lambda action, *_: action == sqlite3.SQLITE_CREATE_VTABLE and sqlite3.SQLITE_DENY)
        return connection

    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", connect_without_modules)
    with pytest.raises(BylinesError, match="without FTS5"):
        open_database(load_settings().database)
