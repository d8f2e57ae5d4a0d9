"""Where a repository lives, and how its commits are linked to."""

import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote, urlsplit

from profiles.errors import BylinesError

_SCP = re.compile(r"(?:([\w.-]+)@)?([A-Za-z0-9][\w.-]+):(?!//|:)(\S+)")
_SCHEMES = ("https", "http", "ssh", "git", "file")
_TOKEN_LIKE = re.compile(r"^(?:gh[a-z]_|github_pat_|glpat-)|[A-Za-z0-9]{24}")
_FORGES = {
    "gitlab": ("-/commit", "-/merge_requests", "-/blob"),
    "bitbucket": ("commits", "pull-requests", "src"),
    **dict.fromkeys(("codeberg", "gitea", "forgejo"), ("commit", "pull", "src/commit")),
}
_KNOWN_HOSTS = re.compile(r"github|gitlab|bitbucket\.org|codeberg\.org|gitea|forgejo|\.ghe\.com$")


@dataclass(frozen=True, slots=True)
class Remote:
    scheme: str
    host: str
    port: int | None
    path: str
    """Without slashes at the ends and without `.git`."""
    has_secret: bool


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


def web_url(source: str, github_host: str) -> str | None:
    """The repository's page, where its forge is one whose links we know."""
    try:
        remote = parse_remote(source)
    except BylinesError:
        return None
    if not remote or not (remote.host == github_host or _KNOWN_HOSTS.search(remote.host)):
        return None
    if remote.scheme in ("http", "https"):
        return f"{remote.scheme}://{remote.host}{f':{remote.port}' if remote.port else ''}/{remote.path}"
    # People with several keys reach a forge through an ssh alias such as github.com-work.
    host = re.sub(r"^(?:ssh\.|altssh\.)|(?<=\.com)-.*|(?<=\.org)-.*", "", remote.host)
    return f"https://{host}/{remote.path}" if "." in host else None


def commit_url(repo_url: str | None, sha: str) -> str | None:
    return f"{repo_url}/{_routes(repo_url)[0]}/{sha}" if repo_url else None


def pull_url(repo_url: str | None, number: int) -> str | None:
    return f"{repo_url}/{_routes(repo_url)[1]}/{number}" if repo_url else None


def file_url(repo_url: str | None, sha: str, path: str, line: int | None = None) -> str | None:
    """Of a folder too."""
    if not repo_url:
        return None
    place = "" if line is None else f"#lines-{line}" if "bitbucket" in repo_url.split("/")[2] else f"#L{line}"
    return f"{repo_url}/{_routes(repo_url)[2]}/{sha}/{quote(path)}{place}"


@lru_cache(maxsize=4_000)
def _routes(repo_url: str) -> tuple[str, str, str]:
    host = repo_url.split("/")[2]
    return next((routes for forge, routes in _FORGES.items() if forge in host), ("commit", "pull", "blob"))


def _trim(path: str) -> str:
    return path.strip("/").removesuffix(".git").rstrip("/")


def origin_of(url: str) -> tuple[str, str | None, int | None] | None:
    try:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname, parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        return None
