"""Adding, finding and removing the repositories that are tracked."""

import os
import re
import shutil
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from jobs.forge.following import dismiss_repo, register_owner
from jobs.forge.listings import tracking
from jobs.forge.registry import KINDS
from jobs.forge.sites import configured_sites, locate, owner_in, page_of, shorthand_site, site_serving
from jobs.git.branch import open_folder, origin_url
from jobs.installation import Installation
from jobs.settings import Settings
from jobs.sync.derived import DERIVED_LOCK, update_derived
from jobs.sync.repo import check_choices, graph_folder, mirror_folder, repo_lock
from profiles.errors import BylinesError
from profiles.sources import RepoPage, origin_of, parse_remote
from storage.forge.hostings import read_hostings, read_owners
from storage.history.holds import hold_repo
from storage.history.repos import begin_removal, delete_repo, get_repo, insert_repo, list_repos, update_repo
from storage.history.restrictions import set_restriction
from storage.history.tables import Repo

_SHORTHAND = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*/[\w.-]+")
_NAME = re.compile(r"[\w.][\w.+@~/ -]{0,199}")


class _Place(NamedTuple):
    source: str
    """As it is stored."""
    name: str
    page: RepoPage | None


def add_repo(
    installation: Installation,
    source: str,
    name: str | None = None,
    branch: str | None = None,
    folders: Sequence[str] = (),
    *,
    try_url: bool = False,
) -> tuple[Repo, bool]:
    """Registers a repository, and returns it with whether it is new.

    Adding one again changes only the options that are given. A change to a branch or a folder that the repository does
    not have is refused. With `try_url`, so is a new URL that cannot be fetched.
    """
    place = _resolve(installation.settings, source.strip())
    folders = sorted({Path(folder).as_posix().strip("/") or "." for folder in folders})
    if any(".." in folder.split("/") for folder in folders):
        raise BylinesError("That folder is outside the repository. Give --folder a path from the repository's top.")
    with installation.db.read() as session:
        _, known = _match(list_repos(session), place, name)
    if known:
        options = _options(known, branch, folders)
        moves = try_url and known.source != place.source
        if moves or options != _options(known, None, ()):
            try:
                check_choices(installation, known.changed(source=place.source, **options))
            except BylinesError as error:
                raise BylinesError(f"{known.name}: {error} Nothing was changed.") from None
    return _register(installation, place, name, branch, folders)


def add_remote(installation: Installation, source: str) -> tuple[Repo, bool]:
    """Registers a URL for somebody with no right to this machine's files or network, and says whether it is new.

    A new repository is held, since the server's credentials may open more than the workspace should see. One that is
    tracked already stays exactly as it is.
    """
    place = _allowed_place(installation.settings, source)
    with tracking(installation) as session:
        name, known = _match(list_repos(session), place, None)
        if known:
            return known, False
        repo = insert_repo(session, name, place.source, None, (), place.page)
        hold_repo(session, repo.id, tell_admins=False)
        return repo, True


def other_address(settings: Settings, repo: Repo, source: str) -> str | None:
    """Returns the URL that `source` stands for, if it reaches the repository in another way than the stored one."""
    wanted = _allowed_place(settings, source).source
    if not _same(wanted, repo.source):
        return None
    spellings = {url.lower().rstrip("/").removesuffix(".git") for url in (wanted, repo.source)}
    return wanted if len(spellings) > 1 else None


def _allowed_place(settings: Settings, source: str) -> _Place:
    """Resolves a source that was given in Slack, and raises unless it is a URL on an allowed host."""
    place = _remote_place(settings, source.strip())
    remote = parse_remote(place.source) if place else None
    if not place or not remote or remote.scheme == "file":
        raise BylinesError("Give owner/repo, ORG/* or an https or ssh URL. Folders are added with: bylines repo add")
    hosts = {*map(str.lower, settings.allowed_hosts), *(site.host for site in configured_sites(settings))}
    allowed = remote.host in hosts and remote.scheme in ("https", "ssh")
    if not allowed and site_serving(settings, place.source) is None:
        raise BylinesError("Only https and ssh URLs on the hosts in BYLINES_ALLOWED_HOSTS can be added from here.")
    return place


