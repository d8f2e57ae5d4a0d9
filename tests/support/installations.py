"""An installation on a real database, used from inside the test process or through the `bylines` command."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

from typer.testing import CliRunner

from bot.assistant import Assistant
from bot.cli.main import app
from bot.render.markdown import to_markdown
from bot.tools.viewer import Viewer, operator_viewer
from jobs.settings import load_settings
from jobs.startup import open_installation
from jobs.sync.repo import sync_repo
from jobs.sync.tracking import add_repo
from storage.history.repos import list_repos
from storage.reports.export import commit_rows
from storage.reports.view import open_view
from tests.support.histories import History

COMMAND = str(Path(sys.executable).with_name("bylines"))
TODAY = date(2026, 9, 15)


def viewer_with(person=None, channels=None, **more):
    """The operator, unless the channels that a member is in are given."""
    if channels is None:
        return replace(operator_viewer(person), **{"admin": False, **more})
    return Viewer(person=person, channels=frozenset(channels), **more)


class Bylines:
    """Its settings are the test's environment, so a subprocess sees the same installation."""

    def __init__(self, folder, monkeypatch):
        self.folder, self._monkeypatch, self._installation = folder, monkeypatch, None

    @property
    def installation(self):
        self._installation = self._installation or open_installation(load_settings())
        return self._installation

    def configure(self, **environment):
        """As in `configure(BYLINES_TIMEZONE="Asia/Tokyo")`. Like a restart."""
        for name, value in environment.items():
            self._monkeypatch.setenv(name, str(value))
        self.close()

    def close(self):
        if self._installation:
            self._installation.db.close()
        self._installation = None

    def history(self, name="app", *init_options):
        return History(self.folder / f"{name}.git", *init_options)

    def add(self, source, name="acme/app", **options):
        """Registers a History, a path or a URL, and syncs it. Returns the repository's id."""
        repo, _ = add_repo(self.installation, str(getattr(source, "path", source)), name, **options)
        outcome = sync_repo(self.installation, repo.id)
        assert outcome.error is None, outcome.error
        return repo.id

    def repos(self):
        with self.installation.db.read() as session:
            return list_repos(session)

    def sync(self):
        return [sync_repo(self.installation, repo.id) for repo in self.repos()]

    def ask(self, text, *, me="", today=TODAY, whole=True, previous=None, **asker):
        """The Answer, with its report. `me` is an address, and other options go to the Viewer."""
        assistant = Assistant(self.installation)
        who = viewer_with(assistant.toolbox.person_with(me), **asker)
        question = assistant.understand(text, assistant.context(who, today, previous))
        return assistant.answer(question, who, today, whole=whole, with_report=True)

    def tool(self, name, /, *, me="", today=TODAY, **arguments):
        """A tool's result, as JSON."""
        assistant = Assistant(self.installation)
        viewer = viewer_with(assistant.toolbox.person_with(me))
        return assistant.toolbox.call(name, viewer, arguments, today).model_dump(mode="json")

    def report(self, text, **options):
        return self.ask(text, **options).report

    def text(self, text, **options):
        return to_markdown(self.ask(text, **options).reply)

    def rows(self):
        """What `export commits` prints."""
        with self.installation.db.read() as session:
            repos = {repo.id: repo for repo in list_repos(session)}
            return list(commit_rows(open_view(session, repos, self.installation.settings.zone, TODAY)))

    def row(self, subject):
        [row] = [row for row in self.rows() if row["subject"] == subject]
        return row

    def call(self, *args):
        """What a command prints, which must succeed. It runs in this process, so it is a second quicker than `run`."""
        result = CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def run(self, *args, input="", status=0, env=None):
        """Runs the real command, and checks its exit status and that it prints no traceback."""
        done = subprocess.run(
            [COMMAND, *map(str, args)], input=input, env=os.environ | (env or {}), capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    def run_json(self, *args, **options):
        return [json.loads(line) for line in self.run(*args, **options).stdout.splitlines()]
