"""GitHub as a `profiles.forge.protocol.Forge`."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, urlencode

from httpx import Response

from jobs.forge.github import payloads
from jobs.forge.github.client import Client, GoneError
from jobs.forge.github.payloads import Payload, Route
from jobs.forge.problems import ONE_OWNER
from jobs.installation import Installation
from profiles.forge.protocol import (
    Account,
    ForgeError,
    HostedRepo,
    Listing,
    NotFoundError,
    OpenPull,
    ProposedCommit,
    Pull,
    PullFeed,
    Review,
)
from profiles.history.references import MAX_SUBJECT
from profiles.messages.reading import read_commit_message
from profiles.people.addresses import NOREPLY
from profiles.sources import origin_of
from profiles.text import one_line

_GHOST = "ghost"
"""The login that stands in for every deleted account."""
_LONGEST_NAME = 200
_OFF = "off "
"""Starts the version of a feed where pull requests are switched off. The repository's own ETag follows."""


class GitHub:
    def __init__(self, installation: Installation, token: str, sparing: bool) -> None:
        self.host = installation.settings.github_host
        self._client = Client(installation, token, sparing)
        self._web = installation.settings.github_url

    def close(self) -> None:
        self._client.close()

    def check(self) -> None:
        try:
            self._one(payloads.RATE_LIMIT)
        except NotFoundError:  # As on an Enterprise Server with rate limits switched off.
            try:
                self._one(payloads.META)
            except NotFoundError:
                raise ForgeError("No API is at GITHUB_API_URL. An Enterprise Server's ends in /api/v3.") from None

    def listing(self, owner: str, personal: bool) -> Listing:
        if not personal:
            with suppress(NotFoundError):
                return Listing([self._hosted(r) for r in self._all(payloads.ORGANISATION_REPOS, org=owner)], False)
        try:
            repos = self._all(payloads.PUBLIC_REPOS, username=owner)
        except NotFoundError:
            raise NotFoundError(
                f"GitHub shows no organisation or user called {owner}. Check the name, and the token's access."
                f" {ONE_OWNER}"
            ) from None
        with suppress(ForgeError):  # An app's token has no user, so it is refused this list.
            repos += self._all(payloads.TOKEN_REPOS)
        own = {repo.id: repo for repo in repos if repo.full_name.lower().startswith(f"{owner.lower()}/")}.values()
        converted = any(repo.owner and repo.owner.type == "Organization" for repo in own)
        return Listing([self._hosted(repo) for repo in own], not converted)

    def repo(self, path: str) -> HostedRepo:
        return self._hosted(self._one(payloads.REPO, **_place(path)))

    def pulls(self, path: str, version: str | None) -> PullFeed:
        if version and version.startswith(_OFF):
            if off := self._switched_off(path, version):
                return off
            version = None
        try:
            first = self._client.get(_target(payloads.PULLS, **_place(path)), version)
        except (NotFoundError, GoneError):
            if off := self._switched_off(path, _OFF):
                return off
            raise
        if first.status_code == HTTPStatus.NOT_MODIFIED:
            return PullFeed(iter(()), version)
        return PullFeed(map(self._pull, self._items(payloads.PULLS, first)), _etag(first) or None)

    def open_pulls(self, path: str) -> Iterator[OpenPull]:
        try:
            first = self._client.get(_target(payloads.OPEN_PULLS, **_place(path)))
        except (NotFoundError, GoneError):
            if self._switched_off(path, _OFF):
                return iter(())
            raise
        return map(self._open_pull, self._items(payloads.OPEN_PULLS, first))

    def changed_paths(self, path: str, number: int) -> Iterator[str]:
        first = self._client.get(_target(payloads.PULL_FILES, pull_number=number, **_place(path)))
        for file in self._items(payloads.PULL_FILES, first):
            yield file.filename
            if file.previous_filename:
                yield file.previous_filename

    def merge_sha(self, path: str, number: int) -> str | None:
        try:
            events = self._all(payloads.EVENTS, issue_number=number, **_place(path))
        except (NotFoundError, GoneError):  # As where issues are switched off.
            return None
        return next((each.commit_id for each in events if each.event == "merged"), None)

    def commits(self, path: str, number: int) -> list[ProposedCommit]:
        return [
            ProposedCommit(each.sha, _author_time(each.commit), _title(each.commit))
            for each in self._all(payloads.PULL_COMMITS, pull_number=number, **_place(path))
        ]

    def reviews(self, path: str, number: int) -> list[Review]:
        return [
            Review(reviewer, int(review.submitted_at.timestamp()))
            for review in self._all(payloads.REVIEWS, pull_number=number, **_place(path))
            if review.state != "PENDING" and review.submitted_at and (reviewer := self._account(review.user))
        ]

    def authors(self, path: str, sha: str) -> dict[str, Account | None]:
        page = self._client.get(_target(payloads.COMMITS, sha=sha, **_place(path)))
        return {
            one_line(_storable(each.commit.author.email), MAX_SUBJECT).lower(): self._account(each.author)
            for each in _parse(payloads.COMMITS, page, many=True)
            if each.commit.author and each.commit.author.email
        }

    def name_of(self, account: Account) -> str:
        if account.bot:
            return f"{account.login.removesuffix('[bot]')}[bot]"
        try:
            profile = self._one(payloads.PROFILE, username=account.login)
        except NotFoundError:
            return account.login
        # Somebody else may have taken over the login since.
        name = profile.name if profile.id == account.id else None
        return one_line(_storable(name or ""), _LONGEST_NAME) or account.login

    def _switched_off(self, path: str, version: str) -> PullFeed | None:
        """An empty feed, if the repository has no pull requests."""
        answer = self._client.get(_target(payloads.FEATURES, **_place(path)), version.removeprefix(_OFF))
        if answer.status_code == HTTPStatus.NOT_MODIFIED:
            return PullFeed(iter(()), version)
        [features] = _parse(payloads.FEATURES, answer, many=False)
        return None if features.has_pull_requests else PullFeed(iter(()), _OFF + _etag(answer))

    def _one(self, route: Route[Payload], **values: object) -> Payload:
        return _parse(route, self._client.get(_target(route, **values)), many=False)[0]

    def _all(self, route: Route[Payload], **values: object) -> list[Payload]:
        return list(self._items(route, self._client.get(_target(route, **values))))

    def _items(self, route: Route[Payload], first: Response) -> Iterator[Payload]:
        for page in self._client.pages(first):
            yield from _parse(route, page, many=True)

    def _hosted(self, repo: payloads.Repository) -> HostedRepo:
        # Behind a proxy a server gives its own name, to which the token would not be sent.
        usable = origin_of(repo.clone_url) == origin_of(self._web) and "@" not in repo.clone_url
        url = one_line(_storable(repo.clone_url), MAX_SUBJECT) if usable else f"{self._web}/{repo.full_name}.git"
        return HostedRepo(repo.id, repo.full_name, url, repo.fork, repo.archived, repo.private)

    def _account(self, user: payloads.User | None) -> Account | None:
        if user is None or user.login == _GHOST:
            return None
        login = one_line(_storable(user.login), _LONGEST_NAME)
        return Account(self.host, user.id, login, f"{user.id}+{login}@{NOREPLY}{self.host}", user.type == "Bot")

    def _pull(self, pull: payloads.PullRequest) -> Pull:
        head, base = pull.head, pull.base
        return Pull(
            pull.number,
            one_line(_storable(pull.title), MAX_SUBJECT),
            tuple(label.name for label in pull.labels),
            self._account(pull.user),
            int(pull.updated_at.timestamp()),
            int(pull.merged_at.timestamp()) if pull.merged_at else None,
            pull.merge_commit_sha,
            head.ref if head and base and head.repo and head.repo == base.repo else None,
            _storable(pull.body or ""),
        )

    def _open_pull(self, pull: payloads.OpenPullRequest) -> OpenPull:
        reviewers = map(self._account, pull.requested_reviewers or [])
        return OpenPull(
            number=pull.number,
            title=one_line(_storable(pull.title), MAX_SUBJECT),
            author=self._account(pull.user),
            opened_at=int(pull.created_at.timestamp()),
            updated_at=int(pull.updated_at.timestamp()),
            draft=pull.draft,
            reviewers=tuple(reviewer for reviewer in reviewers if reviewer),
            teams=tuple(one_line(_storable(team.name), _LONGEST_NAME) for team in pull.requested_teams or []),
        )


