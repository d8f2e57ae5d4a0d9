"""The job that reads what git cannot tell. It knows each forge only as a `profiles.forge.protocol.Forge`.

It does nothing for a site without a token. A forge's faults are stored for `forge_problems`, never raised. Each site
has its own thread, locks and pauses, so one that is down or slow holds up no other.
"""

import logging
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future, as_completed
from contextlib import AbstractContextManager, closing
from functools import partial
from importlib import import_module
from typing import TypeVar

from jobs.forge.kind import Site
from jobs.forge.listings import hosted_repos, locate_new, read_listings, tracking
from jobs.forge.open_pulls import read_open_pulls
from jobs.forge.problems import needs_token
from jobs.forge.pulls import Step, link_accounts, read_pulls, tie_repo
from jobs.forge.sites import connected_sites
from jobs.installation import Installation
from jobs.sync.derived import update_derived
from profiles.errors import BylinesError, describe_fault
from profiles.forge.protocol import Forge, ForgeError, OutageError
from storage.forge.hostings import set_outage, update_hosting
from storage.forge.tables import Hosting

Outcome = TypeVar("Outcome")

log = logging.getLogger(__name__)


def open_forge(installation: Installation, site: Site, leave_reserve: bool = False) -> AbstractContextManager[Forge]:
    """Connects to a site, and fails without its token. With `leave_reserve`, some quota is left to others."""
    if site.token is None:
        raise BylinesError(needs_token(site))
    forge: Forge = import_module(site.api.module).connect(installation, site, leave_reserve)
    return closing(forge)


def refresh_site(installation: Installation, site: Site) -> None:
    """Reads the site's listings, and then its pull requests."""
    if refresh_listings(installation, site):
        refresh_pulls(installation, site)


def refresh_listings(installation: Installation, site: Site) -> bool:
    """Registers new repositories and follows renames. Says whether the forge could be asked."""
    return _run_on_site(installation, site, "listings", partial(read_listings, installation, site))


def refresh_pulls(
    installation: Installation, site: Site, only: Collection[int] | None = None, step: Step = lambda: None
) -> None:
    """Reads accounts, pull requests and reviews, of those repositories or of all on the site."""
    _run_on_site(installation, site, "pulls", lambda forge: _read_repos(installation, site, forge, only, step))


def check_forge(installation: Installation, site: Site) -> str | None:
    """Asks the forge now. Returns the problem and its cure, if there is one."""
    try:
        with open_forge(installation, site) as forge:
            forge.check()
    except (ForgeError, OutageError) as error:
        return str(error)
    return None


def on_every_site(
    installation: Installation, work: Callable[[Installation, Site], Outcome], sites: Iterable[Site] | None = None
) -> Iterator[tuple[Site, Outcome]]:
    """Does the work on those sites, or on all that have a token, side by side. Gives each outcome when it is there."""
    if sites is None:
        sites = connected_sites(installation.settings)
    started = {in_background(partial(work, installation, site)): site for site in sites}
    for future in as_completed(started):
        yield started[future], future.result()


def in_background(work: Callable[[], Outcome]) -> Future[Outcome]:
    """Starts the work on a thread of its own. Unlike an executor's, that thread does not outlast Ctrl-C."""
    future: Future[Outcome] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def _run_on_site(installation: Installation, site: Site, task: str, work: Callable[[Forge], None]) -> bool:
    """Does the work, stores any outage, and says whether there was none.

    Each task has its own lock, because git waits for the listings and must not wait for a long read of pull requests.
    """
    with installation.db.lock(f"{site.name} {task}"):
        outage = None
        try:
            with open_forge(installation, site, leave_reserve=True) as forge:
                work(forge)
        except OutageError as error:
            outage = str(error)
            log.info("forge outage=%s", outage)
        with installation.db.write() as session:
            set_outage(session, site.name, outage)
    update_derived(installation)
    return outage is None


def _read_repos(installation: Installation, site: Site, forge: Forge, only: Collection[int] | None, step: Step) -> None:
    """Reads the accounts and pull requests of the site's repositories, or of those in `only`."""
    locate_new(installation, site, forge)
    with tracking(installation) as session:
        on_site = hosted_repos(session, installation.settings, site)
    hosted = [hosting for repo, hosting in on_site if only is None or repo.id in only]
    hosted = [hosting for hosting in hosted if hosting.forge_id and not hosting.absence]
    # A long first read goes last, so that it cannot use up the rate limit before the others have had their news.
    hosted.sort(key=lambda hosting: hosting.read_at is None)
    # Accounts go first: until an address is linked, its owner's reviews look like a stranger's, who has not opted out.
    linked = _link_all(installation, forge, hosted, step)
    for hosting in linked:
        try:
            _attempt(installation, hosting, partial(read_pulls, installation, forge, hosting, step))
            _attempt(installation, hosting, partial(read_open_pulls, installation, forge, hosting, step))
        finally:
            tie_repo(installation, hosting.repo_id)
        update_derived(installation)
    # git may have read new authors meanwhile, as it does when a server first starts.
    _link_all(installation, forge, linked, step)


def _link_all(installation: Installation, forge: Forge, hosted: list[Hosting], step: Step) -> list[Hosting]:
    """Links each repository's authors to their accounts, and returns the repositories for which that succeeded."""
    linked = []
    for hosting in hosted:
        if _attempt(installation, hosting, partial(link_accounts, installation, forge, hosting, step)):
            linked.append(hosting)
    return linked


def _attempt(installation: Installation, hosting: Hosting, read: Callable[[], None]) -> bool:
    """Runs one repository's read, and says whether it worked. Its problem is stored, so that it stops no other."""
    try:
        read()
        return True
    except ForgeError as error:
        problem = str(error)
    except (OutageError, BylinesError):  # The forge or the database is down for the others too.
        raise
    except Exception as error:
        problem = describe_fault(error)
    log.info("forge repo=%s error=%s", hosting.path, problem)
    with installation.db.write() as session:
        update_hosting(session, hosting.repo_id, problem=problem)
    return False
