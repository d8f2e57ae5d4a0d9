"""Reading one repository's open pull requests. The list is replaced as a whole, so a failed read keeps the last."""

import time
from collections.abc import Collection
from itertools import islice

from jobs.forge.listings import tracking
from jobs.forge.pulls import Step
from jobs.installation import Installation
from profiles.forge.open_pulls import MOST_OPEN_PULLS, changes_any_folder
from profiles.forge.protocol import Account, Forge, OpenPull
from storage.forge.accounts import account_identities, insert_account
from storage.forge.hostings import get_hosting
from storage.forge.open_pulls import confirm_open_pulls, get_open_list, replace_open_pulls
from storage.forge.tables import Hosting, OpenList
from storage.history.repos import get_repo


def read_open_pulls(installation: Installation, forge: Forge, hosting: Hosting, step: Step) -> None:
    """Stores the pull requests that are open now.

    Call it after `read_pulls`, whose feed says at no cost whether any pull request has changed.
    """
    started = int(time.time())
    with installation.db.read() as session:
        repo = get_repo(session, hosting.repo_id)
        current = get_hosting(session, hosting.repo_id)
        last = get_open_list(session, hosting.repo_id)
    if repo is None or current is None:
        return
    if last is not None and last.folders != repo.folders:
        last = None
    # After a problem the stored version is an old one, which says nothing about now.
    version = None if current.problem else current.version
    if last is not None and version is not None and version == last.version:
        with installation.db.write() as session:
            confirm_open_pulls(session, repo.id, started)
        return

    listed = list(islice(forge.open_pulls(hosting.path), MOST_OPEN_PULLS + 1))
    # One that is updated while we page pushes another onto two pages.
    pulls = list({pull.number: pull for pull in listed[:MOST_OPEN_PULLS]}.values())
    checked: dict[int, tuple[int, bool]] = {}
    if repo.folders:
        checked = _check_folders(forge, hosting, pulls, repo.folders, last, step)
        relevant = {number for number, (_, changes_folder) in checked.items() if changes_folder}
        pulls = [pull for pull in pulls if pull.number in relevant]
    identities = _identities(installation, forge, pulls, step)
    new = OpenList(
        repo_id=repo.id,
        read_at=started,
        version=version,
        cut=len(listed) > MOST_OPEN_PULLS,
        folders=repo.folders,
        checked=checked,
    )
    with tracking(installation) as session:
        if get_repo(session, repo.id) is not None:
            replace_open_pulls(session, new, pulls, identities)


def _check_folders(
    forge: Forge, hosting: Hosting, pulls: list[OpenPull], folders: Collection[str], last: OpenList | None, step: Step
) -> dict[int, tuple[int, bool]]:
    """Returns, by number, when each pull request was last updated and whether it changes one of the folders.

    The forge is asked only about those that were updated since the last read.
    """
    known = last.checked if last else {}
    checked = {}
    for pull in pulls:
        updated_at, inside = known.get(pull.number, (None, False))
        if updated_at != pull.updated_at:
            inside = changes_any_folder(forge.changed_paths(hosting.path, pull.number), folders)
            step()
        checked[pull.number] = (pull.updated_at, inside)
    return checked


def _identities(installation: Installation, forge: Forge, pulls: list[OpenPull], step: Step) -> dict[Account, int]:
    """Returns the identity of each author and reviewer. A new one is stored at once, so no name is asked for twice."""
    accounts = {pull.author for pull in pulls if pull.author}
    for pull in pulls:
        accounts.update(pull.reviewers)
    with installation.db.read() as session:
        identities = account_identities(session, accounts)
    for account in sorted(accounts - identities.keys(), key=lambda account: account.id):
        name = forge.name_of(account)
        with installation.db.write() as session:
            identities[account] = insert_account(session, account, name)
        step()
    return identities
