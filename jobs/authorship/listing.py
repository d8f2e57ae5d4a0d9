"""Noting which files a tip has, and which of them need blame again. It is quick, so every sync does it."""

import re
from collections.abc import Collection, Mapping, Sequence

from jobs.forge.registry import KINDS
from jobs.git.run import Git, GitError
from jobs.git.snapshot import TREE, Snapshot
from jobs.installation import Installation
from jobs.readmes.job import store_readme
from jobs.sync.recipes import fingerprint, relisted
from profiles.authorship.codeowners.dialects import DIALECTS, GITHUB, Dialect, dialect_of, place_of
from profiles.authorship.codeowners.rules import TooManyRulesError
from profiles.authorship.unread import Cause, Failure
from profiles.history.exclusions import Exclusions, exclusions_from
from profiles.text import decode
from storage.authorship.failures import read_failures, replace_failures
from storage.authorship.files import forget_blame, read_trees, retry_files, save_tree
from storage.authorship.tables import Task, Tree
from storage.history.repos import get_repo
from storage.history.tables import Repo

_MOST_REVISIONS = 200
"""When more than these are newly ignored, every file is blamed again, and none is searched for them."""


def list_tree(installation: Installation, repo_id: int, snapshot: Snapshot) -> None:
    """Stores the files at the snapshot's tip, and marks those that need blame.

    The caller holds the repository's lock, and has read its history up to that tip.
    """
    with installation.db.read() as session:
        repo = get_repo(session, repo_id)
        old = read_trees(session, [repo_id]).get(repo_id)
        failed_before = read_failures(session, [repo_id], Task.LISTING, Task.RULES)
    if not (repo and repo.head):
        return
    store_readme(installation, repo, snapshot)
    if old and not failed_before and (old.head, old.recipe, old.objects) == (repo.head, repo.recipe, repo.objects):
        return
    blobs = snapshot.blobs
    if TREE in snapshot.failures:
        with installation.db.write() as session:
            replace_failures(session, repo_id, Task.LISTING, {TREE: snapshot.failures[TREE]})
        return
    exclusions = exclusions_from(snapshot.rule_files, installation.settings.exclude)
    written = _written_files(blobs, repo.folders, exclusions)
    tree = _describe_tree(repo, snapshot, exclusions)
    newly_ignored = _newly_ignored(snapshot.git, old, repo, exclusions) if old else None
    touched = None  # This has every file blamed from the start.
    if old and newly_ignored is not None:
        touched = _touched(snapshot.git, old.head, tree.head)
    unread_rules = snapshot.check_rules()
    with installation.db.write() as session:
        if newly_ignored:
            forget_blame(session, tree, newly_ignored)
        save_tree(session, tree, written, touched)
        if old and old.objects != tree.objects:
            # New objects may be those that were missing, but they make no blame quicker.
            retry_files(session, repo_id, except_for=Cause.TOO_SLOW)
        replace_failures(session, repo_id, Task.LISTING, {})
        replace_failures(session, repo_id, Task.RULES, unread_rules)


def _written_files(blobs: Mapping[str, str], folders: Sequence[str], exclusions: Exclusions) -> dict[str, str]:
    """Returns the blob of each file that is in the tracked folders and is not excluded."""
    starts = tuple(f"{folder}/" for folder in folders) if folders else ("",)
    return {path: blob for path, blob in blobs.items() if path.startswith(starts) and not exclusions.rule_for(path)}


def _newly_ignored(git: Git, old: Tree, repo: Repo, exclusions: Exclusions) -> Collection[str] | None:
    """Returns the commits that blame ignores now and did not before, or None if no stored blame can be kept."""
    changed = relisted(Snapshot(git, old.head), old.recipe, repo.setup, exclusions)
    if changed is None or len(changed) > _MOST_REVISIONS:
        return None
    # Blame does not say which lines it took past a commit, so none of it is right once one is no longer ignored.
    if not changed <= set(exclusions.revisions):
        return None
    return changed


def _describe_tree(repo: Repo, snapshot: Snapshot, exclusions: Exclusions) -> Tree:
    codeowners, dialect = _read_codeowners(repo, snapshot)
    return Tree(
        repo_id=repo.id,
        head=snapshot.head,
        recipe=fingerprint(repo.setup, exclusions),
        objects=repo.objects,
        ignored=_existing(snapshot.git, exclusions.revisions),
        markings=exclusions.markings,
        codeowners=codeowners,
        codeowners_dialect=dialect.name,
    )


def _read_codeowners(repo: Repo, snapshot: Snapshot) -> tuple[str, Dialect]:
    """Returns the text of the CODEOWNERS file that holds, and its dialect. One past a limit is noted as unread."""
    hosted = DIALECTS[KINDS[repo.forge].codeowners] if repo.forge else None
    path = place_of(snapshot.blobs, hosted)
    if path is None:
        return "", GITHUB
    text = snapshot.read(path).replace("\0", "").removeprefix("\ufeff")
    dialect = dialect_of(path, text, snapshot.blobs, hosted)
    try:
        dialect.read(text)
    except TooManyRulesError as error:
        snapshot.failures[path] = Failure(Cause.TOO_LARGE, str(error))
        return "", dialect
    return text, dialect


def _existing(git: Git, revisions: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the full hashes of those revisions that the clone has. Blame refuses to run with any other."""
    if not revisions:
        return ()
    asked = "".join(f"{revision}\n" for revision in revisions).encode()
    found = git.run("cat-file", "--batch-check", input=asked).decode()
    return tuple(re.findall(r"^(\w+) commit ", found, re.MULTILINE))


def _touched(git: Git, old: str, new: str) -> set[str] | None:
    """Returns the paths that the commits on either side change, or None if git cannot tell.

    Both sides count, since a rewritten history can give the same file other authors.
    """
    options = ("--format=", "--name-only", "--no-renames", "-z", "--root", "--no-show-signature", "-O/dev/null")
    try:
        listing = git.run("log", *options, f"{old}...{new}", "--")
    except GitError:
        return None
    return {decode(path.lstrip(b"\n")) for path in listing.split(b"\0")}
