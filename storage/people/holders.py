"""From an address, as Slack gives one, to the person whose it is."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import select, union

from profiles.people.holders import holder_of
from storage.db.expressions import among
from storage.db.session import AnyRow, Session
from storage.people.identities import read_signatures
from storage.people.tables import APPEARANCE, AppearanceRow, IdentityRow

_KNOWN = IdentityRow.person_id.is_not(None)


def users_of_addresses(session: Session, addresses: Collection[str]) -> dict[str, list[int]]:
    """Those who use each in git, or whom a `.mailmap` gives it. Addresses are in lower case."""
    own = select(IdentityRow.address, IdentityRow.person_id).where(among(IdentityRow.address, addresses), _KNOWN)
    mapped = select(AppearanceRow.mapped_email, IdentityRow.person_id).join(AppearanceRow, APPEARANCE)
    users = defaultdict(list)
    rows: Sequence[AnyRow] = session.rows(
        union(own, mapped.where(among(AppearanceRow.mapped_email, addresses), _KNOWN))
    )
    for address, person in rows:
        if address and person:
            users[address].append(person)
    return users


def holders_of(session: Session, addresses: Collection[str]) -> dict[str, int]:
    """Without the addresses that are nobody's for sure."""
    users = users_of_addresses(session, addresses)
    signatures = read_signatures(session, set().union(*users.values())) if users else {}
    holders = {key: holder_of(key, {one: signatures[one] for one in sorted(people)}) for key, people in users.items()}
    return {address: person for address, person in holders.items() if person}


def person_at(session: Session, email: str) -> int | None:
    address = email.strip().lower()
    return holders_of(session, [address]).get(address)


def is_contested(session: Session, email: str) -> bool:
    """Whether several people commit under the address, and none is known to be the one whose it is."""
    users = users_of_addresses(session, [email]).get(email, [])
    committing = {key for key, own in read_signatures(session, users).items() if any(each.commits for each in own)}
    return len(committing) > 1 and person_at(session, email) not in committing
