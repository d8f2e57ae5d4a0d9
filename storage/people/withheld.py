"""The names that no text may show: all of those who opted out, and the former ones of those who were renamed."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import select

from profiles.people.addresses import read_address
from profiles.people.decisions import Action
from profiles.people.names import handles
from profiles.people.redaction import SOMEONE, Redactor, former_forms, hidden_forms, login_phrases
from profiles.people.signature import Signature
from storage.db.session import Session
from storage.people.decisions import names_opted_out_under, read_decisions
from storage.people.identities import read_signatures
from storage.people.tables import PersonRow
from storage.reports.members import members_of


class _Withheld(NamedTuple):
    """A person who opted out or was renamed."""

    hidden: bool
    name: str
    """The name under which they are shown, or would be."""
    slack_names: tuple[str, ...]
    signatures: tuple[Signature, ...]


_HIDDEN_OR_RENAMED = select(PersonRow.id, PersonRow.hidden, PersonRow.name).where(
    PersonRow.hidden | PersonRow.renamed, PersonRow.hidden | ~PersonRow.bot
)


def read_redactor(session: Session) -> Redactor:
    """Returns the redactor for everybody who opted out or was renamed."""
    return _redactor(_read_withheld(session))


def opted_out_names(session: Session) -> list[str]:
    """Returns every name, login and address of those who opted out."""
    found: set[str | None] = set()
    for person in _read_withheld(session):
        if not person.hidden:
            continue
        for signature in person.signatures:
            found.update((person.name, *person.slack_names))
            found.update(*signature.contacts)
            found.update((signature.login, read_address(signature.email).login))
    return sorted(name for name in found if name)


def withheld_names(session: Session, repos: Collection[int], besides: int | None) -> list[str]:
    """Returns every past or present name and handle of the hidden and renamed contributors to those repositories."""
    people = {key: name for key, _, name in session.rows(_HIDDEN_OR_RENAMED) if key != besides}
    names: list[str] = []
    identities: set[int] = set()
    for person, signatures in read_signatures(session, people, repos).items():
        with_commits = [each for each in signatures if each.commits]
        if person is None or not with_commits:
            continue
        names += [people[person], *handles(with_commits)]
        for signature in with_commits:
            names += [name for name, _ in signature.contacts]
        identities.update(each.id for each in signatures)
    for decision in read_decisions(session):
        if decision.action in (Action.RENAME, Action.HIDE) and decision.subject & identities:
            names.append(decision.value)
    return [name for name in names if name]


def _read_withheld(session: Session) -> tuple[_Withheld, ...]:
    people = session.rows(_HIDDEN_OR_RENAMED.order_by(PersonRow.id))
    if not people:
        return ()
    signatures = read_signatures(session, [person for person, _, _ in people])
    slack_names = _slack_names(session, {person: signatures.get(person, []) for person, hidden, _ in people if hidden})
    return tuple(
        _Withheld(hidden, name, tuple(slack_names.get(person, ())), tuple(signatures.get(person, ())))
        for person, hidden, name in people
    )


def _slack_names(session: Session, hidden: dict[int, list[Signature]]) -> dict[int, list[str]]:
    """Returns each hidden person's handle in Slack, and the names that they had there when they opted out."""
    if not hidden:
        return {}
    names = {person: [member.handle] for person, member in members_of(session, list(hidden)).items()}
    owners = {}
    for person, signatures in hidden.items():
        for signature in signatures:
            owners[signature.id] = person
    for identities, name in names_opted_out_under(session):
        for person in {owners[identity] for identity in identities if identity in owners}:
            names.setdefault(person, []).append(name)
    return names


@lru_cache(maxsize=2)
def _redactor(people: tuple[_Withheld, ...]) -> Redactor:
    former: dict[str, str] = {}
    phrases: dict[str, str] = {}
    hidden: dict[str, str] = {}
    for person in people:
        if person.hidden:
            phrases.update(login_phrases(person.signatures))
            for form in hidden_forms((person.name, *person.slack_names), person.signatures):
                hidden[form] = SOMEONE
        else:
            for form in former_forms(person.name, person.signatures):
                former[form] = person.name
    # If a form is both a former name and a hidden one, hiding wins.
    return Redactor(former | phrases | hidden)
