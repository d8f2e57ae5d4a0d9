import threading
import time
from contextvars import ContextVar

import pytest

from jobs.runtime import time_limit
from jobs.runtime.time_limit import OutOfTime, run_within
from tests.support.processes import until

ENDLESS = "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n FROM numbers) SELECT count(*) FROM numbers"


def test_work_that_ends_in_time_gives_its_result_or_its_error_and_sees_the_callers_context():
    asker = ContextVar("asker")
    asker.set("Ada")
    assert run_within(30, asker.get) == "Ada"
    with pytest.raises(TimeoutError, match="its own"):
        run_within(30, lambda: fail(TimeoutError("its own")))


def fail(error):
    raise error


def one_endless_query(session):
    session.run_sql(ENDLESS).scalar()


def endless_quick_queries(session):
    while True:
        session.run_sql("SELECT 1").scalar()


def endless_python(session):
    while True:
        sum(range(1_000))


@pytest.mark.parametrize(
    ("work", "grace"), [(one_endless_query, 600), (endless_quick_queries, 600), (endless_python, 0.1)]
)
@pytest.mark.queries
def test_work_that_overruns_is_stopped_and_gives_its_connection_back(bylines, monkeypatch, work, grace):
    monkeypatch.setattr(time_limit, "_GRACE_SECONDS", grace)
    db, threads = bylines.installation.db, []

    def read():
        threads.append(threading.current_thread())
        with db.read() as session:
            work(session)

    with pytest.raises(OutOfTime):
        run_within(0.2, read)
    assert threads[0].daemon
    until(lambda: not threads[0].is_alive(), seconds=20)
    assert db.engine.pool.checkedout() == 0
    with db.read() as session:
        assert session.run_sql("SELECT 7").scalar() == 7


def test_the_caller_does_not_wait_for_work_that_cannot_be_stopped():
    blocked = threading.Lock()
    with blocked, pytest.raises(OutOfTime):
        run_within(0.05, blocked.acquire)


def test_a_write_that_overruns_keeps_nothing(bylines):
    db, ended = bylines.installation.db, threading.Event()

    def write():
        try:
            with db.write() as session:
                session.run_sql("INSERT INTO markers (name, value) VALUES ('late', '1')")
                time.sleep(0.3)
        finally:
            ended.set()

    with pytest.raises(OutOfTime):
        run_within(0.2, write)
    assert ended.wait(30)
    with db.read() as session:
        assert not session.run_sql("SELECT count(*) FROM markers WHERE name = 'late'").scalar()
