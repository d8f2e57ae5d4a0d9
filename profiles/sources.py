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
    """The URL of a repository, parsed."""

    scheme: str
    host: str
    port: int | None
    path: str
    """The path, without slashes at its ends and without `.git`."""
    has_secret: bool

    @property
    def over_http(self) -> bool:
        return self.scheme in ("http", "https")


def parse_remote(source: str) -> Remote | None:
    """Parses a URL, or git's short form `user@host:path`. It returns None for anything else, such as a local path."""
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
    user_is_a_token = url.scheme != "ssh" and _TOKEN_LIKE.search(url.username or "")
    has_secret = bool(url.password or url.query or user_is_a_token)
    return Remote(url.scheme, host, port, _trim(url.path), has_secret)


def usual_page(remote: Remote) -> str | None:
    """Returns where a forge at the root of that host would show the repository."""
    if remote.over_http:
        port = f":{remote.port}" if remote.port else ""
        return f"{remote.scheme}://{remote.host}{port}/{remote.path}"
    host = web_host(remote.host)
    return f"https://{host}/{remote.path}" if "." in host else None


def web_host(ssh_host: str) -> str:
    """Returns the host of a forge's web pages. People with several keys use an ssh alias such as github.com-work."""
    return re.sub(r"^(?:ssh\.|altssh\.)|(?<=\.com)-.*|(?<=\.org)-.*", "", ssh_host)


def commit_url(repo: Linkable, sha: str) -> str | None:
    return f"{repo.url}/{repo.routes.commit}/{sha}" if repo.url else None


def pull_url(repo: Linkable, number: int) -> str | None:
    return f"{repo.url}/{repo.routes.pull}/{number}" if repo.url else None


def file_url(repo: Linkable, sha: str, path: str, line: int | None = None) -> str | None:
    """Returns the link to a file or a folder as of a commit, or None if the repository has no page."""
    if not repo.url:
        return None
    place = "" if line is None else f"#{repo.routes.line}{line}"
    return f"{repo.url}/{repo.routes.file}/{sha}/{quote(path)}{place}"


def _trim(path: str) -> str:
    return path.strip("/").removesuffix(".git").rstrip("/")


def origin_of(url: str) -> tuple[str, str | None, int | None] | None:
    """Returns the scheme, host and port of a URL, or None if it is malformed."""
    try:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname, parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        return None
