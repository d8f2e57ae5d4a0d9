"""The options that several commands take."""

from datetime import date, datetime
from typing import Annotated

import typer

As = Annotated[str, typer.Option("--as", metavar="EMAIL", help='The address of the person who is "me".')]
Today = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="The day that periods count from.")]


def chosen_day(today: datetime | None) -> date | None:
    """Checks the value of --today."""
    if today and not 1971 <= today.year <= 2999:
        raise typer.BadParameter("give a day between 1971 and 2999.", param_hint="--today")
    return today.date() if today else None
