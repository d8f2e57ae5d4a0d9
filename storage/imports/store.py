"""Saved profile pages. They stand in for git only where git has nothing."""

from collections.abc import Collection

from sqlalchemy import select

from profiles.imports.saved_page import Page
from storage.db.session import Session
from storage.history.tables import Repo
from storage.imports.tables import PageRow
from storage.people.identities import identity_ids
from storage.people.tables import IdentityRow
from storage.people.unsettled import unsettle

_OWNER = IdentityRow.id == PageRow.identity_id


def save_page(session: Session, page: Page) -> bool:
    """Whether anything changed. A newer copy of a page replaces the older one."""
    identity, repos = identity_ids(session, [(page.name, "")])[page.name, ""], ",".join(sorted(page.repos))
    old = session.get(PageRow, (identity, repos))
    if old and old.page == page:
        return False
    session.merge(PageRow(identity_id=identity, repos=repos, page=page))
    unsettle(session, [identity])
    return True


def read_pages(session: Session, person: int) -> list[Page]:
    pages = select(PageRow.page).join(IdentityRow, _OWNER).where(IdentityRow.person_id == person)
    return session.column(pages.order_by(PageRow.repos))


def page_owners(session: Session) -> list[tuple[int, list[str]]]:
    """Each page's person, and the names of its repositories."""
    rows = session.rows(select(IdentityRow.person_id, PageRow.repos).join_from(PageRow, IdentityRow, _OWNER))
    return [(person, repos.split(",")) for person, repos in rows if person]


def repos_named(names: Collection[str], repos: Collection[Repo]) -> set[int]:
    """The tracked repositories that a page is about. The owner may differ, because repositories are transferred."""
    wanted = {name.lower().rpartition("/")[2] for name in names}
    return {repo.id for repo in repos if repo.name.lower().rpartition("/")[2] in wanted}
