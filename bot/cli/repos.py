"""`bylines repo ...` and `bylines sync`."""

import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import open_site, print_table, progress_bar, say
from profiles.errors import BylinesError
from profiles.prose import counted

if TYPE_CHECKING:
    from jobs.installation import Installation
    from storage.repos import Repo

commands = typer.Typer()
repo_commands = typer.Typer(help="Add, list, restrict and remove repositories.", no_args_is_help=True)
commands.add_typer(repo_commands, name="repo")


@repo_commands.command()
def add(
    sources: Annotated[list[str], typer.Argument(help="Folders, git URLs or GitHub's owner/repo.")],
    name: Annotated[str | None, typer.Option(help="What to call it.")] = None,
    branch: Annotated[str | None, typer.Option(help="Read this branch, not the default one.")] = None,
    folder: Annotated[list[str] | None, typer.Option(help="Count only this folder. Repeatable.")] = None,
    sync: Annotated[bool, typer.Option(help="With --no-sync, only register.")] = True,
) -> None:
    """Register repositories and read their history."""
    from jobs.tracking import add_repo, remove_repo

    if name is not None and len(sources) > 1:
        raise typer.BadParameter("it names one repository, so give one source.", param_hint="--name")
    site, failed = open_site(), False
    for source in sources:
        try:
            repo, new = add_repo(site, source, name, branch, folder or ())
        except BylinesError as error:
            say(str(error))
            failed = True
            continue
        if not sync:
            say(f"{repo.name}: registered.")
        elif not sync_each(site, [repo]):
            failed = True
            if new:  # Most likely a mistyped URL, which should not fail again at every sync.
                remove_repo(site, repo)
    raise typer.Exit(1 if failed else 0)


@repo_commands.command("list")
def list_() -> None:
    """Show each repository, its last successful sync and any error."""
    from datetime import datetime

    from storage.reports.totals import commits_by_repo
    from storage.repos import list_repos

    site = open_site()
    with site.db.read() as tx:
        repos, commits = list_repos(tx), commits_by_repo(tx)
    if not repos:
        say("No repositories yet. Add one with: bylines repo add SOURCE")
        return
    rows = []
    for repo in repos:
        synced = f"{datetime.fromtimestamp(repo.synced_at, site.settings.zone):%F %R}" if repo.synced_at else "never"
        notes = [f"only {', '.join(repo.folders)}"] if repo.folders else []
        notes += [f"restricted to {repo.channel}"] if repo.channel else []
        notes += [f"last sync failed: {repo.error}"] if repo.error else []
        branch = repo.read_branch or repo.branch or ""
        rows.append((repo.name, branch, commits.get(repo.id, 0), synced, repo.source, "; ".join(notes)))
    print_table(("NAME", "BRANCH", "COMMITS", "LAST SYNCED", "SOURCE", "NOTES"), rows)


@repo_commands.command()
def remove(name: str, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False) -> None:
    """Forget a repository. A folder that was read in place is not touched."""
    from jobs.tracking import find_repo, remove_repo

    site = open_site()
    repo = find_repo(site, name)
    if not yes and sys.stdin.isatty():
        typer.confirm(f"Remove {repo.name} and everything stored from it?", abort=True, err=True)
    remove_repo(site, repo)
    say(f"{repo.name}: removed.")


@repo_commands.command()
def restrict(
    name: str, channel: Annotated[str, typer.Argument(help="A Slack channel's id, such as C012AB3CD.")]
) -> None:
    """Show a repository only to the members of a channel."""
    from jobs.tracking import find_repo, restrict_repo

    if not re.fullmatch(r"[CG][A-Z0-9_]+", channel):
        raise typer.BadParameter("give the id from the channel's details, such as C012AB3CD.", param_hint="CHANNEL")
    site = open_site()
    restrict_repo(site, repo := find_repo(site, name), channel)
    say(f"{repo.name}: restricted to the members of {channel}.")


@repo_commands.command()
def unrestrict(name: str) -> None:
    """Show a repository to the whole workspace again."""
    from jobs.tracking import find_repo, restrict_repo

    site = open_site()
    restrict_repo(site, repo := find_repo(site, name), None)
    say(f"{repo.name}: open to the whole workspace.")


@commands.command()
def sync(names: Annotated[list[str] | None, typer.Argument(help="All, if none is given.")] = None) -> None:
    """Bring repositories up to date."""
    from jobs.tracking import find_repo
    from storage.repos import list_repos

    site = open_site()
    with site.db.read() as tx:
        tracked = list_repos(tx)
    if not tracked:
        say("No repositories yet. Add one with: bylines repo add SOURCE")
    raise typer.Exit(0 if sync_each(site, [find_repo(site, name) for name in names or ()] or tracked) else 1)


def sync_each(site: "Installation", repos: Sequence["Repo"]) -> bool:
    """Whether all succeeded."""
    from jobs.sync import sync_repo

    succeeded = True
    for repo in repos:
        with progress_bar(repo.name) as progress:
            outcome = sync_repo(site, repo.id, progress)
        done = f"read {counted(outcome.commits, 'commit')}." if outcome.commits else "up to date."
        say(f"{repo.name}: {outcome.error or done}")
        succeeded &= not outcome.error
    return succeeded
