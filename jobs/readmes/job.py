"""Storing the opening of the README at a repository's tip."""

import codecs
import logging
import posixpath
from collections.abc import Sequence

from jobs.git.objects import read_objects
from jobs.git.run import GitError
from jobs.git.snapshot import TREE, Snapshot
from jobs.installation import Installation
from profiles.readmes.opening import opening_of
from profiles.readmes.places import find_readmes, is_tracked, markup_of
from profiles.text import decode
from storage.history.tables import Repo
from storage.readmes.readmes import read_readme, save_readme
from storage.readmes.tables import Readme

log = logging.getLogger(__name__)

_MOST_BYTES = 100_000
_MOST_TRIED = 5


def store_readme(installation: Installation, repo: Repo, snapshot: Snapshot) -> None:
    """Reads the README unless this tip's is stored. Where git fails, what is stored stays, and the next sync tries."""
    with installation.db.read() as session:
        stored = read_readme(session, repo)
    if stored and stored.head == snapshot.head:
        return
    try:
        path, opening = _first_opening(snapshot, repo.folders)
    except GitError as error:
        log.info("README unread repo=%s error=%s", repo.name, error)
        return
    if TREE not in snapshot.failures:
        readme = Readme(repo_id=repo.id, head=snapshot.head, folders=repo.folders, path=path, opening=opening)
        with installation.db.write() as session:
            save_readme(session, readme)


def _first_opening(snapshot: Snapshot, folders: Sequence[str]) -> tuple[str, str]:
    """Returns the path and the opening of the likeliest README that has one, or two empty texts."""
    for path in find_readmes([*snapshot.blobs, *snapshot.symlinks], folders)[:_MOST_TRIED]:
        if path in snapshot.symlinks:
            target = _start_of(snapshot, snapshot.symlinks[path])
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
        if path in snapshot.blobs and is_tracked(path, folders):
            opening = opening_of(_start_of(snapshot, snapshot.blobs[path]), markup_of(path))
            if opening:
                return path, opening
    return "", ""


def _start_of(snapshot: Snapshot, blob: str) -> str:
    """Returns the text of a file, or the first lines of a large one."""
    [(data, has_more)] = read_objects(snapshot.git, [blob], _MOST_BYTES)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="ignore")
    if has_more:
        data = data.rpartition(b"\n")[0]  # The cut may have split a character.
    return decode(data).removeprefix("\ufeff")
