"""Each test stops some work where a `kill -9` could, and then starts Bylines again."""

import pytest

from jobs.people import decide, person_identities
from jobs.sync.repo import mirror_folder
from jobs.sync.tracking import remove_repo
from profiles.people.decisions import Action
from tests.support.histories import BORIS


class Killed(BaseException):
    pass


def cut_off(bylines, monkeypatch, at, work):
    def die(*args, **options):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(at, die)
        work()
    bylines.close()


def add(bylines, name):
    history = bylines.history(name)
    history.commit(f"Start {name}", by=BORIS)
    bylines.add(history.url, name)


def test_a_decision_that_was_recorded_is_in_force_at_the_next_start(bylines, monkeypatch):
    add(bylines, "app")
    boris = person_identities(bylines.installation, bylines.rows()[0]["person_id"])
    cut_off(
        bylines,
        monkeypatch,
        "jobs.people.update_derived",
        lambda: decide(bylines.installation, Action.HIDE, boris, "terminal"),
    )
    assert "Boris" not in bylines.text("repo app") + str(bylines.rows())


@pytest.mark.parametrize("at", ["jobs.sync.tracking.delete_repo", "shutil.rmtree"])
def test_a_removal_that_was_begun_is_finished_at_the_next_start(bylines, monkeypatch, at):
    for name in ("kept", "removed"):
        add(bylines, name)
    kept, removed = bylines.repos()
    settings = bylines.installation.settings
    (notes := settings.mirrors / "notes.git").mkdir()
    cut_off(bylines, monkeypatch, at, lambda: remove_repo(bylines.installation, removed))
    assert bylines.repos() == [kept]
    assert set(settings.mirrors.iterdir()) == {mirror_folder(settings, kept), notes}
