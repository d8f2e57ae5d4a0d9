"""Bringing the search indexes into line with pull requests' descriptions, and with the names that are withheld."""

from collections.abc import Collection

from jobs.installation import Installation
from profiles.people.redaction import Redactor
from storage.history.repos import list_repos
from storage.messages.reindexing import clear_stale_words, outdated_words, reindex, stale_words
from storage.messages.screening import (
    clear_unscreened,
    redacted_commits,
    screened_forms,
    set_screened_forms,
    unscreened_runs,
    unscreened_suspects,
)
from storage.people.withheld import read_redactor

_COMMITS_PER_WRITE = 300
_UNDER_WAY = "changing"
"""It is no form's key. Left among them by a crash, it makes the next run do the work again."""


def update_words(installation: Installation) -> None:
    """Brings the indexes up to date, which costs next to nothing if they are. The caller holds DERIVED_LOCK."""
    with installation.db.read() as session:
        redactor = read_redactor(session)
    _screen(installation, redactor)
    _add_descriptions(installation, redactor)


def _screen(installation: Installation, redactor: Redactor) -> None:
    """Takes withheld names out of the indexes, and puts back those that are no longer withheld."""
    keys = {form.key for form in redactor.forms}
    with installation.db.read() as session:
        screened = screened_forms(session)
        runs = unscreened_runs(session)
        if screened == keys and not runs:
            return
        repos = [repo.id for repo in list_repos(session)]
        commits = unscreened_suspects(session, repos, redactor.forms, runs.values())
        if screened != keys:
            commits.update(redacted_commits(session, repos))
    if screened != keys:
        with installation.db.write() as session:
            set_screened_forms(session, (screened & keys) | {_UNDER_WAY})
    _reindex_outdated(installation, commits, redactor)
    with installation.db.write() as session:
        set_screened_forms(session, keys)
        clear_unscreened(session, runs)


def _reindex_outdated(installation: Installation, commits: Collection[int], redactor: Redactor) -> None:
    """Indexes again those of the commits that need it. Most that have a name's words lack the name itself."""
    in_order = sorted(commits)
    for at in range(0, len(in_order), _COMMITS_PER_WRITE):
        if at:
            installation.turns.give_way()
        with installation.db.read() as session:
            outdated = outdated_words(session, in_order[at : at + _COMMITS_PER_WRITE], redactor)
        if outdated:
            with installation.db.write() as session:
                reindex(session, outdated, redactor)


def _add_descriptions(installation: Installation, redactor: Redactor) -> None:
    """Indexes again the commits whose pull requests have changed."""
    while True:
        with installation.db.read() as session:
            marks = stale_words(session, _COMMITS_PER_WRITE)
        if not marks:
            return
        with installation.db.write() as session:
            reindex(session, set(marks.values()), redactor)
            clear_stale_words(session, marks)
        if len(marks) == _COMMITS_PER_WRITE:
            installation.turns.give_way()
