"""GET requests to one site, one at a time, within its rate limits. The token goes nowhere else."""

import hashlib
import json
import math
import re
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from http import HTTPStatus
from urllib.parse import urljoin

import httpx

from jobs.forge.kind import Site
from jobs.forge.payloads import Payload, Route, storable
from jobs.forge.problems import give_rights
from jobs.forge.sites import is_within
from jobs.installation import Installation
from jobs.tls import certificate_problem, tls_context
from profiles.forge.protocol import Forge, ForgeError, NotFoundError, OutageError
from profiles.sources import origin_of
from profiles.text import one_line
from storage.forge.hostings import PAUSE, RESERVE_PAUSE, pause_until, paused_until

Connect = Callable[[Installation, Site, bool], Forge]
"""Makes a `Forge` for a site. The last argument says whether to leave some of the rate limit to others."""

BACKOFF = (1, 4)
"""Seconds before each new attempt after a server's error."""
TIMEOUT = 30
_RESERVE = 0.2
"""The share of the quota that is left to others. All of a user's tokens draw on the same one."""
_PAUSES = {
    PAUSE: "{}'s rate limit is reached.",
    RESERVE_PAUSE: "The rest of {}'s rate limit is left to the token's other users.",
}
_LONGEST_SLEEP = 15
"""A longer wait ends the job, which goes on at a later sync."""
_USUAL_WAIT = 60
_LONGEST_WAIT = 86_400
_MOST_REDIRECTS = 5
_MOST_EMPTY_PAGES = 100
_NOT_FOUND = (
    HTTPStatus.NOT_FOUND,
    HTTPStatus.CONFLICT,
    HTTPStatus.UNPROCESSABLE_ENTITY,
    HTTPStatus.UNAVAILABLE_FOR_LEGAL_REASONS,
)
"""Forges answer with these for what is missing, empty or blocked."""


class GoneError(ForgeError):
    """The forge no longer serves that request. It does not mean that the repository was deleted."""


class ForbiddenError(ForgeError):
    """The token is valid, and may not read that."""


