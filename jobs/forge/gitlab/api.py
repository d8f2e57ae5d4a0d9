"""GitLab as a `profiles.forge.protocol.Forge`. Its merge requests are pull requests, and its projects repositories."""

import re
from collections.abc import Iterator
from contextlib import suppress

from httpx import Response

from jobs.forge.client import Client, Connect, ForbiddenError, version_of
from jobs.forge.gitlab import payloads
from jobs.forge.kind import Site
from jobs.forge.payloads import (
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
from profiles.people.addresses import NOREPLY

_GHOST = re.compile(r"ghost\d*")
"""The account that stands in for every deleted one. It has a number if somebody had the name first."""
_BOT = re.compile(r"(?:project|group)_\d+_bot.*|service_account_.*|gitlabduo|.*[-_]bot", re.IGNORECASE)
_PRIVATE_MAILBOX = re.compile(r"(\d{1,18})-(.+)")
"""What comes before the @ in the address that GitLab gives an account for its commits."""
_VERDICTS = ("approved this merge request", "requested changes")
"""How GitLab's own notes on a review begin."""
_HAS_REVIEWED = ("reviewed", "approved", "requested_changes")


class GitLab:
    def __init__(self, installation: Installation, site: Site, leave_reserve: bool) -> None:
        self.host = site.account_host
        self._site = site
        self._client = Client(installation, site, leave_reserve, probe=payloads.OWN_USER)
        self._names: dict[int, str | None] = {}

    def close(self) -> None:
        self._client.close()

    def check(self) -> None:
        try:
            self._client.one(payloads.OWN_USER)
        except NotFoundError:
            raise ForgeError(no_api(self._site)) from None

    def listing(self, owner: str, personal: bool) -> Listing:
        if not personal:
            with suppress(NotFoundError):
                projects = self._client.every(payloads.GROUP_PROJECTS, id=owner)
                return Listing(self._with_code(projects), personal=False)
        try:
            projects = self._client.every(payloads.USER_PROJECTS, user_id=owner)
            return Listing(self._with_code(projects), personal=True)
        except NotFoundError:
            raise NotFoundError(unseen_owner(self._site, owner)) from None

    def repo(self, path: str) -> HostedRepo:
        return self._hosted_repo(self._client.one(payloads.PROJECT, id=path))

    def pulls(self, path: str, version: str | None) -> PullFeed:
        first = self._first_pulls(payloads.MERGE_REQUESTS, path)
        if first is None:
            return PullFeed(iter(()), None)
        new_version = version_of(first)
        if version and version == new_version:
            return PullFeed(iter(()), version)
        return PullFeed(map(self._pull, self._client.items(payloads.MERGE_REQUESTS, first)), new_version)

    def open_pulls(self, path: str) -> Iterator[OpenPull]:
        if first := self._first_pulls(payloads.OPEN_MERGE_REQUESTS, path):
            for request in self._client.items(payloads.OPEN_MERGE_REQUESTS, first):
                yield self._open_pull(path, request)

    def changed_paths(self, path: str, number: int) -> Iterator[str]:
        first = self._client.get(payloads.DIFFS.target(id=path, merge_request_iid=number))
        for diff in self._client.items(payloads.DIFFS, first):
            yield diff.new_path
            if diff.old_path != diff.new_path:
                yield diff.old_path

    def merge_sha(self, path: str, number: int) -> str | None:
        """Returns None, because the list of merge requests already has all that GitLab knows."""
        return None

    def commits(self, path: str, number: int) -> list[ProposedCommit]:
        listed = self._client.every(payloads.COMMITS, id=path, merge_request_iid=number)
        return [proposed_commit(each.id, each.authored_date, each.message) for each in listed]

    def reviews(self, path: str, pull: Pull) -> list[Review]:
        """Returns the approvals, verdicts and comments on the code. A comment on the whole request is no review."""
        reviews = []
        with suppress(NotFoundError):
            for note in self._client.every(payloads.NOTES, id=path, noteable_id=pull.number):
                reviewer = self._account(note.author)
                if reviewer and _is_review(note):
                    reviews.append(Review(reviewer, seconds(note.created_at)))
        with suppress(NotFoundError):
            for approval in self._client.one(payloads.APPROVALS, id=path, merge_request_iid=pull.number).approved_by:
                if reviewer := self._account(approval.user):
                    at = seconds(approval.approved_at) if approval.approved_at else pull.merged_at
                    reviews.append(Review(reviewer, at or pull.updated_at))
        return reviews

    def authors(self, path: str, sha: str, address: str) -> dict[str, Account | None]:
        """Returns the account with that address, which it looks up because GitLab's commits name no account."""
        mailbox, _, domain = address.partition("@")
        private = _PRIVATE_MAILBOX.fullmatch(mailbox)
        if private and domain == NOREPLY + self._site.host:
            return {address: account_on(self._site, int(private[1]), private[2], bot=False)}
        try:
            page = self._client.get(payloads.USER_SEARCH.target(address=address))
        except ForbiddenError:  # A server may keep its list of users from the token.
            return {}
        found = self._client.parse(payloads.USER_SEARCH, page, many=True)
        matches = [user for user in found if _has_address(user, address)]
        return {address: self._account(matches[0])} if len(matches) == 1 else {}

    def name_of(self, account: Account) -> str:
        """Returns the name that came with the account, which takes no request."""
        return shown_name(account, self._names.get(account.id))

    def _first_pulls(self, route: Route[payloads.MergeRequest], path: str) -> Response | None:
        """Returns the first page, or None for a project whose merge requests are switched off."""
        try:
            return self._client.get(route.target(id=path))
        except (ForbiddenError, NotFoundError):
            if self._client.one(payloads.PROJECT, id=path).merge_requests_access_level == "disabled":
                return None
            raise

    def _with_code(self, projects: list[payloads.GitLabProject]) -> list[HostedRepo]:
        return [self._hosted_repo(project) for project in projects if project.repository_access_level != "disabled"]

    def _hosted_repo(self, project: payloads.GitLabProject) -> HostedRepo:
        path = project.path_with_namespace
        is_members_only = "private" in (project.repository_access_level, project.merge_requests_access_level)
        return HostedRepo(
            id=project.id,
            path=path,
            clone_url=clone_url(self._site, path, project.http_url_to_repo or ""),
            fork=project.forked_from_project is not None,
            archived=project.archived,
            private=project.visibility != "public" or is_members_only,
        )

    def _account(self, user: payloads.GitLabUser | None) -> Account | None:
        """Returns the user's account, or None for a deleted one. It also notes their name for `name_of`."""
        if user is None or (_GHOST.fullmatch(user.username) and user.name == "Ghost User"):
            return None
        self._names[user.id] = user.name
        return account_on(self._site, user.id, user.username, bot=_BOT.fullmatch(user.username) is not None)

    def _pull(self, request: payloads.MergeRequest) -> Pull:
        merged = request.state == "merged"
        own = request.source_project_id == request.target_project_id
        return Pull(
            number=request.iid,
            title=stored_line(request.title),
            labels=tuple(request.labels),
            author=self._account(request.author),
            updated_at=seconds(request.updated_at),
            merged_at=seconds(request.merged_at or request.updated_at) if merged else None,
            # A squashed commit may come with a merge commit, which holds no work. A fast-forward has neither.
            merge_sha=request.squash_commit_sha or request.merge_commit_sha or request.sha,
            own_branch=storable(request.source_branch) if own else None,
            description=storable(request.description),
        )

    def _open_pull(self, path: str, request: payloads.MergeRequest) -> OpenPull:
        asked = request.reviewers or []
        if asked:
            with suppress(NotFoundError):
                states = self._client.every(payloads.REVIEWERS, id=path, merge_request_iid=request.iid)
                asked = [each.user for each in states if each.user and each.state not in _HAS_REVIEWED]
        return OpenPull(
            number=request.iid,
            title=stored_line(request.title),
            author=self._account(request.author),
            opened_at=seconds(request.created_at),
            updated_at=seconds(request.updated_at),
            draft=request.draft,
            reviewers=tuple(account for account in map(self._account, asked) if account),
        )


def _is_review(note: payloads.GitLabNote) -> bool:
    if note.system:
        return (note.body or "").startswith(_VERDICTS)
    return note.type == "DiffNote"


def _has_address(user: payloads.FoundUser, address: str) -> bool:
    """Says whether the search found the user by that address, rather than by a name that has it in it.

    Older servers do not show the address, and an administrator's search also finds one that is not public.
    """
    if (user.public_email or "").lower() == address:
        return True
    return "@" in address and address not in f"{user.name} {user.username} {user.public_email}".lower()


connect: Connect = GitLab
