import os
import shutil
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

import pytest

from jobs.sync.repo import mirror_folder, open_repo, sync_repo
from jobs.sync.tracking import add_repo
from tests.support.github_fake import FakeGitHub
from tests.support.histories import History, numbered
from tests.support.remotes import SilentRemote, shorten_waits, wrap_git
from tests.support.snapshots import lines_by_subject, subjects


class AsksForPassword(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="git"')
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *args):
        pass


def first_error(bylines, url):
    bylines.configure(no_proxy="127.0.0.1")
    return sync_repo(bylines.installation, add_repo(bylines.installation, url)[0].id).error


def mirrored(bylines):
    history = bylines.history()
    history.commit("First", {"a.py": numbered(5)})
    bylines.add(history.url)
    mirror, blob = (
        mirror_folder(bylines.installation.settings, bylines.repos()[0]),
        history.git("rev-parse", "main:a.py"),
    )
    history.commit("Second", {"a.py": numbered(7)})
    return mirror, mirror / "objects" / blob[:2] / blob[2:]


@pytest.mark.parametrize(
    "damage",
    [
        lambda mirror, blob: shutil.rmtree(mirror),
        lambda mirror, blob: shutil.rmtree(mirror / "objects"),
        lambda mirror, blob: blob.unlink(),
        lambda mirror, blob: (mirror / "HEAD").write_text(""),
        lambda mirror, blob: (mirror / "config").write_text("[broken"),
        lambda mirror, blob: (mirror / "config").write_text(""),
        lambda mirror, blob: (mirror / "refs/heads/main").write_text("garbage"),
        lambda mirror, blob: (mirror / "refs/heads/main.lock").touch(),
    ],
)
def test_a_lost_or_damaged_mirror_is_rebuilt_by_the_next_sync(bylines, damage):
    damage(*mirrored(bylines))
    assert bylines.sync()[0].error is None
    assert lines_by_subject(bylines) == {"First": 5, "Second": 2}


def test_damage_that_shows_only_when_read_is_mended_by_the_sync_after(bylines):
    _, blob = mirrored(bylines)
    before = blob.stat()
    blob.chmod(0o644)
    blob.write_bytes(b"x" * before.st_size)
    os.utime(blob, ns=(before.st_atime_ns, before.st_mtime_ns))
    bylines.sync()
    assert lines_by_subject(bylines) == {"First": 5, "Second": None}
    bylines.sync()
    assert lines_by_subject(bylines) == {"First": 5, "Second": 2}


def test_a_failed_sync_keeps_the_commits_and_shows_the_error_until_one_succeeds(bylines):
    history = bylines.history()
    history.commit("Kept")
    bylines.add(history.url)
    synced_at = bylines.repos()[0].synced_at
    history.path.rename(away := bylines.folder / "away")
    bylines.sync()
    assert (subjects(bylines), bylines.repos()[0].synced_at) == (["Kept"], synced_at)
    assert "Cannot fetch" in bylines.text("status", admin=True)
    away.rename(history.path)
    bylines.sync()
    assert bylines.repos()[0].error is None


def test_a_remote_that_wants_a_password_fails_without_asking_anybody(bylines):
    prompt = bylines.folder / "prompt"
    prompt.write_text(f"#!/bin/sh\ntouch {bylines.folder}/asked\n")
    prompt.chmod(0o755)
    bylines.configure(GIT_ASKPASS=prompt, SSH_ASKPASS=prompt)
    with ThreadingHTTPServer(("127.0.0.1", 0), AsksForPassword) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        error = first_error(bylines, f"http://127.0.0.1:{server.server_port}/acme/app.git")
        server.shutdown()
    assert "Authentication failed" in error and "credentials" in error
    assert not (bylines.folder / "asked").exists()


def test_a_remote_that_hangs_is_given_up(bylines):
    bylines.configure(BYLINES_GIT_TIMEOUT=1)
    with SilentRemote() as remote:
        assert "BYLINES_GIT_TIMEOUT" in first_error(bylines, remote.url())


@pytest.mark.parametrize("scheme", ["http", "git"])
def test_silence_is_given_up_long_before_the_time_limit_and_leaves_no_git(bylines, monkeypatch, scheme):
    shorten_waits(monkeypatch)
    with SilentRemote() as remote:
        assert "sent nothing" in first_error(bylines, remote.url(scheme=scheme))
        assert remote.hung_up()


def test_a_remote_that_is_slow_but_talking_is_waited_for(bylines, monkeypatch):
    mirrored(bylines)
    shorten_waits(monkeypatch)
    wrap_git(bylines, 'for step in $(seq 15); do echo "remote: Counting objects: $step" >&2; sleep 0.1; done')
    assert [(outcome.commits, outcome.error) for outcome in bylines.sync()] == [(1, None)]


@pytest.mark.parametrize(("status", "cause"), [(None, "connection was dropped"), (503, "503")])
def test_a_fetch_that_fails_midway_says_why_and_keeps_the_mirror(bylines, status, cause):
    history = bylines.history()
    first = history.commit("First")
    with closing(FakeGitHub()) as host:
        host.repo("acme/app", history)
        bylines.add(f"{host.url}/acme/app.git")
        history.commit("Second")
        host.fail("/git-upload-pack", status, after=2, times=99)  # The branches are listed, but no pack comes.
        error = bylines.sync()[0].error
        assert cause in error and "memory" not in error
        assert open_repo(bylines.installation.settings, bylines.repos()[0]).text("rev-parse", "main") == first
        host.recover()
        assert bylines.sync()[0].commits == 1


@pytest.mark.parametrize(
    ("trouble", "cause"), [("ulimit -f 8", "disk is full"), ("kill -s PIPE $$", "connection was dropped")]
)
def test_a_full_disk_and_a_broken_pipe_are_named_and_keep_the_mirror(bylines, trouble, cause):
    mirror, blob = mirrored(bylines)
    History(bylines.folder / "app.git").commit("Third", {"noise.bin": Random(0).randbytes(100_000)})
    wrap_git(bylines, trouble)
    error = bylines.sync()[0].error
    assert cause in error and "URL" not in error and "memory" not in error
    assert blob.exists() and not list(mirror.rglob("tmp_*"))


def test_a_missing_git_is_named_and_costs_no_mirror(bylines):
    mirror, blob = mirrored(bylines)
    bylines.configure(PATH=bylines.folder / "nothing")
    assert "git is not installed" in bylines.sync()[0].error
    assert blob.exists() and mirror.exists()
    assert subjects(bylines) == ["First"]