class Client:
    """Sends requests to one site's API, and turns its failures into a `ForgeError` or an `OutageError`."""

    def __init__(self, installation: Installation, site: Site, leave_reserve: bool, probe: Route[Payload]) -> None:
        """Prepares the client, and sends nothing yet.

        With `leave_reserve`, part of the rate limit is left to others. `probe` is a cheap request that works whenever
        the forge does.
        """
        self._installation = installation
        self._site = site
        self._sparing = leave_reserve
        self._probe = probe.target()
        self._title = site.title
        self._url_setting = site.api.url_setting
        self._http = httpx.Client(
            base_url=f"{site.api_url}/",
            headers={"Accept": "application/json", "Authorization": f"Bearer {site.secret}", "User-Agent": "bylines"},
            timeout=TIMEOUT,
            verify=tls_context(),
            follow_redirects=True,
            max_redirects=_MOST_REDIRECTS,
            event_hooks={"request": [self._check_host]},
        )

    def close(self) -> None:
        self._http.close()

    def one(self, route: Route[Payload], **values: object) -> Payload:
        """Returns the one object that the route answers with."""
        return self.parse(route, self.get(route.target(**values)), many=False)[0]

    def every(self, route: Route[Payload], **values: object) -> list[Payload]:
        """Returns the items of all pages."""
        return list(self.items(route, self.get(route.target(**values))))

    def items(self, route: Route[Payload], first: httpx.Response) -> Iterator[Payload]:
        """Gives the items of that page and of all after it, which are fetched as they are needed.

        An empty page is not the end, because a forge may take out what the token cannot see after it has paged.
        """
        page = first
        seen = {str(first.url)}
        empty_pages = 0
        while True:
            items = self.parse(route, page, many=True)
            yield from items
            url = self._next_page(page)
            if url is None:
                return
            empty_pages = 0 if items else empty_pages + 1
            if url in seen or empty_pages > _MOST_EMPTY_PAGES:
                raise ForgeError(
                    f"{self._title}'s pages go round in a circle. Check any proxy in front of {self._url_setting}."
                )
            seen.add(url)
            page = self.get(url)

    def parse(self, route: Route[Payload], response: httpx.Response, many: bool) -> list[Payload]:
        """Returns the objects in one response. `many` says whether it must be a list, or a single object."""
        try:
            data = json.loads(response.text)
            if many and data is None:  # This is how Go writes an empty list.
                return []
            if many and isinstance(data, list):
                return [route.payload.model_validate(item) for item in data]
            if not many and not isinstance(data, list):
                return [route.payload.model_validate(data)]
        except ValueError:
            pass
        raise ForgeError(
            f"The answer is not one of {self._title}'s API. Check {self._url_setting}, and any proxy in front of it."
        )

    def get(self, target: str, etag: str | None = None) -> httpx.Response:
        """Returns an answer whose status is 200, or 304 where the ETag still holds."""
        response = self._send_with_retries(target, etag)
        # The probe tells one request that the forge cannot serve from a forge that serves none.
        if response.is_server_error and self._send(self._probe, None).is_server_error:
            raise OutageError(self._server_error_words(response))
        if response.status_code not in (HTTPStatus.OK, HTTPStatus.NOT_MODIFIED):
            raise self._refusal(response)
        return response

    def is_open_to_anybody(self) -> bool:
        """Says whether the site answers the probe with no token. One that needs a login has nothing public."""
        request = self._http.build_request("GET", self._probe)
        del request.headers["Authorization"]
        response = self._send_request(request)
        if response.is_server_error or _is_rate_limited(response):
            raise OutageError(self._server_error_words(response))
        return response.status_code == HTTPStatus.OK and not response.history

    def _next_page(self, page: httpx.Response) -> str | None:
        """Returns the next page's URL, or None after the last.

        It takes only the page's number from the link where it can, because behind a proxy a server's links have its own
        name.
        """
        link = page.links.get("next")
        if link is None:
            number = page.headers.get("X-Next-Page", "")
            return str(page.url.copy_set_param("page", number)) if number.isdecimal() else None
        if found := re.search(r"[?&]page=(\d{1,9})\b", link["url"]):
            return str(page.url.copy_set_param("page", found[1]))
        return self._linked_page(page)

    def _linked_page(self, page: httpx.Response) -> str | None:
        """Returns the link to the next page as it is. `_check_host` refuses one that leads elsewhere."""
        link = page.links.get("next")
        if link is None:
            return None
        if not origin_of(link["url"]):
            raise self._wrong_host_error()
        return urljoin(str(page.url), link["url"])

    def _check_host(self, request: httpx.Request) -> None:
        """Raises if the request would leave the site's API. It runs before every request, redirected ones too."""
        if not is_within(str(request.url), self._site.api_url):
            raise self._wrong_host_error()

    def _wrong_host_error(self) -> ForgeError:
        return ForgeError(
            f"{self._title} pointed to another host or path, where the token is not sent. Check {self._url_setting}."
        )

    def _send_with_retries(self, url: str, etag: str | None) -> httpx.Response:
        """Sends the request, and tries again after a short rate limit or a server's error."""
        for backoff in (*BACKOFF, None):
            self._wait_for_turn()
            response = self._send(url, etag)
            limited = self._record_limits(response)
            if not (limited or response.is_server_error):
                return response
            if not limited and backoff is not None:
                asked = _header_number(response.headers, "Retry-After") or 0
                if asked > _LONGEST_SLEEP:
                    raise OutageError(self._server_error_words(response))
                time.sleep(max(asked, backoff))
        if limited:
            self._pause(_USUAL_WAIT)
            self._wait_for_turn()
        return response

    def _record_limits(self, response: httpx.Response) -> bool:
        """Stores any pause that the answer calls for, and says whether it is a refusal for that reason."""
        headers = response.headers
        limited = _is_rate_limited(response)
        remaining = _quota(headers, "Remaining")
        if limited or remaining == 0:
            self._pause(_seconds_to_wait(headers))
        elif remaining and remaining <= _RESERVE * (_quota(headers, "Limit") or 0):
            self._pause(_until_reset(headers), RESERVE_PAUSE)
        return limited

    def _pause(self, seconds: float, pause: str = PAUSE) -> None:
        """Stores a pause, which holds back this site's requests in every process."""
        with self._installation.db.write() as session:
            pause_until(session, self._site.name, pause, math.ceil(time.time() + min(seconds, _LONGEST_WAIT)))

    def _wait_for_turn(self) -> None:
        """Sleeps through a short pause, and raises `OutageError` during a long one."""
        pauses = [PAUSE, RESERVE_PAUSE] if self._sparing else [PAUSE]
        for pause in pauses:
            with self._installation.db.read() as session:
                until = paused_until(session, self._site.name, pause)
            wait = until - time.time()
            if wait > _LONGEST_SLEEP:
                # The time is shown without seconds, so it is rounded up.
                when = datetime.fromtimestamp(until + 59, self._installation.settings.zone)
                reason = _PAUSES[pause].format(self._title)
                raise OutageError(f"{reason} Reading goes on at the first sync after {when:%R %Z}.")
            if wait > 0:
                time.sleep(wait)

    def _send(self, url: str, etag: str | None) -> httpx.Response:
        try:
            request = self._http.build_request("GET", url, headers={"If-None-Match": etag} if etag else {})
        except httpx.InvalidURL:
            raise self._wrong_host_error() from None
        return self._send_request(request)

    def _send_request(self, request: httpx.Request) -> httpx.Response:
        try:
            return self._http.send(request)
        except httpx.TooManyRedirects:
            raise ForgeError(f"{self._title} keeps redirecting. Check {self._url_setting}.") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            if problem := certificate_problem(error, self._title):
                raise OutageError(problem) from None
            reason = self._quotable(str(error) or type(error).__name__)
            raise OutageError(
                f"{self._title} cannot be reached ({reason}). Check the network and {self._url_setting}."
            ) from None

    def _refusal(self, response: httpx.Response) -> Exception:
        """Returns the error for a response that is no success, with the cure for its status."""
        status = response.status_code
        if status == HTTPStatus.UNAUTHORIZED:
            cure = f"Set a new {self._site.api.token_setting}."
            return OutageError(f"{self._title} refuses the token: it is wrong, expired or revoked. {cure}")
        if response.is_server_error:
            return ForgeError(self._server_error_words(response))
        message = self._quotable(_message(response))
        quoted = f" ({message})" if message else ""
        answered = f"{self._title} answered {status}{quoted}."
        if status == HTTPStatus.GONE:
            return GoneError(f"{answered} If that lasts, upgrade Bylines.")
        problem = f"{answered} {give_rights(self._site)}"
        if status == HTTPStatus.FORBIDDEN:
            return ForbiddenError(problem)
        if status in _NOT_FOUND:
            return NotFoundError(problem)
        return ForgeError(problem)

    def _quotable(self, text: str) -> str:
        """Returns the text as one short line, without the token."""
        return one_line(text.replace(self._site.secret, "***"), 200).rstrip(".")

    def _server_error_words(self, response: httpx.Response) -> str:
        return f"{self._title} failed with error {response.status_code}. The next sync tries again."


