import resource
import subprocess
import sys

import pytest

from bot.cli.main import main
from tests.support.installations import COMMAND

QUOTA = 1 << 26


@pytest.mark.parametrize("commits", [1, 60], ids=["at the last flush", "midway"])
def test_export_with_no_room_fails_in_one_line(bylines, commits):
    history = bylines.history()
    history.commit_all(
        (f"Step {number}", None, "Ada <ada@x.test>", 1_770_000_000, None, None) for number in range(commits)
    )
    bylines.add(history)
    with (bylines.folder / "commits.jsonl").open("ab") as output:
        output.truncate(QUOTA)
        done = subprocess.run(
            [COMMAND, "export", "commits"],
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (QUOTA, QUOTA)),
        )
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and "disk is full" in line


def test_windows_is_refused_in_one_line(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["bylines", "--help"])
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"^Bylines needs Linux or macOS.*WSL.*$"):
        patch.setattr(sys, "platform", "win32")
        main()
