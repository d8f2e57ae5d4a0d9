"""What each tag reaches, compared with what git says."""

import random
from itertools import product

import pytest
from sqlalchemy import select

from jobs.sync.repo import sync_repo
from profiles.errors import BylinesError
from profiles.scope import Scope
from storage.history.tables import CommitRow
from storage.reports.scoping import scoped
from storage.reports.view import open_view
from tests.support.damage import doctor_says, failing_git, lost
from tests.support.histories import run_git
from tests.support.installations import TODAY

TAGGER = ("-c", "user.name=Ada", "-c", "user.email=ada@fictional-works.com")


def assert_agrees_with_git(bylines, repo_id, git_dir, *paths):
    """Compares the commits, and the count of those off the branch, for every range of tags."""

    def listed(*revisions):
        return set(run_git("--git-dir", git_dir, "rev-list", "--no-merges", *revisions).split())

    reach = {name: listed(f"refs/tags/{name}") for name in run_git("--git-dir", git_dir, "tag").split()}
    branch, stored = listed("main"), listed("main", "--full-history", "--", *paths) if paths else listed("main")
    assert reach
    with bylines.installation.db.read() as session:
        repos = {repo.id: repo for repo in bylines.repos()}
        visible = open_view(session, repos, bylines.installation.settings.zone, TODAY)
        for after, up_to in list(product([None, *reach], repeat=2))[1:]:
            wanted = (reach[up_to] if up_to else branch) - reach.get(after, set())
            view = scoped(visible, Scope(repos=(repo_id,), after_tag=after, up_to_tag=up_to), None)
            found = set(session.column(select(CommitRow.sha).where(view.commits)))
            assert (found, view.period.off_branch) == (wanted & stored, len(wanted - branch)), (after, up_to)


def grow(history, chance, steps):
    """Commits and merges on three branches, with clocks that go back and forth."""
    for _ in range(steps):
        branch, other = chance.sample(["main", "side", "release"], 2)
        on = 1_700_000_000 + chance.randrange(10_000_000)
        if chance.random() < 0.3:
            history.commit("Merge", {}, branch=branch, merge=history.git("rev-parse", other), on=on)
        else:
            history.commit(f"Change {chance.random()}", branch=branch, on=on)


@pytest.mark.parametrize("seed", range(3))
def test_every_range_agrees_with_git_as_history_and_tags_change(bylines, seed):
    chance, history = random.Random(seed), bylines.history()
    history.commit("Begin")
    history.git("branch", "side")
    history.git("branch", "release")
    repo = bylines.add(history)
    for change in ("tags", "commits", "tags", "force-push", "commits"):
        if change == "force-push":
            history.git("branch", "--force", "main", chance.choice(history.git("rev-list", "--all").split()))
        grow(history, chance, 7)
        for name in chance.sample(["v1", "v2", "v3", "v4"], 3) if change == "tags" else ():
            history.git("tag", "--force", name, chance.choice(history.git("rev-list", "--all", "-9").split()))
        assert [result.error for result in bylines.sync()] == [None]
        assert_agrees_with_git(bylines, repo, history.path)


@pytest.fixture
def history(bylines):
    """v1 is on main, and v2 on a release branch."""
    history = bylines.history()
    history.commit("Add baskets", {"shop/baskets.py": "baskets = 1\n"})
    history.commit("Add receipts", {"till/receipts.py": "receipts = 1\n"})
    history.git("tag", "v1", "main")
    history.commit("Add vouchers", {"shop/vouchers.py": "vouchers = 1\n"})
    history.git("branch", "release")
    history.git("tag", "v2", history.commit("Mend vouchers", {"shop/mended.py": "mended = 1\n"}, branch="release"))
    history.commit("Add refunds", {"till/refunds.py": "refunds = 1\n"})
    return history


def test_annotated_nested_and_deleted_tags_of_a_remote_and_one_on_a_wrong_clock(bylines, history):
    history.git(*TAGGER, "tag", "-m", "Three", "v3", "main")
    history.git(*TAGGER, "tag", "-m", "Signed off", "v3.1", "v3")
    history.git("tag", "v4", history.commit("Add tips", on=0))
    repo = bylines.add(history.url)
    assert_agrees_with_git(bylines, repo, history.path)
    history.git("tag", "--delete", "v2")
    history.git("tag", "key", "main:shop/baskets.py")
    bylines.sync()
    assert [each["tag"] for each in bylines.report("releases of app")["releases"]] == ["v4", "v3.1", "v1"]


def test_a_release_branch_that_is_merged_back_brings_its_commits_into_the_release(bylines, history):
    repo = bylines.add(history)
    history.commit("Merge", {}, merge=history.git("rev-parse", "release"))
    bylines.sync()
    assert_agrees_with_git(bylines, repo, history.path)


def test_a_repository_of_one_folder_has_that_folders_commits_of_each_release(bylines, history):
    repo = bylines.add(history, folders=["shop"])
    assert_agrees_with_git(bylines, repo, history.path, "shop")
    assert [each["commits"] for each in bylines.report("releases of app")["releases"]] == [1, 1]


def test_a_shallow_clone_agrees_with_git_before_and_after_it_is_deepened(bylines, history):
    clone = bylines.folder / "shallow.git"
    run_git("clone", "--quiet", "--bare", "--depth=2", "--no-single-branch", history.url, clone)
    repo = bylines.add(clone)
    assert_agrees_with_git(bylines, repo, clone)
    run_git("--git-dir", clone, "fetch", "--quiet", "--unshallow")
    bylines.sync()
    assert_agrees_with_git(bylines, repo, clone)


def test_a_fork_counts_the_commits_that_it_shares(bylines, history):
    bylines.add(history)
    assert_agrees_with_git(bylines, bylines.add(history.url, "acme/fork"), history.path)


def test_many_runs_of_commits_make_one_query(bylines, history, monkeypatch):
    monkeypatch.setattr("storage.releases.ranges._MOST_COMPARED", 1)
    history.commit("Merge", {}, merge=history.git("rev-parse", "release"))
    assert_agrees_with_git(bylines, bylines.add(history), history.path)


def test_a_sync_traces_nothing_while_only_commits_are_added(bylines, history):
    repo = bylines.add(history)
    history.commit("Add tips")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("jobs.sync.tags.trace_tags", lambda *arguments: pytest.fail("The tags were traced again."))
        bylines.sync()
    assert_agrees_with_git(bylines, repo, history.path)
    with failing_git(bylines, "*rev-list*", "exit 1") as runs:
        assert ([result.error for result in bylines.sync()], runs()) == ([None], 0)


def test_a_rewrite_that_is_cut_off_answers_by_no_tag_until_it_is_finished(bylines, history):
    repo = bylines.add(history)
    history.git("branch", "--force", "main", "main~3")
    history.commit("Add tips")

    def stop(done, total):
        if done:
            raise BylinesError("The disk is full.")

    assert sync_repo(bylines.installation, repo, stop).error
    assert "can’t answer by that tag yet" in bylines.text("what shipped in v1")
    bylines.sync()
    assert_agrees_with_git(bylines, repo, history.path)


def test_a_hole_in_one_tags_history_costs_no_other_tag(bylines, history):
    history.git("tag", "v3", history.commit("Mend more", branch="release"))
    history.git("tag", "--delete", "v2")
    with lost(history, "release~"):
        repo = bylines.add(history)
        assert bylines.report("what shipped in v1")["commits"] == 2
        assert "The tag v3 could not be read" in doctor_says()
    bylines.sync()
    assert_agrees_with_git(bylines, repo, history.path)
