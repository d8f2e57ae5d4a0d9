"""The entry with which an assistant on this machine starts `bylines mcp`."""

import json
import os
import sys
from pathlib import Path

from bot.cli.terminal import read_settings, say
from jobs.git.user import git_user
from jobs.settings import why_env_file_is_ignored

# A model's key and address are of no use to the tools, and these two may hold a password too.
_NOT_COPIED = ("BYLINES_LLM_", "BYLINES_DATABASE_URL", "BYLINES_REPOS")
_DATABASE_NAMES = ("BYLINES_DATABASE_URL", "DATABASE_URL")


def print_entry(email: str) -> None:
    """Prints an entry that reaches the same data as this command does.

    An assistant starts the server in another folder and without the shell's variables, so the entry names both.
    """
    home = read_settings().home
    args = ["mcp"]
    address = email or git_user().email
    if address:
        args += ["--as", address]

    if Path(".env").is_file() and not why_env_file_is_ignored():
        args += ["--in", str(Path.cwd())]
    env = {name: value for name, value in sorted(os.environ.items()) if _is_copied(name)}
    env["BYLINES_HOME"] = str(home)
    entry = {"command": str(Path(sys.argv[0]).absolute()), "args": args, "env": env}
    print(json.dumps({"mcpServers": {"bylines": entry}}, indent=2))
    for name in _DATABASE_NAMES:
        if os.environ.get(name):
            say(f"Add {name} under env yourself. It is not printed, because it may hold a password.")


def _is_copied(name: str) -> bool:
    return name.startswith("BYLINES_") and not name.startswith(_NOT_COPIED)
