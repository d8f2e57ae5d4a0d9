"""The types of the settings' values, each with the check that gives a clear error for a bad one."""

import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, SecretStr
from pydantic_settings import NoDecode

from jobs.forge.registry import KINDS


def _split(value: object) -> object:
    """Returns the entries of a comma-separated list."""
    if not isinstance(value, str):
        return value
    entries = (entry.strip() for entry in value.split(","))
    return tuple(entry for entry in entries if entry)


def _web_address(value: str) -> str:
    url = urlsplit(value)
    if url.scheme not in ("http", "https") or not url.hostname:
        raise ValueError("it must be a URL that starts with https:// or http://")
    return value.rstrip("/") + "/"


def _site_address(value: str) -> str:
    """Checks a forge's address. It goes into links and messages, so it may hold no secret."""
    url = urlsplit(_web_address(value.strip()))
    if "@" in url.netloc or url.query or url.fragment or url.port == 0:
        raise ValueError("it must be the site's address alone, with no user, password or query")
    return url._replace(netloc=url.netloc.lower()).geturl()


def _kinds_by_host(value: object) -> object:
    if not isinstance(value, str):
        return value
    kinds = {}
    for entry in filter(str.strip, value.lower().split(",")):
        host, _, kind = (part.strip() for part in entry.partition("="))
        kind = kind.replace("forgejo", "gitea")
        if not re.fullmatch(r"[\w.-]+(?::\d+)?", host) or kind not in KINDS:
            raise ValueError(f"write each entry like git.example.com=gitlab, with one of {', '.join(KINDS)}")
        kinds[host] = kind
    return kinds


def _url_with_query(value: str) -> str:
    """Checks the address, and leaves it as it is, since Azure's ends in a query."""
    _web_address(value.strip())
    return value.strip()


def _ticket_address(value: str) -> str:
    """Checks the address. One without a blank for the ticket gets the key at its end."""
    address = _url_with_query(value)
    if urlsplit(address).username is not None:
        raise ValueError("it goes into links that everybody sees, so it must have no user name or password")
    if re.search(r"[\s{}<>|]", address.replace("{key}", "").replace("{number}", "")):
        raise ValueError("it must be like https://example.atlassian.net/browse/{key}, with {key} or {number}")
    if "{" in address:
        return address
    return address + ("{key}" if address.endswith(("/", "=")) else "/{key}")


def _token(value: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-~]+", value.get_secret_value().strip()):
        raise ValueError("it holds a space or an unusual character, so copy it again")
    return SecretStr(value.get_secret_value().strip())


Words = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
BaseUrl = Annotated[str, AfterValidator(_web_address)]
"""A web address, which is made to end in a slash."""
SiteUrl = Annotated[str, AfterValidator(_site_address)]
Token = Annotated[SecretStr, AfterValidator(_token)]
UrlWithQuery = Annotated[str, AfterValidator(_url_with_query)]
TicketUrl = Annotated[str, AfterValidator(_ticket_address)]
ForgesByHost = Annotated[dict[str, str], NoDecode, BeforeValidator(_kinds_by_host)]
