"""What belongs to the installation as a whole."""

from sqlmodel import Field

from storage.db.columns import Mapped, Table


class MarkerRow(Table, table=True):
    """A value that all processes share."""

    __tablename__ = "markers"

    name: Mapped[str] = Field(primary_key=True)
    value: Mapped[str]
