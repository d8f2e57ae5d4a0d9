"""Checks of the forges: their tokens, what is stale on each, and which repositories have no links."""

from collections.abc import Iterator

from bot.doctor.finding import Finding, Verdict
from jobs.forge.job import check_forge, on_every_site
from jobs.forge.problems import site_problems, token_shortfall
from jobs.forge.registry import KINDS
from jobs.forge.sites import configured_sites, locate_owner, page_of, token_for
from jobs.git.branch import origin_url
from jobs.installation import Installation
from jobs.settings import Settings
from jobs.sync.repo import open_repo
from profiles.errors import BylinesError
from profiles.sources import parse_remote
from storage.forge.hostings import read_owners
from storage.history.repos import list_repos
from storage.history.tables import Repo


def check_forges(installation: Installation) -> Iterator[Finding]:
    """Tries each forge's token, and yields what is stale there and which settings have no effect."""
    settings = installation.settings
    problems = {site.name: problem for site, problem in on_every_site(installation, check_forge)}
    for site in configured_sites(settings):
        if site.token is None:
            unset = f"{site.api.token_setting} is not set, so pull requests and reviews are not read."
            yield Finding(Verdict.SKIP, site.title, unset)
            continue
        if problem := problems[site.name]:
            yield Finding(Verdict.FAIL, site.title, problem)
        else:
            yield Finding(Verdict.OK, site.title, "the token works")
        with installation.db.read() as session:
            notes = site_problems(session, settings, site, list_repos(session))
            shortfall = token_shortfall(session, settings, site)
        yield from (Finding(Verdict.NOTE, site.title, sentence) for sentence in (*notes, shortfall) if sentence)
    yield from _tokens_without_sites(settings)
    with installation.db.read() as session:
        stranded = [name for name in read_owners(session) if locate_owner(settings, name) is None]
    for name in stranded:
        cure = f"Set its forge up again, or run: bylines repo remove '{name}/*'"
        yield Finding(Verdict.NOTE, "forges", f"{name}/* is followed, but no setting names that address. {cure}")


def check_links(installation: Installation) -> Iterator[Finding]:
    """Names the repositories whose commits cannot be linked to, with a cure for each host."""
    settings = installation.settings
    with installation.db.read() as session:
        unlinked = [repo for repo in list_repos(session) if not repo.url]
    by_cure: dict[str, list[str]] = {}
    for repo in unlinked:
        by_cure.setdefault(_link_cure(settings, repo), []).append(repo.name)
    for cure, names in by_cure.items():
        yield Finding(Verdict.NOTE, "links", f"There are none for {', '.join(names)}. {cure}")


def _tokens_without_sites(settings: Settings) -> Iterator[Finding]:
    """Yields a note for each token that has no site's address beside it.

    No address is assumed, because the token of a company's own server must not go to the maker's.
    """
    configured = {site.name for site in configured_sites(settings)}
    for kind in KINDS.values():
        if kind.api and kind.name not in configured and token_for(settings, kind.api):
            unused = f"{kind.api.token_setting} is not used until {kind.api.url_setting} has the site's address."
            yield Finding(Verdict.NOTE, kind.title, unused)


def _link_cure(settings: Settings, repo: Repo) -> str:
    """Says what would give the repository links to its forge."""
    try:
        source = repo.source if parse_remote(repo.source) else origin_url(open_repo(settings, repo))
        remote = parse_remote(source)
    except BylinesError:
        source = ""
        remote = None
    if remote is None or remote.scheme == "file":
        return "A folder is linked through its remote called origin, which must be on a forge."
    if page_of(settings, source):
        return "They come with the next sync."
    return f"Set BYLINES_FORGE_HOSTS={remote.host}=KIND, where KIND is one of {', '.join(KINDS)}. Then sync."
