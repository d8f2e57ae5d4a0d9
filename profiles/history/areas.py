"""The part of a repository that a file belongs to."""

from functools import lru_cache

# Folders that hold the parts of a project without being one.
CONTAINERS = frozenset(
    {"src", "source", "lib", "libs", "pkg", "packages", "internal", "apps", "crates", "modules", "main"}
    | {"java", "kotlin", "scala", "python", "com", "org", "io", "net"}
)
_DEPTH = 2


@lru_cache(maxsize=50_000)
def area_of(path: str) -> str:
    """The first two telling folders: `src/shop/billing` for `src/shop/billing/tax/rates.py`."""
    folders = path.split("/")[:-1]
    telling = 0
    for depth, folder in enumerate(folders, 1):
        telling += folder not in CONTAINERS
        if telling == _DEPTH:
            return "/".join(folders[:depth])
    return "/".join(folders)
