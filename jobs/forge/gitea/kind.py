"""Gitea's entry in the registry."""

from typing import TYPE_CHECKING

from jobs.forge.kind import Access, Api, ForgeKind, Site
from profiles.forge.protocol import Forge
from profiles.sources import Routes

if TYPE_CHECKING:
    from jobs.installation import Installation
    from jobs.settings import Settings


def _connect(installation: "Installation", site: Site, sparing: bool) -> Forge:
    from jobs.forge.gitea.api import Gitea  # Only now, because most commands need no HTTP client.

    return Gitea(installation, site, sparing)


def _access(settings: "Settings") -> Access:
    url = settings.gitea_url and settings.gitea_url.rstrip("/").removesuffix("/api/v1")
    return Access(url, f"{url}/api/v1", settings.gitea_token)


GITEA = ForgeKind(
    name="gitea",
    title="Gitea",
    host_words=("gitea", "forgejo", "codeberg.org"),
    routes=Routes(commit="commit", pull="pulls", file="src/commit", line="L"),
    codeowners="gitea",
    api=Api(
        url_setting="GITEA_URL",
        token_setting="GITEA_TOKEN",
        access=_access,
        connect=_connect,
        git_user="oauth2",
        rights="the scopes read:repository, read:organization and read:user",
    ),
)
