"""Opening a reading for a viewer, and calling a tool by its name."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime

from bot.tools.directory_cache import DirectoryCache
from bot.tools.reading import Reading
from bot.tools.registry import tool_named
from bot.tools.result import Result
from bot.tools.viewer import Viewer, operator_viewer
from jobs.installation import Installation
from jobs.runtime.time_limit import run_within
from storage.people.holders import person_at
from storage.reports.view import open_view
from storage.slack.members import user_with


class Toolbox:
    """The way to the facts of one installation. It is safe to share between threads."""

    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self.directories = DirectoryCache()

    def person_with(self, email: str) -> int | None:
        """Returns the contributor who has that address."""
        with self.installation.db.read() as session:
            return person_at(session, email)

    def operator(self, email: str) -> Viewer:
        """Returns the viewer for a command on the server. Whoever has that address is "me"."""
        with self.installation.db.read() as session:
            return operator_viewer(person_at(session, email), user_with(session, email))

    @contextmanager
    def reading(self, viewer: Viewer, today: date) -> Iterator[Reading]:
        """Opens one snapshot of all that the viewer may see."""
        settings = self.installation.settings
        with self.installation.db.read() as session:
            repos = viewer.repos(session)
            directory = self.directories.get(session, repos)
            view = open_view(session, repos, settings.zone, today, directory.other_names)
            yield Reading(viewer, settings, directory, visible=view, view=view)

    def call(self, name: str, viewer: Viewer, given: Mapping[str, object], today: date | None = None) -> Result:
        """Runs a tool of the registry. Its result may reach a model, so it is read as `viewer.for_model()`."""
        tool = tool_named(name)
        settings = self.installation.settings
        arguments = tool.parse(given)
        day = today or datetime.now(settings.zone).date()

        def run() -> Result:
            with self.reading(viewer.for_model(), day) as reading:
                return tool.run(reading, arguments)

        with self.installation.turns.answering():
            return run_within(settings.answer_timeout, run)