def add_configured(installation: Installation) -> list[str]:
    """Registers the sources in BYLINES_REPOS. One that cannot be added stops nothing: its problem is returned.

    Every command does this, so it makes no request, and only reads when nothing is new.
    """
    settings = installation.settings
    with installation.db.read() as session:
        repos, owners = list_repos(session), read_owners(session)
        paths = {(hosting.forge, path) for hosting in read_hostings(session).values() for path in hosting.paths}
    problems = []
    for number, source in enumerate(settings.repos, 1):
        try:
            if owner := owner_in(settings, source):
                register_owner(installation, owner, owners)
            elif not _is_registered(settings, source, repos, paths):
                add_repo(installation, source)
        except BylinesError as error:
            problems.append(f"BYLINES_REPOS, entry {number}: {error}")
    return problems


def find_repo(installation: Installation, name: str) -> Repo:
    """Finds a repository by its full name or its source, or by the name's last part where only one has it."""
    with installation.db.read() as session:
        repos = list_repos(session)
    wanted = name.lower()
    matches = [repo for repo in repos if wanted in (repo.name.lower(), repo.source.lower())]
    if not matches:
        matches = [repo for repo in repos if repo.name.lower().rpartition("/")[2] == wanted]
    if len(matches) > 1:
        raise BylinesError(f"{name} could be {' or '.join(repo.name for repo in matches)}. Give the full name.")
    if not matches:
        raise BylinesError(f"No repository is called {name}. See: bylines repo list")
    return matches[0]


def remove_repo(installation: Installation, repo: Repo, for_good: bool = True) -> None:
    """Forgets its commits and deletes its mirror. A folder that was read in place is not touched.

    `for_good` keeps its organisation's listing from bringing it back.
    """
    with installation.db.write() as session:
        begin_removal(session, repo.id, for_good)
    with installation.db.lock(repo_lock(repo.id)):
        with installation.db.lock(DERIVED_LOCK), tracking(installation) as session:
            if for_good:
                dismiss_repo(session, installation.settings, repo.id)
            delete_repo(session, repo.id)
        shutil.rmtree(mirror_folder(installation.settings, repo), ignore_errors=True)
        shutil.rmtree(graph_folder(installation.settings, repo), ignore_errors=True)
    update_derived(installation)


def return_warning(installation: Installation, removed: Repo) -> str:
    """Returns the warning that a repository which was just removed will come back, or else nothing."""
    settings = installation.settings
    with installation.db.read() as session:
        repos = list_repos(session)
    for source in settings.repos:
        with suppress(BylinesError):  # Start-up reports a bad entry.
            place = _resolve(settings, source)
            same = _same(place.source, removed.source) or (place.page is not None and place.page.url == removed.url)
            if same and not _is_registered(settings, source, repos, ()):
                still = ", still restricted" if removed.channel else ""
                return f" It is in BYLINES_REPOS, so it will come back at the next start{still}. Take it out there too."
    return ""


def restrict_repo(installation: Installation, repo: Repo, channel: str | None) -> None:
    with installation.db.write() as session:
        set_restriction(session, repo.id, channel)


def _register(
    installation: Installation, place: _Place, name: str | None, branch: str | None, folders: Sequence[str]
) -> tuple[Repo, bool]:
    with tracking(installation) as session:
        name, known = _match(list_repos(session), place, name)
        if known is None:
            narrowing = [folder for folder in folders if folder != "."]
            return insert_repo(session, name, place.source, branch, narrowing, place.page), True
        options = _options(known, branch, folders)
        if options["folders"] != known.folders:
            options["screened"] = False  # The new folders may be those of a closed repository.
        update_repo(session, known.id, source=place.source, **options)
        return get_repo(session, known.id) or known, False


