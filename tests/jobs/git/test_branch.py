import pytest

from profiles.errors import BylinesError
from tests.support.histories import BORIS, numbered, run_git
from tests.support.snapshots import lines_by_subject, subjects

HOSTILE = """
[color]\nui = always\n[core]\nabbrev = 4\nquotePath = false\nbigFileThreshold = 1\nuseReplaceRefs = true
[diff]\nrenames = copies\nrenameLimit = 1\nnoprefix = true\nexternal = false\ncontext = 9\ninterHunkContext = 9
algorithm = patience\nignoreSubmodules = all\nsubmodule = log\norderFile = /nowhere\nrelative = true
[diff "upper"]\ntextconv = false\n[log]\nshowSignature = true\nshowRoot = false\n[format]\npretty = oneline
[i18n]\nlogOutputEncoding = UTF-16\n[mailmap]\nfile = {folder}/mailmap\n[core]\nattributesFile = {folder}/attributes
"""


def working_clone(history, folder):
    run_git("clone", "--quiet", history.path, folder)
    return folder


def commit_in(folder, subject):
    who = ("-c", "user.name=Ada Lindgren", "-c", "user.email=ada@fictional-works.com")
    run_git("-C", folder, *who, "commit", "--quiet", "--allow-empty", "-m", subject)


@pytest.mark.parametrize("place", ["user", "repository", "environment"])
@pytest.mark.parametrize("by_url", [False, True])
def test_no_git_configuration_changes_a_number(bylines, place, by_url):
    history = bylines.history()
    first = history.commit("Write", {"a.py": numbered(40), "b.py": numbered(40, "b"), "dep": ("160000", "1" * 40)})
    second = history.commit("Move", {"a.py": None, "b.py": None, "c.py": numbered(41), "d.py": numbered(41, "b")})
    if not by_url:  # These would bind a remote's own git.
        history.git("replace", "--graft", second)
        (history.path / "info").mkdir()
        (history.path / "info" / "grafts").write_text(f"{second}\n")
    (bylines.folder / "attributes").write_text("*.py -diff\n")
    (bylines.folder / "mailmap").write_text(f"{BORIS} <ada@fictional-works.com>\n")
    config = history.path / "config" if place == "repository" else bylines.folder / "gitconfig"
    with config.open("a") as file:
        file.write(HOSTILE.format(folder=bylines.folder))
    if place == "user":
        bylines.configure(GIT_CONFIG_GLOBAL=config)
    elif place == "environment":
        other = bylines.history("other").path
        bylines.configure(GIT_DIR=other, GIT_OBJECT_DIRECTORY=other / "objects", GIT_NAMESPACE="x", GIT_TRACE="1")
        bylines.configure(GIT_DIFF_OPTS="-u9", GIT_EXTERNAL_DIFF="false", GIT_CONFIG_PARAMETERS="'color.ui=always'")
    bylines.add(history.url if by_url else history)
    got = [(row["sha"], row["person"], row["lines_added"], row["lines_excluded"]) for row in bylines.rows()]
    assert got == [(first, "Ada Lindgren", 80, 1), (second, "Ada Lindgren", 2, 0)]


def test_a_checkout_and_its_uncommitted_files_change_nothing(bylines):
    history = bylines.history()
    history.commit("Write", {"a.py": numbered(4), ".gitattributes": "b.py linguist-generated\n", "b.py": "x\n"})
    clone = working_clone(history, bylines.folder / "clone")
    run_git("-C", clone, "config", "core.worktree", clone)
    (clone / ".gitattributes").write_text("* -diff\n")
    (clone / ".mailmap").write_text(f"{BORIS} <ada@fictional-works.com>\n")
    bylines.add(clone)
    assert [(row["person"], row["lines_added"], row["lines_excluded"]) for row in bylines.rows()] == [
        ("Ada Lindgren", 5, 1)
    ]


