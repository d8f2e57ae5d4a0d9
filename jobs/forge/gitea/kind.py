"""Gitea's entry in the registry."""

from jobs.forge.kind import Api, ForgeKind
from profiles.sources import Routes


def _addresses(setting: str) -> tuple[str, str]:
    site = setting.removesuffix("/api/v1")
    return site, f"{site}/api/v1"


GITEA = ForgeKind(
    name="gitea",
    title="Gitea",
    host_words=("gitea", "forgejo", "codeberg.org"),
    routes=Routes(commit="commit", pull="pulls", file="src/commit", line="L"),
    codeowners="gitea",
    api=Api(
        url_setting="GITEA_URL",
        token_setting="GITEA_TOKEN",
        addresses=_addresses,
        module="jobs.forge.gitea.api",
        git_user="oauth2",
        rights="the scopes read:repository, read:organization and read:user",
    ),
)
