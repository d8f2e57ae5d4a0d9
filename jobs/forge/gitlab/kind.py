"""GitLab's entry in the registry."""

from typing import TYPE_CHECKING

from jobs.forge.kind import Access, Api, ForgeKind, Site
from profiles.forge.protocol import Forge
from profiles.sources import Routes

if TYPE_CHECKING:
    from jobs.installation import Installation
    from jobs.settings import Settings


def _connect(installation: "Installation", site: Site, sparing: bool) -> Forge:
    from jobs.forge.gitlab.api import GitLab  # Only now, because most commands need no HTTP client.

    return GitLab(installation, site, sparing)


def _access(settings: "Settings") -> Access:
    url = settings.gitlab_url and settings.gitlab_url.rstrip("/").removesuffix("/api/v4")
    return Access(url, f"{url}/api/v4", settings.gitlab_token)


GITLAB = ForgeKind(
    name="gitlab",
    title="GitLab",
    host_words=("gitlab",),
    routes=Routes(commit="-/commit", pull="-/merge_requests", file="-/blob", line="L"),
    codeowners="gitlab",
    api=Api(
        url_setting="GITLAB_URL",
        token_setting="GITLAB_TOKEN",
        access=_access,
        connect=_connect,
        git_user="oauth2",
        rights="the scopes read_api and read_repository, and at least the Reporter role",
        owners="group or user",
        nested=True,
    ),
)