def _match(repos: Sequence[Repo], place: _Place, name: str | None) -> tuple[str, Repo | None]:
    """Returns what the repository is to be called, and the tracked one that it is already, if any."""
    if name is not None and not _NAME.fullmatch(name):
        raise BylinesError("That name will not do. Use letters, digits and . _ - /, as in --name acme/app.")
    same_source = [repo for repo in repos if _same(repo.source, place.source)]
    if name is None:
        name = same_source[0].name if same_source else re.sub(r"[^\w.+@~/ -]", "-", place.name)
    known = next((repo for repo in repos if repo.name.lower() == name.lower()), None)
    if known and known not in same_source:
        raise BylinesError(f"Another repository is called {known.name}. Give this one a --name, or remove that.")
    return name, known


def _options(known: Repo, branch: str | None, folders: Sequence[str]) -> dict[str, object]:
    """Returns the branch and the folders that a tracked repository has after it is added again with these."""
    return {"branch": branch or known.branch, "folders": () if "." in folders else tuple(folders or known.folders)}


def _is_registered(settings: Settings, source: str, repos: Sequence[Repo], paths: Collection[tuple[str, str]]) -> bool:
    """Says whether the source is a tracked repository.

    `paths` has former ones too, by forge, so that a renamed repository does not come back under its old name.
    """
    if folder := _existing_folder(source):
        return any(repo.source == str(folder) for repo in repos)
    if (place := _remote_place(settings, source)) is None:
        return False
    if any(repo.source == place.source for repo in repos):
        return True
    # The same repository at a new URL, as over ssh, is registered again to store that URL.
    location = locate(settings, place.source)
    moved_on = location is not None and (location.site.name, location.path.lower()) in paths
    return moved_on and not any(_same(repo.source, place.source) for repo in repos)


def _existing_folder(source: str) -> Path | None:
    folder = os.path.expanduser(source)  # noqa: PTH111  Path's methods raise for an unknown user or a long name.
    return Path(folder).resolve() if os.path.exists(folder) else None  # noqa: PTH110


def _resolve(settings: Settings, source: str) -> _Place:
    if not source or not source.isprintable():
        raise BylinesError("That is no source. Give a folder, a git URL, or GitHub's owner/repo.")
    folder = _existing_folder(source)
    if folder is None:
        if place := _remote_place(settings, source):
            return place
        folder = Path(source).absolute()  # Opening it says what is wrong.
    page = page_of(settings, origin_url(open_folder(folder, settings.git_timeout)))
    if page is None:
        return _Place(str(folder), _name_from(str(folder), parts=1), None)
    location = locate(settings, page.url)
    return _Place(str(folder), location.path if location else _name_from(page.url, parts=2), page)


def _remote_place(settings: Settings, source: str) -> _Place | None:
    if _SHORTHAND.fullmatch(source):
        source = f"{shorthand_site(settings).url}/{source.removesuffix('.git')}.git"
    remote = parse_remote(source) if source.isprintable() else None
    if remote is None:
        return None
    if remote.has_secret:
        raise BylinesError(
            "That URL holds a secret. Leave it out, and use its forge's token setting, ssh or a git helper."
        )
    if remote.path.endswith("/*"):
        pairs = ", ".join(f"{kind.api.url_setting} and {kind.api.token_setting}" for kind in KINDS.values() if kind.api)
        raise BylinesError(f"To follow a group, start with the address of a forge that is set up. See {pairs}.")
    name = _name_from(remote.path, parts=1 if remote.scheme == "file" else 2) or remote.host
    location = locate(settings, source)
    return _Place(source, location.path if location else name, page_of(settings, source))


def _name_from(path: str, parts: int) -> str:
    return "/".join(path.removesuffix(".git").strip("/").split("/")[-parts:])


def _same(one: str, other: str) -> bool:
    """Says whether two sources are one repository, perhaps over https and ssh."""
    first, second = parse_remote(one), parse_remote(other)
    if first and second and first.scheme != "file":
        if first.scheme == second.scheme and first.over_http and origin_of(one) != origin_of(other):
            return False  # Two servers on one host.
        return (first.host, first.path.lower()) == (second.host, second.path.lower())
    return one == other
