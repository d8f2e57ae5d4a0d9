from contextlib import closing

import pytest
from sqlalchemy import make_url
from sqlalchemy.exc import IntegrityError

from profiles.errors import BylinesError
from storage.db.database import Database
from storage.db.locks import is_locked
from storage.db.markers import read_marker, set_marker
from storage.db.schema import open_database
from storage.db.tables import MarkerRow
from tests.support.outages import Outages


@pytest.mark.parametrize(
    "url",
    [
        "s3cret",
        "mysql://me:s3cret@127.0.0.1:9/app",
        "postgres://me:s3cret@127.0.0.1:9/app",
        "postgresql://me:s3cret@127.0.0.1:port/app",
        "postgresql://me:s3cret@127.0.0.1:9/app?nonsense=1",
        "postgresql://me@127.0.0.1:9/app?password=s3cret",
        "sqlite://me:s3cret@host/file.db",
        "sqlite:///file.db?timeout=s3cret",
        "sqlite://",
    ],
)
def test_a_bad_url_gives_one_line_without_the_password(url):
    with pytest.raises(BylinesError) as caught:
        open_database(url)
    assert "\n" not in str(caught.value)
    assert "s3cret" not in str(caught.value)


@pytest.mark.parametrize("password", ["one@two", "one@two/three", "one@two?three"])
def test_a_password_with_a_bare_at_sign_is_not_taken_for_a_host(password):
    with pytest.raises(BylinesError, match="%40"):
        Database(f"postgresql://me:{password}@127.0.0.1:9/app")


def test_a_failed_write_keeps_nothing_and_shows_no_parameters(bylines):
    with pytest.raises(IntegrityError) as caught, bylines.installation.db.write() as session:
        for _ in range(2):
            session.run_sql("INSERT INTO markers (name, value) VALUES ('twice', :value)", value="private words")
    assert "private words" not in str(caught.value)
    with bylines.installation.db.read() as session:
        assert read_marker(session, "twice") is None


@pytest.mark.postgres
def test_a_lost_connection_fails_in_one_line_and_comes_back(new_database):
    with Outages(new_database()) as relay, closing(open_database(relay.url)) as db:
        with pytest.raises(BylinesError, match="Check the server"), db.write() as session:
            relay.cut()
            session.bulk_insert(MarkerRow, [("lost", "1")])
        relay.restore()
        with db.write() as session:
            set_marker(session, "back", "1")
            assert session.run_sql("SELECT name FROM markers").scalars().all() == ["back"]


@pytest.mark.postgres
def test_whoever_lost_a_lock_with_its_connection_can_write_no_more(new_database):
    with Outages(new_database()) as relay, closing(open_database(relay.url)) as db:
        with pytest.raises(BylinesError), db.lock("mine"):
            with db.read() as session:
                assert (is_locked(session, "mine"), is_locked(session, "other")) == (True, False)
            relay.cut()
            relay.restore()
            with db.write() as session:
                set_marker(session, "late", "1")
        with db.lock("mine"), db.write() as session:
            assert read_marker(session, "late") is None


@pytest.mark.postgres
def test_a_user_who_may_not_create_tables_is_told_the_cure(new_database):
    url = new_database(empty=True)
    with closing(Database(url)) as db, db.write() as session:
        session.run_sql("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    weak = make_url(url).update_query_dict({"options": "-crole=pg_monitor"})
    with pytest.raises(BylinesError, match=r"permission denied.*owner"):
        open_database(weak.render_as_string(hide_password=False))
