"""Authorship of lines that stay where they are is kept equal to git's blame, however the history moves."""

import random
from collections import Counter

import pytest
from sqlalchemy import select

from jobs.authorship.job import update_authorship
from profiles.authorship.lines import unpack
from storage.authorship.files import waiting_counts
from storage.authorship.tables import TreeFile
from tests.support.histories import ADA, BORIS, CARMEN, numbered


def stored(bylines):
    with bylines.installation.db.read() as session:
        rows = session.rows(select(TreeFile.path, TreeFile.origins))
    return {path: unpack(origins) for path, origins in rows}


def waiting(bylines):
    with bylines.installation.db.read() as session:
        return sum(waiting_counts(session).values())


def synced(bylines):
    assert [each.error for each in bylines.sync()] == [None]
    assert update_authorship(bylines.installation) == []
    return stored(bylines)


def test_it_follows_random_edits_renames_merges_and_rewrites(bylines):
    chance, history = random.Random(7), bylines.history()
    files = {f"src/{name}.py": numbered(30, name).splitlines(keepends=True) for name in "abc"}
    history.commit("Begin", {path: "".join(lines) for path, lines in files.items()})
    bylines.add(history)
    for step in range(12):
        path, by, on = chance.choice(sorted(files)), chance.choice([ADA, BORIS, CARMEN]), f"2026-04-{step + 1:02}"
        at = chance.randrange(len(files[path]))
        files[path][at : at + 2] = numbered(3, f"step{step}").splitlines(keepends=True)
        change = {path: "".join(files[path])}
        if step % 5 == 2:
            files[f"src/moved{step}.py"] = files.pop(path)
            change = {path: None, f"src/moved{step}.py": change[path]}
        history.commit(f"Step {step}", change, by=by, on=on)
        if step % 4 == 3:
            synced(bylines)
            history.git("update-ref", "refs/heads/main", "main~")
            history.commit(f"Step {step} again", change, by=CARMEN, on=on)
        truth = {path: history.git("blame", "-w", "-l", "-s", "--root", "main", "--", path) for path in files}
        assert synced(bylines) == {path: [line[:40] for line in text.splitlines()] for path, text in truth.items()}


def test_a_sync_lists_the_files_and_leaves_only_the_changed_ones_to_blame(bylines):
    history = bylines.history()
    history.commit("Begin", {"a.py": numbered(3), "b.py": numbered(4), "yarn.lock": numbered(5), "logo.png": "\0PNG"})
    bylines.add(history)
    assert waiting(bylines) == 3
    assert {path: len(lines) for path, lines in synced(bylines).items()} == {"a.py": 3, "b.py": 4, "logo.png": 0}
    history.commit("Grow", {"a.py": numbered(5), "b.py": None})
    bylines.sync()
    assert (waiting(bylines), stored(bylines).keys()) == (1, {"a.py", "logo.png"})


def test_work_that_is_stopped_goes_on_from_there(bylines):
    history = bylines.history()
    history.commit("Begin", {f"f{n}.py": numbered(2, f"f{n}") for n in range(20)})
    bylines.add(history)

    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        update_authorship(bylines.installation, progress=stop)
    assert 0 < waiting(bylines) < 20
    assert all(synced(bylines).values())


def test_commits_in_the_ignore_file_take_nothing_over(bylines):
    history = bylines.history()
    first = history.commit("Begin", {"a.py": "".join(f"name_{n} = 'text {n}'\n" for n in range(9))})
    sweep = history.commit("Rename", {"a.py": "".join(f"names_{n} = 'text {n}'\n" for n in range(9))}, by=BORIS)
    history.commit("Another", {"b.py": numbered(3)})
    bylines.add(history)
    assert Counter(synced(bylines)["a.py"]) == {sweep: 9}
    history.commit("Ignore it", {".git-blame-ignore-revs": f"{sweep[:12]}\n{'f' * 40}\n"})
    bylines.sync()
    assert waiting(bylines) == 2  # The list itself, and not b.py.
    assert Counter(synced(bylines)["a.py"]) == {first: 9}
    history.commit("Count it again", {".git-blame-ignore-revs": None})
    assert Counter(synced(bylines)["a.py"]) == {sweep: 9}


def test_a_repository_that_has_gone_keeps_its_files_waiting(bylines):
    history = bylines.history()
    history.commit("Begin")
    bylines.add(history)
    history.path.rename(history.path.with_name("elsewhere"))
    [problem] = update_authorship(bylines.installation)
    assert problem.startswith("Authorship is not up to date.")
    assert waiting(bylines) == 1


def test_what_nobody_wrote_is_not_blamed(bylines):
    history = bylines.history()
    notebook = '{"cells": [{\n"outputs": [\n"1"\n],\n"source": [\n"run()"\n]\n}]}\n'
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'1' * 64}\nsize 7\n"
    first = history.commit("Begin", {"made.py": "# @generated\nx\n", "big.csv": pointer, "try.ipynb": notebook})
    message = "Squashed 'zip/' content from commit 1234567\n\ngit-subtree-dir: zip\n"
    squash = history.commit(message, {"a.c": numbered(9), "b.c": numbered(9, "b")}, branch="squash")
    history.commit("Merge zip", {"zip/a.c": numbered(9), "zip/b.c": numbered(9, "b")}, merge=squash)
    bylines.add(history)
    synced(bylines)
    patch = history.commit("Patch", {"zip/a.c": numbered(10)})
    blamed = {path: [sha for sha in origins if sha.strip("0")] for path, origins in synced(bylines).items()}
    assert blamed == {"made.py": [], "big.csv": [], "try.ipynb": [first], "zip/a.c": [patch], "zip/b.c": []}
