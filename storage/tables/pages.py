"""Profile pages that were saved from another service."""

from sqlmodel import Field

from storage.tables.base import Table


class PageRow(Table, table=True):
    __tablename__ = "pages"

    identity_id: int = Field(primary_key=True)
    repos: str = Field(primary_key=True)
    """The names of the page's repositories, sorted and separated by commas."""
    page: str
    """`profiles.pages.Page` as JSON."""
