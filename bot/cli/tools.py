"""`bylines tool` and `bylines mcp`."""

import json
import os
from collections.abc import Mapping
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import As, Today, chosen_day
from bot.cli.terminal import load_installation, print_table
from profiles.errors import BylinesError

if TYPE_CHECKING:
    from bot.tools.result import Result
    from bot.tools.toolbox import Toolbox

commands = typer.Typer()


@commands.command()
def tool(
    name: Annotated[str | None, typer.Argument(help="With no name, it lists the tools.")] = None,
    arguments: Annotated[str, typer.Argument(metavar="[JSON]", help='For example: {"text": "cache"}')] = "{}",
    as_: As = "",
    today: Today = None,
    schema: Annotated[bool, typer.Option("--schema", help="Describe the tool’s arguments and result instead.")] = False,
) -> None:
    """Call one tool, and print its result as JSON."""
    from bot.tools.registry import TOOLS, tool_named
    from bot.tools.toolbox import Toolbox

    if name is None:
        print_table(("TOOL", "WHAT IT DOES"), ((each.name, each.summary) for each in TOOLS.values()))
        return
    chosen = tool_named(name)
    if schema:
        described = {"description": chosen.description, "arguments": chosen.input_schema()}
        print(json.dumps(described | {"result": chosen.output_schema()}, indent=2))
        return
    result = _call(Toolbox(load_installation()), as_, chosen_day(today), name, _parsed(arguments))
    print(json.dumps(result.model_dump(mode="json")))


@commands.command()
def mcp(
    as_: As = "",
    today: Today = None,
    config: Annotated[
        bool, typer.Option("--config", help="Print the entry for an assistant’s MCP settings instead.")
    ] = False,
    folder: Annotated[
        Path | None,
        typer.Option(
            "--in", metavar="FOLDER", exists=True, file_okay=False, help="Start in this folder, to read its .env file."
        ),
    ] = None,
) -> None:
    """Serve the tools over MCP on standard input and output."""
    if folder:
        os.chdir(folder)
    if config:
        from bot.cli.mcp_entry import print_entry

        print_entry(as_)
        return
    from bot.cli.logs import start_logging
    from bot.mcp.server import serve_stdio
    from bot.tools.toolbox import Toolbox

    installation = load_installation()
    start_logging(installation.settings)
    serve_stdio(partial(_call, Toolbox(installation), as_, chosen_day(today)))


def _call(toolbox: "Toolbox", email: str, today: date | None, name: str, arguments: Mapping[str, object]) -> "Result":
    """Calls the tool. The asker is looked up each time, as a sync may find their first commit while the server runs."""
    from bot.cli.asker import terminal_viewer

    return toolbox.call(name, terminal_viewer(toolbox, email), arguments, today)


def _parsed(arguments: str) -> Mapping[str, object]:
    example = """Give an object in single quotes, such as '{"text": "cache"}'."""
    try:
        parsed = json.loads(arguments.strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise BylinesError(f"The arguments are not JSON ({error}). {example}") from None
    if not isinstance(parsed, dict):
        raise BylinesError(f"The arguments are no JSON object. {example}")
    return parsed
