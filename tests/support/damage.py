"""Repositories that lose objects, and a git that fails."""

import os
import shutil
from contextlib import contextmanager

from bot.doctor.checkup import check_up
from bot.doctor.finding import Verdict
from jobs.settings import load_settings


@contextmanager
def lost(history, *names):
    """Takes those objects out of the repository for the block. A name is such as `main:app/a.py`."""
    shas = history.git("rev-parse", *names).split()
    files = [history.path / "objects" / sha[:2] / sha[2:] for sha in shas]
    contents = {file: file.read_bytes() for file in files}
    for file in files:
        file.unlink()
    yield
    for file, content in contents.items():
        file.write_bytes(content)


@contextmanager
def failing_git(bylines, arguments, shell):
    """Runs the shell text in place of each git whose arguments fit the shell pattern. Gives a count of those runs."""
    folder = bylines.folder / "bin"
    folder.mkdir(exist_ok=True)
    runs = folder / "runs"
    runs.write_text("")
    script = folder / "git"
    real = shutil.which("git")
    script.write_text(f'#!/bin/sh\ncase " $* " in {arguments}) echo >> {runs}; {shell};; esac\nexec {real} "$@"\n')
    script.chmod(0o755)
    bylines.configure(PATH=f"{folder}{os.pathsep}{os.environ['PATH']}")
    yield lambda: len(runs.read_text())
    script.unlink()


def doctor_says(verdict=Verdict.FAIL):
    return "\n".join(f"{each.subject}: {each.text}" for each in check_up(load_settings()) if each.verdict is verdict)
