"""Profile pages that were saved from another service."""

from sqlmodel import Field

from profiles.imports.saved_page import Page
from storage.db.columns import Mapped, Table, as_json


class PageRow(Table, table=True):
    __tablename__ = "pages"

    identity_id: Mapped[int] = Field(primary_key=True)
    repos: Mapped[str] = Field(primary_key=True)
    """The names of the page's repositories, sorted and separated by commas."""
    page: Mapped[Page] = as_json(Page)
