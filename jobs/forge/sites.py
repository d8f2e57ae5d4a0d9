"""The sites that the settings name, and which of them an address belongs to."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from pydantic import SecretStr

from jobs.forge.kind import Api, ForgeKind, Site
from jobs.forge.registry import KINDS, SHORTHAND_KIND
from jobs.settings import Settings
from profiles.errors import BylinesError
from profiles.sources import Remote, RepoPage, origin_of, parse_remote, usual_page, web_host
from storage.history.tables import Repo

_GROUP = re.compile(r"[a-z0-9_][a-z0-9_.-]{0,254}")


class SitePath(NamedTuple):
    """A repository or a group on a configured site."""

    site: Site
    path: str


def configured_sites(settings: Settings) -> list[Site]:
    """Returns every site whose address is known, with a token or without."""
    sites = []
    for kind in KINDS.values():
        if kind.api is None:
            continue
        setting = getattr(settings, kind.api.url_setting.lower())
        if setting:
            url, api_url = kind.api.addresses(setting.rstrip("/"))
            token = token_for(settings, kind.api)
            sites.append(Site(kind, kind.api, url, api_url, token, shorthand=kind is SHORTHAND_KIND))
    return sites


def token_for(settings: Settings, api: Api) -> SecretStr | None:
    token: SecretStr | None = getattr(settings, api.token_setting.lower())
    return token


def connected_sites(settings: Settings) -> list[Site]:
    """Returns the sites that have a token. No other is ever called."""
    return [site for site in configured_sites(settings) if site.token]


def shorthand_site(settings: Settings) -> Site:
    """Returns the site that `owner/repo` and `ORG/*` mean."""
    return next(site for site in configured_sites(settings) if site.shorthand)


def site_serving(settings: Settings, url: str) -> Site | None:
    """Returns the site that has exactly this URL's scheme, host and port, and under whose path it lies."""
    for site in _likeliest_first(settings):
        if is_within(url, site.url):
            return site
    return None


def is_within(url: str, base: str) -> bool:
    """Says whether the URL has the scheme, host and port of the base, and lies under its path."""
    origin = origin_of(url)
    if origin is None or origin != origin_of(base):
        return False
    path = urlsplit(url).path
    return ".." not in path.split("/") and path.startswith(urlsplit(base).path.rstrip("/") + "/")


def locate(settings: Settings, source: str | None) -> SitePath | None:
    """Returns the site and the path of a repository's URL, over any protocol."""
    remote = _remote(source)
    if remote is None:
        return None
    for site in _likeliest_first(settings):
        path = _path_on(site, remote)
        if path and "/" in path:
            if not site.api.nested:
                path = "/".join(path.split("/")[-2:])
            return SitePath(site, path)
    return None


def locate_repo(settings: Settings, repo: Repo) -> SitePath | None:
    """Returns where a tracked repository is hosted. For a folder, that is where its origin is."""
    return locate(settings, repo.source) or locate(settings, repo.url)


def page_of(settings: Settings, source: str) -> RepoPage | None:
    """Returns the repository's page and how to link into it, or None if its kind of forge is unknown."""
    remote = _remote(source)
    if remote is None:
        return None
    kind = _kind_of_host(settings, remote)
    url = usual_page(remote)
    if location := locate(settings, source):
        kind = location.site.kind
        if not remote.over_http:
            url = f"{location.site.url}/{location.path}"
    return RepoPage(url, kind.name, kind.routes) if kind and url else None


def owner_in(settings: Settings, source: str) -> str | None:
    """Returns the name under which `ORG/*` or `URL/GROUP/*` is followed: all before the star, in lower case."""
    typed = source.strip().lower()
    if not typed.endswith("/*"):
        return None
    location = locate_owner(settings, typed.removesuffix("/*"))
    return location.site.owner_prefix + location.path if location else None


def locate_owner(settings: Settings, name: str) -> SitePath | None:
    """Returns the site and the path of an owner, or None if no such site is configured."""
    if "://" not in name:
        site = shorthand_site(settings)
        path = name
    elif serving := site_serving(settings, name):
        site = serving
        path = urlsplit(name).path.removeprefix(urlsplit(site.url).path).strip("/")
    else:
        return None
    groups = path.split("/") if site.api.nested else [path]
    return SitePath(site, path) if all(map(_GROUP.fullmatch, groups)) else None


def _likeliest_first(settings: Settings) -> list[Site]:
    """Returns the sites in the order in which an address is matched against them.

    Sites can share a host. One under a path goes before one at the root, and one with a token before one without.
    """
    return sorted(configured_sites(settings), key=lambda site: (-len(urlsplit(site.url).path), not site.token))


def _remote(source: str | None) -> Remote | None:
    """Returns the parsed URL, or None for a folder or for text that is no URL."""
    try:
        remote = parse_remote(source or "")
    except BylinesError:
        return None
    return remote if remote and remote.scheme != "file" else None


def _path_on(site: Site, remote: Remote) -> str | None:
    """Returns the remote's path within the site, or None if it is somewhere else."""
    if not remote.over_http:
        return remote.path if site.host in (remote.host, web_host(remote.host)) else None
    home = urlsplit(site.url)
    if remote.host.removeprefix("www.") != site.host.removeprefix("www."):
        return None
    if _unusual_port(remote.port) != _unusual_port(home.port):
        return None
    prefix = f"{home.path}/".lstrip("/")
    return remote.path.removeprefix(prefix) if remote.path.startswith(prefix) else None


def _unusual_port(port: int | None) -> int | None:
    return None if port in (80, 443) else port


def _kind_of_host(settings: Settings, remote: Remote) -> ForgeKind | None:
    """Returns the kind of forge that BYLINES_FORGE_HOSTS gives the host, or else a guess from its name."""
    for host in (f"{remote.host}:{remote.port}", remote.host, web_host(remote.host)):
        if host in settings.forge_hosts:
            return KINDS[settings.forge_hosts[host]]
    for kind in KINDS.values():
        if any(word in remote.host for word in kind.host_words):
            return kind
    return None
