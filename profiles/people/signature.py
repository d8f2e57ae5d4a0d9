"""One name and address, as seen in git."""

from dataclasses import dataclass

Contact = tuple[str, str]
"""A name and an address."""


@dataclass(frozen=True, slots=True)
class Signature:
    """The name and the address may be empty or odd."""

    id: int
    name: str
    email: str
    commits: int
    """Authored or co-authored."""
    last_at: int
    """Unix time."""
    mapped: tuple[tuple[str, str], ...] = ()
    """The names and addresses that a .mailmap turns it into, where they differ. Repositories can disagree."""
    account: tuple[int, str] | None = None
    """The GitHub id and login that the forge links the address to."""
    forge: str = "github.com"
    """The host of that account."""
    repos: frozenset[int] = frozenset()
    """The ids of the repositories that it has commits in."""

    @property
    def effective(self) -> tuple[tuple[str, str], ...]:
        """The names and addresses that count once the .mailmap has had its say."""
        return self.mapped or ((self.name, self.email),)

    @property
    def addresses(self) -> set[str]:
        """As in git, and as any .mailmap has it. In lower case."""
        return {self.email.lower(), *(email.lower() for _, email in self.mapped)}

    @property
    def stands_in(self) -> bool:
        """Whether it only holds a decision about an address that git has not seen. It is evidence of nothing."""
        return not (self.name or self.commits or self.mapped)
