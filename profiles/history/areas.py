"""The part of a repository that a file belongs to."""

from collections.abc import Iterable
from functools import lru_cache

# Folders that hold the parts of a project without being one.
CONTAINERS = frozenset(
    {"src", "source", "lib", "libs", "pkg", "packages", "internal", "apps", "crates", "modules", "main"}
    | {"java", "kotlin", "scala", "python", "com", "org", "io", "net"}
)
_DEPTH = 2


@lru_cache(maxsize=50_000)
def area_of(path: str) -> str:
    """Returns the path up to its second folder that is no mere container.

    For `src/shop/billing/tax/rates.py`, that is `src/shop/billing`.
    """
    folders = path.split("/")[:-1]
    telling = 0
    for depth, folder in enumerate(folders, 1):
        telling += folder not in CONTAINERS
        if telling == _DEPTH:
            return "/".join(folders[:depth])
    return "/".join(folders)


def folder_to_count(path: str, within: Iterable[str]) -> str:
    """Returns the folder that a file counts under: its first telling one below whichever of `within` it is in.

    For a file that has no such folder, it returns the folder that it lies in, with `/*`.
    """
    folders = path.split("/")[:-1]
    start = max((_depth_of(folders, typed) for typed in within), default=0)
    for depth in range(start, len(folders)):
        if folders[depth] not in CONTAINERS:
            return "/".join(folders[: depth + 1])
    return "/".join(folders) + "/*"


def _depth_of(folders: list[str], typed: str) -> int:
    """Returns how many of the folders lead up to and include the typed one, or 0 if it is not among them."""
    wanted = [part for part in typed.lower().replace("\\", "/").split("/") if part not in ("", ".", "*", "**")]
    lowered = [folder.lower() for folder in folders]
    for start in range(len(folders)):
        if wanted and lowered[start : start + len(wanted)] == wanted:
            return start + len(wanted)
    return 0
