"""Syncs that are killed, overlap or run beside questions."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from jobs.people import decide, person_identities
from jobs.runtime.workers import Workers
from jobs.sync import derived, head_start
from jobs.sync import history as reading
from jobs.sync.repo import sync_repo
from jobs.sync.tracking import add_repo
from profiles.errors import BylinesError
from profiles.people.decisions import Action
from profiles.periods import DAY
from tests.support.histories import ADA, BORIS, numbered
from tests.support.snapshots import reports, reports_from_nothing, stored_history

# A real sync on worker processes, in small batches, that stands still once it has stored some.
HALTING_SYNC = """
import sys
from jobs.sync import history
from jobs.startup import open_installation
from jobs.settings import load_settings
from jobs.sync.repo import sync_repo

def halt(done, total):
    if done:
        print(done, flush=True)
        sys.stdin.read()

history._LARGEST_BATCH = history.WORTH_PROCESSES = 5
sync_repo(open_installation(load_settings()), int(sys.argv[1]), halt)
"""


def grow(history, numbers):
    history.commit_all([
        (f"fix: step {n}", {"app.py": numbered(4, f"v{n}")}, (ADA, BORIS)[n % 2], 1_770_000_000 + n * DAY, None, None)
        for n in numbers
    ])  # fmt: skip


def test_a_killed_sync_leaves_no_worker_and_the_next_one_finishes_the_job(bylines, new_database, monkeypatch):
    bylines.configure(BYLINES_PROCESSES=2)
    grow(history := bylines.history(), range(40))
    repo, _ = add_repo(bylines.installation, str(history.path), "acme/app")
    command = [sys.executable, "-c", HALTING_SYNC, str(repo.id)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as sync:
        assert sync.stdout.readline() == b"5\n"
        sync.kill()
        # Workers inherit the pipe, so it ends only when the last of them has.
        sync.communicate(timeout=60)
    assert bylines.sync()[0].commits == 35
    assert reports(bylines) == reports_from_nothing(bylines, new_database, monkeypatch)


def test_a_worker_that_dies_is_reported_in_one_line():
    with Workers(2) as workers, pytest.raises(BylinesError, match="worker process was killed"):
        list(workers.map(os._exit, [1], large=True))


def test_workers_that_start_before_the_database_store_the_same(bylines, new_database, monkeypatch):
    bylines.configure(BYLINES_PROCESSES=2)
    grow(history := bylines.history(), range(40))
    with head_start.workers_for(bylines.installation.settings, [str(history.path), "acme/remote"]) as workers:
        assert not workers.started
    repo, _ = add_repo(bylines.installation, str(history.path), "acme/app")
    with monkeypatch.context() as patch:
        for module in (head_start, reading):
            patch.setattr(module, "WORTH_PROCESSES", 5)
        patch.setattr(reading, "_SMALLEST_BATCH", 4)
        patch.setattr(reading, "_LARGEST_WRITE", 3)
        patch.setattr(derived, "_WORTH_COMMITS", 5)
        patch.setattr(derived, "_WORTH_MONTHS", 1)
        workers = head_start.workers_for(bylines.installation.settings, [str(history.path)])
        assert workers.started
        assert sync_repo(bylines.installation, repo.id, workers=workers).commits == 40
    assert not workers.started
    assert stored_history(bylines) == reports_from_nothing(bylines, new_database, monkeypatch, stored_history)


def test_syncs_at_once_read_each_commit_once(bylines, new_database, monkeypatch):
    monkeypatch.setattr(reading, "_LARGEST_BATCH", 5)
    grow(history := bylines.history(), range(30))
    installation = bylines.installation
    ids = [add_repo(installation, history.url, name)[0].id for name in ("acme/app", "acme/copy")]
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(lambda repo: sync_repo(installation, repo), ids * 2))
    assert sorted((outcome.commits, outcome.error) for outcome in outcomes) == [(0, None)] * 2 + [(30, None)] * 2
    assert reports(bylines) == reports_from_nothing(bylines, new_database, monkeypatch)


def test_questions_and_writes_go_through_while_a_sync_is_under_way(bylines, monkeypatch):
    monkeypatch.setattr(reading, "_LARGEST_BATCH", 5)
    grow(history := bylines.history(), range(4))
    repo = bylines.add(history)
    grow(history, range(4, 20))
    midway, resume = threading.Event(), threading.Event()

    def halt(done, total):
        if done:
            midway.set()
            resume.wait(60)

    with ThreadPoolExecutor(1) as pool:
        sync = pool.submit(sync_repo, bylines.installation, repo, halt)
        try:
            assert midway.wait(60)
            assert bylines.report("profile Ada Lindgren")["commits"] == 2
            ada = person_identities(bylines.installation, bylines.row("fix: step 0")["person_id"])
            decide(bylines.installation, Action.RENAME, ada, "terminal", value="Ada Moreau")
            assert not sync.done()
        finally:
            resume.set()
    assert bylines.report("profile Ada Moreau")["commits"] == 10
