"""The requests that are made and the fields that are read. A test holds both against GitHub's published schema."""

from typing import Annotated

from pydantic import AwareDatetime, BaseModel, BeforeValidator, Field

from jobs.forge.payloads import Anything, Id, MaybeSha, Number, Route, Sha


class User(BaseModel):
    id: Id
    login: str
    type: str = "User"


# A deleted or unknown account is null in some answers and an empty object in others.
MaybeUser = Annotated[User | None, BeforeValidator(lambda value: value or None)]


class UserProfile(BaseModel):
    id: Id
    name: str | None = None


class Repository(BaseModel):
    id: Id
    full_name: str = Field(pattern=r"^[\w.-]+/[\w.-]+$", max_length=180)
    owner: MaybeUser = None
    clone_url: str = ""
    fork: bool = False
    archived: bool = False
    private: bool = True
    """It is also true of an enterprise's internal repositories."""


class Features(BaseModel):
    has_pull_requests: bool = True
    """Older Enterprise Servers cannot switch them off, and do not say."""


class Label(BaseModel):
    name: str


class RepositoryId(BaseModel):
    id: Id


class Branch(BaseModel):
    ref: str
    repo: RepositoryId | None = None


class PullRequest(BaseModel):
    number: Number
    title: str
    body: str | None = None
    labels: list[Label] = []
    user: MaybeUser = None
    updated_at: AwareDatetime
    merged_at: AwareDatetime | None = None
    merge_commit_sha: MaybeSha = None
    """Only API version 2022-11-28 gives it."""
    head: Branch | None = None
    base: Branch | None = None


class RequestedTeam(BaseModel):
    name: str


class OpenPullRequest(BaseModel):
    number: Number
    title: str
    user: MaybeUser = None
    created_at: AwareDatetime
    updated_at: AwareDatetime
    draft: bool = False
    requested_reviewers: list[MaybeUser] | None = None
    """GitHub takes somebody off this list when they have reviewed."""
    requested_teams: list[RequestedTeam] | None = None


class PullFile(BaseModel):
    filename: str
    previous_filename: str | None = None


class IssueEvent(BaseModel):
    event: str
    commit_id: MaybeSha = None


class PullReview(BaseModel):
    user: MaybeUser = None
    state: str
    submitted_at: AwareDatetime | None = None


class GitAuthor(BaseModel):
    email: str | None = None
    date: str | None = None
    """It is read as text, because git takes dates that no calendar has."""


class GitCommit(BaseModel):
    message: str = ""
    author: GitAuthor | None = None


class ListedCommit(BaseModel):
    sha: Sha
    commit: GitCommit
    author: MaybeUser = None


_PAGED = {"per_page": "100"}
# Oldest first, so that a repository made while we page moves no other to a page that was already read.
_LISTED = {"sort": "created", "direction": "asc", **_PAGED}

RATE_LIMIT = Route("rate_limit", Anything)
META = Route("meta", Anything)
PROFILE = Route("users/{username}", UserProfile)
ORGANISATION_REPOS = Route("orgs/{org}/repos", Repository, {"type": "all", **_LISTED})
PUBLIC_REPOS = Route("users/{username}/repos", Repository, {"type": "owner", **_LISTED})
TOKEN_REPOS = Route("user/repos", Repository, {"affiliation": "owner,collaborator", **_LISTED})
REPO = Route("repos/{owner}/{repo}", Repository)
FEATURES = Route("repos/{owner}/{repo}", Features)
# Open ones too: in a list of closed ones, reopening one would move another to a page that was already read.
PULLS = Route(
    "repos/{owner}/{repo}/pulls", PullRequest, {"state": "all", "sort": "updated", "direction": "desc", **_PAGED}
)
OPEN_PULLS = Route(
    "repos/{owner}/{repo}/pulls", OpenPullRequest, {"state": "open", "sort": "updated", "direction": "desc", **_PAGED}
)
PULL_FILES = Route("repos/{owner}/{repo}/pulls/{pull_number}/files", PullFile, _PAGED)
PULL_COMMITS = Route("repos/{owner}/{repo}/pulls/{pull_number}/commits", ListedCommit, _PAGED)
EVENTS = Route("repos/{owner}/{repo}/issues/{issue_number}/events", IssueEvent, _PAGED)
REVIEWS = Route("repos/{owner}/{repo}/pulls/{pull_number}/reviews", PullReview, _PAGED)
COMMITS = Route("repos/{owner}/{repo}/commits", ListedCommit, {"sha": "{sha}", **_PAGED})
