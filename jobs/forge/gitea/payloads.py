"""The requests that are made and the fields that are read. A test holds both against a real Gitea's schema."""

from pydantic import AwareDatetime, BaseModel, Field

from jobs.forge.payloads import Anything, Id, MaybeSha, Number, Route, Sha


class User(BaseModel):
    id: int = Field(lt=2**63)
    """Not positive for a deleted account, and for Gitea's own, such as that of Actions."""
    login: str
    full_name: str | None = None


class Owner(BaseModel):
    visibility: str = "public"


class Repository(BaseModel):
    id: Id
    full_name: str = Field(pattern=r"^[\w.-]+/[\w.-]+$", max_length=180)
    owner: Owner | None = None
    clone_url: str = ""
    fork: bool = False
    archived: bool = False
    private: bool = True
    internal: bool = False
    empty: bool = False
    mirror: bool = False
    has_pull_requests: bool = True


class Named(BaseModel):
    name: str


class Branch(BaseModel):
    label: str = ""
    """The branch's name. Unlike `ref`, it outlasts the branch."""
    repo_id: int = -1


class PullRequest(BaseModel):
    number: Number
    title: str
    body: str | None = None
    labels: list[Named] | None = None
    user: User | None = None
    draft: bool = False
    created_at: AwareDatetime
    updated_at: AwareDatetime
    merged_at: AwareDatetime | None = None
    merge_commit_sha: MaybeSha = None
    head: Branch | None = None
    base: Branch | None = None
    requested_reviewers: list[User | None] | None = None
    """Those who have reviewed stay on this list."""
    requested_reviewers_teams: list[Named | None] | None = None


class PullReview(BaseModel):
    id: Id
    user: User | None = None
    state: str
    submitted_at: AwareDatetime | None = None


class ChangedFile(BaseModel):
    filename: str
    previous_filename: str | None = None


class GitAuthor(BaseModel):
    email: str | None = None
    date: str | None = None


class GitCommit(BaseModel):
    message: str = ""
    author: GitAuthor = GitAuthor()


class ListedCommit(BaseModel):
    sha: Sha
    commit: GitCommit
    author: User | None = None


_PAGED = {"limit": "50", "page": "1"}
# Each of these would cost Gitea a git command for every commit.
_BARE = {"verification": "false", "files": "false", **_PAGED}
_PULL = "repos/{owner}/{repo}/pulls/{index}"

SEARCH = Route("repos/search", Anything, {"limit": "1"})
ORGANISATION_REPOS = Route("orgs/{org}/repos", Repository, _PAGED)
USER_REPOS = Route("users/{username}/repos", Repository, _PAGED)
REPO = Route("repos/{owner}/{repo}", Repository)
# Open ones too: in a list of closed ones, reopening one would move another to a page that was already read.
PULLS = Route("repos/{owner}/{repo}/pulls", PullRequest, {"state": "all", "sort": "recentupdate", **_PAGED})
OPEN_PULLS = Route("repos/{owner}/{repo}/pulls", PullRequest, {"state": "open", "sort": "recentupdate", **_PAGED})
PULL_COMMITS = Route(f"{_PULL}/commits", ListedCommit, _BARE)
PULL_FILES = Route(f"{_PULL}/files", ChangedFile, _PAGED)
REVIEWS = Route(f"{_PULL}/reviews", PullReview, _PAGED)
COMMITS = Route("repos/{owner}/{repo}/commits", ListedCommit, {"sha": "{sha}", "stat": "false", **_BARE})
