"""`bylines repo ...` and `bylines sync`."""

import sys
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import access
from bot.cli.access import held_ids, report_held
from bot.cli.forges import PullReads, repos_as_listed, sites_of
from bot.cli.terminal import load_installation, print_table, progress_bar, read_settings, say
from profiles.errors import BylinesError
from profiles.prose import counted

if TYPE_CHECKING:
    from jobs.installation import Installation
    from jobs.runtime.workers import Workers
    from jobs.sync.repo import SyncResult
    from storage.forge.tables import Hosting
    from storage.history.tables import Repo

commands = typer.Typer()
repo_commands = typer.Typer(help="Add, list, restrict and remove repositories.", no_args_is_help=True)
repo_commands.add_typer(access.commands)
commands.add_typer(repo_commands, name="repo")


@repo_commands.command()
def add(
    context: typer.Context,
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...", help="Folders, git URLs, 'URL/GROUP/*', or GitHub's owner/repo or 'ORG/*'."
        ),
    ],
    name: Annotated[
        str | None, typer.Option(help="What to call it. A new name for a known source adds a second copy.")
    ] = None,
    branch: Annotated[str | None, typer.Option(help="Read this branch, not the default one.")] = None,
    folder: Annotated[
        list[str] | None, typer.Option(help="Count only this folder. Repeat it for several, or give . for all.")
    ] = None,
    forks: Annotated[bool | None, typer.Option(help="With 'ORG/*', take forks too.")] = None,
    archived: Annotated[bool | None, typer.Option(help="With 'ORG/*', take archived repositories too.")] = None,
    sync: Annotated[
        bool, typer.Option(help="Whether to read the history now, or only register the repository.")
    ] = True,
) -> None:
    """Add repositories and read their history.

    A folder is read as it stands, and is never written to. Give a URL to have Bylines fetch new commits by itself.
    """
    from jobs.sync.head_start import workers_for

    if name is not None and len(sources) > 1:
        raise typer.BadParameter("it names one repository, so give one source.", param_hint="--name")
    settings = read_settings()
    workers = context.with_resource(workers_for(settings, sources if sync else (), read_ahead=not (branch or folder)))
    from jobs.forge.following import add_owner
    from jobs.forge.sites import owner_in
    from jobs.sync.tracking import add_repo, remove_repo

    installation, failed = load_installation(settings), False
    owners = {source: owner_in(installation.settings, source) for source in sources}
    if any(owners.values()) and (name or branch or folder):
        raise typer.BadParameter("--name, --branch and --folder are for one repository, not for 'ORG/*'.")
    if not any(owners.values()) and (forks, archived) != (None, None):
        raise typer.BadParameter("--forks and --archived go with 'ORG/*'.")
    added: list[int] = []
    held_before = held_ids(installation)
    for source, owner in owners.items():
        try:
            if owner:
                repos, new = add_owner(installation, owner, forks, archived), False
                say(f"{owner}/*: following {counted(len(repos), 'repository', 'repositories')}.")
                _warn_of_reach(installation)
            else:
                repo, new = add_repo(installation, source, name, branch, folder or (), try_url=sync)
                repos = [repo]
                if new:
                    _check_new(installation, repo, sync)
        except BylinesError as error:
            say(str(error))
            failed = True
            continue
        for repo in repos:
            if repo.channel and not repo.held:
                say(f"{repo.name}: still restricted to the members of {repo.channel}.")
        if not sync:
            for repo in repos:
                say(f"{repo.name}: registered.")
        elif failures := sync_each(installation, repos, workers):
            failed = True
            if new and failures[0].unreached:  # Most likely a mistyped URL, which should not fail again at every sync.
                remove_repo(installation, repos[0], for_good=False)
                say(f"{repos[0].name} was not added. Run repo add again when that is mended.")
                continue
        added += [repo.id for repo in repos]
    report_held(installation, {*added, *(held_ids(installation) - held_before)}, filter(None, owners.values()))
    if sync and added:
        reads = PullReads(installation)
        for site in sites_of(installation, added):
            reads.start(site, added)
        _enrich(installation, added, reads)
        if sys.stderr.isatty():
            say("To ask about it, run: bylines chat")
    raise typer.Exit(1 if failed else 0)


def _check_new(installation: "Installation", repo: "Repo", sync: bool) -> None:
    """Removes a new repository again if it lacks the chosen branch or folder. With --no-sync, no remote is asked."""
    from jobs.sync.repo import check_choices
    from jobs.sync.tracking import remove_repo
    from profiles.sources import parse_remote

    if (repo.branch or repo.folders) and (sync or not parse_remote(repo.source)):
        try:
            check_choices(installation, repo)
        except BylinesError as error:
            remove_repo(installation, repo, for_good=False)
            raise BylinesError(f"{repo.name}: {error} It was not added.") from None


@repo_commands.command("list")
def list_() -> None:
    """Show each repository, its last successful sync and any error."""
    from datetime import datetime

    from storage.forge.hostings import read_hostings, read_owners
    from storage.history.repos import list_repos
    from storage.reports.totals import commits_by_repo

    installation = load_installation()
    with installation.db.read() as session:
        repos, commits = list_repos(session), commits_by_repo(session)
        hostings, owners = read_hostings(session), read_owners(session)
    for owner in owners.values():
        extras = [word for word, wanted in (("forks", owner.forks), ("archived ones", owner.archived)) if wanted]
        say(f"Following {owner.name}/*{', with ' if extras else ''}{' and '.join(extras)}. {owner.problem or ''}")
    if not repos and owners:
        say("No repositories yet. Look for them with: bylines sync")
        return
    if not repos:
        say("No repositories yet. Add one with: bylines repo add SOURCE")
        return
    rows = []
    for repo in repos:
        synced = (
            f"{datetime.fromtimestamp(repo.synced_at, installation.settings.zone):%F %R}" if repo.synced_at else "never"
        )
        notes = _notes_on(repo, hostings.get(repo.id))
        branch = repo.read_branch or repo.branch or ""
        rows.append((repo.name, branch, commits.get(repo.id, 0), synced, repo.source, "; ".join(notes)))
    print_table(("NAME", "BRANCH", "COMMITS", "LAST SYNCED", "SOURCE", "NOTES"), rows)


def _notes_on(repo: "Repo", hosting: "Hosting | None") -> list[str]:
    """Returns what the list says of a repository's limits and troubles."""
    from jobs.forge.problems import absence_of

    notes = []
    if repo.folders:
        notes.append(f"only {', '.join(repo.folders)}")
    if repo.held:
        notes.append("held until released")
    elif repo.channel:
        notes.append(f"restricted to {repo.channel}")
    if hosting and hosting.absence:
        notes.append(absence_of(hosting))
    elif hosting and hosting.problem:
        notes.append(f"pull requests: {hosting.problem}")
    if repo.error:
        notes.append(f"last sync failed: {repo.error}")
    return notes


@repo_commands.command()
def remove(
    name: str, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask for confirmation.")] = False
) -> None:
    """Forget a repository, or with 'ORG/*' stop following an organisation.

    A folder that was read in place is not touched.
    """
    from jobs.forge.following import followed_owner, remove_owner
    from jobs.forge.sites import owner_in
    from jobs.sync.tracking import find_repo, remove_repo, return_warning

    installation = load_installation()
    if owner := followed_owner(installation, name):
        if any(owner_in(installation.settings, source) == owner for source in installation.settings.repos):
            raise BylinesError(f"{owner}/* is in BYLINES_REPOS, which would add it again. Take it out there first.")
        remove_owner(installation, owner)
        say(f"{owner}/*: no longer followed. Its repositories stay until you remove them.")
        return
    repo = find_repo(installation, name)
    if not yes and sys.stdin.isatty():
        typer.confirm(f"Remove {repo.name} and everything stored from it?", abort=True, err=True)
    remove_repo(installation, repo)
    say(f"{repo.name}: removed.{return_warning(installation, repo)}")


@commands.command()
def sync(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="The repositories to sync. The default is all.")
    ] = None,
) -> None:
    """Bring repositories up to date, and work out who wrote their code.

    A repository that fails stops no other, and the exit status is then 1.
    """
    from jobs.forge.sites import owner_in
    from jobs.sync.tracking import find_repo
    from storage.forge.hostings import read_owners

    installation = load_installation()
    with installation.db.read() as session:
        followed = read_owners(session)
    owners = {name: owner for name in names or () if (owner := owner_in(installation.settings, name)) in followed}
    chosen = {find_repo(installation, name).id for name in names or () if name not in owners}
    held_before = held_ids(installation)
    reads = PullReads(installation)
    synced: list[int] = []
    failures = []
    for reached, repos in repos_as_listed(installation, chosen if names else None, owners.values()):
        failures += sync_each(installation, repos)
        synced += [repo.id for repo in repos]
        if reached:
            reads.start(reached, tuple(synced))
    if not synced:
        say("No repositories yet. Add one with: bylines repo add SOURCE")
    report_held(installation, held_ids(installation) - held_before)
    blame_files(installation, synced)
    _enrich(installation, synced, reads)
    raise typer.Exit(1 if failures else 0)


def blame_files(installation: "Installation", repo_ids: Sequence[int] | None = None) -> None:
    from jobs.authorship.job import update_authorship

    with progress_bar("Working out who wrote each file") as progress:
        threads = installation.settings.processes
        for problem in update_authorship(installation, repo_ids, progress, threads=threads, retry_after=0):
            say(problem)


def _warn_of_reach(installation: "Installation") -> None:
    from jobs.forge.problems import token_shortfall
    from jobs.forge.sites import connected_sites

    with installation.db.read() as session:
        for site in connected_sites(installation.settings):
            if shortfall := token_shortfall(session, installation.settings, site):
                say(shortfall)


def _enrich(installation: "Installation", repo_ids: Sequence[int], reads: PullReads) -> None:
    """Waits for the forges' pull requests, and has the model write its summaries.

    Trouble here is only a warning, because every answer works without them.
    """
    from jobs.forge.problems import forge_problems
    from storage.history.repos import list_repos

    reads.finish()
    with installation.db.read() as session:
        repos = [repo for repo in list_repos(session) if repo.id in repo_ids]
        for problem in forge_problems(session, installation.settings, repos):
            say(problem)
    if installation.settings.llm_url:
        from jobs.llm.job import rewrite_summaries

        rewrite_summaries(installation)


def sync_each(
    installation: "Installation", repos: Sequence["Repo"], workers: "Workers | None" = None
) -> list["SyncResult"]:
    """Syncs the repositories one after another, and returns the results of those that failed.

    Those that failed last time go late, and those that are slow to answer go last.
    """
    from jobs.sync.attempt import attempt_sync, healthy_first

    failures = []
    turns = deque((repo, False) for repo in healthy_first(repos))
    while turns:
        repo, patient = turns.popleft()
        with progress_bar(repo.name) as progress:
            outcome = attempt_sync(installation, repo.id, progress, patient or not turns, workers)
        if outcome.postponed:
            turns.append((repo, True))
            continue
        say(f"{repo.name}: {_outcome_words(outcome)}")
        if outcome.error:
            failures.append(outcome)
    return failures


def _outcome_words(outcome: "SyncResult") -> str:
    if outcome.error:
        return outcome.error
    if outcome.removed:
        return "removed meanwhile."
    if outcome.commits:
        return f"read {counted(outcome.commits, 'commit')}."
    return "up to date."
