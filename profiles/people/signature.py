"""One name and address, as seen in git."""

from dataclasses import dataclass

from profiles.people.addresses import read_address

Contact = tuple[str, str]
"""A name and an address."""


@dataclass(frozen=True, slots=True)
class Signature:
    """An identity with all that is known about it. Its name and its address may be empty or malformed."""

    id: int
    """The id of the identity."""
    name: str
    email: str
    commits: int
    """How many commits it has authored or co-authored."""
    last_at: int
    """The Unix time of its last commit."""
    mapped: tuple[Contact, ...] = ()
    """The names and addresses that a .mailmap turns it into, where they differ. Repositories can disagree."""
    account: tuple[int, str] | None = None
    """The GitHub id and login that the forge links the address to."""
    forge: str = "github.com"
    """The host of that account."""
    repos: frozenset[int] = frozenset()
    """The ids of the repositories that it has commits in."""

    @property
    def effective(self) -> tuple[Contact, ...]:
        """Returns the names and addresses that count: those from a .mailmap, or else the one in git."""
        return self.mapped or ((self.name, self.email),)

    @property
    def contacts(self) -> tuple[Contact, ...]:
        """Returns the name and address in git, and then those from any .mailmap."""
        return ((self.name, self.email), *self.mapped)

    @property
    def addresses(self) -> set[str]:
        """Returns the address in git and those from any .mailmap, in lower case."""
        return {email.lower() for _, email in self.contacts}

    @property
    def login(self) -> str | None:
        """Returns the login that the forge links the address to, or else the one in a no-reply address."""
        if self.account:
            return self.account[1]
        return read_address(self.email).login

    @property
    def stands_in(self) -> bool:
        """Says whether it is a stand-in, which only carries a decision about an address that git has not seen.

        A stand-in is evidence of nothing.
        """
        return not (self.name or self.commits or self.mapped)
