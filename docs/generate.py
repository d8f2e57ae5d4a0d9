"""Writes the manual's reference pages from the code: `make docs`."""

import ast
import inspect
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import EnumType
from itertools import pairwise
from pathlib import Path
from typing import Any, get_type_hints

import typer

from bot.cli.main import app
from bot.tools.registry import TOOLS
from bot.tools.scope import ScopeArguments
from bot.tools.tool import Tool
from jobs.settings import Settings, variable_of

DOCS = Path(__file__).parent
_NOTICE = "<!-- `make docs` writes this page from {source}. Edit the text there. -->"

# Each section of the settings starts at a field, and goes on in the order in which the class declares them.
_SETTINGS_SECTIONS = {
    "home": "Data",
    "repos": "Repositories",
    "slack_bot_token": "Slack",
    "github_token": "Forges",
    "llm_url": "Language model",
}
_ABOUT_SETTINGS = """\
Bylines needs no setting until you connect something to it. Settings come from the environment, or else from a
[`.env` file](../.env.example) in the folder where you run `bylines`:

```sh
BYLINES_TIMEZONE=Europe/Berlin
BYLINES_REPOS=acme/api,acme/web
```

Lists are separated by commas, an empty value means "not set", and `${NAME}` is expanded. A bad value, or a line of
`.env` that cannot be read, stops start-up with one line that names it. An unknown `BYLINES_` name gets a warning, and
fails `doctor`. Give every process of an installation the same settings.

Inside a git clone, a `.env` may be somebody else's. Bylines ignores one that is committed, and one that seems to
configure another program, and says so. Any `BYLINES_` setting marks an uncommitted file as its own."""
_ABOUT_COMMANDS = """\
Results go to standard output, and progress and messages to standard error. The exit status is 0 for success, 1 for a
failure and 2 for a wrong call. Every command takes `--help`, which prints what this page says about it."""
_ABOUT_TOOLS = """\
This page lists what each tool takes and gives, and [Tools](tools.md) says how to call them. For the fields inside a
result's lists, run `bylines tool NAME --schema`."""


def pages() -> dict[str, str]:
    """Returns the text of each generated page, by its file's name."""
    return {
        "settings.md": _page("Settings", "jobs/settings.py", _ABOUT_SETTINGS, *_settings()),
        "commands.md": _page("Commands", "bot/cli/", _ABOUT_COMMANDS, *_commands()),
        "tool-reference.md": _page("Tool reference", "bot/tools/", _ABOUT_TOOLS, *_tools()),
    }


def _page(title: str, source: str, *paragraphs: str) -> str:
    return "\n\n".join((f"# {title}", _NOTICE.format(source=source), *paragraphs)) + "\n"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        texts = [" ".join(cell.split()).replace("|", "\\|") for cell in cells]
        return f"| {' | '.join(texts)} |"

    return "\n".join((line(header), "|---" * len(header) + "|", *map(line, rows)))


def _settings() -> Iterator[str]:
    sections: dict[str, list[tuple[str, str, str]]] = {}
    meanings = _field_docstrings(Settings)
    title = ""
    for name, field in Settings.model_fields.items():
        title = _SETTINGS_SECTIONS.get(name, title)
        default = "" if field.default_factory else _default_words(field.default)
        sections.setdefault(title, []).append((f"`{variable_of(name)}`", meanings[name], default))
    for title, rows in sections.items():
        yield f"## {title}"
        yield _table(("Name", "Meaning", "Default"), rows)


def _field_docstrings(model: type) -> dict[str, str]:
    """Returns the string under each field of a class. Having pydantic read them would slow every command's start."""
    [definition] = ast.parse(inspect.getsource(model)).body
    assert isinstance(definition, ast.ClassDef)
    docstrings = {}
    for field, following in pairwise(definition.body):
        if isinstance(field, ast.AnnAssign) and isinstance(following, ast.Expr):
            docstrings[ast.unparse(field.target)] = ast.literal_eval(following.value)
    return docstrings


def _default_words(value: object) -> str:
    """Returns a default as it would be typed, or nothing where there is none."""
    if isinstance(value, bool):
        return f"`{str(value).lower()}`"
    if isinstance(value, tuple):
        value = ",".join(value)
    return f"`{value}`" if value else ""


