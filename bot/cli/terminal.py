"""What the commands share: the installation, messages, tables and progress bars."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jobs.installation import Installation
    from jobs.settings import Settings


def read_settings() -> "Settings":
    """Loads the settings, and warns of names that look like a setting and are none."""
    from jobs.settings import load_settings, unknown_settings, why_env_file_is_ignored

    settings = load_settings()
    if ignored := why_env_file_is_ignored():
        say(ignored)
    for problem in unknown_settings():
        say(problem)
    return settings


def load_installation(settings: "Settings | None" = None) -> "Installation":
    """Opens the database, and registers the sources in BYLINES_REPOS."""
    from jobs.startup import open_installation

    installation = open_installation(settings or read_settings())
    if installation.settings.repos:
        from jobs.sync.tracking import add_configured

        for problem in add_configured(installation):
            say(problem)
    return installation


def today_in(installation: "Installation") -> date:
    return datetime.now(installation.settings.zone).date()


def say(message: str) -> None:
    """Prints one line on standard error."""
    from bot.render.literal import one_line

    print(one_line(message), file=sys.stderr)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints aligned columns. Nothing is wrapped, so that each row stays one line for grep."""
    from rich.cells import cell_len

    from bot.render.literal import one_line

    table = [[one_line(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        print(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        )


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Shows a bar on a terminal until the work is done, and yields the function that moves it."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)


@contextmanager
def waiting_for(title: str) -> Iterator[None]:
    """Shows a spinner on a terminal, which is gone when done."""
    from rich.console import Console

    with Console(stderr=True).status(title):
        yield
