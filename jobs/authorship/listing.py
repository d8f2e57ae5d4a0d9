"""Noting which files a tip has, and which of them need blame again. It is quick, so every sync does it."""

import re

from jobs.git.objects import read_file
from jobs.git.run import Git, GitError
from jobs.git.tree import Listing
from jobs.installation import Installation
from jobs.sync.recipes import relisted
from profiles.authorship.codeowners import PLACES
from profiles.history.exclusions import exclusions_from
from profiles.text import decode
from storage.authorship.files import forget_blame, read_trees, save_tree
from storage.authorship.tables import Tree
from storage.history.repos import get_repo


def list_tree(installation: Installation, repo_id: int, listing: Listing) -> None:
    """The caller holds the repository's lock, and has read its history up to that tip."""
    with installation.db.read() as session:
        repo, old = get_repo(session, repo_id), read_trees(session, [repo_id]).get(repo_id)
    if not (repo and repo.head) or (old and (old.head, old.recipe) == (repo.head, repo.recipe)):
        return
    if (blobs := listing.blobs()) is None:
        return
    git, exclusions = listing.git, exclusions_from(listing.rule_files, installation.settings.exclude)
    inside = tuple(f"{folder}/" for folder in repo.folders) or ""
    written = {path: blob for path, blob in blobs.items() if path.startswith(inside) and not exclusions.rule_for(path)}
    tree = Tree(
        repo_id=repo.id,
        head=repo.head,
        recipe=repo.recipe,
        ignored=_existing(git, exclusions.revisions),
        codeowners=next((read_file(git, blobs[path]).replace("\0", "") for path in PLACES if path in blobs), ""),
    )
    changed = relisted(Listing(git, old.head), old.recipe, repo.setup, exclusions) if old else None
    # Blame does not say which lines it took past a commit, so none of it holds once one is no longer ignored.
    holds = changed is not None and changed <= set(exclusions.revisions)
    touched = _touched(git, old.head, repo.head) if old and holds else None
    with installation.db.write() as session:
        if changed and holds:
            forget_blame(session, tree, changed)
        save_tree(session, tree, written, touched)


def _existing(git: Git, revisions: tuple[str, ...]) -> tuple[str, ...]:
    """Blame refuses to run with a revision that the clone lacks."""
    asked = "".join(f"{revision}\n" for revision in revisions).encode()
    found = git.run("cat-file", "--batch-check", input=asked).decode() if revisions else ""
    return tuple(re.findall(r"^(\w+) commit ", found, re.MULTILINE))


def _touched(git: Git, old: str, new: str) -> set[str] | None:
    """By the commits on either side, since a rewritten history can give the same file other authors."""
    try:
        listing = git.run("log", "--format=", "--name-only", "--no-renames", "-z", f"{old}...{new}", "--")
    except GitError:
        return None
    return {decode(path.lstrip(b"\n")) for path in listing.split(b"\0")}
