"""Where a repository lives, and how its commits are linked to."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Protocol
from urllib.parse import quote, urlsplit

from profiles.errors import BylinesError

_SCP = re.compile(r"(?:([\w.-]+)@)?([A-Za-z0-9][\w.-]+):(?!//|:)(\S+)")
_SCHEMES = ("https", "http", "ssh", "git", "file")
_TOKEN_LIKE = re.compile(r"^(?:gh[a-z]_|github_pat_|glpat-)|[A-Za-z0-9]{24}")


class Routes(NamedTuple):
    """What a kind of forge puts after a repository's address to show each thing."""

    commit: str = "commit"
    pull: str = "pull"
    file: str = "blob"
    line: str = "L"
    """What comes between the # and a line's number."""


class RepoPage(NamedTuple):
    """A repository's page on a forge."""

    url: str
    forge: str
    """The name of the kind of forge."""
    routes: Routes


class Linkable(Protocol):
    """A repository, as far as its links go."""

    @property
    def url(self) -> str | None: ...

    @property
    def routes(self) -> Routes: ...


@dataclass(frozen=True, slots=True)
class Remote:
    scheme: str
    host: str
    port: int | None
    path: str
    """Without slashes at the ends and without `.git`."""
    has_secret: bool

    @property
    def over_http(self) -> bool:
        return self.scheme in ("http", "https")


def parse_remote(source: str) -> Remote | None:
    """None where the source is no URL."""
    if scp := _SCP.fullmatch(source):
        return Remote("ssh", scp[2].lower(), None, _trim(scp[3]), has_secret=False)
    if "://" not in source:
        return None
    try:
        url = urlsplit(source)
        port = url.port
    except ValueError:
        raise BylinesError("That URL is malformed. Copy it again from the repository's page.") from None
    host = url.hostname or ""
    if url.scheme not in _SCHEMES or host.startswith("-") or not (host or url.scheme == "file"):
        raise BylinesError("That URL cannot be fetched. Use one that starts with https://, ssh:// or git@.")
    secret = url.password or url.query or (url.scheme != "ssh" and _TOKEN_LIKE.search(url.username or ""))
    return Remote(url.scheme, host, port, _trim(url.path), bool(secret))


def usual_page(remote: Remote) -> str | None:
    """Returns where a forge at the root of that host would show the repository."""
    if remote.over_http:
        return f"{remote.scheme}://{remote.host}{f':{remote.port}' if remote.port else ''}/{remote.path}"
    host = web_host(remote.host)
    return f"https://{host}/{remote.path}" if "." in host else None


def web_host(ssh_host: str) -> str:
    """People with several keys reach a forge through an ssh alias such as github.com-work."""
    return re.sub(r"^(?:ssh\.|altssh\.)|(?<=\.com)-.*|(?<=\.org)-.*", "", ssh_host)


def commit_url(repo: Linkable, sha: str) -> str | None:
    return f"{repo.url}/{repo.routes.commit}/{sha}" if repo.url else None


def pull_url(repo: Linkable, number: int) -> str | None:
    return f"{repo.url}/{repo.routes.pull}/{number}" if repo.url else None


def file_url(repo: Linkable, sha: str, path: str, line: int | None = None) -> str | None:
    """Of a folder too."""
    if not repo.url:
        return None
    place = "" if line is None else f"#{repo.routes.line}{line}"
    return f"{repo.url}/{repo.routes.file}/{sha}/{quote(path)}{place}"


def _trim(path: str) -> str:
    return path.strip("/").removesuffix(".git").rstrip("/")


def origin_of(url: str) -> tuple[str, str | None, int | None] | None:
    try:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname, parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        return None
