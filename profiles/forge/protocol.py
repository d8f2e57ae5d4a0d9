"""What Bylines needs from a forge, in no forge's own terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from profiles.errors import BylinesError


class ForgeError(BylinesError):
    """One request failed. Others may succeed."""


class NotFoundError(ForgeError):
    """It does not exist, or the token may not know that it does."""


class OutageError(BylinesError):
    """No request will succeed for now: the forge is down, the token is bad, or a rate limit is reached.

    The message names no repository, so anybody may see it.
    """


@dataclass(frozen=True, slots=True)
class Account:
    forge: str
    """The forge's host. The same id or login on another forge is another account."""
    id: int
    login: str
    address: str
    """The address that stands for the account in commits."""
    bot: bool


@dataclass(frozen=True, slots=True)
class HostedRepo:
    id: int
    """The forge's id for it, which survives renames and transfers."""
    path: str
    """Its path, such as `acme/app`, or `acme/platform/app` where groups hold groups."""
    clone_url: str
    fork: bool
    archived: bool
    private: bool


class Listing(NamedTuple):
    repos: Sequence[HostedRepo]
    personal: bool
    """Whether the owner is a user, and not an organisation."""


@dataclass(frozen=True, slots=True)
class Pull:
    number: int
    title: str
    labels: tuple[str, ...]
    author: Account | None
    updated_at: int
    merged_at: int | None
    merge_sha: str | None
    """The merge commit, the squashed commit, or the last of the rebased ones. If None, ask `Forge.merge_sha`."""
    own_branch: str | None
    """The branch that it came from, unless that is in a fork."""
    description: str = ""
    """The description as its author wrote it."""


@dataclass(frozen=True, slots=True)
class OpenPull:
    """A pull request that is neither merged nor closed."""

    number: int
    title: str
    author: Account | None
    """Its author. It is None for a deleted account."""
    opened_at: int
    updated_at: int
    draft: bool
    reviewers: tuple[Account, ...]
    """Those who are asked for a review."""
    teams: tuple[str, ...] = ()
    """The names of the forge's teams that are asked for one."""


class PullFeed(NamedTuple):
    pulls: Iterator[Pull]
    """The pull requests, last updated first. They are fetched as they are needed."""
    version: str | None
    """What to pass to `Forge.pulls` next time, so that the forge can say that nothing has changed."""


class ProposedCommit(NamedTuple):
    """A commit as it was in a pull request. A rebase changes its hash and keeps the rest."""

    sha: str
    authored_at: int
    subject: str


class Review(NamedTuple):
    reviewer: Account
    at: int


class Forge(Protocol):
    """Methods raise `ForgeError` or `OutageError`, and return text that is safe to store."""

    host: str

    def close(self) -> None: ...

    def check(self) -> None:
        """Checks that the forge answers and accepts the token."""

    def listing(self, owner: str, personal: bool) -> Listing:
        """Lists an owner's repositories. `personal` is what the last listing said, which saves a request."""

    def repo(self, path: str) -> HostedRepo:
        """Returns the repository at that path, following a rename or a transfer."""

    def pulls(self, path: str, version: str | None) -> PullFeed:
        """Returns a repository's pull requests.

        The feed is empty if nothing has changed since that version, or if pull requests are switched off.
        """

    def open_pulls(self, path: str) -> Iterator[OpenPull]:
        """Yields them last updated first, fetching pages as needed. It is empty if pull requests are switched off."""

    def changed_paths(self, path: str, number: int) -> Iterator[str]:
        """Yields the files that an open pull request changes, a moved one under both names.

        It is asked only where a repository is tracked with `--folder`.
        """

    def merge_sha(self, path: str, number: int) -> str | None:
        """Returns the commit of a merged pull request that the feed gave without one."""

    def commits(self, path: str, number: int) -> list[ProposedCommit]: ...

    def reviews(self, path: str, pull: Pull) -> list[Review]:
        """Returns the reviews that were submitted by accounts that still exist."""

    def authors(self, path: str, sha: str, address: str) -> dict[str, Account | None]:
        """Returns accounts by lower-case address: that of the commit's author, and any others in the same response."""

    def name_of(self, account: Account) -> str: ...
