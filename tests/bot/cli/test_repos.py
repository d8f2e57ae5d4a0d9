import importlib
import shutil

import pytest
from typer.testing import CliRunner

from bot.cli.main import app as commands
from jobs.sync.tracking import add_repo
from profiles.errors import BylinesError
from tests.support.github_fixtures import github  # noqa: F401
from tests.support.histories import numbered
from tests.support.installations import COMMAND
from tests.support.processes import running
from tests.support.remotes import SilentRemote, shorten_waits
from tests.support.snapshots import subjects


def run(*args, status=0):
    """In this process, which is quicker and can be made to fail."""
    done = CliRunner().invoke(commands, list(map(str, args)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def fail_once(monkeypatch, module, name, error):
    module = importlib.import_module(module)
    real = getattr(module, name)

    def fail(*args):
        monkeypatch.setattr(module, name, real)
        raise error

    monkeypatch.setattr(module, name, fail)


@pytest.fixture
def history(bylines):
    history = bylines.history()
    history.commit("Add the old module", {"old/a.py": numbered(3)})
    history.commit("Move to src", {"old/a.py": None, "src/b.py": numbered(4, "other")})
    return history


TYPOS = pytest.mark.parametrize(
    ("options", "hint"),
    [
        (("--folder", "scr"), "--folder src?"),
        (("--folder", "old", "--folder", "scr"), "--folder src?"),
        (("--branch", "mian"), "such as main"),
    ],
)


@TYPOS
@pytest.mark.parametrize("form", ["path", "url"])
def test_a_mistyped_option_changes_nothing_about_a_tracked_repository(bylines, history, form, options, hint):
    bylines.add(source := getattr(history, form))
    before = bylines.repos(), bylines.rows()
    said = run("repo", "add", source, *options, status=1)
    assert hint in said and "Nothing was changed" in said
    assert (bylines.repos(), bylines.rows()) == before


@TYPOS
def test_a_mistyped_option_adds_nothing(bylines, history, options, hint):
    said = run("repo", "add", history.url, *options, status=1)
    assert hint in said and "not added" in said
    assert bylines.repos() == [] and not list(bylines.installation.settings.mirrors.iterdir())


def test_a_folder_that_was_deleted_still_counts_and_a_slash_means_everything(bylines, history):
    run("repo", "add", history.path, "--folder", "old")
    assert bylines.repos()[0].folders == ("old",) and "Add the old module" in subjects(bylines)
    run("repo", "add", history.path, "--folder", "/")
    assert bylines.repos()[0].folders == () and len(subjects(bylines)) == 2


def test_a_mistyped_folder_that_was_only_registered_fails_its_sync(history):
    run("repo", "add", history.url, "--folder", "scr", "--no-sync")
    assert "No commit has a folder scr" in run("sync", status=1)


def test_a_first_add_that_fails_late_keeps_its_work_for_the_next_sync(bylines, history, monkeypatch):
    fail_once(monkeypatch, "jobs.sync.repo", "list_tree", BylinesError("A worker was killed, so sync again."))
    assert "sync again" in run("repo", "add", history.url, status=1)
    assert len(bylines.rows()) == 2
    assert "up to date" in run("sync")


def test_a_first_add_that_reaches_nothing_says_that_it_was_not_added(bylines):
    assert "was not added" in run("repo", "add", (bylines.folder / "absent.git").as_uri(), status=1)
    assert bylines.repos() == []


@pytest.mark.parametrize(
    ("module", "name", "status"),
    [
        ("jobs.sync.repo", "read_history", 1),
        ("jobs.sync.months", "roll_up", 1),
        ("jobs.authorship.job", "_do_batch", 0),
        ("jobs.forge.job", "read_pulls", 0),
    ],
)
def test_a_fault_in_one_repository_does_not_end_sync(bylines, github, monkeypatch, module, name, status):  # noqa: F811
    for each in ("one", "two"):
        history = bylines.history(each)
        sha = history.commit(f"Start {each}")
        github.repo(f"acme/{each}", history).pull(1, "Start", "ada-l", "2026-03-10", sha, reviews=["cvilla"])
        add_repo(bylines.installation, f"acme/{each}")
    fail_once(monkeypatch, module, name, KeyError("secret"))
    said = run("sync", status=status)
    assert "KeyError at" in said and "secret" not in said
    assert "acme/two: read 1 commit" in said and "/acme/two/pulls" in str(github.api_calls())


def test_a_repository_that_can_never_be_rolled_up_fails_no_other(bylines, history, monkeypatch):
    months = importlib.import_module("jobs.sync.months")
    broken, real = add_repo(bylines.installation, history.url)[0].id, months.month_facts
    (other := bylines.history("other")).commit("Start another")
    add_repo(bylines.installation, other.url)
    monkeypatch.setattr(months, "month_facts", lambda *args: 1 / 0 if args[1] == broken else real(*args))
    run("sync", status=1)
    assert [bool(repo.error) for repo in bylines.repos()] == [True, False]


def test_sync_takes_healthy_repositories_before_silent_and_failing_ones(bylines, history, monkeypatch):
    shorten_waits(monkeypatch)
    (gone := bylines.history("gone")).commit("Start")
    bylines.add(gone.url, "a-gone")
    shutil.rmtree(gone.path)
    run("sync", status=1)
    with SilentRemote() as remote:
        add_repo(bylines.installation, remote.url(), "b-silent")
        add_repo(bylines.installation, history.url, "c-healthy")
        lines = run("sync", status=1).splitlines()
    assert [line.partition(":")[0] for line in lines] == ["c-healthy", "a-gone", "b-silent"]


def test_remove_stops_a_sync_that_waits_for_a_silent_remote(bylines):
    with SilentRemote() as remote:
        add_repo(bylines.installation, remote.url())
        with running(COMMAND, "sync") as sync:
            remote.wait_for_git()
            run("repo", "remove", "silent")
            assert sync.wait(60) == 0 and "removed meanwhile" in sync.output()
    assert bylines.repos() == [] and not list(bylines.installation.settings.mirrors.iterdir())


def test_no_git_outlives_a_sync_that_is_killed(bylines):
    with SilentRemote() as remote:
        add_repo(bylines.installation, remote.url())
        with running(COMMAND, "sync") as sync:
            remote.wait_for_git()
            sync.kill()
            assert remote.hung_up()


def test_a_restricted_repository_in_the_settings_returns_restricted(bylines, history):
    bylines.configure(BYLINES_REPOS=history.url)
    run("repo", "restrict", "app", "C0SECRET1")
    assert "come back at the next start, still restricted" in run("repo", "remove", "app")
    assert bylines.repos() == []
    assert "restricted to C0SECRET1" in run("repo", "list")
    run("repo", "unrestrict", "app")
    run("repo", "remove", "app")
    assert "restricted to" not in run("repo", "list")


def test_a_restricted_repository_that_has_moved_comes_back_restricted(bylines, tmp_path):
    history = bylines.history()
    history.commit("Seal the ledger")
    run("repo", "add", history.path)
    run("repo", "restrict", "app", "C0VAULT")
    run("repo", "remove", "app", "--yes")
    assert "still restricted" in run("repo", "add", shutil.copytree(history.path, tmp_path / "new" / "app"))

    run("repo", "unrestrict", "app")
    run("repo", "add", history.path, "--name", "original")
    assert [repo.channel for repo in bylines.repos()] == [None, "C0VAULT"]


def test_an_open_copy_of_a_restricted_repository_is_named(bylines, tmp_path):
    history = bylines.history()
    history.commit("Seal the ledger")
    run("repo", "add", history.path)
    assert "same commits" not in run("repo", "add", history.path, "--name", "api")
    assert "app has some of the same commits as api" in run("repo", "restrict", "api", "C0VAULT")
    assert "same commits" not in run("repo", "restrict", "app", "C0VAULT")
    assert "clone has some of the same" in run("repo", "add", shutil.copytree(history.path, tmp_path / "clone"))


def test_a_url_that_cannot_be_fetched_does_not_replace_one_that_can(bylines, github):  # noqa: F811
    history = bylines.history()
    history.commit("Start")
    github.repo("acme/app", history)
    run("repo", "add", "acme/app")
    source = bylines.repos()[0].source
    assert "Nothing was changed" in run("repo", "add", source.replace("http:", "https:"), status=1)
    assert bylines.repos()[0].source == source


def test_after_a_command_the_database_is_whole_in_its_one_file(bylines, tmp_path):
    history = bylines.history()
    history.commit("Start")
    homes = [{"BYLINES_HOME": str(tmp_path / name), "BYLINES_DATABASE_URL": ""} for name in ("first", "copy")]
    bylines.run("repo", "add", history.path, env=homes[0])
    shutil.copytree(tmp_path / "first", tmp_path / "copy", ignore=shutil.ignore_patterns("bylines.db-*"))
    assert "app" in bylines.run("repo", "list", env=homes[1]).stdout
