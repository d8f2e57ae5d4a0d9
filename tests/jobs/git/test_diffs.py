import tracemalloc

import pytest

from jobs.git import diffs, run
from tests.support.histories import ADA, BORIS, numbered, run_git
from tests.support.snapshots import lines_by_subject, subjects


def loose_file(history, name):
    sha = history.git("rev-parse", name)
    return history.path / "objects" / sha[:2] / sha[2:]


def filtered_clone(history, folder, spec):
    history.git("config", "uploadpack.allowFilter", "true")
    history.git("config", "uploadpack.allowAnySHA1InWant", "true")
    run_git("clone", "--quiet", "--bare", f"--filter={spec}", history.url, folder)
    return folder


@pytest.mark.parametrize("spec", ["blob:none", "tree:0", "tree:1"])
def test_a_partial_clone_keeps_every_commit_and_gets_its_lines_once_filled(bylines, spec):
    history = bylines.history()
    for size in (4, 5, 6):
        history.commit(f"Write {size}", {f"src/m{size}.py": numbered(size)})
    clone = filtered_clone(history, bylines.folder / "partial.git", spec)
    packs = set(clone.glob("objects/pack/*"))
    bylines.add(clone)
    assert lines_by_subject(bylines) == {"Write 4": None, "Write 5": None, "Write 6": None}
    assert set(clone.glob("objects/pack/*")) == packs
    run_git("--git-dir", clone, "fetch", "--quiet", "--refetch", "--filter=blob:limit=1g", "origin")
    bylines.sync()
    assert lines_by_subject(bylines) == {"Write 4": 4, "Write 5": 5, "Write 6": 6}


@pytest.mark.parametrize("folders", [(), ("app",)])
@pytest.mark.parametrize("spec", ["blob:none", "tree:0"])
def test_a_partial_clone_does_not_cost_a_process_a_commit(bylines, monkeypatch, spec, folders):
    history = bylines.history()
    history.commit_all([(f"Step {n}", None, ADA, "2026-03-10", None, None) for n in range(80)])
    clone = filtered_clone(history, bylines.folder / "partial.git", spec)
    started, stream = [], run._stream
    monkeypatch.setattr(run, "_stream", lambda *args: started.append(args) or stream(*args))
    bylines.add(clone, folders=folders)
    assert len(bylines.rows()) == 80
    assert len(started) < 40


@pytest.mark.parametrize("lost", ["main~1:lib/lost.py", "main~1:lib"])
@pytest.mark.parametrize("damage", [None, b"not zlib"])
def test_a_lost_or_corrupt_object_is_read_again_when_it_is_back(bylines, lost, damage):
    history = bylines.history()
    history.commit("First")
    history.commit("Unlucky", {"lib/lost.py": numbered(8)}, by=BORIS)
    history.commit("Last")
    file = loose_file(history, lost)
    content = file.read_bytes()
    file.unlink()
    if damage:
        file.write_bytes(damage)
    bylines.add(history)
    assert lines_by_subject(bylines) == {"First": 3, "Unlucky": None, "Last": 3}
    assert bylines.row("Unlucky")["flag"] == "missing_objects"
    assert bylines.sync()[0].commits == 0
    file.unlink(missing_ok=True)
    file.write_bytes(content)
    bylines.sync()
    assert bylines.report("profile Boris Okonkwo")["lines_added"] == 8


def test_an_object_is_noticed_when_it_returns_to_a_borrowed_store(bylines):
    history = bylines.history()
    history.commit("Unlucky", {"lost.py": numbered(8)})
    run_git("clone", "--quiet", "--bare", "--shared", history.path, bylines.folder / "borrower.git")
    file = loose_file(history, "main:lost.py")
    file.rename(bylines.folder / "aside")
    bylines.add(bylines.folder / "borrower.git")
    assert lines_by_subject(bylines) == {"Unlucky": None}
    (bylines.folder / "aside").rename(file)
    bylines.sync()
    assert lines_by_subject(bylines) == {"Unlucky": 8}


def test_moves_type_changes_modes_and_submodules_count_as_git_counts_them(bylines):
    history = bylines.history()
    history.commit("Write", {"a.py": numbered(60), "link": "target\nmore\n", "run.sh": "go\n"})
    history.commit("Move and edit", {"a.py": None, "b/a.py": numbered(62)})
    history.commit("Type", {"link": ("120000", "target"), "other.py": numbered(2)})
    history.commit("Mode", {"run.sh": ("100755", "go\n")})
    history.commit("Submodule", {"dep": ("160000", "1" * 40)})
    history.commit("Bump", {"dep": ("160000", "2" * 40)})
    history.commit("Inline", {"dep": "a file now\n"})
    history.commit("Nothing", {})
    bylines.add(history)
    got = {row["subject"]: (row["lines_added"], row["lines_deleted"], row["lines_excluded"]) for row in bylines.rows()}
    assert got == {
        "Write": (63, 0, 0),
        "Move and edit": (2, 0, 0),
        "Type": (3, 2, 0),
        "Mode": (0, 0, 0),
        "Submodule": (0, 0, 1),
        "Bump": (0, 0, 2),
        "Inline": (0, 0, 2),
        "Nothing": (0, 0, 0),
    }


def test_odd_paths_are_counted(bylines):
    history = bylines.history()
    long = "/".join(["𝔡" * 50] * 20)
    paths = ["new\nline.py", 'q"uote\\.py', "-rf", ":(glob)*", b"\xff\xfe.py", "é.py", b"\xe9.py", "diff --git a", long]
    history.commit("Odd", {path: numbered(2, f"v{n}") for n, path in enumerate(paths)})
    history.commit("fix: odd", {path: numbered(1, f"v{n}") for n, path in enumerate(paths)}, on="2026-03-11")
    bylines.add(history)
    assert [(row["lines_added"], row["lines_deleted"]) for row in bylines.rows()] == [(18, 0), (0, 9)]


def test_past_the_limits_on_patch_and_files_a_commit_is_kept_and_flagged(bylines, monkeypatch):
    monkeypatch.setattr(diffs, "MAX_PATCH", 20_000)
    monkeypatch.setattr(diffs, "MAX_FILES", 20)
    history = bylines.history()
    history.commit("Long line", {"data.py": "x" * 3_000_000 + "\ny\n"})
    history.commit("Many", {f"f{n}.py": f"{n}\n" for n in range(21)})
    history.commit("Very many", {f"g{n}.py": f"{n}\n" for n in range(400)})
    history.commit("After")
    bylines.add(history)
    assert lines_by_subject(bylines) == {"Long line": 2, "Many": None, "Very many": None, "After": 3}
    assert [row["flag"] for row in bylines.rows()] == ["large_patch", "too_many_files", "too_many_files", None]


def test_many_huge_messages_are_read_in_bounded_memory(bylines):
    history = bylines.history()
    history.commit("Start")
    bylines.add(history)
    body = f"Co-authored-by: {BORIS}\n" + "-" * (1 << 20)
    history.commit_all([(f"Huge {n}\n\n{body}", {}, ADA, "2026-03-10", None, None) for n in range(30)])
    tracemalloc.start()
    try:
        bylines.sync()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 20 << 20
    assert subjects(bylines)[1:] == [f"Huge {n}" for n in range(30)]
    assert (bylines.row("Huge 7")["flag"], bylines.row("Huge 7")["coauthors"]) == ("long_message", ["Boris Okonkwo"])
