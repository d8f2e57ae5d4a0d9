"""`bylines repo restrict`, `unrestrict` and `release`, which decide who may see a repository."""

import re
import shlex
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import load_installation, say
from profiles.errors import BylinesError
from profiles.prose import counted

if TYPE_CHECKING:
    from jobs.installation import Installation
    from storage.history.tables import Repo

commands = typer.Typer()

_MOST_NAMED = 10


@commands.command()
def restrict(
    name: str,
    channel: Annotated[str, typer.Argument(help="A Slack channel's id, such as C012AB3CD.")],
    with_copies: Annotated[bool, typer.Option("--with-copies", help="Restrict its open forks and clones too.")] = False,
) -> None:
    """Show a repository only to the members of a Slack channel."""
    from jobs.sync.tracking import find_repo, restrict_repo
    from storage.history.holds import open_copies

    if not re.fullmatch(r"[CG][A-Z0-9_]+", channel):
        raise typer.BadParameter("give the id from the channel's details, such as C012AB3CD.", param_hint="CHANNEL")
    installation = load_installation()
    repo = find_repo(installation, name)
    with installation.db.read() as session:
        copies = open_copies(session, repo.id)
    restricting = [repo, *copies] if with_copies else [repo]
    for each in restricting:
        restrict_repo(installation, each, channel)
        say(f"{each.name}: restricted to the members of {channel}.")
    if copies and not with_copies:
        for copy in copies:
            say(f"{copy.name} has some of the same commits as {repo.name}, and is open to the whole workspace.")
        say(f"To restrict the copies too: bylines repo restrict {shlex.quote(repo.name)} {channel} --with-copies")


@commands.command()
def unrestrict(name: str) -> None:
    """Show a repository to the whole workspace again."""
    from jobs.sync.tracking import find_repo, restrict_repo

    installation = load_installation()
    repo = find_repo(installation, name)
    restrict_repo(installation, repo, None)
    say(f"{repo.name}: open to the whole workspace.")


@commands.command()
def release(
    names: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME...", help="Repositories, or 'ORG/*' for those of an organisation that are held today."
        ),
    ],
) -> None:
    """Show held repositories to the whole workspace."""
    from jobs.forge.sites import owner_in
    from jobs.sync.tracking import find_repo
    from storage.history.holds import release_repo, split_for_release

    installation = load_installation()
    named: dict[int, Repo] = {}
    by_pattern: dict[int, Repo] = {}
    for name in names:
        if owner := owner_in(installation.settings, name):
            by_pattern |= {repo.id: repo for repo in _held_of_owner(installation, owner)}
        else:
            repo = find_repo(installation, name)
            named[repo.id] = repo
    with installation.db.write() as session:
        for repo in named.values():
            if not release_repo(session, repo.id):
                raise BylinesError(f"{repo.name} is not held, so nothing has changed. See: bylines repo list")
        opening, staying = split_for_release(session, [repo for repo in by_pattern.values() if repo.id not in named])
        for repo in opening:
            release_repo(session, repo.id)
    for repo in (*named.values(), *opening):
        say(f"{repo.name}: open to the whole workspace.")
    for repo in staying:
        say(f"{repo.name}: still held, because it shares commits with a closed repository. To open it, give its name.")


def held_ids(installation: "Installation") -> set[int]:
    """Returns the ids of the repositories that are held."""
    from storage.history.repos import list_repos

    with installation.db.read() as session:
        return {repo.id for repo in list_repos(session) if repo.held}


def report_held(installation: "Installation", repo_ids: Collection[int], owners: Iterable[str] = ()) -> None:
    """Says which of the repositories are held, and how to open them. `owners` are those that were just added."""
    from storage.history.holds import copies_of
    from storage.history.repos import list_repos

    with installation.db.read() as session:
        held = [repo for repo in list_repos(session) if repo.held and repo.id in repo_ids]
        if not held:
            return
        copies = copies_of(session, [repo.id for repo in held])
    say(f"{counted(len(held), 'repository is', 'repositories are')} held, and in no answer in Slack: {_names(held)}.")
    for repo in held:
        if originals := [copy for copy in copies[repo.id] if copy.channel and (copy.id < repo.id or not copy.held)]:
            say(f"{repo.name} has some of the same commits as {originals[0].name}, which is not open to everybody.")
    if patterns := [f"'{owner}/*'" for owner in owners]:
        say(f"To open them all: bylines repo release {' '.join(patterns)}")
    else:
        say(f"To open one: bylines repo release {shlex.quote(held[0].name)}")


def _held_of_owner(installation: "Installation", owner: str) -> list["Repo"]:
    """Returns the owner's held repositories. There may be none, so that a script can release after every add."""
    from jobs.forge.following import repos_of_owner

    repos = repos_of_owner(installation, owner)
    if not repos:
        raise BylinesError(f"No repository belongs to {owner}, so nothing has changed. See: bylines repo list")
    held = [repo for repo in repos if repo.held]
    if not held:
        say(f"{owner}/*: none is held.")
    return held


def _names(repos: Sequence["Repo"]) -> str:
    names = ", ".join(repo.name for repo in repos[:_MOST_NAMED])
    if len(repos) > _MOST_NAMED:
        return f"{names} and {len(repos) - _MOST_NAMED:,} more"
    return names
