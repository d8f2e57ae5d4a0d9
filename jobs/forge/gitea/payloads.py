"""The requests that are made and the fields that are read. A test holds both against a real Gitea's schema."""

from pydantic import AwareDatetime, BaseModel, Field

from jobs.forge.payloads import Anything, Id, MaybeSha, Number, Route, Sha


class GiteaUser(BaseModel):
    id: int = Field(lt=2**63)
    """Not positive for a deleted account, and for Gitea's own, such as that of Actions."""
    login: str
    full_name: str | None = None


class GiteaOwner(BaseModel):
    visibility: str = "public"


class GiteaRepository(BaseModel):
    id: Id
    full_name: str = Field(pattern=r"^[\w.-]+/[\w.-]+$", max_length=180)
    owner: GiteaOwner | None = None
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


class GiteaBranch(BaseModel):
    label: str = ""
    """The branch's name. Unlike `ref`, it outlasts the branch."""
    repo_id: int = -1


class GiteaPull(BaseModel):
    number: Number
    title: str
    body: str | None = None
    labels: list[Named] | None = None
    user: GiteaUser | None = None
    draft: bool = False
    created_at: AwareDatetime
    updated_at: AwareDatetime
    merged_at: AwareDatetime | None = None
    merge_commit_sha: MaybeSha = None
    head: GiteaBranch | None = None
    base: GiteaBranch | None = None
    requested_reviewers: list[GiteaUser | None] | None = None
    """Those who have reviewed stay on this list."""
    requested_reviewers_teams: list[Named | None] | None = None


class GiteaReview(BaseModel):
    id: Id
    user: GiteaUser | None = None
    state: str
    submitted_at: AwareDatetime | None = None


class GiteaFile(BaseModel):
    filename: str
    previous_filename: str | None = None


class GiteaSignature(BaseModel):
    email: str | None = None
    date: str | None = None


class GiteaCommitDetails(BaseModel):
    message: str = ""
    author: GiteaSignature = GiteaSignature()


class GiteaCommit(BaseModel):
    sha: Sha
    commit: GiteaCommitDetails
    author: GiteaUser | None = None


_PAGED = {"limit": "50", "page": "1"}
# Each of these would cost Gitea a git command for every commit.
_BARE = {"verification": "false", "files": "false", **_PAGED}
_PULL = "repos/{owner}/{repo}/pulls/{index}"

SEARCH = Route("repos/search", Anything, {"limit": "1"})
ORGANISATION_REPOS = Route("orgs/{org}/repos", GiteaRepository, _PAGED)
USER_REPOS = Route("users/{username}/repos", GiteaRepository, _PAGED)
REPO = Route("repos/{owner}/{repo}", GiteaRepository)
# Open ones too: in a list of closed ones, reopening one would move another to a page that was already read.
PULLS = Route("repos/{owner}/{repo}/pulls", GiteaPull, {"state": "all", "sort": "recentupdate", **_PAGED})
OPEN_PULLS = Route("repos/{owner}/{repo}/pulls", GiteaPull, {"state": "open", "sort": "recentupdate", **_PAGED})
PULL_COMMITS = Route(f"{_PULL}/commits", GiteaCommit, _BARE)
PULL_FILES = Route(f"{_PULL}/files", GiteaFile, _PAGED)
REVIEWS = Route(f"{_PULL}/reviews", GiteaReview, _PAGED)
COMMITS = Route("repos/{owner}/{repo}/commits", GiteaCommit, {"sha": "{sha}", "stat": "false", **_BARE})
