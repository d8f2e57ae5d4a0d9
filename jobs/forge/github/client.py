"""What GitHub's requests need beyond any forge's: a version of the API that the server accepts."""

from http import HTTPStatus

import httpx

from jobs.forge.client import Client
from jobs.forge.github.payloads import RATE_LIMIT
from jobs.forge.kind import Site
from jobs.installation import Installation
from profiles.forge.protocol import OutageError

API_VERSIONS = ("2022-11-28", "2026-03-10")
"""The oldest is tried first. Older Enterprise Servers have no other, and it saves a request per pull request."""
_VERSION = "X-GitHub-Api-Version"
_VERSION_REFUSALS = (HTTPStatus.BAD_REQUEST, HTTPStatus.GONE)
"""For a version that the server does not know, and for one that has ended."""


class GitHubClient(Client):
    def __init__(self, installation: Installation, site: Site, leave_reserve: bool) -> None:
        super().__init__(installation, site, leave_reserve, probe=RATE_LIMIT)
        self._http.headers.update({"Accept": "application/vnd.github+json", _VERSION: API_VERSIONS[0]})

    def _next_page(self, page: httpx.Response) -> str | None:
        """Returns the link as it is, because GitHub's links may hold a cursor besides the page's number."""
        return self._linked_page(page)

    def _send_with_retries(self, url: str, etag: str | None) -> httpx.Response:
        response = super()._send_with_retries(url, etag)
        if response.status_code in _VERSION_REFUSALS and self._change_version():
            response = super()._send_with_retries(url, etag)
        return response

    def _change_version(self) -> bool:
        """Moves to a version that the server accepts, and says whether that is a different one.

        If it is the same one, the request itself was at fault.
        """
        refused = self._http.headers[_VERSION]
        for version in dict.fromkeys((refused, *API_VERSIONS)):
            self._http.headers[_VERSION] = version
            if super()._send_with_retries(RATE_LIMIT.path, None).status_code not in _VERSION_REFUSALS:
                return version != refused
        raise OutageError("GitHub accepts no API version that Bylines knows. Upgrade Bylines, or check GITHUB_API_URL.")
