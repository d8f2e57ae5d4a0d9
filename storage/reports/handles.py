"""People's logins on their forge, as far as the visible repositories show them."""

from collections.abc import Collection

from sqlalchemy import select

from profiles.people.addresses import read_address
from storage.db.expressions import among, unindexed
from storage.people.tables import APPEARANCE, AppearanceRow, IdentityRow
from storage.reports.view import View


def forge_logins(view: View, people: Collection[int]) -> dict[int, str]:
    """Returns the login of each person who is known to have one. It is never guessed from a name or a mailbox.

    What the forge has said comes first. Next comes the no-reply address that they used last, which spells a login.
    """
    rows = view.session.rows(
        select(IdentityRow.person_id, IdentityRow.account_login, IdentityRow.email)
        .join(AppearanceRow, APPEARANCE)
        .where(among(IdentityRow.person_id, people), among(unindexed(AppearanceRow.repo_id), view.repos))
        .order_by(AppearanceRow.last_at)
    )
    from_address = {}
    from_forge = {}
    for person, account_login, email in rows:
        if person is None:
            continue
        if account_login:
            from_forge[person] = account_login
        if login := _login_in(email):
            from_address[person] = login
    return {person: login for person, login in (from_address | from_forge).items() if view.disclosure.shows(login)}


def _login_in(email: str) -> str | None:
    """Returns the login in a no-reply address, in the letter case that its owner wrote."""
    login = read_address(email).login
    if not login:
        return None
    as_written = email.partition("@")[0][-len(login) :]
    return as_written if as_written.lower() == login else login
