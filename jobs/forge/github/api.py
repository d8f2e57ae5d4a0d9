"""GitHub as a `profiles.forge.protocol.Forge`."""

from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from httpx import Response

from jobs.forge.client import Connect, GoneError
from jobs.forge.github import payloads
from jobs.forge.github.client import GitHubClient
from jobs.forge.kind import Site
from jobs.forge.payloads import (
    LONGEST_NAME,
    account_on,
    clone_url,
    proposed_commit,
    seconds,
    shown_name,
    storable,
    stored_line,
)
from jobs.forge.problems import unseen_owner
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
from profiles.text import one_line

_GHOST = "ghost"
"""The login that stands in for every deleted account."""
_OFF = "off "
"""Starts the version of a feed where pull requests are switched off. The repository's own ETag follows."""


class GitHub:
    def __init__(self, installation: Installation, site: Site, leave_reserve: bool) -> None:
        self.host = site.account_host
        self._site = site
        self._client = GitHubClient(installation, site, leave_reserve)

    def close(self) -> None:
        self._client.close()

    def check(self) -> None:
        try:
            self._client.one(payloads.RATE_LIMIT)
        except NotFoundError:  # As on an Enterprise Server with rate limits switched off.
            try:
                self._client.one(payloads.META)
            except NotFoundError:
                raise ForgeError("No API is at GITHUB_API_URL. An Enterprise Server's ends in /api/v3.") from None

    def listing(self, owner: str, personal: bool) -> Listing:
        if not personal:
            with suppress(NotFoundError):
                repos = self._client.every(payloads.ORGANISATION_REPOS, org=owner)
                return Listing([self._hosted_repo(repo) for repo in repos], personal=False)
        try:
            repos = self._client.every(payloads.PUBLIC_REPOS, username=owner)
        except NotFoundError:
            raise NotFoundError(unseen_owner(self._site, owner)) from None
        with suppress(ForgeError):  # An app's token has no user, so it is refused this list.
            repos += self._client.every(payloads.TOKEN_REPOS)
        own = {repo.id: repo for repo in repos if repo.full_name.lower().startswith(f"{owner.lower()}/")}.values()
        # A user's account can be turned into an organisation.
        is_organisation = any(repo.owner and repo.owner.type == "Organization" for repo in own)
        return Listing([self._hosted_repo(repo) for repo in own], personal=not is_organisation)

    def repo(self, path: str) -> HostedRepo:
        return self._hosted_repo(self._client.one(payloads.REPO, **_path_values(path)))

    def pulls(self, path: str, version: str | None) -> PullFeed:
        if version and version.startswith(_OFF):
            if off := self._feed_if_switched_off(path, version):
                return off
            version = None
        try:
            first = self._client.get(payloads.PULLS.target(**_path_values(path)), version)
        except (NotFoundError, GoneError):
            if off := self._feed_if_switched_off(path, _OFF):
                return off
            raise
        if first.status_code == HTTPStatus.NOT_MODIFIED:
            return PullFeed(iter(()), version)
        return PullFeed(map(self._pull, self._client.items(payloads.PULLS, first)), _etag(first) or None)

    def open_pulls(self, path: str) -> Iterator[OpenPull]:
        try:
            first = self._client.get(payloads.OPEN_PULLS.target(**_path_values(path)))
        except (NotFoundError, GoneError):
            if self._feed_if_switched_off(path, _OFF):
                return iter(())
            raise
        return map(self._open_pull, self._client.items(payloads.OPEN_PULLS, first))

    def changed_paths(self, path: str, number: int) -> Iterator[str]:
        first = self._client.get(payloads.PULL_FILES.target(pull_number=number, **_path_values(path)))
        for file in self._client.items(payloads.PULL_FILES, first):
            yield file.filename
            if file.previous_filename:
                yield file.previous_filename

    def merge_sha(self, path: str, number: int) -> str | None:
        try:
            events = self._client.every(payloads.EVENTS, issue_number=number, **_path_values(path))
        except (NotFoundError, GoneError):  # As where issues are switched off.
            return None
        return next((each.commit_id for each in events if each.event == "merged"), None)

    def commits(self, path: str, number: int) -> list[ProposedCommit]:
        commits = []
        for each in self._client.every(payloads.PULL_COMMITS, pull_number=number, **_path_values(path)):
            authored = each.commit.author.date if each.commit.author else None
            commits.append(proposed_commit(each.sha, authored, each.commit.message))
        return commits

    def reviews(self, path: str, pull: Pull) -> list[Review]:
        reviews = []
        for review in self._client.every(payloads.REVIEWS, pull_number=pull.number, **_path_values(path)):
            reviewer = self._account(review.user)
            if reviewer and review.submitted_at and review.state != "PENDING":
                reviews.append(Review(reviewer, seconds(review.submitted_at)))
        return reviews

    def authors(self, path: str, sha: str, address: str) -> dict[str, Account | None]:
        page = self._client.get(payloads.COMMITS.target(sha=sha, **_path_values(path)))
        return {
            stored_line(each.commit.author.email).lower(): self._account(each.author)
            for each in self._client.parse(payloads.COMMITS, page, many=True)
            if each.commit.author and each.commit.author.email
        }

    def name_of(self, account: Account) -> str:
        if account.bot:
            return shown_name(account, None)
        try:
            profile = self._client.one(payloads.PROFILE, username=account.login)
        except NotFoundError:
            return account.login
        # Somebody else may have taken over the login since.
        name = profile.name if profile.id == account.id else None
        return shown_name(account, name)

    def _feed_if_switched_off(self, path: str, version: str) -> PullFeed | None:
        """Returns an empty feed if the repository has pull requests switched off, and otherwise None."""
        answer = self._client.get(payloads.FEATURES.target(**_path_values(path)), version.removeprefix(_OFF))
        if answer.status_code == HTTPStatus.NOT_MODIFIED:
            return PullFeed(iter(()), version)
        [features] = self._client.parse(payloads.FEATURES, answer, many=False)
        return None if features.has_pull_requests else PullFeed(iter(()), _OFF + _etag(answer))

    def _hosted_repo(self, repo: payloads.Repository) -> HostedRepo:
        url = clone_url(self._site, repo.full_name, repo.clone_url)
        return HostedRepo(repo.id, repo.full_name, url, repo.fork, repo.archived, repo.private)

    def _account(self, user: payloads.User | None) -> Account | None:
        if user is None or user.login == _GHOST:
            return None
        return account_on(self._site, user.id, user.login, bot=user.type == "Bot")

    def _pull(self, pull: payloads.PullRequest) -> Pull:
        own_branch = None
        if pull.head and pull.base and pull.head.repo and pull.head.repo == pull.base.repo:
            own_branch = pull.head.ref
        return Pull(
            number=pull.number,
            title=stored_line(pull.title),
            labels=tuple(label.name for label in pull.labels),
            author=self._account(pull.user),
            updated_at=seconds(pull.updated_at),
            merged_at=seconds(pull.merged_at) if pull.merged_at else None,
            merge_sha=pull.merge_commit_sha,
            own_branch=own_branch,
            description=storable(pull.body),
        )

    def _open_pull(self, pull: payloads.OpenPullRequest) -> OpenPull:
        reviewers = map(self._account, pull.requested_reviewers or [])
        return OpenPull(
            number=pull.number,
            title=stored_line(pull.title),
            author=self._account(pull.user),
            opened_at=seconds(pull.created_at),
            updated_at=seconds(pull.updated_at),
            draft=pull.draft,
            reviewers=tuple(reviewer for reviewer in reviewers if reviewer),
            teams=tuple(stored_line(team.name, LONGEST_NAME) for team in pull.requested_teams or []),
        )


def _path_values(path: str) -> dict[str, Any]:
    """Returns the values for the placeholders that name a repository in a route."""
    owner, _, repo = path.partition("/")
    return {"owner": owner, "repo": repo}


def _etag(response: Response) -> str:
    return one_line(response.headers.get("ETag", ""), LONGEST_NAME)


connect: Connect = GitHub
