"""The options that several commands take."""

from datetime import date, datetime
from enum import StrEnum
from typing import Annotated

import typer


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"
    BLOCKS = "blocks"


Shape = Annotated[
    Format,
    typer.Option(
        "--format",
        help="markdown, html and json hold every section and page. html is one page that loads nothing and runs no "
        "script. blocks is what Slack would get.",
    ),
]
As = Annotated[
    str,
    typer.Option(
        "--as",
        metavar="EMAIL",
        show_default=False,
        help="The address of the person who is “me”. Without it, git’s user.email is tried, and then its user.name.",
    ),
]
Today = Annotated[
    datetime | None,
    typer.Option(
        formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The day that periods such as “last month” count from."
    ),
]


def chosen_day(today: datetime | None) -> date | None:
    """Checks the value of --today."""
    if today and not 1971 <= today.year <= 2999:
        raise typer.BadParameter("give a day between 1971 and 2999.", param_hint="--today")
    return today.date() if today else None