def test_a_source_folder_is_never_written(bylines):
    history = bylines.history()
    history.commit("Write", {".mailmap": f"{BORIS} <b@old-works.com>\n", ".gitattributes": "x linguist-vendored\n"})
    clone = working_clone(history, bylines.folder / "clone")

    def state():
        return {path: path.stat().st_mtime_ns for path in (clone, *clone.rglob("*"))}

    before = state()
    bylines.add(clone)
    bylines.sync()
    assert state() == before


def test_a_folder_inside_a_repository_is_not_taken_for_it(bylines):
    history = bylines.history()
    history.commit("Write")
    clone = working_clone(history, bylines.folder / "clone")
    for folder in (clone / "app", clone / "absent"):
        with pytest.raises(BylinesError, match=r"is not a (git repository|folder)"):
            bylines.add(folder)
    assert bylines.repos() == []


@pytest.mark.parametrize("worktree", [False, True])
def test_a_working_clone_on_a_topic_branch_gives_the_default_branch_as_last_fetched(bylines, worktree):
    history = bylines.history()
    history.commit("Old")
    folder = clone = working_clone(history, bylines.folder / "clone")
    run_git("-C", clone, "switch", "--quiet", "-c", "my\u00a0topic")
    if worktree:
        run_git("-C", clone, "worktree", "add", "--quiet", folder := bylines.folder / "tree")
    commit_in(folder, "Unmerged")
    bylines.add(folder)
    assert subjects(bylines) == ["Old"]
    history.commit("New")
    run_git("-C", clone, "fetch", "--quiet")
    bylines.sync()
    assert subjects(bylines) == ["Old", "New"]


def test_commits_on_the_checked_out_default_branch_count_before_they_are_pushed(bylines):
    history = bylines.history()
    history.commit("Pushed")
    commit_in(clone := working_clone(history, bylines.folder / "clone"), "Local")
    bylines.add(clone)
    assert subjects(bylines) == ["Pushed", "Local"]


@pytest.mark.parametrize("by_url", [False, True])
@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_an_empty_repository_is_followed_when_filled_and_when_its_branch_is_renamed(bylines, by_url, object_format):
    history = bylines.history("app", f"--object-format={object_format}")
    bylines.add(history.url if by_url else history)
    assert bylines.rows() == []
    sha = history.commit("First")
    history.commit("Elsewhere", branch="side")
    bylines.sync()
    assert [(row["sha"], row["lines_added"]) for row in bylines.rows()] == [(sha, 3)]
    history.git("branch", "-m", "main", "release/next")
    history.commit("Second", branch="release/next")
    bylines.sync()
    assert (subjects(bylines), bylines.repos()[0].read_branch) == (["First", "Second"], "release/next")


@pytest.mark.parametrize("by_url", [False, True])
def test_a_chosen_branch_is_read_and_its_loss_loses_nothing(bylines, by_url):
    history = bylines.history()
    history.commit("Main")
    history.commit("Stable", branch="stable")
    bylines.add(history.url if by_url else history, branch="stable")
    history.git("branch", "-D", "stable")
    assert "no branch stable" in bylines.sync()[0].error
    assert subjects(bylines) == ["Stable"]


@pytest.mark.parametrize("by_url", [False, True])
def test_a_shallow_clone_has_no_lines_at_its_boundary_until_deepened(bylines, by_url):
    history = bylines.history()
    for size in (10, 20, 30):
        history.commit(f"Write {size}", {f"m{size}.py": numbered(size)})
    clone = bylines.folder / "shallow.git"
    run_git("clone", "--quiet", "--bare", "--depth=1", history.url, clone)
    bylines.add(clone.as_uri() if by_url else clone)
    assert lines_by_subject(bylines) == {"Write 30": None}
    run_git("--git-dir", clone, "fetch", "--quiet", "--deepen=1")
    bylines.sync()
    assert lines_by_subject(bylines) == {"Write 20": None, "Write 30": 30}
    run_git("--git-dir", clone, "fetch", "--quiet", "--deepen=1")
    bylines.sync()
    assert lines_by_subject(bylines) == {"Write 10": 10, "Write 20": 20, "Write 30": 30}
