"""Every test runs in an empty folder, with no settings but its own and no address but loopback.

With TEST_POSTGRES_URL set to a server on which databases may be created, installations use PostgreSQL.
"""

import gc
import os
import secrets
import shutil

import pytest
from sqlalchemy import make_url

from jobs.runtime.workers import collect_rarely
from storage.db.database import Database
from storage.db.schema import open_database
from tests.support.compiled_sql import share_compiled_sql
from tests.support.installations import Bylines

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")
_OF_QUERIES = (
    *("tests/storage/", "tests/upgrades/", "tests/jobs/authorship/", "tests/jobs/sync/test_copies"),
    *("tests/jobs/test_restore.py", "tests/bot/slack/handlers/test_copies.py::test_a_clone"),
    *(f"tests/bot/answers/test_{name}.py" for name in ("scopes", "authorship", "experts", "digest")),
    "tests/bot/tools/test_changes.py",
    "tests/bot/tools/test_get_profile.py::test_roles",
    "tests/jobs/digests/test_every_commit_once.py::test_late",
)
_FOREIGN = ("BYLINES_", "SLACK_", "GITHUB_", "GITLAB_", "GITEA_URL", "GITEA_TOKEN", "GIT_", "DATABASE_URL", "PORT")


def pytest_configure():
    collect_rarely()
    share_compiled_sql()


def pytest_collection_finish():
    gc.freeze()  # What is imported by now stays, so no search for cycles need go through it.


def pytest_collection_modifyitems(items):
    for item in items:
        if "new_database" in item.fixturenames:
            item.add_marker(pytest.mark.database)
            if item.nodeid.startswith(_OF_QUERIES):
                item.add_marker(pytest.mark.queries)
        if item.get_closest_marker("postgres") and not POSTGRES_URL:
            item.add_marker(pytest.mark.skip(reason="needs TEST_POSTGRES_URL"))


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(_FOREIGN)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("BYLINES_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SLACK_API_URL", "http://127.0.0.1:9/")
    monkeypatch.setenv("GITHUB_API_URL", "http://127.0.0.1:9/")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.chdir(tmp_path)


def _on_server(statement):
    server = Database(POSTGRES_URL)
    with server.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql(statement)
    server.close()


def _server_url(name):
    return make_url(POSTGRES_URL).set(database=name).render_as_string(hide_password=False)


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """A migrated database, which is quicker to copy than to make."""
    if POSTGRES_URL:
        name = f"bylines_template_{secrets.token_hex(6)}"
        _on_server(f"CREATE DATABASE {name}")
        open_database(_server_url(name)).close()
        yield name
        _on_server(f"DROP DATABASE {name} WITH (FORCE)")
    else:
        file = tmp_path_factory.mktemp("template") / "bylines.db"
        open_database(f"sqlite:///{file}").close()
        yield file


@pytest.fixture
def new_database(template, tmp_path):
    """Makes a database and gives its URL. With `empty=True` it has no tables yet."""
    names = []

    def make(empty=False):
        names.append(name := f"bylines_test_{secrets.token_hex(6)}")
        if POSTGRES_URL:
            _on_server(f"CREATE DATABASE {name}" + ("" if empty else f" TEMPLATE {template}"))
            return _server_url(name)
        if not empty:
            shutil.copy(template, tmp_path / f"{name}.db")
        return f"sqlite:///{tmp_path / name}.db"

    yield make
    for name in names if POSTGRES_URL else ():
        _on_server(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def bylines(tmp_path, monkeypatch, new_database):
    installation = Bylines(tmp_path, monkeypatch)
    installation.configure(BYLINES_DATABASE_URL=new_database())
    yield installation
    installation.close()
