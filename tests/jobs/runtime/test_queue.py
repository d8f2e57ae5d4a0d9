import logging
import shutil
import threading
import time
from contextlib import ExitStack

import pytest

from jobs.runtime import postgres_queue
from jobs.runtime.queue import open_queue
from jobs.sync import attempt
from jobs.sync import history as reading
from jobs.sync.derived import DERIVED_LOCK
from jobs.sync.repo import repo_lock, sync_repo
from jobs.sync.tracking import add_repo
from storage.history.repos import update_repo
from tests.support.histories import ADA, BORIS, CARMEN
from tests.support.installations import COMMAND
from tests.support.outages import Outages
from tests.support.processes import running, until
from tests.support.remotes import SilentRemote, shorten_waits


def register(bylines, name="app", commits=1):
    history = bylines.history(name)
    authors = (ADA, BORIS, CARMEN)
    history.commit_all(
        (f"feat: add {name} step {n}", None, authors[n % 3], 1_770_000_000 + 40_000 * n, None, None)
        for n in range(commits)
    )
    return history, add_repo(bylines.installation, history.url, f"acme/{name}")[0].id


def all_synced(bylines):
    return all(repo.synced_at and not repo.error for repo in bylines.repos())


def job_states(bylines):
    with bylines.installation.db.read() as session:
        return session.run_sql("SELECT status FROM procrastinate_jobs ORDER BY id").scalars().all()


@pytest.fixture
def syncs(monkeypatch):
    """The ids of the repositories whose syncs have begun."""
    begun = []
    monkeypatch.setattr(attempt, "sync_repo", lambda *args: begun.append(args[1]) or sync_repo(*args))
    return begun


def test_a_requested_repository_is_synced_in_the_background(bylines):
    _, repo = register(bylines, commits=3)
    with open_queue(bylines.installation) as queue:
        queue.request(repo)
        until(lambda: all_synced(bylines))
        assert queue.healthy()
    assert not queue.healthy()
    assert len(bylines.rows()) == 3


def test_a_repeat_is_dropped_while_waiting_but_not_while_running(bylines, syncs):
    first, second, last = (register(bylines, name)[1] for name in ("first", "second", "last"))
    with open_queue(bylines.installation) as queue:
        with bylines.installation.db.lock(repo_lock(first)):
            queue.request(first)
            until(lambda: syncs)
            for repo in (second, first, second, first, last):
                queue.request(repo)
        until(lambda: all_synced(bylines))
    assert syncs == [first, second, first, last]


def test_only_repositories_that_are_due_are_requested(bylines, syncs):
    fresh, old, never = (register(bylines, name)[1] for name in ("fresh", "old", "never"))
    with bylines.installation.db.write() as session:
        update_repo(session, fresh, attempted_at=int(time.time()) - 25 * 60)
        update_repo(session, old, attempted_at=int(time.time()) - 31 * 60)
    with open_queue(bylines.installation) as queue:
        queue.request_due()
        queue.request(marker := 999)
        until(lambda: marker in syncs)
    assert syncs == [never, old, marker]


def test_a_fault_in_one_sync_is_recorded_and_stops_no_other(bylines, monkeypatch):
    broken, sound = (register(bylines, name)[1] for name in ("broken", "sound"))
    monkeypatch.setattr(attempt, "sync_repo", lambda *args: 1 / 0 if args[1] == broken else sync_repo(*args))
    with open_queue(bylines.installation) as queue:
        queue.request(broken)
        queue.request(sound)
        until(lambda: bylines.repos()[1].synced_at)
    assert "ZeroDivisionError" in bylines.repos()[0].error


def test_silent_remotes_are_given_up_only_after_the_healthy_repository_has_synced(bylines, monkeypatch):
    shorten_waits(monkeypatch)
    monkeypatch.setattr(postgres_queue, "RETRY_SECONDS", (0,))
    turns = []

    def watched(installation, repo_id, *args):
        turns.append((repo_id, (result := sync_repo(installation, repo_id, *args)).error))
        return result

    monkeypatch.setattr(attempt, "sync_repo", watched)
    with SilentRemote() as remote:
        silent = [add_repo(bylines.installation, remote.url(name))[0].id for name in ("one", "two")]
        _, healthy = register(bylines)
        queue = open_queue(bylines.installation)
        queue.request_due()
        with queue:
            until(lambda: sum("sent nothing" in (repo.error or "") for repo in bylines.repos()) == 2)
    assert turns[:3] == [(repo, None) for repo in (*silent, healthy)]
    assert bylines.repos()[0].synced_at


