"""Reading one repository's accounts, merged pull requests and reviews. Each step is stored, so any can be the last."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from jobs.installation import Installation
from jobs.listings import tracking
from profiles.forge import Forge, ForgeError, NotFoundError, Pull
from profiles.identity.addresses import Holder, read_address
from profiles.pulls import first_reviews, is_one_topic
from storage.accounts import account_identities, insert_account, link_address, record_lookups, unlinked_addresses
from storage.forge import Hosting, update_hosting
from storage.pulls import insert_proposals, save_pull, stored_pulls, tie_pulls, was_squashed
from storage.repos import get_repo

Step = Callable[[], None]
"""Called after each address or pull request. It may raise to stop the read, which loses nothing."""

_MOST_FAILURES = 3


def link_accounts(site: Installation, forge: Forge, hosting: Hosting, step: Step) -> None:
    with site.db.read() as tx:
        unlinked = unlinked_addresses(tx, hosting.repo_id)
    waiting = {address: commit for address, commit in unlinked.items() if _worth_asking(address)}
    while waiting:
        asked = max(waiting, key=waiting.__getitem__)
        try:
            accounts = forge.authors(hosting.path, waiting[asked][1])
        except NotFoundError:  # A commit in a folder that has not been pushed.
            accounts = {}
        answered = {address: waiting.pop(address)[0] for address in sorted(waiting.keys() & {asked, *accounts})}
        with site.db.write() as tx:
            record_lookups(tx, answered)
            for address in answered:
                if account := accounts.get(address):
                    link_address(tx, address, account)
        step()


def read_pulls(site: Installation, forge: Forge, hosting: Hosting, step: Step) -> None:
    """Back to the last complete read. After an interruption the list is read again, but no stored pull request."""
    started = int(time.time())
    since = _window_start(site, started)
    stop, version = since, None
    if hosting.since is not None and hosting.since <= since:
        since, stop, version = hosting.since, hosting.until or hosting.since, hosting.version
    with site.db.read() as tx:
        stored = stored_pulls(tx, hosting.repo_id)
    feed = forge.pulls(hosting.path, version)
    until, failures = stop, []
    for pull in feed.pulls:
        if pull.updated_at < stop:
            break
        # One that is updated while we page moves to the first page, which only the next read sees.
        until = pull.updated_at if until == stop else until
        if pull.merged_at and pull.merged_at >= since and stored.get(pull.number) != pull.updated_at:
            try:
                _read_pull(site, forge, hosting, pull, new=pull.number not in stored)
                stored[pull.number] = pull.updated_at
            except ForgeError as error:  # One that GitHub cannot serve should not hold back those before it.
                failures.append(error)
                if len(failures) == _MOST_FAILURES:
                    break
            step()
    if failures:
        raise failures[0]
    with site.db.write() as tx:
        update_hosting(
            tx, hosting.repo_id, since=since, until=until, version=feed.version, read_at=started, problem=None
        )


def tie_repo(site: Installation, repo_id: int) -> None:
    """To be called after new commits or new pull requests, and before settling."""
    with tracking(site) as tx:
        if repo := get_repo(tx, repo_id):
            tie_pulls(tx, site.settings.zone, repo)


def _worth_asking(email: str) -> bool:
    """Anybody can add a placeholder to their account, and some addresses already say whose they are."""
    address = read_address(email)
    return address.holder is not Holder.ANYONE and address.github_id is None


def _window_start(site: Installation, now: int) -> int:
    """The start of a month, so that no month has only some of its reviews."""
    today = datetime.fromtimestamp(now, site.settings.zone)
    year, month = divmod(today.year * 12 + today.month - 1 - site.settings.github_months, 12)
    return int(datetime(year, month + 1, 1, tzinfo=site.settings.zone).timestamp())


def _read_pull(site: Installation, forge: Forge, hosting: Hosting, pull: Pull, new: bool) -> None:
    reviews, commits = {}, []
    with suppress(NotFoundError):
        reviews = first_reviews(pull, forge.reviews(hosting.path, pull.number))
    accounts = {*reviews, pull.author} if pull.author else {*reviews}
    with site.db.read() as tx:
        identities, squashed = account_identities(tx, accounts), was_squashed(tx, pull)
    if new and not squashed and is_one_topic(pull):
        with suppress(NotFoundError):
            commits = forge.commits(hosting.path, pull.number)
    unknown = sorted(accounts - identities.keys(), key=lambda account: account.id)
    names = {account: forge.name_of(account) for account in unknown}
    with tracking(site) as tx:
        if get_repo(tx, hosting.repo_id) is None:
            raise ForgeError("The repository was removed.")
        identities |= {account: insert_account(tx, account, name) for account, name in names.items()}
        author = identities[pull.author] if pull.author else None
        times = {identities[reviewer]: at for reviewer, at in reviews.items()}
        save_pull(tx, site.settings.zone, hosting.repo_id, pull, author, times)
        if new:
            insert_proposals(tx, hosting.repo_id, pull, commits)
