"""GitLab's entry in the registry."""

from jobs.forge.kind import Api, ForgeKind
from profiles.sources import Routes


def _addresses(setting: str) -> tuple[str, str]:
    site = setting.removesuffix("/api/v4")
    return site, f"{site}/api/v4"


GITLAB = ForgeKind(
    name="gitlab",
    title="GitLab",
    host_words=("gitlab",),
    routes=Routes(commit="-/commit", pull="-/merge_requests", file="-/blob", line="L"),
    codeowners="gitlab",
    api=Api(
        url_setting="GITLAB_URL",
        token_setting="GITLAB_TOKEN",
        addresses=_addresses,
        module="jobs.forge.gitlab.api",
        git_user="oauth2",
        rights="the scopes read_api and read_repository, and at least the Reporter role",
        owners="group or user",
        nested=True,
    ),
)
