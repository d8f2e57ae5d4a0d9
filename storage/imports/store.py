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
    """Stores the page in the place of any older copy, and says whether that changed anything."""
    signature = (page.name, "")
    identity = identity_ids(session, [signature])[signature]
    repos = ",".join(sorted(page.repos))
    old = session.get(PageRow, (identity, repos))
    if old and old.page == page:
        return False
    session.merge(PageRow(identity_id=identity, repos=repos, page=page))
    unsettle(session, [identity])
    return True


def read_pages(session: Session, person: int) -> list[Page]:
    """Returns the person's pages, in the order of their repositories' names."""
    pages = select(PageRow.page).join(IdentityRow, _OWNER).where(IdentityRow.person_id == person)
    return session.column(pages.order_by(PageRow.repos))


def page_owners(session: Session) -> list[tuple[int, list[str]]]:
    """Returns each page's person, with the names of the page's repositories."""
    rows = session.rows(select(IdentityRow.person_id, PageRow.repos).join_from(PageRow, IdentityRow, _OWNER))
    return [(person, repos.split(",")) for person, repos in rows if person]


def repos_named(names: Collection[str], repos: Collection[Repo]) -> set[int]:
    """Returns the ids of the tracked repositories that a page with those names is about."""
    wanted = {short_name(name) for name in names}
    return {repo.id for repo in repos if short_name(repo.name) in wanted}


def short_name(repo: str) -> str:
    """Returns the name by which a page's repository is matched. It has no owner, because repositories change hands."""
    return repo.rpartition("/")[2].lower()
