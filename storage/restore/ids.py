"""Keeping a restored backup from giving out an id twice. Mirrors and posted buttons still carry the old ones."""

from sqlalchemy import Integer, String, Table, column, delete, func, insert, select, table

from storage.db.schema import metadata
from storage.db.session import Session

_SQLITE_IDS = table("sqlite_sequence", column("name", String), column("seq", Integer))


def read_last_ids(session: Session) -> dict[str, int]:
    """Returns, by table, the highest id that it has ever given out."""
    if session.sqlite:
        return session.mapping(select(_SQLITE_IDS.c.name, _SQLITE_IDS.c.seq))
    last = {each.name: session.value(select(func.pg_sequence_last_value(_sequence(each)))) for each in _numbered()}
    return {name: value or 0 for name, value in last.items()}


def skip_ids(session: Session, used: dict[str, int]) -> None:
    """Makes each table go on after the highest id that was used elsewhere."""
    own = read_last_ids(session)
    for each in _numbered():
        last = used.get(each.name, 0)
        if last <= own.get(each.name, 0):
            continue
        if session.sqlite:
            session.run(delete(_SQLITE_IDS).where(_SQLITE_IDS.c.name == each.name))
            session.run(insert(_SQLITE_IDS).values(name=each.name, seq=last))
        else:
            session.run(select(func.setval(_sequence(each), last)))


def _numbered() -> list[Table]:
    """Returns the tables that never use an id again."""
    return [each for each in metadata().sorted_tables if each.kwargs.get("sqlite_autoincrement")]


def _sequence(numbered: Table) -> object:
    return func.pg_get_serial_sequence(numbered.name, "id")
