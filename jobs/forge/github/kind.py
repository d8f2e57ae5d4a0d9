"""GitHub's entry in the registry."""

from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from jobs.forge.kind import Access, Api, ForgeKind, Site
from profiles.forge.protocol import Forge
from profiles.sources import Routes

if TYPE_CHECKING:
    from jobs.installation import Installation
    from jobs.settings import Settings


def _connect(installation: "Installation", site: Site, sparing: bool) -> Forge:
    from jobs.forge.github.api import GitHub  # Only now, because most commands need no HTTP client.

    return GitHub(installation, site, sparing)


def _access(settings: "Settings") -> Access:
    api = urlsplit(settings.github_api_url)
    url = f"{api.scheme}://{api.netloc.removeprefix('api.')}"
    return Access(url, settings.github_api_url.rstrip("/"), settings.github_token)


def _shortfall(token: str, owners: int) -> str | None:
    """GitHub gives no error for this: it just lists the other owners' public repositories."""
    if token.startswith("github_pat_") and owners > 1:
        return (
            f"{_ONE_OWNER} You follow {owners}, so the others show only their public repositories."
            " To read them all, use a classic token."
        )
    return None


_ONE_OWNER = "A fine-grained token covers one organisation or user."

GITHUB = ForgeKind(
    name="github",
    title="GitHub",
    host_words=("github", ".ghe.com"),
    routes=Routes(commit="commit", pull="pull", file="blob", line="L"),
    codeowners="github",
    api=Api(
        url_setting="GITHUB_API_URL",
        token_setting="GITHUB_TOKEN",
        access=_access,
        connect=_connect,
        git_user="x-access-token",
        rights="read access to metadata, contents and pull requests",
        advice=_ONE_OWNER,
        shortfall=_shortfall,
    ),
)
