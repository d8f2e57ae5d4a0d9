"""The workspace's members, as Slack last listed them."""

from sqlmodel import Field

from storage.tables.base import Table


class MemberRow(Table, table=True):
    __tablename__ = "members"

    id: str = Field(primary_key=True)
    email: str = Field(index=True)
    """In lower case; empty where Slack gives none."""
    handle: str
    gone: bool
    """They left the workspace."""
