"""Syncs that are killed, overlap or run beside questions."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from jobs.git import batches
from jobs.git.reader import Batch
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
from jobs.git import batches
from jobs.sync import history
from jobs.startup import open_installation
from jobs.settings import load_settings
from jobs.sync.repo import sync_repo

def halt(done, total):
    if done:
        print(done, flush=True)
        sys.stdin.read()

batches._LARGEST_BATCH = history.WORTH_PROCESSES = 5
sync_repo(open_installation(load_settings()), int(sys.argv[1]), halt)
"""

# A real sync from a script like `bylines`, which then prints what its workers have loaded.
MODULES_OF_A_WORKER = """
import sys
import bot.cli.main
from jobs.runtime.workers import Workers
from jobs.settings import load_settings
from jobs.startup import open_installation
from jobs.sync import history
from jobs.sync.repo import sync_repo

class Inspected(Workers):
    def __exit__(self, *raised):
        print(list(self.map(eval, ["list(__import__('sys').modules)"] * 8, large=True)))
        super().__exit__(*raised)

if __name__ == "__main__":
    history.WORTH_PROCESSES = 5
    sync_repo(open_installation(load_settings()), int(sys.argv[1]), workers=Inspected(2))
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
        patch.setattr(batches, "_SMALLEST_BATCH", 4)
        patch.setattr(reading, "_LARGEST_WRITE", 3)
        patch.setattr(derived, "_WORTH_COMMITS", 5)
        patch.setattr(derived, "_WORTH_MONTHS", 1)
        workers = head_start.workers_for(bylines.installation.settings, [str(history.path)])
        assert workers.started
        assert sync_repo(bylines.installation, repo.id, workers=workers).commits == 40
    assert not workers.started
    assert stored_history(bylines) == reports_from_nothing(bylines, new_database, monkeypatch, stored_history)


@pytest.fixture
def long_history(bylines, monkeypatch):
    """A history that counts as long enough for workers."""
    bylines.configure(BYLINES_PROCESSES=2)
    for module in (head_start, reading):
        monkeypatch.setattr(module, "WORTH_PROCESSES", 5)
    monkeypatch.setattr(batches, "_SMALLEST_BATCH", 4)
    grow(history := bylines.history(), range(40))
    return history


@pytest.fixture
def batches_read(monkeypatch):
    """The positions of each batch that is sent to a worker process."""
    sent = []
    submit = ProcessPoolExecutor.submit

    def noting(pool, function, task):
        if isinstance(task, Batch):
            sent.append(task.positions)
        return submit(pool, function, task)

    monkeypatch.setattr(ProcessPoolExecutor, "submit", noting)
    return sent


def from_nothing_on_one_process(bylines, new_database, monkeypatch):
    monkeypatch.setattr(reading, "WORTH_PROCESSES", 1_000)
    return reports_from_nothing(bylines, new_database, monkeypatch, stored_history)


def test_what_was_read_ahead_is_not_read_again(bylines, long_history, batches_read, new_database, monkeypatch):
    workers = head_start.workers_for(bylines.installation.settings, [str(long_history.path)])
    assert batches_read == [range(10), range(10, 17)]
    repo, _ = add_repo(bylines.installation, str(long_history.path), "acme/app")
    assert sync_repo(bylines.installation, repo.id, workers=workers).commits == 40
    assert [position for batch in batches_read for position in batch] == list(range(40))
    assert stored_history(bylines) == from_nothing_on_one_process(bylines, new_database, monkeypatch)


def test_what_was_read_ahead_by_other_rules_is_dropped(bylines, long_history, batches_read, new_database, monkeypatch):
    workers = head_start.workers_for(bylines.installation.settings, [str(long_history.path)])
    long_history.commit("Mark the app as generated", {".gitattributes": "app.py linguist-generated\n"})
    repo, _ = add_repo(bylines.installation, str(long_history.path), "acme/app")
    assert sync_repo(bylines.installation, repo.id, workers=workers).commits == 41
    assert batches_read.count(range(10)) == 2
    assert bylines.row("fix: step 0")["lines_added"] == 0
    assert stored_history(bylines) == from_nothing_on_one_process(bylines, new_database, monkeypatch)


def test_adding_a_folder_again_reads_nothing_twice(bylines, long_history):
    repo = bylines.add(long_history.path)
    before = stored_history(bylines)
    workers = head_start.workers_for(bylines.installation.settings, [str(long_history.path)])
    assert sync_repo(bylines.installation, repo, workers=workers).commits == 0
    assert stored_history(bylines) == before


def test_workers_load_neither_the_command_line_nor_the_database(bylines, long_history, tmp_path):
    (script := tmp_path / "command.py").write_text(MODULES_OF_A_WORKER)
    repo, _ = add_repo(bylines.installation, str(long_history.path), "acme/app")
    loaded = subprocess.run([sys.executable, script, str(repo.id)], check=True, capture_output=True, text=True).stdout
    assert "'profiles.history.commits'" in loaded
    assert not [name for name in ("typer", "sqlalchemy", "pydantic", "rich", "httpx") if f"'{name}'" in loaded]


def test_syncs_at_once_read_each_commit_once(bylines, new_database, monkeypatch):
    monkeypatch.setattr(batches, "_LARGEST_BATCH", 5)
    grow(history := bylines.history(), range(30))
    installation = bylines.installation
    ids = [add_repo(installation, history.url, name)[0].id for name in ("acme/app", "acme/copy")]
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(lambda repo: sync_repo(installation, repo), ids * 2))
    assert sorted((outcome.commits, outcome.error) for outcome in outcomes) == [(0, None)] * 2 + [(30, None)] * 2
    assert reports(bylines) == reports_from_nothing(bylines, new_database, monkeypatch)


def test_questions_and_writes_go_through_while_a_sync_is_under_way(bylines, monkeypatch):
    monkeypatch.setattr(batches, "_LARGEST_BATCH", 5)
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
