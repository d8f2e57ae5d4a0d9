"""Remotes and fetches that go wrong."""

import os
import shutil
import socket
from contextlib import ExitStack, suppress

_PATIENCE = 60


class SilentRemote(ExitStack):
    """Accepts connections on loopback, and never answers."""

    def __init__(self):
        super().__init__()
        self._server, self._caller = self.enter_context(socket.create_server(("127.0.0.1", 0))), None
        self._server.settimeout(_PATIENCE)

    def url(self, name="silent", scheme="http"):
        return f"{scheme}://127.0.0.1:{self._server.getsockname()[1]}/quiet/{name}.git"

    def wait_for_git(self):
        self._caller = self._caller or self.enter_context(self._server.accept()[0])

    def hung_up(self):
        """Waits for the first git that called to end. It would never hang up by itself."""
        self.wait_for_git()
        self._caller.settimeout(_PATIENCE)
        with suppress(ConnectionResetError):
            while self._caller.recv(4096):
                pass
        return True


def shorten_waits(monkeypatch):
    monkeypatch.setattr("jobs.git.run._WATCH_SECONDS", 0.05)
    monkeypatch.setattr("jobs.sync.repo.IMPATIENT_SECONDS", 0.5)
    monkeypatch.setattr("jobs.git.silence.SILENT_SECONDS", 1)


def wrap_git(bylines, before_fetch):
    """Runs that shell text in the process of each `git fetch`, and then the real git."""
    (folder := bylines.folder / "bin").mkdir()
    script = f'#!/bin/sh\ncase " $* " in *" fetch "*) {before_fetch};; esac\nexec {shutil.which("git")} "$@"\n'
    (folder / "git").write_text(script)
    (folder / "git").chmod(0o755)
    bylines.configure(PATH=f"{folder}{os.pathsep}{os.environ['PATH']}")
