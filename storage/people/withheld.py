"""The names that no text may show: all of those who opted out, and the former ones of those who were renamed."""

from collections.abc import Collection
from functools import lru_cache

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

_Withheld = tuple[bool, tuple[str, ...], tuple[Signature, ...]]
"""Whether they are hidden, their shown name and then any in Slack, and their signatures."""
_CONCERNED = select(PersonRow.id, PersonRow.hidden, PersonRow.name).where(
    PersonRow.hidden | PersonRow.renamed, PersonRow.hidden | ~PersonRow.bot
)


def read_redactor(session: Session) -> Redactor:
    return _redactor(_read(session))


def opted_out_names(session: Session) -> list[str]:
    """Every name, login and address of theirs."""
    found: set[str | None] = set()
    for hidden, names, signatures in _read(session):
        for each in signatures if hidden else ():
            found.update(names, *each.mapped, (each.name, each.email, read_address(each.email).login))
            found.add(each.account[1] if each.account else None)
    return sorted(filter(None, found))


def withheld_names(session: Session, repos: Collection[int], besides: int | None) -> list[str]:
    """Returns every past or present name and handle of the hidden and renamed contributors to those repositories."""
    people = {key: name for key, _, name in session.rows(_CONCERNED) if key != besides}
    names: list[str] = []
    identities: set[int] = set()
    for person, signatures in read_signatures(session, people, repos).items():
        if seen := [each for each in signatures if each.commits]:
            names += [people[person or 0], *handles(seen)]
            names += [name for each in seen for name, _ in ((each.name, each.email), *each.mapped)]
            identities.update(each.id for each in signatures)
    for decision in read_decisions(session):
        if decision.action in (Action.RENAME, Action.HIDE) and decision.subject & identities:
            names.append(decision.value)
    return [name for name in names if name]


def _read(session: Session) -> tuple[_Withheld, ...]:
    if not (people := session.rows(_CONCERNED.order_by(PersonRow.id))):
        return ()
    signatures = read_signatures(session, [key for key, _, _ in people])
    members = members_of(session, [key for key, hidden, _ in people if hidden])
    in_slack = {key: [member.handle] for key, member in members.items()}
    hidden_owners = {each.id: key for key, hidden, _ in people if hidden for each in signatures.get(key, ())}
    for identities, name in names_opted_out_under(session) if hidden_owners else ():
        for key in {hidden_owners[identity] for identity in identities if identity in hidden_owners}:
            in_slack.setdefault(key, []).append(name)
    return tuple(
        (hidden, (name, *in_slack.get(key, ())), tuple(signatures.get(key, ()))) for key, hidden, name in people
    )


@lru_cache(maxsize=2)
def _redactor(people: tuple[_Withheld, ...]) -> Redactor:
    former = {form: names[0] for hidden, names, own in people if not hidden for form in former_forms(names[0], own)}
    secret = (form for hidden, names, own in people if hidden for form in hidden_forms(names, own))
    phrases = dict(phrase for hidden, _, own in people if hidden for phrase in login_phrases(own))
    return Redactor(former | phrases | dict.fromkeys(secret, SOMEONE))
