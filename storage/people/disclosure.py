"""The one place where opt-outs are applied. Names, messages and paths leave storage through it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sqlalchemy import select

from profiles.people.redaction import SOMEONE, Redactor
from profiles.sources import file_url
from storage.db.session import Session
from storage.history.tables import Repo
from storage.people.people import Person, read_people
from storage.people.tables import PersonRow
from storage.people.withheld import read_redactor


@dataclass(frozen=True)
class Disclosure:
    """What one reader may be told, as of one snapshot."""

    session: Session
    redactor: Redactor
    other_names: Mapping[int, str]
    """The name to show for each person whose usual name comes from a repository that the reader may not see."""
    _known: dict[int, Person] = field(default_factory=dict, init=False)
    """The accounts that have been read. An answer asks for the same people several times."""

    def accounts(self, ids: Iterable[int] | None = None) -> dict[int, Person]:
        """Returns everybody with those ids, for counting. Somebody who opted out is called "someone"."""
        wanted = None if ids is None else set(ids)
        if wanted is not None and wanted <= self._known.keys():
            return {key: self._known[key] for key in sorted(wanted)}
        people = read_people(self.session, wanted)
        for key, person in people.items():
            if person.hidden:
                people[key] = person._replace(name=SOMEONE)
            elif key in self.other_names:
                people[key] = person._replace(name=self.other_names[key])
        self._known.update(people)
        return people

    def people(self, ids: Iterable[int] | None = None) -> dict[int, Person]:
        """Returns those who may be named: no bot, and nobody who opted out."""
        return {key: person for key, person in self.accounts(ids).items() if person.listed}

    @cached_property
    def bots(self) -> list[int]:
        """The ids of all bots. Finding them reads every person, so one snapshot does it once."""
        return self.session.column(select(PersonRow.id).where(PersonRow.bot))

    def opted_out(self) -> set[int]:
        """Returns the ids of those who opted out, for a row that is kept without saying whose it is."""
        return set(self.session.column(select(PersonRow.id).where(PersonRow.hidden)))

    def may_name(self, person: Person) -> bool:
        """Says whether somebody from `accounts` is among `people`."""
        return person.listed

    def nameable(self, accounts: Iterable[Person]) -> list[Person]:
        """Returns those who may be named, out of accounts that have been read already."""
        return [person for person in accounts if person.listed]

    def has_opted_out(self, person: int) -> bool:
        """Says whether the person is hidden. Only they themselves may be told."""
        return any(account.hidden for account in self.accounts([person]).values())

    @property
    def withholds_anything(self) -> bool:
        """Says whether `text` can change any text. Where it cannot, a long list need not go through it."""
        return self.redactor.hides_anything

    def text(self, text: str) -> str:
        """Returns a message, a title, a tag or a path without the names of those who opted out, or former names."""
        return self.redactor(text)

    def with_stand_ins(self, text: str, stand_in: Callable[[str], str]) -> str:
        """Returns an asker's own words with something else in the place of each withheld name."""
        return self.redactor.with_stand_ins(text, stand_in)

    def withheld_keys(self) -> list[str]:
        """Returns keys that change whenever somebody opts out, opts in or puts a name aside."""
        return sorted([*(form.key for form in self.redactor.forms), *map(str, self.opted_out())])

    def shows(self, text: str) -> bool:
        """Says whether a path or a handle may be shown as it is. No search may find one that may not."""
        return self.redactor(text) == text

    def file_url(self, repo: Repo, sha: str, path: str, line: int | None = None) -> str | None:
        """Returns the link to a file or a folder, unless the link would spell a name that is withheld."""
        return file_url(repo, sha, path, line) if self.shows(path) else None


def open_disclosure(session: Session, other_names: Mapping[int, str]) -> Disclosure:
    return Disclosure(session, read_redactor(session), other_names)
