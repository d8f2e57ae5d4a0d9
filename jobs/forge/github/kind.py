"""GitHub's entry in the registry."""

from urllib.parse import urlsplit

from jobs.forge.kind import Api, ForgeKind
from profiles.sources import Routes

_ONE_OWNER = "A fine-grained token covers one organisation or user."


def _addresses(setting: str) -> tuple[str, str]:
    api = urlsplit(setting)
    return f"{api.scheme}://{api.netloc.removeprefix('api.')}", setting


def _shortfall(token: str, owners: int) -> str | None:
    """Warns that a fine-grained token covers one owner.

    GitHub gives no error, and lists the others' public repositories.
    """
    if token.startswith("github_pat_") and owners > 1:
        return (
            f"{_ONE_OWNER} You follow {owners}, so the others show only their public repositories."
            " To read them all, use a classic token."
        )
    return None


GITHUB = ForgeKind(
    name="github",
    title="GitHub",
    host_words=("github", ".ghe.com"),
    routes=Routes(commit="commit", pull="pull", file="blob", line="L"),
    codeowners="github",
    api=Api(
        url_setting="GITHUB_API_URL",
        token_setting="GITHUB_TOKEN",
        addresses=_addresses,
        module="jobs.forge.github.api",
        git_user="x-access-token",
        rights="read access to metadata, contents and pull requests",
        advice=_ONE_OWNER,
        shortfall=_shortfall,
    ),
)
