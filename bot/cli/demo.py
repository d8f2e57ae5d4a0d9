"""`bylines demo`."""

import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import Format, Shape
from bot.cli.repos import blame_files, sync_each
from bot.cli.terminal import say
from profiles.errors import BylinesError

commands = typer.Typer()


@commands.command()
def demo(
    public: Annotated[
        bool, typer.Option("--public", help="Use five public repositories instead. This needs a network.")
    ] = False,
    keep: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Keep the data in this new folder, to ask more.")
    ] = None,
    format_: Shape = Format.TEXT,
) -> None:
    """Show a profile, a reason and a digest of a fictional organisation. Your own data is not touched."""
    if keep and keep.exists() and not (keep.is_dir() and not any(keep.iterdir())):
        raise BylinesError(f"{keep} is not an empty folder. Give --keep a new one.")
    with tempfile.TemporaryDirectory(prefix="bylines-demo-") as scratch:
        _show((keep or Path(scratch)).absolute(), public, format_)
    if keep:
        say(f"To ask more: BYLINES_HOME={keep} bylines chat")
    else:
        say("Next, try your own history. In any clone, run: bylines repo add . && bylines chat")


def _show(home: Path, public: bool, shape: Format) -> None:
    from bot.cli.conversation import Conversation
    from jobs.settings import Settings
    from jobs.startup import open_installation
    from jobs.sync.tracking import add_repo
    from seeds import organisation
    from seeds.public import PUBLIC_REPOS

    # Not read from the environment, which may name the real database.
    installation = open_installation(Settings.model_construct(home=home))
    today = datetime.now(UTC).date()
    if public:
        repos = [add_repo(installation, name)[0] for name in PUBLIC_REPOS]
        questions = [f"repo {PUBLIC_REPOS[0]}", "who knows about quantization", "digest"]
    else:
        say("Building a sample organisation. Its people and repositories are fictional.")
        repos = [
            add_repo(installation, str(path), name)[0] for name, path in organisation.build(home / "sources", today)
        ]
        questions = [f"who is {organisation.FEATURED_PERSON}", organisation.FEATURED_QUESTION, "digest"]
    if any(sync_each(installation, [repo]) for repo in repos):
        raise typer.Exit(1)
    if not public:
        blame_files(installation)
    conversation = Conversation(installation, "", today, shape)
    for question in questions:
        if shape is Format.TEXT:
            print(f"\n> {question}\n")
        conversation.answer(question)
    installation.db.close()
