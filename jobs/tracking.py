"""Adding, finding and removing the repositories that are tracked."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from jobs.git.branch import open_folder, origin_url
from jobs.installation import Installation
from jobs.settings import Settings
from jobs.settle import SETTLE_LOCK, settle
from jobs.sync import mirror_folder, repo_lock
from profiles.errors import BylinesError
from profiles.sources import parse_remote, web_url
from storage.repos import Repo, delete_repo, get_repo, insert_repo, list_repos, update_repo

_SHORTHAND = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*/[\w.-]+")
_NAME = re.compile(r"[\w.][\w.+@~/ -]{0,199}")


def add_repo(
    site: Installation, source: str, name: str | None = None, branch: str | None = None, folders: Sequence[str] = ()
) -> tuple[Repo, bool]:
    """The repository, and whether it is new. Adding one again changes only the options that are given."""
    source, usual_name = _resolve(site.settings, source.strip())
    if name is not None and not _NAME.fullmatch(name):
        raise BylinesError("That name will not do. Use letters, digits and . _ - /, as in --name acme/app.")
    folders = sorted({Path(folder).as_posix().strip("/") for folder in folders})
    with site.db.lock("tracking"), site.db.write() as tx:
        repos = list_repos(tx)
        same_source = [repo for repo in repos if _same(repo.source, source)]
        if name is None:
            known = next(iter(same_source), None)
            name = known.name if known else re.sub(r"[^\w.+@~/ -]", "-", usual_name)
        known = next((repo for repo in repos if repo.name.lower() == name.lower()), None)
        if known is None:
            return insert_repo(tx, name, source, branch, [folder for folder in folders if folder != "."]), True
        if known not in same_source:
            raise BylinesError(f"Another repository is called {known.name}. Give this one a --name, or remove that.")
        folders = [] if "." in folders else folders or known.folders
        update_repo(tx, known.id, source=source, branch=branch or known.branch, folders=folders)
        return get_repo(tx, known.id) or known, False


def add_configured(site: Installation) -> list[str]:
    """Registers the sources in BYLINES_REPOS. One that cannot be added stops nothing: its problem is returned."""
    problems = []
    for number, source in enumerate(site.settings.repos, 1):
        try:
            add_repo(site, source)
        except BylinesError as error:
            problems.append(f"BYLINES_REPOS, entry {number}: {error}")
    return problems


def find_repo(site: Installation, name: str) -> Repo:
    """By its full name, or by the last part where only one has it."""
    with site.db.read() as tx:
        repos = list_repos(tx)
    wanted = name.lower()
    matches = [repo for repo in repos if wanted in (repo.name.lower(), repo.source.lower())]
    matches = matches or [repo for repo in repos if repo.name.lower().rpartition("/")[2] == wanted]
    if len(matches) > 1:
        raise BylinesError(f"{name} could be {' or '.join(repo.name for repo in matches)}. Give the full name.")
    if not matches:
        raise BylinesError(f"No repository is called {name}. See: bylines repo list")
    return matches[0]


def remove_repo(site: Installation, repo: Repo) -> None:
    """Forgets its commits and deletes its mirror. A folder that was read in place is not touched."""
    with site.db.lock(repo_lock(repo.id)):
        with site.db.lock(SETTLE_LOCK), site.db.write() as tx:
            delete_repo(tx, repo)
        shutil.rmtree(mirror_folder(site.settings, repo), ignore_errors=True)
    settle(site)


def restrict_repo(site: Installation, repo: Repo, channel: str | None) -> None:
    with site.db.write() as tx:
        update_repo(tx, repo.id, channel=channel)


def _resolve(settings: Settings, source: str) -> tuple[str, str]:
    """The source as it is stored, and the name that it suggests."""
    folder = Path(source).expanduser()
    if not source or not source.isprintable():
        raise BylinesError("That is no source. Give a folder, a git URL, or GitHub's owner/repo.")
    if not folder.exists():
        if _SHORTHAND.fullmatch(source):
            source = f"{settings.github_url}/{source.removesuffix('.git')}.git"
        if remote := parse_remote(source):
            if remote.has_secret:
                raise BylinesError("That URL holds a secret. Leave it out, and use GITHUB_TOKEN, ssh or a git helper.")
            return source, _name_from(remote.path, parts=1 if remote.scheme == "file" else 2) or remote.host
    folder = folder.resolve()
    origin = web_url(origin_url(open_folder(folder, settings.git_timeout)), settings.github_host)
    return str(folder), _name_from(origin, parts=2) if origin else _name_from(str(folder), parts=1)


def _name_from(path: str, parts: int) -> str:
    return "/".join(path.removesuffix(".git").strip("/").split("/")[-parts:])


def _same(one: str, other: str) -> bool:
    """Whether two sources are one repository, perhaps over https and ssh."""
    first, second = parse_remote(one), parse_remote(other)
    if first and second and first.scheme != "file":
        return (first.host, first.path.lower()) == (second.host, second.path.lower())
    return one == other
