"""What a kind of forge declares about itself, and one configured site of that kind."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from pydantic import SecretStr

from profiles.sources import Routes


@dataclass(frozen=True)
class Api:
    """How a kind of forge is configured and called."""

    url_setting: str
    token_setting: str
    """It and `url_setting` are names of fields of `jobs.settings.Settings`, in upper case."""
    addresses: Callable[[str], tuple[str, str]]
    """Turns the value of the URL setting into the addresses of the site and its API. Neither ends in a slash."""
    module: str
    """The module whose `connect` gives the `Forge`. It is imported late, as most commands need no HTTP client."""
    git_user: str
    """The user name that goes with the token in a fetch."""
    rights: str
    """Completes "Give the token …"."""
    owners: str = "organisation or user"
    """What it calls those that own repositories."""
    nested: bool = False
    """Whether a group can hold groups."""
    advice: str = ""
    """A sentence on why a valid token may not see something."""
    shortfall: Callable[[str, int], str | None] = lambda token, owners: None
    """Gives a warning if that token silently sees too little of so many followed owners."""


@dataclass(frozen=True)
class ForgeKind:
    """One product, such as GitLab: how its links look, and how its API is reached."""

    name: str
    """The name that is stored, and that BYLINES_FORGE_HOSTS takes."""
    title: str
    host_words: tuple[str, ...]
    """A host that nobody has configured is taken to be of this kind if its name has one of these."""
    routes: Routes
    codeowners: str
    """The name of its dialect in `profiles.authorship.codeowners.dialects`."""
    api: Api | None = None
    """Without one, the kind only has links."""


@dataclass(frozen=True)
class Site:
    """The one server of a kind that the settings name. Neither address ends in a slash."""

    kind: ForgeKind
    api: Api
    url: str
    api_url: str
    token: SecretStr | None
    shorthand: bool
    """Whether `owner/repo` and `ORG/*` with no address mean this site."""

    @property
    def name(self) -> str:
        return self.kind.name

    @property
    def title(self) -> str:
        return self.kind.title

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def secret(self) -> str:
        return self.token.get_secret_value() if self.token else ""

    @property
    def account_host(self) -> str:
        """Returns the name of the site in its accounts.

        A site at a port or a path may share its host with another, so its kind goes in front.
        """
        url = urlsplit(self.url)
        if not self.shorthand and (url.port or url.path):
            return f"{self.name}.{self.host}"
        return self.host

    @property
    def owner_prefix(self) -> str:
        """Returns what comes before a group's path in the name under which the group is followed."""
        return "" if self.shorthand else f"{self.url.lower()}/"