def _commands() -> Iterator[str]:
    """Describes what several commands take, then the commands that stand alone, and then each group of commands."""
    sections: dict[str, dict[str, Any]] = {"General": {}}
    children: dict[str, Any] = typer.main.get_command(app).commands  # type: ignore[attr-defined]
    for name, child in children.items():
        if hasattr(child, "commands"):
            sections[name.capitalize()] = {f"{name} {word}": command for word, command in child.commands.items()}
        else:
            sections["General"][name] = child
    uses = Counter(row for section in sections.values() for each in section.values() for row in _parameter_rows(each))
    shared = [row for row, count in uses.items() if count > 1]
    yield _table(("Several commands take", "Meaning"), shared)
    for title, section in sections.items():
        yield f"## {title}"
        for name, command in section.items():
            yield from _command(name, command, shared)


def _command(name: str, command: Any, shared: Sequence[tuple[str, str]]) -> Iterator[str]:
    usage = ["bylines", name]
    for parameter in command.params:
        typed = _typed_form(parameter, command)
        usage.append(typed if parameter.required else f"[{typed}]")
    yield f"### bylines {name}"
    yield f"`{' '.join(usage)}`"
    yield inspect.cleandoc(command.help)
    rows = [row for row in _parameter_rows(command) if row not in shared]
    if rows:
        yield _table(("Takes", "Meaning"), rows)


def _parameter_rows(command: Any) -> list[tuple[str, str]]:
    return [(f"`{_typed_form(each, command)}`", each.help) for each in command.params if each.help]


def _typed_form(parameter: Any, command: Any) -> str:
    """Returns an argument or an option as it is typed, such as `--as EMAIL`."""
    value = parameter.metavar or parameter.name.upper()
    annotation = get_type_hints(command.callback)[parameter.name]
    if isinstance(annotation, EnumType):
        value = "|".join(annotation)
    if parameter.param_type_name == "argument":
        return value.replace("[", "").replace("]", "")
    if not parameter.is_flag:
        return f"{parameter.opts[0]} {value}"
    if parameter.required:
        return "|".join([*parameter.opts, *parameter.secondary_opts])
    return parameter.secondary_opts[0] if parameter.default is True else parameter.opts[0]


def _tools() -> Iterator[str]:
    yield _table(("Tool", "Does"), [(f"[`{tool.name}`](#{tool.name})", tool.summary) for tool in TOOLS.values()])
    yield "## A scope"
    yield f"Most tools take these arguments, which say which work they are about. {ScopeArguments.__doc__}"
    yield _arguments_table(ScopeArguments.model_json_schema(), list(ScopeArguments.model_fields))
    for tool in TOOLS.values():
        yield from _tool(tool)


def _tool(tool: Tool) -> Iterator[str]:
    yield f"## `{tool.name}`"
    yield tool.description
    own = list(tool.arguments.model_fields)
    if issubclass(tool.arguments, ScopeArguments):
        own = [name for name in own if name not in ScopeArguments.model_fields]
        yield "It takes [a scope](#a-scope), and these:" if own else "It takes [a scope](#a-scope)."
    if own:
        yield _arguments_table(tool.arguments.model_json_schema(), own)
    fields = ", ".join(f"`{name}`" for name in tool.output_schema()["properties"])
    yield f"Its result has {fields}."


def _arguments_table(schema: dict[str, Any], names: Sequence[str]) -> str:
    rows = []
    for name in names:
        argument = schema["properties"][name]
        meaning = argument.get("description", "")
        if name == "cursor":
            meaning = "The `next_cursor` of the page before."
        if name in schema.get("required", ()):
            meaning += " It is required."
        rows.append((f"`{name}`", _type_words(argument, schema.get("$defs", {})), meaning))
    return _table(("Argument", "Type", "Meaning"), rows)


def _type_words(schema: dict[str, Any], definitions: dict[str, Any]) -> str:
    """Describes the values that a JSON schema allows, leaving null aside."""
    if "$ref" in schema:
        return _type_words(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        return " or ".join(_type_words(each, definitions) for each in schema["anyOf"] if each.get("type") != "null")
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if schema["type"] == "array":
        return f"list of {_type_words(schema['items'], definitions)}"
    if schema["type"] == "object":
        return "object with " + ", ".join(f"`{name}`" for name in schema["properties"])
    return str(schema.get("format") or schema["type"].replace("string", "text"))


if __name__ == "__main__":
    for file_name, text in pages().items():
        (DOCS / file_name).write_text(text, encoding="utf-8")