def test_stopping_abandons_a_sync_and_the_next_start_completes_it(bylines, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "jobs")
    bylines.configure(BYLINES_PROCESSES=1)
    monkeypatch.setattr(reading, "_LARGEST_WRITE", 200)
    _, repo = register(bylines, commits=250)
    midway = threading.Event()

    def slowly(installation, repo_id, progress, *_):
        def wait_for_the_stop(done, total):
            if done:
                midway.set()
                until(lambda: progress(done, total))

        return sync_repo(installation, repo_id, wait_for_the_stop)

    with monkeypatch.context() as patch, open_queue(bylines.installation) as queue:
        patch.setattr(attempt, "sync_repo", slowly)
        queue.request(repo)
        until(midway.is_set)
    until(lambda: "sync abandoned" in caplog.text)
    assert [(r.progress, r.synced_at, r.error) for r in bylines.repos()] == [(200, None, None)]
    with open_queue(bylines.installation) as queue:
        queue.request_due()
        until(lambda: all_synced(bylines))
    assert len(bylines.rows()) == 250


@pytest.mark.postgres
def test_a_failed_sync_is_retried_a_bounded_number_of_times_and_leaves_no_job(bylines, monkeypatch, syncs):
    monkeypatch.setattr(postgres_queue, "RETRY_SECONDS", (0, 0))
    history, repo = register(bylines)
    shutil.rmtree(history.path)
    with open_queue(bylines.installation) as queue:
        queue.request(repo)
        until(lambda: syncs and not job_states(bylines))
    assert syncs == [repo] * 3


@pytest.mark.postgres
def test_a_fresh_request_does_not_wait_for_a_retry(bylines, monkeypatch):
    monkeypatch.setattr(postgres_queue, "RETRY_SECONDS", (3600,))
    history, repo = register(bylines)
    away = history.path.rename(history.path.with_name("away"))
    with open_queue(bylines.installation) as queue:
        queue.request(repo)
        until(lambda: bylines.repos()[0].error and job_states(bylines) == ["todo"])
        away.rename(history.path)
        queue.request(repo)
        until(lambda: all_synced(bylines))
    assert len(bylines.rows()) == 1


@pytest.mark.postgres
def test_the_queue_comes_back_after_an_outage_with_the_requests_made_meanwhile(bylines, monkeypatch):
    monkeypatch.setattr(postgres_queue, "_SWEEP_SECONDS", 0.5)
    _, repo = register(bylines)
    with Outages(bylines.installation.settings.database) as relay:
        bylines.configure(BYLINES_DATABASE_URL=relay.url)
        with open_queue(bylines.installation) as queue:
            until(lambda: workers_registered(bylines))
            relay.cut()
            queue.request(repo)
            until(lambda: not queue.healthy())
            relay.restore()
            until(lambda: all_synced(bylines))
            assert queue.healthy()
        assert len(bylines.rows()) == 1


def workers_registered(bylines):
    with bylines.installation.db.read() as session:
        return session.run_sql("SELECT count(*) FROM procrastinate_workers").scalar()


def picture(bylines):
    questions = [
        "who is Ada Lindgren",
        "who is Boris Okonkwo",
        "repo acme/r00",
        "repo acme/r19",
        "digest february 2026",
    ]
    rows = sorted(({**row, "person_id": None} for row in bylines.rows()), key=lambda row: row["sha"])
    return rows, [bylines.report(question) for question in questions]


@pytest.mark.postgres
def test_two_workers_share_twenty_repositories_and_one_is_killed_midway(bylines, new_database, monkeypatch):
    histories = [register(bylines, f"r{number:02}", commits=12)[0] for number in range(20)]
    with ExitStack() as stack:
        # Each sync stores its commits and then waits here, so both workers are caught in the middle of one.
        with bylines.installation.db.lock(DERIVED_LOCK):
            workers = []
            for name in ("doomed", "survivor"):
                monkeypatch.setenv("BYLINES_HOME", str(bylines.folder / name))
                workers.append(stack.enter_context(running(COMMAND, "worker")))
            until(lambda: sum(bool(repo.head) for repo in bylines.repos()) == 2)
            workers[0].kill()
        until(lambda: all_synced(bylines) and not job_states(bylines), seconds=240)
        assert "recovered from a lost worker" in workers[1].output()
        workers[1].terminate()
        assert workers[1].wait(30) == 0
    # The survivor began with an empty disk, and built its own mirror of the killed worker's repository too.
    assert [len(list(bylines.folder.glob(f"{name}/mirrors/*"))) for name in ("doomed", "survivor")] == [1, 20]
    shared = picture(bylines)

    bylines.configure(BYLINES_DATABASE_URL=new_database(), BYLINES_HOME=bylines.folder / "alone")
    for history in histories:
        bylines.add(history.url, f"acme/{history.path.stem}")
    assert len(shared[0]) == 240
    assert shared == picture(bylines)


def test_on_sqlite_a_worker_explains_itself_in_one_line(bylines):
    [line] = bylines.run("worker", status=1, env={"BYLINES_DATABASE_URL": ""}).stderr.splitlines()
    assert "PostgreSQL" in line
