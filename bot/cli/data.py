"""`bylines export` and `bylines import`."""

import csv
import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import load_installation, say, today_in
from profiles.errors import BylinesError

commands = typer.Typer()


class Rows(StrEnum):
    COMMITS = "commits"
    PEOPLE = "people"


class RowFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"


@commands.command()
def export(
    what: Annotated[Rows, typer.Argument(help="What each row is.")],
    format_: Annotated[RowFormat, typer.Option("--format", help="How the rows are written.")] = RowFormat.JSONL,
) -> None:
    """Print the rows behind the numbers."""
    from storage.history.repos import list_repos
    from storage.reports import export as rows_of
    from storage.reports.view import open_view

    installation = load_installation()
    with installation.db.read() as session:
        repos = {repo.id: repo for repo in list_repos(session)}
        view = open_view(session, repos, installation.settings.zone, today_in(installation))
        commits = what is Rows.COMMITS
        rows = rows_of.commit_rows(view) if commits else rows_of.person_rows(view)
        if format_ is RowFormat.JSONL:
            sys.stdout.writelines(json.dumps(row) + "\n" for row in rows)
            return
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(rows_of.COMMIT_FIELDS if commits else rows_of.PERSON_FIELDS)
        writer.writerows(map(_cell, row.values()) for row in rows)


@commands.command("import")
def import_(
    pages: Annotated[list[Path], typer.Argument(metavar="PAGE...", help="Profile pages saved as text.")],
) -> None:
    """Store saved profile pages. Git replaces their months once it has them."""
    from jobs.imports import import_page
    from jobs.sync.derived import update_derived

    installation, failed = load_installation(), False
    for path in pages:
        try:
            name, changed = import_page(installation, path)
            say(f"{path}: {'imported' if changed else 'already had'} {name}.")
        except BylinesError as error:
            say(f"{path}: {error}")
            failed = True
    update_derived(installation)
    raise typer.Exit(1 if failed else 0)


def _cell(value: object) -> object:
    """Returns the value as it goes into a CSV file."""
    if isinstance(value, list):
        value = "; ".join(value)
    if isinstance(value, bool):
        return str(value).lower()
    # A spreadsheet would run these as formulas.
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
