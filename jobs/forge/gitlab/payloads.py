"""The requests that are made and the fields that are read. A test holds both against GitLab's published schema."""

from pydantic import AwareDatetime, BaseModel, Field

from jobs.forge.payloads import Anything, Id, MaybeSha, Number, Route, Sha


class GitLabUser(BaseModel):
    id: Id
    username: str
    name: str | None = None


class FoundUser(GitLabUser):
    public_email: str | None = None


class ProjectId(BaseModel):
    id: Id


class GitLabProject(BaseModel):
    id: Id
    path_with_namespace: str = Field(pattern=r"^[\w.+-]+(?:/[\w.+-]+)+$", max_length=1_000)
    http_url_to_repo: str | None = None
    visibility: str = "private"
    archived: bool = False
    forked_from_project: ProjectId | None = None
    repository_access_level: str = "enabled"
    """A public project can show its code to members only, or have none."""
    merge_requests_access_level: str = "enabled"


class MergeRequest(BaseModel):
    iid: Number
    title: str
    description: str | None = None
    state: str
    labels: list[str] = []
    author: GitLabUser | None = None
    draft: bool = False
    reviewers: list[GitLabUser] | None = None
    """Those who have reviewed stay on this list."""
    created_at: AwareDatetime
    updated_at: AwareDatetime
    merged_at: AwareDatetime | None = None
    """Some that were merged by a push, or long ago, have none."""
    sha: MaybeSha = None
    merge_commit_sha: MaybeSha = None
    squash_commit_sha: MaybeSha = None
    source_branch: str = ""
    source_project_id: Id | None = None
    target_project_id: Id | None = None


class Reviewer(BaseModel):
    user: GitLabUser | None = None
    state: str


class Approval(BaseModel):
    user: GitLabUser | None = None
    approved_at: AwareDatetime | None = None
    """Older servers do not say."""


class Approvals(BaseModel):
    approved_by: list[Approval] = []


class GitLabNote(BaseModel):
    type: str | None = None
    body: str | None = None
    author: GitLabUser | None = None
    system: bool = False
    created_at: AwareDatetime


class GitLabCommit(BaseModel):
    id: Sha
    message: str | None = None
    authored_date: str | None = None


class GitLabDiff(BaseModel):
    old_path: str
    new_path: str


_PAGED = {"per_page": "100"}
# Oldest first, so that a project made while we page moves no other to a page that was already read.
_LISTED = {"order_by": "id", "sort": "asc", **_PAGED}
_LATEST = {"order_by": "updated_at", "sort": "desc", **_PAGED}
_MERGE_REQUEST = "projects/{id}/merge_requests/{merge_request_iid}"

OWN_USER = Route("user", Anything)
USER_SEARCH = Route("users", FoundUser, {"search": "{address}", **_PAGED})
GROUP_PROJECTS = Route(
    "groups/{id}/projects", GitLabProject, {"include_subgroups": "true", "with_shared": "false", **_LISTED}
)
USER_PROJECTS = Route("users/{user_id}/projects", GitLabProject, _LISTED)
PROJECT = Route("projects/{id}", GitLabProject)
# Open ones too, so that the first page changes whenever any of them does.
MERGE_REQUESTS = Route("projects/{id}/merge_requests", MergeRequest, {"state": "all", **_LATEST})
OPEN_MERGE_REQUESTS = Route("projects/{id}/merge_requests", MergeRequest, {"state": "opened", **_LATEST})
COMMITS = Route(f"{_MERGE_REQUEST}/commits", GitLabCommit, _PAGED)
DIFFS = Route(f"{_MERGE_REQUEST}/diffs", GitLabDiff, _PAGED)
REVIEWERS = Route(f"{_MERGE_REQUEST}/reviewers", Reviewer)
APPROVALS = Route(f"{_MERGE_REQUEST}/approvals", Approvals)
NOTES = Route("projects/{id}/merge_requests/{noteable_id}/notes", GitLabNote, {"sort": "asc", **_PAGED})
