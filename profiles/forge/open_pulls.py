"""Which open pull requests are kept."""

from collections.abc import Collection, Iterable

MOST_OPEN_PULLS = 500
"""At most this many are kept for each repository: those that were updated last."""


def changes_any_folder(paths: Iterable[str], folders: Collection[str]) -> bool:
    """Says whether any of the paths is in one of the folders. It stops reading them at the first that is."""
    starts = tuple(f"{folder.rstrip('/')}/" for folder in folders)
    return any(f"{path}/".startswith(starts) for path in paths)
