"""Every test has an engine of its own, and compiling the same queries for each would take a quarter of its time."""

from sqlalchemy import Dialect, Engine, event


class _ByKindOfDatabase(dict):
    """SQLAlchemy keys a compiled query by its engine's own dialect object. Here any of the same class will do."""

    def get(self, key, default=None):
        return super().get(_shared(key), default)

    def __setitem__(self, key, compiled):
        super().__setitem__(_shared(key), compiled)


def _shared(key):
    return tuple(type(part) if isinstance(part, Dialect) else part for part in key)


def share_compiled_sql():
    cache = _ByKindOfDatabase()
    event.listen(Engine, "engine_connect", lambda connection: connection.execution_options(compiled_cache=cache))
