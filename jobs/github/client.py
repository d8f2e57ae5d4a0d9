"""GET requests to one host, one at a time, within its rate limits."""

import gzip
import json
import math
import re
import time
import zlib
from collections.abc import Iterator
from datetime import datetime
from email.message import Message
from http import HTTPStatus
from http.client import HTTPException
from ssl import create_default_context
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request

from jobs.installation import Installation
from profiles.forge import ForgeError, NotFoundError, OutageError
from profiles.text import one_line
from storage.forge import pause_until, paused_until

API_VERSION = "2022-11-28"
TIMEOUT = 30
_LONGEST_SLEEP = 15
"""A longer wait ends the job, which goes on at a later sync."""
_USUAL_WAIT = 60
_LONGEST_WAIT = 86_400
_ATTEMPTS = 3
_MOST_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)
_NEXT = re.compile(r'<([^>]+)>\s*;\s*rel="?next\b')


class Response(NamedTuple):
    url: str
    status: int
    headers: Message
    body: bytes


def origin_of(url: str) -> tuple[str, str | None, int | None] | None:
    try:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname, parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        return None


class Client:
    def __init__(self, site: Installation, token: str) -> None:
        self._site, self._token = site, token
        self._base = site.settings.github_api_url
        # Without urllib's redirect handler, which would take the token to any host.
        self._opener = OpenerDirector()
        secure = self._base.startswith("https")
        self._opener.add_handler(HTTPSHandler(context=create_default_context()) if secure else HTTPHandler())
        self._opener.add_handler(ProxyHandler())

    def get(self, target: str, etag: str | None = None) -> Response:
        """The status is 200, or 304 where the ETag still holds."""
        url = urljoin(self._base, target)
        for _ in range(_MOST_REDIRECTS):
            response = self._persist(url, etag)
            if response.status in (HTTPStatus.OK, HTTPStatus.NOT_MODIFIED):
                return response
            if response.status not in _REDIRECTS:
                raise self._refusal(response)
            url = self._follow(url, response.headers.get("Location", ""))
        raise ForgeError("GitHub keeps redirecting. Check GITHUB_API_URL.")

    def pages(self, first: Response) -> Iterator[Response]:
        """That page and all after it."""
        page, seen = first, {first.url}
        yield page
        while link := _NEXT.search(", ".join(page.headers.get_all("Link", ()))):
            if (url := self._follow(page.url, link[1])) in seen:
                raise ForgeError("GitHub's pages go round in a circle. Check any proxy in front of GITHUB_API_URL.")
            seen.add(url)
            yield (page := self.get(url))

    def _follow(self, current: str, target: str) -> str:
        url = urljoin(current, target) if origin_of(target) else ""
        if origin_of(url) != origin_of(self._base):
            raise ForgeError("GitHub pointed to another host, where the token is not sent. Check GITHUB_API_URL.")
        return url

    def _persist(self, url: str, etag: str | None) -> Response:
        """Tries again after a short rate limit or a server's error."""
        for _ in range(_ATTEMPTS):
            self._wait_for_turn()
            response = self._send(url, etag)
            limited = _is_limited(response)
            if limited or response.headers.get("X-RateLimit-Remaining") == "0":
                self._pause(_wait(response.headers))
            if not limited and response.status < HTTPStatus.INTERNAL_SERVER_ERROR:
                return response
        if limited:
            self._pause(_USUAL_WAIT)
            self._wait_for_turn()
        return response

    def _pause(self, seconds: float) -> None:
        with self._site.db.write() as tx:
            pause_until(tx, math.ceil(time.time() + min(seconds, _LONGEST_WAIT)))

    def _wait_for_turn(self) -> None:
        with self._site.db.read() as tx:
            until = paused_until(tx)
        wait = until - time.time()
        if wait > _LONGEST_SLEEP:
            when = datetime.fromtimestamp(until + 59, self._site.settings.zone)
            raise OutageError(f"GitHub's rate limit is reached. Reading goes on at the first sync after {when:%R %Z}.")
        if wait > 0:
            time.sleep(wait)

    def _send(self, url: str, etag: str | None) -> Response:
        headers = {
            "Accept": "application/vnd.github+json",
            "Accept-Encoding": "gzip",
            "Authorization": f"Bearer {self._token}",
            "User-Agent": "bylines",
            "X-GitHub-Api-Version": API_VERSION,
            **({"If-None-Match": etag} if etag else {}),
        }
        try:
            with self._opener.open(Request(url, headers=headers), timeout=TIMEOUT) as answer:
                body = answer.read()
                if body and answer.headers.get("Content-Encoding") == "gzip":
                    body = gzip.decompress(body)
                return Response(url, answer.status, answer.headers, body)
        except (OSError, HTTPException, EOFError, ValueError, zlib.error) as error:
            reason = self._quotable(str(getattr(error, "reason", error)))
            raise OutageError(f"GitHub cannot be reached ({reason}). Check the network and GITHUB_API_URL.") from None

    def _refusal(self, response: Response) -> Exception:
        status = response.status
        if status == HTTPStatus.UNAUTHORIZED:
            return OutageError("GitHub refuses the token: it is wrong, expired or revoked. Set a new GITHUB_TOKEN.")
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return ForgeError(f"GitHub failed with error {status}. The next sync tries again.")
        said = self._quotable(_message(response))
        kind = NotFoundError if status in (404, 409, 410, 422, 451) else ForgeError
        cure = "Give GITHUB_TOKEN read access to metadata, contents and pull requests"
        return kind(f"GitHub answered {status}{f' ({said})' if said else ''}. {cure}.")

    def _quotable(self, text: str) -> str:
        return one_line(text.replace(self._token, "***"), 200).rstrip(".")


def _message(response: Response) -> str:
    try:
        return str(json.loads(response.body)["message"]).encode(errors="replace").decode()
    except (ValueError, LookupError, TypeError):
        return ""


def _is_limited(response: Response) -> bool:
    return response.status == HTTPStatus.TOO_MANY_REQUESTS or (
        response.status == HTTPStatus.FORBIDDEN
        and (
            "Retry-After" in response.headers
            or response.headers.get("X-RateLimit-Remaining") == "0"
            or re.search("rate limit|abuse detection", _message(response), re.IGNORECASE) is not None
        )
    )


def _wait(headers: Message) -> float:
    """In GitHub's order. Every answer has a reset time, which matters only when nothing remains."""
    after, reset = headers.get("Retry-After", ""), headers.get("X-RateLimit-Reset", "")
    if after.isdecimal():
        return int(after)
    if headers.get("X-RateLimit-Remaining") == "0" and reset.isdecimal():
        return max(int(reset) - time.time(), 1)
    return _USUAL_WAIT
