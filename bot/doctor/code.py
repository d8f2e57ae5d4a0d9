"""Checks of what could be read of a repository's code: its files, its rules, its tags, blame and a search."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from bot.doctor.finding import Finding, Verdict
from jobs.authorship.search import search_code
from jobs.authorship.search_record import last_failed_search
from jobs.installation import Installation
from jobs.settings import Settings
from jobs.sync.repo import mirror_folder
from profiles.authorship.symbols import Symbol
from profiles.authorship.targets import NameTarget
from profiles.authorship.unread import Cause
from profiles.prose import counted
from profiles.sources import parse_remote
from profiles.text import one_line
from storage.authorship.failures import read_failures
from storage.authorship.files import SearchedFile, failed_files, read_trees, searched_files
from storage.authorship.tables import ReadFailure, Task, Tree
from storage.history.tables import Repo

_TRIAL = NameTarget(Symbol("bylines_doctor", ""))
_LONGEST_DETAIL = 600
_CURES = {
    Cause.INCOMPLETE: "Fetch what the clone lacks, or clone it again without --filter. Then run: bylines sync",
    Cause.UNREACHABLE: "Put the repository back, then run: bylines sync",
    Cause.TOO_SLOW: "Or leave the file out with BYLINES_EXCLUDE. Then run: bylines sync",
    Cause.TOO_LARGE: "Make it smaller.",
    Cause.INTERRUPTED: "To try again now, run: bylines sync",
    Cause.OTHER: "To try again now, run: bylines sync",
}
_TASK_FAILURES = {
    Task.LISTING: "Its files could not be listed",
    Task.BLAME: "Blame cannot start",
    Task.TAGS: "Its tags could not be read",
}
"""The words for a failure of a whole task, rather than of one file or tag."""


def check_code(installation: Installation, repo: Repo) -> Iterator[Finding]:
    """Yields each failure that is stored, and then the result of a trial search."""
    with installation.db.read() as session:
        failures = read_failures(session, [repo.id], *Task)
        groups = failed_files(session, repo.id)
        tree = read_trees(session, [repo.id]).get(repo.id)
        files = searched_files(session, repo.id)
    subject = f"code of {repo.name}"
    for text in _describe_failures(failures):
        yield Finding(Verdict.FAIL, subject, text)
    for group in groups:
        what = f"Blame failed for {counted(group.files, 'file')}, such as {group.example.path}"
        yield Finding(Verdict.FAIL, subject, _with_cure(what, group.example.detail or "", group.cause))
    if tree:
        yield _try_search(installation.settings, repo, tree, files)
    if last := last_failed_search(installation.settings, repo):
        when = datetime.fromtimestamp(last.at, installation.settings.zone)
        text = f"The last search, on {when:%F %R}, fell short: {one_line(last.detail, _LONGEST_DETAIL)}"
        yield Finding(Verdict.NOTE, f"search of {repo.name}", text)


def _describe_failures(failures: Sequence[ReadFailure]) -> Iterator[str]:
    """Yields a sentence for each task and cause. A clone that lacks one file often lacks hundreds."""
    groups: dict[tuple[Task, Cause], list[ReadFailure]] = defaultdict(list)
    for failure in failures:
        groups[failure.task, failure.cause].append(failure)
    for first, *others in groups.values():
        if first.name:
            noun = "The tag " if first.task is Task.TAGS else ""
            more = f" and {len(others):,} more" if others else ""
            what = f"{noun}{first.name}{more} could not be read"
        else:
            what = _TASK_FAILURES[first.task]
        yield _with_cure(what, first.detail, first.cause)


def _with_cure(what: str, detail: str, cause: Cause) -> str:
    return one_line(f"{what}: {detail.rstrip('.')}.", _LONGEST_DETAIL) + f" {_CURES[cause]}"


def _try_search(settings: Settings, repo: Repo, tree: Tree, files: Sequence[SearchedFile]) -> Finding:
    """Searches the repository's code for a name that is not in it, to see whether every file can be read."""
    subject = f"search of {repo.name}"
    if parse_remote(repo.source) and not mirror_folder(settings, repo).exists():
        return Finding(Verdict.NOTE, subject, "This machine has no copy to search. To fetch one, run: bylines sync")
    missed = search_code(settings, [(repo, tree)], lambda repo: files, _TRIAL).missed.get(repo.id)
    if missed is None:
        return Finding(Verdict.OK, subject, f"a trial read {counted(len(files), 'file')} of code")
    cause, detail = missed.failure
    what = f"A trial missed {missed.files:,} of {counted(missed.of, 'file')}"
    if cause in (Cause.TOO_SLOW, Cause.TOO_LARGE):
        text = f"{what}: {one_line(detail, _LONGEST_DETAIL)}. BYLINES_EXCLUDE leaves out what nobody wrote."
        return Finding(Verdict.NOTE, subject, text)
    return Finding(Verdict.FAIL, subject, _with_cure(what, detail, cause))
