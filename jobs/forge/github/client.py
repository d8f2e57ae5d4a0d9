"""GET requests to one host, one at a time, within its rate limits."""

import math
import re
import time
from collections.abc import Iterator
from datetime import datetime
from http import HTTPStatus
from urllib.parse import urljoin

import httpx

from jobs.forge.github.payloads import RATE_LIMIT
from jobs.forge.problems import ONE_OWNER
from jobs.installation import Installation
from jobs.tls import certificate_problem, tls_context
from profiles.forge.protocol import ForgeError, NotFoundError, OutageError
from profiles.sources import origin_of
from profiles.text import one_line
from storage.forge.hostings import PAUSE, RESERVE_PAUSE, pause_until, paused_until

API_VERSIONS = ("2022-11-28", "2026-03-10")
"""Oldest first: it is the only one on older Enterprise Servers, and needs a request less for each pull request."""
_VERSION_REFUSALS = (HTTPStatus.BAD_REQUEST, HTTPStatus.GONE)
"""For a version that the server does not know, and for one that has ended."""
BACKOFF = (1, 4)
"""Seconds before each new attempt after a server's error."""
_RESERVE = 0.2
"""The share of the hourly quota that is left to others. All of a user's tokens draw on the same one."""
_PAUSES = {
    PAUSE: "GitHub's rate limit is reached.",
    RESERVE_PAUSE: "The rest of GitHub's hourly rate limit is left to the token's other users.",
}
TIMEOUT = 30
_LONGEST_SLEEP = 15
"""A longer wait ends the job, which goes on at a later sync."""
_USUAL_WAIT = 60
_LONGEST_WAIT = 86_400
_MOST_REDIRECTS = 5
_ELSEWHERE = "GitHub pointed to another host, where the token is not sent. Check GITHUB_API_URL."


class GoneError(ForgeError):
    """GitHub no longer serves that request. It does not mean that the repository was deleted."""


class Client:
    def __init__(self, installation: Installation, token: str, sparing: bool) -> None:
        self._installation, self._token, self._sparing = installation, token, sparing
        self._version = API_VERSIONS[0]
        self._base = installation.settings.github_api_url
        self._http = httpx.Client(
            base_url=self._base,
            headers={
                "Accept": "application/vnd.github+json",
                "Authorization": f"Bearer {token}",
                "User-Agent": "bylines",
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
        if response.status_code in _VERSION_REFUSALS and self._change_version():
            response = self._persist(target, etag)
        # A request that costs nothing tells one that GitHub cannot serve from a GitHub that serves none.
        if response.is_server_error and self._send(RATE_LIMIT.path, None).is_server_error:
            raise OutageError(_failure(response))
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
        for backoff in (*BACKOFF, None):
            self._wait_for_turn()
            response = self._send(url, etag)
            limited = self._heed_limits(response)
            if not (limited or response.is_server_error):
                return response
            if not limited and backoff is not None:
                asked = _number(response.headers, "Retry-After") or 0
                if asked > _LONGEST_SLEEP:
                    raise OutageError(_failure(response))
                time.sleep(max(asked, backoff))
        if limited:
            self._pause(_USUAL_WAIT)
            self._wait_for_turn()
        return response

    def _heed_limits(self, response: httpx.Response) -> bool:
        """Stores any pause that the answer calls for. Whether it is a refusal for that reason."""
        headers, limited = response.headers, _is_limited(response)
        remaining = _number(headers, "X-RateLimit-Remaining")
        if limited or remaining == 0:
            self._pause(_wait(headers))
        elif remaining and remaining <= _RESERVE * (_number(headers, "X-RateLimit-Limit") or 0):
            self._pause(_until_reset(headers), RESERVE_PAUSE)
        return limited

    def _change_version(self) -> bool:
        """Moves to a version that the server accepts. False if it accepts this one, so the fault is the request's."""
        for version in dict.fromkeys((refused := self._version, *API_VERSIONS)):
            self._version = version
            if self._persist(RATE_LIMIT.path, None).status_code not in _VERSION_REFUSALS:
                return version != refused
        raise OutageError("GitHub accepts no API version that Bylines knows. Upgrade Bylines, or check GITHUB_API_URL.")

    def _pause(self, seconds: float, pause: str = PAUSE) -> None:
        with self._installation.db.write() as session:
            pause_until(session, pause, math.ceil(time.time() + min(seconds, _LONGEST_WAIT)))

    def _wait_for_turn(self) -> None:
        for pause in (PAUSE, RESERVE_PAUSE) if self._sparing else (PAUSE,):
            with self._installation.db.read() as session:
                until = paused_until(session, pause)
            wait = until - time.time()
            if wait > _LONGEST_SLEEP:
                when = datetime.fromtimestamp(until + 59, self._installation.settings.zone)
                raise OutageError(f"{_PAUSES[pause]} Reading goes on at the first sync after {when:%R %Z}.")
            if wait > 0:
                time.sleep(wait)

    def _send(self, url: str, etag: str | None) -> httpx.Response:
        headers = {"X-GitHub-Api-Version": self._version} | ({"If-None-Match": etag} if etag else {})
        try:
            return self._http.get(url, headers=headers)
        except httpx.TooManyRedirects:
            raise ForgeError("GitHub keeps redirecting. Check GITHUB_API_URL.") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            if problem := certificate_problem(error, "GitHub"):
                raise OutageError(problem) from None
            reason = self._quotable(str(error) or type(error).__name__)
            raise OutageError(f"GitHub cannot be reached ({reason}). Check the network and GITHUB_API_URL.") from None

    def _refusal(self, response: httpx.Response) -> Exception:
        status = response.status_code
        if status == HTTPStatus.UNAUTHORIZED:
            return OutageError("GitHub refuses the token: it is wrong, expired or revoked. Set a new GITHUB_TOKEN.")
        if response.is_server_error:
            return ForgeError(_failure(response))
        said = self._quotable(_message(response))
        answered = f"GitHub answered {status}{f' ({said})' if said else ''}."
        if status == HTTPStatus.GONE:
            return GoneError(f"{answered} If that lasts, upgrade Bylines.")
        kind = NotFoundError if status in (404, 409, 422, 451) else ForgeError
        return kind(f"{answered} Give GITHUB_TOKEN read access to metadata, contents and pull requests. {ONE_OWNER}")

    def _quotable(self, text: str) -> str:
        return one_line(text.replace(self._token, "***"), 200).rstrip(".")


def _failure(response: httpx.Response) -> str:
    return f"GitHub failed with error {response.status_code}. The next sync tries again."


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
    if (after := _number(headers, "Retry-After")) is not None:
        return after
    return _until_reset(headers) if _number(headers, "X-RateLimit-Remaining") == 0 else _USUAL_WAIT


def _until_reset(headers: httpx.Headers) -> float:
    reset = _number(headers, "X-RateLimit-Reset")
    return _USUAL_WAIT if reset is None else max(reset - time.time(), 1)


def _number(headers: httpx.Headers, name: str) -> int | None:
    value = headers.get(name, "")
    return int(value) if value.isdecimal() else None
