"""How each forge declares its requests and the fields that are read, and how its text is made safe to store."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Generic, TypeVar
from urllib.parse import quote, urlencode

from pydantic import BaseModel, BeforeValidator, Field

from jobs.forge.kind import Site
from jobs.forge.sites import is_within
from profiles.forge.protocol import Account, ProposedCommit
from profiles.history.references import MAX_SUBJECT
from profiles.messages.reading import read_commit_message
from profiles.people.addresses import NOREPLY
from profiles.text import one_line

LONGEST_NAME = 200

Id = Annotated[int, Field(ge=0, lt=2**63)]
Number = Annotated[int, Field(gt=0, lt=2**31)]
Sha = Annotated[str, Field(pattern=r"^[0-9a-f]{7,64}$")]
MaybeSha = Annotated[Sha | None, BeforeValidator(lambda value: value or None)]
Payload = TypeVar("Payload", bound=BaseModel)


class Anything(BaseModel):
    """The payload of a request for which only the status matters."""


@dataclass(frozen=True)
class Route(Generic[Payload]):
    """A GET request, whose answer is one payload or pages of them."""

    path: str
    payload: type[Payload]
    query: Mapping[str, str] = field(default_factory=dict)
    """A value can hold a placeholder, like the path."""

    def target(self, **values: object) -> str:
        """Returns the path and the query, with their placeholders filled."""
        path = self.path.format_map({name: quote(str(value), safe="") for name, value in values.items()})
        query = urlencode({name: value.format_map(values) for name, value in self.query.items()})
        return f"{path}?{query}" if query else path


def storable(text: str | None) -> str:
    """Returns the text without lone surrogates, which JSON can spell and no database takes."""
    return (text or "").encode(errors="replace").decode()


def stored_line(text: str | None, longest: int = MAX_SUBJECT) -> str:
    """Returns the text as one storable line of at most that length."""
    return one_line(storable(text), longest)


def seconds(time: datetime) -> int:
    return int(time.timestamp())


def account_on(site: Site, account_id: int, login: str, bot: bool) -> Account:
    """Returns the account, with an address that says whose it is."""
    login = stored_line(login, LONGEST_NAME)
    host = site.account_host
    return Account(host, account_id, login, f"{account_id}+{login}@{NOREPLY}{host}", bot)


def shown_name(account: Account, name: str | None) -> str:
    """Returns the name to store for an account. A bot's says that it is one."""
    if account.bot:
        return f"{account.login.removesuffix('[bot]')}[bot]"
    return stored_line(name, LONGEST_NAME) or account.login


def clone_url(site: Site, path: str, given: str) -> str:
    """Returns the URL that the forge gave if it is on the site, and otherwise builds one that is.

    Behind a proxy a server gives its own name, to which the token would not be sent.
    """
    if is_within(given, site.url) and "@" not in given:
        return stored_line(given)
    return f"{site.url}/{path}.git"


def proposed_commit(sha: str, authored: str | None, message: str | None) -> ProposedCommit:
    """Returns one commit of a pull request. git takes dates that no calendar has, and such a date becomes 0."""
    try:
        authored_at = seconds(datetime.fromisoformat(authored or ""))
    except (ValueError, OverflowError):
        authored_at = 0
    return ProposedCommit(sha, authored_at, read_commit_message(storable(message)).title)
