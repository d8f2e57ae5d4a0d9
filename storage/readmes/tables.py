"""What each README says first. It can be read again from git."""

from sqlmodel import Field

from storage.db.columns import Mapped, Table, as_json


class Readme(Table, table=True):
    """A repository has a row once its tip has been searched for a README, whether or not it has one."""

    __tablename__ = "readmes"

    repo_id: Mapped[int] = Field(primary_key=True, foreign_key="repos.id", ondelete="CASCADE")
    head: Mapped[str]
    """The tip that was searched."""
    folders: Mapped[tuple[str, ...]] = as_json(tuple[str, ...])
    """Those that were tracked at the time."""
    path: Mapped[str]
    """Empty where no README has a paragraph."""
    opening: Mapped[str]
    """As it is in git. It has not been through the disclosure."""
