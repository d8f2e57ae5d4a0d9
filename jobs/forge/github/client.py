"""GET requests to one host, one at a time, within its rate limits."""

import math
import re
import time
from collections.abc import Iterator
from datetime import datetime
from http import HTTPStatus
from urllib.parse import urljoin

import httpx

from jobs.installation import Installation
from jobs.tls import tls_context
from profiles.forge.protocol import ForgeError, NotFoundError, OutageError
from profiles.sources import origin_of
from profiles.text import one_line
from storage.forge.hostings import pause_until, paused_until

API_VERSION = "2022-11-28"
TIMEOUT = 30
_LONGEST_SLEEP = 15
"""A longer wait ends the job, which goes on at a later sync."""
_USUAL_WAIT = 60
_LONGEST_WAIT = 86_400
_ATTEMPTS = 3
_MOST_REDIRECTS = 5
_ELSEWHERE = "GitHub pointed to another host, where the token is not sent. Check GITHUB_API_URL."


class Client:
    def __init__(self, installation: Installation, token: str) -> None:
        self._installation, self._token = installation, token
        self._base = installation.settings.github_api_url
        self._http = httpx.Client(
            base_url=self._base,
            headers={
                "Accept": "application/vnd.github+json",
                "Authorization": f"Bearer {token}",
                "User-Agent": "bylines",
                "X-GitHub-Api-Version": API_VERSION,
            },
            timeout=TIMEOUT,
            verify=tls_context(),
            follow_redirects=True,
            max_redirects=_MOST_REDIRECTS,
            event_hooks={"request": [self._check_host]},
        )

    def close(self) -> None:
        self._http.close()

    def get(self, target: str, etag: str | None = None) -> httpx.Response:
        """The status is 200, or 304 where the ETag still holds."""
        response = self._persist(target, etag)
        if response.status_code not in (HTTPStatus.OK, HTTPStatus.NOT_MODIFIED):
            raise self._refusal(response)
        return response

    def pages(self, first: httpx.Response) -> Iterator[httpx.Response]:
        """That page and all after it."""
        page, seen = first, {str(first.url)}
        yield page
        while link := page.links.get("next"):
            if not origin_of(link["url"]):
                raise ForgeError(_ELSEWHERE)
            if (url := urljoin(str(page.url), link["url"])) in seen:
                raise ForgeError("GitHub's pages go round in a circle. Check any proxy in front of GITHUB_API_URL.")
            seen.add(url)
            yield (page := self.get(url))

    def _check_host(self, request: httpx.Request) -> None:
        """Runs before every request, redirected ones too."""
        if origin_of(str(request.url)) != origin_of(self._base):
            raise ForgeError(_ELSEWHERE)

    def _persist(self, url: str, etag: str | None) -> httpx.Response:
        """Tries again after a short rate limit or a server's error."""
        for _ in range(_ATTEMPTS):
            self._wait_for_turn()
            response = self._send(url, etag)
            limited = _is_limited(response)
            if limited or response.headers.get("X-RateLimit-Remaining") == "0":
                self._pause(_wait(response.headers))
            if not limited and response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
                return response
        if limited:
            self._pause(_USUAL_WAIT)
            self._wait_for_turn()
        return response

    def _pause(self, seconds: float) -> None:
        with self._installation.db.write() as session:
            pause_until(session, math.ceil(time.time() + min(seconds, _LONGEST_WAIT)))

    def _wait_for_turn(self) -> None:
        with self._installation.db.read() as session:
            until = paused_until(session)
        wait = until - time.time()
        if wait > _LONGEST_SLEEP:
            when = datetime.fromtimestamp(until + 59, self._installation.settings.zone)
            raise OutageError(f"GitHub's rate limit is reached. Reading goes on at the first sync after {when:%R %Z}.")
        if wait > 0:
            time.sleep(wait)

    def _send(self, url: str, etag: str | None) -> httpx.Response:
        try:
            return self._http.get(url, headers={"If-None-Match": etag} if etag else None)
        except httpx.TooManyRedirects:
            raise ForgeError("GitHub keeps redirecting. Check GITHUB_API_URL.") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            reason = self._quotable(str(error) or type(error).__name__)
            raise OutageError(f"GitHub cannot be reached ({reason}). Check the network and GITHUB_API_URL.") from None

    def _refusal(self, response: httpx.Response) -> Exception:
        status = response.status_code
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


def _message(response: httpx.Response) -> str:
    try:
        return str(response.json()["message"]).encode(errors="replace").decode()
    except (ValueError, LookupError, TypeError):
        return ""


def _is_limited(response: httpx.Response) -> bool:
    return response.status_code == HTTPStatus.TOO_MANY_REQUESTS or (
        response.status_code == HTTPStatus.FORBIDDEN
        and (
            "Retry-After" in response.headers
            or response.headers.get("X-RateLimit-Remaining") == "0"
            or re.search("rate limit|abuse detection", _message(response), re.IGNORECASE) is not None
        )
    )


def _wait(headers: httpx.Headers) -> float:
    """In GitHub's order. Every answer has a reset time, which matters only when nothing remains."""
    after, reset = headers.get("Retry-After", ""), headers.get("X-RateLimit-Reset", "")
    if after.isdecimal():
        return int(after)
    if headers.get("X-RateLimit-Remaining") == "0" and reset.isdecimal():
        return max(int(reset) - time.time(), 1)
    return _USUAL_WAIT
