"""On PostgreSQL a process has few connections, and waits for one."""

import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC

import pytest
from sqlalchemy import make_url

from jobs.sync.months import Months, roll_up_in_worker
from profiles.errors import ServerError
from storage.db.database import Database
from storage.db.markers import read_marker, set_marker
from tests.support.outages import Outages
from tests.support.processes import until

pytestmark = pytest.mark.postgres
TRANSACTIONS = 5
COUNT = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'"


@pytest.fixture
def url(new_database):
    return new_database()


@pytest.fixture
def db(url):
    with closing(Database(url)) as db:
        yield db


@contextmanager
def all_connections_busy(db):
    together, done = threading.Barrier(TRANSACTIONS + 1), threading.Event()

    def hold():
        with db.read():
            together.wait(30)
            done.wait(30)

    with ThreadPoolExecutor(TRANSACTIONS) as pool:
        for _ in range(TRANSACTIONS):
            pool.submit(hold)
        together.wait(30)
        try:
            yield
        finally:
            done.set()


def test_thirty_threads_with_nested_locks_share_six_connections(db):
    def work(number):
        with db.lock(f"outer {number}"), db.lock(f"inner {number}"), db.write() as session:
            set_marker(session, f"marker {number}", "1")
            session.run_sql("SELECT pg_sleep(0.02)")
            return session.run_sql(COUNT).scalar()

    with ThreadPoolExecutor(30) as pool:
        assert max(pool.map(work, range(30))) <= TRANSACTIONS + 1


def test_transactions_inside_transactions_do_not_wait_for_each_other(db):
    together = threading.Barrier(TRANSACTIONS)

    def work(number):
        with db.read():
            together.wait(30)
            with db.write() as session:
                set_marker(session, f"marker {number}", "1")
            with db.read() as session:
                return read_marker(session, f"marker {number}")

    with ThreadPoolExecutor(TRANSACTIONS) as pool:
        assert list(pool.map(work, range(TRANSACTIONS))) == ["1"] * TRANSACTIONS


def test_a_lock_keeps_out_other_threads_and_other_processes(url, db):
    inside = []

    def work(process):
        with process.lock("shared"):
            inside.append(1)
            time.sleep(0.01)
            alone = len(inside) == 1
            inside.pop()
        return alone

    # Another lock keeps the connection open, so that only a release can let the other process in.
    with closing(Database(url)) as other, db.lock("kept"), ThreadPoolExecutor(6) as pool:
        assert all(pool.map(work, [db, other] * 6))
        assert (other.is_locked("kept"), other.is_locked("shared")) == (True, False)


def test_a_lock_that_was_lost_stays_lost_while_other_threads_take_new_ones(url):
    def write_under(name):
        with db.lock(name), db.write() as session:
            set_marker(session, name, "1")

    with Outages(url) as relay, closing(Database(relay.url)) as db, ThreadPoolExecutor(1) as pool:
        with db.lock("old"):
            relay.cut()
            relay.restore()
            pool.submit(write_under, "new").result()
            with pytest.raises(ServerError, match="lock"):
                write_under("late")
        with db.read() as session:
            assert (read_marker(session, "new"), read_marker(session, "late")) == ("1", None)


def test_the_health_check_needs_no_free_connection_and_follows_an_outage(url):
    with Outages(url) as relay, closing(Database(relay.url)) as db:
        with all_connections_busy(db):
            assert db.responds()
        relay.cut()
        assert not db.responds()
        relay.restore()
        assert db.responds()


def test_a_wait_for_a_connection_ends_with_a_message(db, monkeypatch):
    monkeypatch.setattr("storage.db.connections.WAIT_SECONDS", 0.1)
    with all_connections_busy(db), pytest.raises(ServerError, match="busy") as caught, db.read():
        pass
    assert db.url.database not in caught.value.for_members


@pytest.fixture
def url_for_one_connection(db):
    role = f"bylines_test_{secrets.token_hex(6)}"
    with db.write() as session:
        session.run_sql(f"CREATE ROLE {role} LOGIN PASSWORD 'secret' CONNECTION LIMIT 1")
    yield db.url.set(username=role, password="secret").render_as_string(hide_password=False)
    with db.write() as session:
        session.run_sql(f"DROP ROLE {role}")


def test_a_server_with_too_many_connections_is_asked_again(url_for_one_connection, monkeypatch):
    def ask():
        with second.read() as session:
            return session.run_sql("SELECT 7").scalar()

    with ExitStack() as stack:
        first, second = (stack.enter_context(closing(Database(url_for_one_connection))) for _ in range(2))
        pool = stack.enter_context(ThreadPoolExecutor(1))
        with first.read():
            asked = pool.submit(ask)
            time.sleep(0.3)
        first.close()
        assert asked.result() == 7

        monkeypatch.setattr("storage.db.connections.WAIT_SECONDS", 0.1)
        with pytest.raises(ServerError, match=r"too many connections.*limit") as caught, first.read():
            pass
        assert make_url(url_for_one_connection).host not in caught.value.for_members


def test_a_process_that_rolls_up_months_keeps_no_connection(url, db):
    def connections():
        with db.read() as session:
            return session.run_sql(COUNT).scalar()

    assert list(roll_up_in_worker(url, Months(UTC, 1, ["2026-01"]))) == ["2026-01"]
    until(lambda: connections() == 1, seconds=5)
