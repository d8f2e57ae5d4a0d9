"""Which contributors have used an address at which organisation, as far as the visible repositories show."""

from collections.abc import Collection
from difflib import get_close_matches

from sqlalchemy import select

from profiles.people.organisations import organisation_of
from storage.db.expressions import Condition, among, unindexed
from storage.people.tables import APPEARANCE, AppearanceRow, IdentityRow
from storage.reports.view import View

_MOST_CHOICES = 5


def people_of_organisations(view: View, domain: str) -> list[int]:
    """Returns those who may be named and have an address at the domain, or at another of its organisation's."""
    organisation = organisation_of(f"somebody@{domain.strip().lower().rpartition('@')[2]}")
    users = select(IdentityRow.person_id).join(AppearanceRow, APPEARANCE)
    users = users.where(IdentityRow.organisation == (organisation or ""), _is_visible(view))
    return sorted(view.disclosure.people(filter(None, view.session.column(users.distinct()))))


def known_organisations(view: View, like: str) -> list[str]:
    """Returns the organisations whose domains are nearest to that text. One that only a hidden person uses is none."""
    return get_close_matches(like.lower(), people_by_organisation(view), n=_MOST_CHOICES, cutoff=0.4)


def people_by_organisation(view: View) -> dict[str, set[int]]:
    """Returns those who may be named and have used an address at each organisation."""
    pairs = select(IdentityRow.organisation, IdentityRow.person_id).join(AppearanceRow, APPEARANCE)
    rows = view.session.rows(pairs.where(IdentityRow.organisation.is_not(None), _is_visible(view)).distinct())
    named = view.disclosure.people({person for _, person in rows if person})
    people: dict[str, set[int]] = {}
    for domain, person in rows:
        if domain and person in named:
            people.setdefault(domain, set()).add(person)
    return people


def latest_organisations(view: View, people: Collection[int]) -> dict[int, str]:
    """Returns, for each person who has one, the organisation whose address they have used most recently."""
    uses = select(IdentityRow.person_id, IdentityRow.organisation).join(AppearanceRow, APPEARANCE)
    uses = uses.where(among(IdentityRow.person_id, people), IdentityRow.organisation.is_not(None), _is_visible(view))
    rows = view.session.rows(uses.order_by(AppearanceRow.last_at))
    return {person: organisation for person, organisation in rows if person and organisation}


def _is_visible(view: View) -> Condition:
    return among(unindexed(AppearanceRow.repo_id), view.repos)