def _place(path: str) -> dict[str, Any]:
    owner, _, repo = path.partition("/")
    return {"owner": owner, "repo": repo}


def _target(route: Route[Payload], **values: object) -> str:
    path = route.path.format_map({name: quote(str(value), safe="") for name, value in values.items()})
    query = urlencode({name: value.format_map(values) for name, value in route.query.items()})
    return f"{path}?{query}" if query else path


def _parse(route: Route[Payload], response: Response, many: bool) -> list[Payload]:
    try:
        data = json.loads(response.text)
        if isinstance(data, list) == many:
            return [route.payload.model_validate(item) for item in (data if many else [data])]
    except ValueError:
        pass
    raise ForgeError("The answer is not one of GitHub's API. Check GITHUB_API_URL, and any proxy in front of it.")


def _etag(response: Response) -> str:
    return one_line(response.headers.get("ETag", ""), _LONGEST_NAME)


def _storable(text: str) -> str:
    """JSON can spell half a character, which no database takes."""
    return text.encode(errors="replace").decode()


def _title(commit: payloads.GitCommit) -> str:
    return read_commit_message(_storable(commit.message)).title


def _author_time(commit: payloads.GitCommit) -> int:
    try:
        return int(datetime.fromisoformat((commit.author and commit.author.date) or "").timestamp())
    except (ValueError, OverflowError):
        return 0
