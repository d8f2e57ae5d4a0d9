"""Gitea or Forgejo as a `profiles.forge.protocol.Forge`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from httpx import Response

from jobs.forge.client import Client, Connect, version_of
from jobs.forge.gitea import payloads
from jobs.forge.kind import Site
from jobs.forge.payloads import (
    LONGEST_NAME,
    Route,
    account_on,
    clone_url,
    proposed_commit,
    seconds,
    shown_name,
    storable,
    stored_line,
)
from jobs.forge.problems import no_api, unseen_owner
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

_VERDICTS = ("APPROVED", "REQUEST_CHANGES", "COMMENT")
_ASKED = "REQUEST_REVIEW"
"""Gitea lists a request for a review among the reviews."""
_ACTIONS = -2
"""The id of the account under which workflows act."""


class Gitea:
    def __init__(self, installation: Installation, site: Site, leave_reserve: bool) -> None:
        self.host = site.account_host
        self._site = site
        self._client = Client(installation, site, leave_reserve, probe=payloads.SEARCH)
        self._names: dict[int, str | None] = {}

    def close(self) -> None:
        self._client.close()

    def check(self) -> None:
        try:
            self._client.one(payloads.SEARCH)
        except NotFoundError:
            raise ForgeError(no_api(self._site)) from None

    def listing(self, owner: str, personal: bool) -> Listing:
        if not personal:
            with suppress(NotFoundError):
                repos = self._client.every(payloads.ORGANISATION_REPOS, org=owner)
                return Listing([self._hosted_repo(repo) for repo in repos], personal=False)
        try:
            repos = self._client.every(payloads.USER_REPOS, username=owner)
            return Listing([self._hosted_repo(repo) for repo in repos], personal=True)
        except NotFoundError:
            raise NotFoundError(unseen_owner(self._site, owner)) from None

    def repo(self, path: str) -> HostedRepo:
        return self._hosted_repo(self._client.one(payloads.REPO, **_path_values(path)))

    def pulls(self, path: str, version: str | None) -> PullFeed:
        first = self._first_pulls(payloads.PULLS, path)
        if first is None:
            return PullFeed(iter(()), None)
        new_version = version_of(first)
        if version and version == new_version:
            return PullFeed(iter(()), version)
        return PullFeed(map(self._pull, self._client.items(payloads.PULLS, first)), new_version)

    def open_pulls(self, path: str) -> Iterator[OpenPull]:
        if first := self._first_pulls(payloads.OPEN_PULLS, path):
            for pull in self._client.items(payloads.OPEN_PULLS, first):
                yield self._open_pull(path, pull)

    def changed_paths(self, path: str, number: int) -> Iterator[str]:
        first = self._client.get(payloads.PULL_FILES.target(index=number, **_path_values(path)))
        for file in self._client.items(payloads.PULL_FILES, first):
            yield file.filename
            if file.previous_filename:
                yield file.previous_filename

    def merge_sha(self, path: str, number: int) -> str | None:
        """Returns None, because the list of pull requests already has all that Gitea knows."""
        return None

    def commits(self, path: str, number: int) -> list[ProposedCommit]:
        listed = self._client.every(payloads.PULL_COMMITS, index=number, **_path_values(path))
        return [proposed_commit(each.sha, each.commit.author.date, each.commit.message) for each in listed]

    def reviews(self, path: str, pull: Pull) -> list[Review]:
        reviews = []
        for review in self._client.every(payloads.REVIEWS, index=pull.number, **_path_values(path)):
            reviewer = self._account(review.user)
            if reviewer and review.submitted_at and review.state in _VERDICTS:
                reviews.append(Review(reviewer, seconds(review.submitted_at)))
        return reviews

    def authors(self, path: str, sha: str, address: str) -> dict[str, Account | None]:
        page = self._client.get(payloads.COMMITS.target(sha=sha, **_path_values(path)))
        return {
            stored_line(each.commit.author.email).lower(): self._account(each.author)
            for each in self._client.parse(payloads.COMMITS, page, many=True)
        }

    def name_of(self, account: Account) -> str:
        """Returns the name that came with the account, which takes no request."""
        return shown_name(account, self._names.get(account.id))

    def _first_pulls(self, route: Route[payloads.GiteaPull], path: str) -> Response | None:
        """Returns the first page, or None for a repository that can have no pull requests."""
        try:
            return self._client.get(route.target(**_path_values(path)))
        except NotFoundError:
            repo = self._client.one(payloads.REPO, **_path_values(path))
            if repo.empty or repo.mirror or not repo.has_pull_requests:
                return None
            raise

    @cached_property
    def _is_open(self) -> bool:
        return self._client.is_open_to_anybody()

    def _hosted_repo(self, repo: payloads.GiteaRepository) -> HostedRepo:
        # A repository that is not private is still hidden if its owner is, or the whole site.
        hidden_owner = repo.owner is not None and repo.owner.visibility != "public"
        private = repo.private or repo.internal or hidden_owner or not self._is_open
        url = clone_url(self._site, repo.full_name, repo.clone_url)
        return HostedRepo(repo.id, repo.full_name, url, repo.fork, repo.archived, private)

    def _account(self, user: payloads.GiteaUser | None) -> Account | None:
        """Returns the user's account, or None for a deleted one. It also notes their name for `name_of`."""
        if user is None:
            return None
        if user.id == _ACTIONS:
            return account_on(self._site, 0, user.login, bot=True)
        if user.id <= 0:
            return None
        self._names[user.id] = user.full_name
        return account_on(self._site, user.id, user.login, bot=False)

    def _pull(self, pull: payloads.GiteaPull) -> Pull:
        own_branch = None
        if pull.head and pull.base and pull.head.repo_id == pull.base.repo_id:
            own_branch = storable(pull.head.label)
        return Pull(
            number=pull.number,
            title=stored_line(pull.title),
            labels=tuple(label.name for label in pull.labels or []),
            author=self._account(pull.user),
            updated_at=seconds(pull.updated_at),
            merged_at=seconds(pull.merged_at) if pull.merged_at else None,
            merge_sha=pull.merge_commit_sha,
            own_branch=own_branch,
            description=storable(pull.body),
        )

    def _open_pull(self, path: str, pull: payloads.GiteaPull) -> OpenPull:
        teams = pull.requested_reviewers_teams or []
        return OpenPull(
            number=pull.number,
            title=stored_line(pull.title),
            author=self._account(pull.user),
            opened_at=seconds(pull.created_at),
            updated_at=seconds(pull.updated_at),
            draft=pull.draft,
            reviewers=self._still_asked(path, pull.number) if pull.requested_reviewers else (),
            teams=tuple(stored_line(team.name, LONGEST_NAME) for team in teams if team),
        )

    def _still_asked(self, path: str, number: int) -> tuple[Account, ...]:
        """Returns those who were asked for a review and have given none since."""
        last_states = {}
        reviews = self._client.every(payloads.REVIEWS, index=number, **_path_values(path))
        for review in sorted(reviews, key=lambda review: review.id):
            reviewer = self._account(review.user)
            if reviewer and review.state in (_ASKED, *_VERDICTS):
                last_states[reviewer] = review.state
        return tuple(reviewer for reviewer, state in last_states.items() if state == _ASKED)


def _path_values(path: str) -> dict[str, Any]:
    """Returns the values for the placeholders that name a repository in a route."""
    owner, _, repo = path.partition("/")
    return {"owner": owner, "repo": repo}


connect: Connect = Gitea
