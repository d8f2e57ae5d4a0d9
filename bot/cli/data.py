"""`bylines export` and `bylines import`."""

import csv
import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import open_site, say, today_in
from profiles.errors import BylinesError

commands = typer.Typer()


class Subject(StrEnum):
    COMMITS = "commits"
    PEOPLE = "people"


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"


@commands.command()
def export(what: Subject, format_: Annotated[Format, typer.Option("--format")] = Format.JSONL) -> None:
    """Print the rows behind the numbers."""
    from storage.reports import export as rows_of
    from storage.reports.view import open_view
    from storage.repos import list_repos

    site = open_site()
    with site.db.read() as tx:
        view = open_view(tx, list_repos(tx), site.settings.zone, None, today_in(site))
        commits = what is Subject.COMMITS
        rows = rows_of.commit_rows(view) if commits else rows_of.person_rows(view)
        if format_ is Format.JSONL:
            sys.stdout.writelines(json.dumps(row) + "\n" for row in rows)
            return
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(rows_of.COMMIT_FIELDS if commits else rows_of.PERSON_FIELDS)
        writer.writerows(map(_cell, row.values()) for row in rows)


@commands.command("import")
def import_(pages: Annotated[list[Path], typer.Argument(help="Profile pages saved as text.")]) -> None:
    """Store saved profile pages. Git replaces their months once it has them."""
    from jobs.pages import import_page
    from jobs.settle import settle

    site, failed = open_site(), False
    for path in pages:
        try:
            name, changed = import_page(site, path)
            say(f"{path}: {'imported' if changed else 'already had'} {name}.")
        except BylinesError as error:
            say(f"{path}: {error}")
            failed = True
    settle(site)
    raise typer.Exit(1 if failed else 0)


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = "; ".join(value)
    if isinstance(value, bool):
        return str(value).lower()
    # A spreadsheet would run these as formulas.
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
