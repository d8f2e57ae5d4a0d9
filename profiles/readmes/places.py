"""Which file is a repository's README, and what markup it has."""

import posixpath
from collections.abc import Iterable, Sequence
from enum import Enum, auto


class Markup(Enum):
    MARKDOWN = auto()
    RESTRUCTURED = auto()
    ASCIIDOC = auto()
    PLAIN = auto()


_MARKUP_BY_ENDING = {
    ".md": Markup.MARKDOWN,
    ".markdown": Markup.MARKDOWN,
    ".mdx": Markup.MARKDOWN,
    ".rst": Markup.RESTRUCTURED,
    ".adoc": Markup.ASCIIDOC,
    ".asciidoc": Markup.ASCIIDOC,
    "": Markup.PLAIN,
    ".txt": Markup.PLAIN,
}
_NAMES = [f"readme{ending}" for ending in _MARKUP_BY_ENDING]
_ELSEWHERE = (".github", "docs")
"""Where forges look for a README besides the top."""


def find_readmes(paths: Iterable[str], folders: Sequence[str]) -> list[str]:
    """Returns the paths of the READMEs that describe all of what is tracked, the likeliest first.

    Those are at the top, or where only some folders are tracked, at the top of one of them. One that is further down
    describes only a part.
    """
    tops = list(folders) or [""]
    places = tops + [posixpath.join(top, other) for top in tops for other in _ELSEWHERE]
    found = []
    for path in paths:
        folder, _, name = path.rpartition("/")
        if name.lower() in _NAMES and folder in places:
            found.append((places.index(folder), _NAMES.index(name.lower()), path))
    return [path for _, _, path in sorted(found)]


def is_tracked(path: str, folders: Sequence[str]) -> bool:
    """Says whether the path is inside those folders. With none, every path is."""
    return not folders or any(path.startswith(f"{folder}/") for folder in folders)


def markup_of(path: str) -> Markup:
    return _MARKUP_BY_ENDING.get(posixpath.splitext(path.lower())[1], Markup.PLAIN)
