"""A change to `.git-blame-ignore-revs` reads little, and stores what a first sync would."""

import pytest

from jobs.git import batches
from jobs.sync.repo import sync_repo
from profiles.periods import DAY
from tests.support.histories import ADA, BORIS, CARMEN, numbered
from tests.support.snapshots import reports_from_nothing, stored_history

START = 1_640_000_000


@pytest.fixture
def history(bylines):
    """Every ten days somebody fixes what the one before wrote."""
    history = bylines.history()
    history.commit_all([
        (f"fix: step {n}", {"a.py": numbered(4, f"v{n}")}, (ADA, BORIS, CARMEN)[n % 3], day(10 * n), None, None)
        for n in range(40)
    ])  # fmt: skip
    return history


@pytest.fixture
def check(bylines, new_database, monkeypatch):
    def check():
        assert stored_history(bylines) == reports_from_nothing(bylines, new_database, monkeypatch, stored_history)

    return check


def day(number):
    return START + number * DAY


def ignore(history, *positions, also=None):
    shas = history.git("rev-list", "--reverse", "main").split()
    listed = {".git-blame-ignore-revs": "".join(f"{shas[at][:12]}\n" for at in positions)}
    history.commit("Ignore", listed | (also or {}), on=day(10 * len(shas)))


def test_only_the_commits_within_ninety_days_of_a_new_or_dropped_line_are_read_again(bylines, history, check):
    bylines.add(history)
    ignore(history, 2)
    assert bylines.sync()[0].commits == 10 + 1
    check()
    ignore(history, 20, 24)
    assert bylines.sync()[0].commits == 10 + 14 + 1
    check()


def test_ignoring_a_reverted_commit_reaches_a_second_attempt_long_after(bylines, history, check):
    history.commit(f"Revert it\n\nThis reverts commit {history.git('rev-parse', 'main~9')}.", on=day(400))
    history.commit("fix: step 30", on=day(410))
    bylines.add(history)
    ignore(history, 30)
    assert bylines.sync()[0].commits == 13
    check()


def test_with_another_change_of_rules_everything_is_read(bylines, history):
    bylines.add(history)
    ignore(history, 38, also={".gitattributes": "a.py linguist-vendored\n"})
    assert bylines.sync()[0].commits == 41


def test_a_read_that_stops_between_two_stretches_is_finished_by_the_next(bylines, history, check, monkeypatch):
    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    monkeypatch.setattr(batches, "_LARGEST_BATCH", 10)
    repo = bylines.add(history)
    ignore(history, 2, 25)
    with pytest.raises(KeyboardInterrupt):
        sync_repo(bylines.installation, repo, stop)
    bylines.sync()
    check()
