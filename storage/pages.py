"""Saved profile pages. They stand in for git only where git has nothing."""

from collections.abc import Collection
from functools import cache

from pydantic import TypeAdapter

from profiles.pages import Page
from storage.database import Transaction
from storage.identities import identity_ids
from storage.markers import PEOPLE_STALE, touch_marker
from storage.repos import Repo


def save_page(tx: Transaction, page: Page) -> bool:
    """Whether anything changed. A newer copy of a page replaces the older one."""
    key = {"identity": identity_ids(tx, [(page.name, "")])[page.name, ""], "repos": ",".join(sorted(page.repos))}
    text = _adapter().dump_json(page).decode()
    if text == tx.value("SELECT page FROM pages WHERE identity_id = :identity AND repos = :repos", **key):
        return False
    tx.run(
        """INSERT INTO pages (identity_id, repos, page) VALUES (:identity, :repos, :page)
        ON CONFLICT (identity_id, repos) DO UPDATE SET page = :page""",
        page=text,
        **key,
    )
    touch_marker(tx, PEOPLE_STALE)
    return True


def read_pages(tx: Transaction, person: int) -> list[Page]:
    sql = (
        "SELECT g.page FROM pages g JOIN identities i ON i.id = g.identity_id WHERE i.person_id = :id ORDER BY g.repos"
    )
    return [_adapter().validate_json(text) for text in tx.column(sql, id=person)]


def page_owners(tx: Transaction) -> list[tuple[int, list[str]]]:
    """Each page's person, and the names of its repositories."""
    sql = "SELECT i.person_id, g.repos FROM pages g JOIN identities i ON i.id = g.identity_id WHERE i.person_id > 0"
    return [(person, repos.split(",")) for person, repos in tx.rows(sql)]


def repos_named(names: Collection[str], repos: Collection[Repo]) -> set[int]:
    """The tracked repositories that a page is about. The owner may differ, because repositories are transferred."""
    wanted = {name.lower().rpartition("/")[2] for name in names}
    return {repo.id for repo in repos if repo.name.lower().rpartition("/")[2] in wanted}


@cache
def _adapter() -> TypeAdapter[Page]:
    return TypeAdapter(Page)
