"""Finding the person to whom an address belongs, such as the address that Slack has for a member."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import select, union

from profiles.people.holders import holder_of
from storage.db.expressions import among
from storage.db.session import AnyRow, Session
from storage.people.identities import read_signatures
from storage.people.tables import APPEARANCE, AppearanceRow, IdentityRow

_HAS_A_PERSON = IdentityRow.person_id.is_not(None)


def users_of_addresses(session: Session, addresses: Collection[str]) -> dict[str, list[int]]:
    """Returns for each lower-case address the people who use it in git, or to whom a `.mailmap` gives it."""
    in_git = select(IdentityRow.address, IdentityRow.person_id).where(
        among(IdentityRow.address, addresses), _HAS_A_PERSON
    )
    in_mailmap = (
        select(AppearanceRow.mapped_email, IdentityRow.person_id)
        .join(AppearanceRow, APPEARANCE)
        .where(among(AppearanceRow.mapped_email, addresses), _HAS_A_PERSON)
    )
    rows: Sequence[AnyRow] = session.rows(union(in_git, in_mailmap))
    users = defaultdict(list)
    for address, person in rows:
        if address and person:
            users[address].append(person)
    return users


def holders_of(session: Session, addresses: Collection[str]) -> dict[str, int]:
    """Returns the person to whom each lower-case address belongs. An address with no sure holder is left out."""
    users = users_of_addresses(session, addresses)
    if not users:
        return {}
    signatures = read_signatures(session, set().union(*users.values()))
    holders = {}
    for address, people in users.items():
        holder = holder_of(address, {person: signatures[person] for person in sorted(people)})
        if holder:
            holders[address] = holder
    return holders


def person_at(session: Session, email: str) -> int | None:
    """Returns the person to whom the address belongs, if that is sure."""
    address = email.strip().lower()
    return holders_of(session, [address]).get(address)


def is_contested(session: Session, email: str) -> bool:
    """Says whether several people commit under the address, and it is not known to belong to any of them."""
    users = users_of_addresses(session, [email]).get(email, [])
    committing = {key for key, own in read_signatures(session, users).items() if any(each.commits for each in own)}
    return len(committing) > 1 and person_at(session, email) not in committing
