"""Reading one repository's accounts, merged pull requests and reviews. Each step is stored, so any can be the last."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from jobs.forge.listings import tracking
from jobs.installation import Installation
from profiles.forge.protocol import Forge, ForgeError, NotFoundError, Pull
from profiles.forge.pulls import first_reviews, is_one_topic
from profiles.people.addresses import Holder, read_address
from storage.forge.accounts import account_identities, insert_account, link_address, record_lookups, unlinked_addresses
from storage.forge.hostings import update_hosting
from storage.forge.pulls import (
    described_pulls,
    insert_proposals,
    save_description,
    save_pull,
    stored_pulls,
    tie_pulls,
    was_squashed,
)
from storage.forge.tables import Hosting
from storage.history.repos import get_repo

Step = Callable[[], None]
"""Called after each address or pull request. It may raise a BylinesError to stop the read, which loses nothing."""

_MOST_FAILURES = 3


def link_accounts(installation: Installation, forge: Forge, hosting: Hosting, step: Step) -> None:
    """Asks the forge whose account each of the repository's authors has, starting with the latest to commit."""
    with installation.db.read() as session:
        unlinked = unlinked_addresses(session, hosting.repo_id, forge.host)
    waiting = {address: commit for address, commit in unlinked.items() if _worth_asking(address, forge)}
    while waiting:
        asked = max(waiting, key=lambda address: waiting[address])
        _, sha = waiting[asked]
        try:
            accounts = forge.authors(hosting.path, sha, asked)
        except NotFoundError:  # A commit in a folder that has not been pushed.
            accounts = {}
        # One answer may also tell of other addresses that are waiting.
        answered = {}
        for address in sorted(waiting.keys() & {asked, *accounts}):
            last_commit_at, _ = waiting.pop(address)
            answered[address] = last_commit_at
        with installation.db.write() as session:
            record_lookups(session, forge.host, answered)
            for address in answered:
                if account := accounts.get(address):
                    link_address(session, address, account)
        step()


def read_pulls(installation: Installation, forge: Forge, hosting: Hosting, step: Step) -> None:
    """Stores the merged pull requests that were updated since the last complete read.

    After an interruption the list is read again, but no pull request that is already stored.
    """
    started = int(time.time())
    since = _window_start(installation, started)
    stop = since
    version = None
    # The last read is built on only if it reached back far enough.
    if hosting.since is not None and hosting.since <= since:
        since = hosting.since
        stop = hosting.until or hosting.since
        version = hosting.version
    with installation.db.read() as session:
        stored = stored_pulls(session, hosting.repo_id)
        described = described_pulls(session, hosting.repo_id)
    feed = forge.pulls(hosting.path, version)
    until = stop
    failures = []
    for pull in feed.pulls:
        if pull.updated_at < stop:
            break
        # The next read stops at the first one listed. Any that is updated while we page is later than that.
        if until == stop:
            until = pull.updated_at
        if stored.get(pull.number) == pull.updated_at:
            if pull.number not in described:
                _add_description(installation, hosting, pull)
                step()
        elif pull.merged_at and pull.merged_at >= since:
            try:
                _read_pull(installation, forge, hosting, pull, new=pull.number not in stored)
                stored[pull.number] = pull.updated_at
                described.add(pull.number)
            except ForgeError as error:  # One that the forge cannot serve should not hold back those before it.
                failures.append(error)
                if len(failures) == _MOST_FAILURES:
                    break
            step()
    if failures:
        raise failures[0]
    with installation.db.write() as session:
        update_hosting(
            session, hosting.repo_id, since=since, until=until, version=feed.version, read_at=started, problem=None
        )


def tie_repo(installation: Installation, repo_id: int) -> None:
    """Ties the repository's pull requests to its commits. Call it when either has changed, before `update_derived`."""
    with tracking(installation) as session:
        if repo := get_repo(session, repo_id):
            tie_pulls(session, installation.settings.zone, repo)


def _worth_asking(email: str, forge: Forge) -> bool:
    """Says whether the forge could tell whose address it is.

    Anybody can add a placeholder address to their account, and some addresses already say whose they are.
    """
    address = read_address(email)
    return address.holder is not Holder.ANYONE and (address.github_id is None or address.forge != forge.host)


def _window_start(installation: Installation, now: int) -> int:
    """Returns the time from which pull requests are read. It starts a month, so that no month has only some reviews."""
    today = datetime.fromtimestamp(now, installation.settings.zone)
    year, month = divmod(today.year * 12 + today.month - 1 - installation.settings.pull_months, 12)
    return int(datetime(year, month + 1, 1, tzinfo=installation.settings.zone).timestamp())


def _add_description(installation: Installation, hosting: Hosting, pull: Pull) -> None:
    """Adds the description to a pull request that is stored without one. The list has it, so it takes no request."""
    with tracking(installation) as session:
        if get_repo(session, hosting.repo_id) is None:
            raise ForgeError("The repository was removed.")
        save_description(session, hosting.repo_id, pull)


def _read_pull(installation: Installation, forge: Forge, hosting: Hosting, pull: Pull, new: bool) -> None:
    """Fetches and stores a merged pull request's reviews and people, and its commits if it is `new`."""
    reviews = {}
    commits = []
    with suppress(NotFoundError):
        reviews = first_reviews(pull, forge.reviews(hosting.path, pull))
    if new and not pull.merge_sha:
        pull = replace(pull, merge_sha=forge.merge_sha(hosting.path, pull.number))
    accounts = {*reviews, pull.author} if pull.author else {*reviews}
    with installation.db.read() as session:
        identities = account_identities(session, accounts)
        squashed = was_squashed(session, pull)
    if new and not squashed and is_one_topic(pull):
        with suppress(NotFoundError):
            commits = forge.commits(hosting.path, pull.number)
    unknown = sorted(accounts - identities.keys(), key=lambda account: account.id)
    names = {account: forge.name_of(account) for account in unknown}
    with tracking(installation) as session:
        if get_repo(session, hosting.repo_id) is None:
            raise ForgeError("The repository was removed.")
        identities |= {account: insert_account(session, account, name) for account, name in names.items()}
        author = identities[pull.author] if pull.author else None
        times = {identities[reviewer]: at for reviewer, at in reviews.items()}
        save_pull(session, installation.settings.zone, hosting.repo_id, pull, author, times)
        if new:
            insert_proposals(session, hosting.repo_id, pull, commits)
