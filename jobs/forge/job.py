"""The job that reads what git cannot tell. It knows the forge only as a `profiles.forge.protocol.Forge`.

Without a token it does nothing. The forge's faults are stored for `forge_problems`, never raised.
"""

import logging
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, closing
from functools import partial

from jobs.forge.listings import hosted_repos, locate_new, read_listings, tracking
from jobs.forge.open_pulls import read_open_pulls
from jobs.forge.pulls import Step, link_accounts, read_pulls, tie_repo
from jobs.installation import Installation
from jobs.sync.derived import update_derived
from profiles.errors import BylinesError, describe_fault
from profiles.forge.protocol import Forge, ForgeError, OutageError
from storage.forge.hostings import set_outage, update_hosting
from storage.forge.tables import Hosting

NEEDS_TOKEN = "Following a whole organisation needs a token. Set GITHUB_TOKEN, or add each owner/repo by itself."

log = logging.getLogger(__name__)


def open_forge(installation: Installation, sparing: bool = False) -> AbstractContextManager[Forge]:
    """The one place that chooses the forge. It fails without a token. `sparing` leaves some quota to others."""
    if installation.settings.github_token is None:
        raise BylinesError(NEEDS_TOKEN)
    from jobs.forge.github.api import GitHub  # Only now, because most commands need no HTTP client.

    return closing(GitHub(installation, installation.settings.github_token.get_secret_value(), sparing))


def refresh_forge(installation: Installation) -> None:
    if refresh_listings(installation):
        refresh_pulls(installation)


def refresh_listings(installation: Installation) -> bool:
    """Registers new repositories, and follows renames. Whether the forge could be asked."""
    return _run(installation, "forge listings", lambda forge: read_listings(installation, forge))


def refresh_pulls(installation: Installation, only: Collection[int] | None = None, step: Step = lambda: None) -> None:
    """Accounts, pull requests and reviews, of those repositories or of all."""
    _run(installation, "forge pulls", lambda forge: _read_repos(installation, forge, only, step))


def check_forge(installation: Installation) -> str | None:
    """Asks the forge now. The problem and its cure, if there is one."""
    try:
        if installation.settings.github_token:
            with open_forge(installation) as forge:
                forge.check()
    except (ForgeError, OutageError) as error:
        return str(error)
    return None


def _run(installation: Installation, lock: str, work: Callable[[Forge], None]) -> bool:
    """Each kind of work has its own lock, because git waits for the listings and must not wait for a backfill."""
    if installation.settings.github_token is None:
        return False
    with installation.db.lock(lock):
        outage = None
        try:
            with open_forge(installation, sparing=True) as forge:
                work(forge)
        except OutageError as error:
            log.info("forge outage=%s", outage := str(error))
        with installation.db.write() as session:
            set_outage(session, outage)
    update_derived(installation)
    return outage is None


def _read_repos(installation: Installation, forge: Forge, only: Collection[int] | None, step: Step) -> None:
    locate_new(installation, forge)
    with tracking(installation) as session:
        hosted = [
            hosting for repo, hosting in hosted_repos(session, installation.settings) if only is None or repo.id in only
        ]
    # A long backfill goes last, so that it cannot use up the rate limit before the others have had their news.
    hosted = sorted((each for each in hosted if each.forge_id and not each.absence), key=lambda h: h.read_at is None)
    # Accounts go first: until an address is linked, its owner's reviews look like a stranger's, who has not opted out.
    linked = _link_all(installation, forge, hosted, step)
    for hosting in linked:
        try:
            _attempt(installation, hosting, partial(read_pulls, installation, forge, hosting, step))
            _attempt(installation, hosting, partial(read_open_pulls, installation, forge, hosting, step))
        finally:
            tie_repo(installation, hosting.repo_id)
        update_derived(installation)
    _link_all(
        installation, forge, linked, step
    )  # For what git has read meanwhile, as it does when a server first starts.


def _link_all(installation: Installation, forge: Forge, hosted: list[Hosting], step: Step) -> list[Hosting]:
    """Those for which it succeeded."""
    return [
        each for each in hosted if _attempt(installation, each, partial(link_accounts, installation, forge, each, step))
    ]


def _attempt(installation: Installation, hosting: Hosting, read: Callable[[], None]) -> bool:
    """One repository's trouble stops no other."""
    try:
        read()
        return True
    except ForgeError as error:
        problem = str(error)
    except (OutageError, BylinesError):  # Of the forge or of the database, so the others would meet it too.
        raise
    except Exception as error:
        problem = describe_fault(error)
    log.info("forge repo=%s error=%s", hosting.path, problem)
    with installation.db.write() as session:
        update_hosting(session, hosting.repo_id, problem=problem)
    return False
