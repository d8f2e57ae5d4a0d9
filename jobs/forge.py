"""The job that reads what git cannot tell. It knows the forge only as a `profiles.forge.Forge`.

Without a token it does nothing. The forge's faults are stored for `storage.forge.forge_problems`, never raised.
"""

import logging
from collections.abc import Callable, Collection
from functools import partial

from jobs.github.api import GitHub
from jobs.installation import Installation
from jobs.listings import hosted_repos, locate_new, read_listings, tracking
from jobs.pulls import Step, link_accounts, read_pulls, tie_repo
from jobs.settle import settle
from profiles.errors import BylinesError
from profiles.forge import Forge, ForgeError, OutageError
from storage.forge import Hosting, set_outage, update_hosting

NEEDS_TOKEN = "Following a whole organisation needs a token. Set GITHUB_TOKEN, or add each owner/repo by itself."

log = logging.getLogger(__name__)


def open_forge(site: Installation) -> Forge:
    """The one place that chooses the forge. It fails without a token."""
    if site.settings.github_token is None:
        raise BylinesError(NEEDS_TOKEN)
    return GitHub(site, site.settings.github_token.get_secret_value())


def refresh_forge(site: Installation, step: Step = lambda: None) -> None:
    if refresh_listings(site):
        refresh_pulls(site, step=step)


def refresh_listings(site: Installation) -> bool:
    """Registers new repositories, and follows renames. Whether the forge could be asked."""
    return _run(site, "forge listings", lambda forge: read_listings(site, forge))


def refresh_pulls(site: Installation, only: Collection[int] | None = None, step: Step = lambda: None) -> None:
    """Accounts, pull requests and reviews, of those repositories or of all."""
    _run(site, "forge pulls", lambda forge: _read_repos(site, forge, only, step))


def check_forge(site: Installation) -> str | None:
    """Asks the forge now. The problem and its cure, if there is one."""
    try:
        if site.settings.github_token:
            open_forge(site).check()
    except (ForgeError, OutageError) as error:
        return str(error)
    return None


def _run(site: Installation, lock: str, work: Callable[[Forge], None]) -> bool:
    """Each kind of work has its own lock, because git waits for the listings and must not wait for a backfill."""
    if site.settings.github_token is None:
        return False
    with site.db.lock(lock):
        outage = None
        try:
            work(open_forge(site))
        except OutageError as error:
            log.info("forge outage=%s", outage := str(error))
        with site.db.write() as tx:
            set_outage(tx, outage)
    settle(site)
    return outage is None


def _read_repos(site: Installation, forge: Forge, only: Collection[int] | None, step: Step) -> None:
    locate_new(site, forge)
    with tracking(site) as tx:
        hosted = [hosting for repo, hosting in hosted_repos(tx, site.settings) if only is None or repo.id in only]
    # A long backfill goes last, so that it cannot use up the rate limit before the others have had their news.
    hosted = sorted((each for each in hosted if each.forge_id and not each.absence), key=lambda h: h.read_at is None)
    # Accounts go first: until an address is linked, its owner's reviews look like a stranger's, who has not opted out.
    linked = _link_all(site, forge, hosted, step)
    for hosting in linked:
        try:
            _attempt(site, hosting, partial(read_pulls, site, forge, hosting, step))
        finally:
            tie_repo(site, hosting.repo_id)
        settle(site)
    _link_all(site, forge, linked, step)  # For what git has read meanwhile, as it does when a server first starts.


def _link_all(site: Installation, forge: Forge, hosted: list[Hosting], step: Step) -> list[Hosting]:
    """Those for which it succeeded."""
    return [each for each in hosted if _attempt(site, each, partial(link_accounts, site, forge, each, step))]


def _attempt(site: Installation, hosting: Hosting, read: Callable[[], None]) -> bool:
    """One repository's trouble stops no other."""
    try:
        read()
    except ForgeError as error:
        log.info("forge repo=%s error=%s", hosting.path, error)
        with site.db.write() as tx:
            update_hosting(tx, hosting.repo_id, problem=str(error))
        return False
    return True
