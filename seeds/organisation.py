"""Lumen, a fictional home-energy company, as real git repositories. Its people and their work are made up."""

from datetime import date
from pathlib import Path

from jobs.git.run import init_bare
from seeds.script import read_script
from seeds.stream import fast_import_stream

FEATURED_PERSON = "Amara Okafor"
FEATURED_QUESTION = "why do we spread winter bills"


def build(folder: Path, today: date) -> list[tuple[str, Path]]:
    """Writes a year of work up to `today` under `folder`. It returns each repository's name and bare git folder."""
    repos = []
    for short_name in ("api", "web", "platform"):
        script = read_script(short_name, today)
        path = folder / f"{script.name}.git"
        git = init_bare(path)
        # A reserved domain, so that the demo has links and they lead to nobody's real project.
        git.run("config", "remote.origin.url", f"https://gitlab.lumen.example/{script.name}.git")
        # Forced, so that building again on another day replaces the history.
        git.run("fast-import", "--quiet", "--force", input=fast_import_stream(script))
        repos.append((script.name, path))
    return repos