def version_of(first: httpx.Response) -> str | None:
    """Returns what stands in for an ETag of a whole list that is sorted by the last update, given its first page.

    Any change brings an item to that page, or changes the total. An empty first page tells nothing.
    """
    if first.text.strip() in ("[]", "null"):
        return None
    total = first.headers.get("X-Total") or first.headers.get("X-Total-Count") or ""
    return hashlib.sha256(total.encode() + first.content).hexdigest()


def _message(response: httpx.Response) -> str:
    """Returns the forge's own words from the body of an error, or an empty text."""
    try:
        body = response.json()
        return storable(str(body.get("message") or body.get("error") or ""))
    except (ValueError, AttributeError):
        return ""


def _is_rate_limited(response: httpx.Response) -> bool:
    """Says whether the request was refused for a rate limit. GitHub may say that with a 403."""
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return True
    if response.status_code != HTTPStatus.FORBIDDEN:
        return False
    if "Retry-After" in response.headers or _quota(response.headers, "Remaining") == 0:
        return True
    return re.search("rate limit|abuse detection", _message(response), re.IGNORECASE) is not None


def _seconds_to_wait(headers: httpx.Headers) -> float:
    """Returns how long a rate limit lasts. Any answer may have a reset time, which counts only if nothing remains."""
    retry_after = _header_number(headers, "Retry-After")
    if retry_after is not None:
        return retry_after
    if _quota(headers, "Remaining") == 0:
        return _until_reset(headers)
    return _USUAL_WAIT


def _until_reset(headers: httpx.Headers) -> float:
    reset = _quota(headers, "Reset")
    return _USUAL_WAIT if reset is None else max(reset - time.time(), 1)


def _quota(headers: httpx.Headers, figure: str) -> int | None:
    """Returns a figure of the rate limit, such as "Remaining". Its header may or may not start with "X-"."""
    name = f"RateLimit-{figure}"
    return _header_number(headers, name if name in headers else f"X-{name}")


def _header_number(headers: httpx.Headers, name: str) -> int | None:
    value = headers.get(name, "")
    return int(value) if value.isdecimal() else None
