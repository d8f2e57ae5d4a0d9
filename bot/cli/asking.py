"""`bylines ask` and `bylines chat`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import As, Format, Shape, Today, chosen_day
from bot.cli.terminal import load_installation

if TYPE_CHECKING:
    from bot.cli.conversation import Conversation

commands = typer.Typer()


@commands.command()
def ask(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help='For example: "who knows about caching"')],
    as_: As = "",
    today: Today = None,
    format_: Shape = Format.TEXT,
) -> None:
    """Answer one question, as a direct message would."""
    from bot.cli.conversation import Conversation

    Conversation(load_installation(), as_, chosen_day(today), format_).answer(" ".join(text))


@commands.command()
def chat(as_: As = "", today: Today = None, format_: Shape = Format.TEXT) -> None:
    """Answer questions and follow-ups, one on each line.

    On a terminal it shows a prompt, and works out who wrote each file while it waits for you. Ctrl-D ends it.
    """
    from bot.cli.conversation import Conversation

    installation = load_installation()
    conversation = Conversation(installation, as_, chosen_day(today), format_)
    if format_ is Format.TEXT:
        conversation.open()
    if not sys.stdin.isatty():
        _answer_each(conversation, sys.stdin)
        return
    from jobs.authorship.background import blaming_meanwhile

    with blaming_meanwhile(installation):
        _answer_each(conversation, _typed_lines())


def _answer_each(conversation: "Conversation", lines: Iterable[str]) -> None:
    from jobs.runtime.time_limit import OutOfTime

    for line in lines:
        if line.strip():
            try:
                conversation.answer(line.strip())
            except OutOfTime as refusal:
                conversation.refuse(refusal)


def _typed_lines() -> Iterator[str]:
    """Yields what is typed at the prompt, until Ctrl-D, "exit" or "quit"."""
    with suppress(ImportError):
        import readline  # noqa: F401  Gives the prompt history and editing.
    with suppress(EOFError):
        while (line := input("> ")).strip().lower() not in ("exit", "quit"):
            yield line
