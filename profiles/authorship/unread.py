"""Why a file has no authors: reading it failed, or it is left out on purpose. The names are stored."""

from enum import Enum
from typing import NamedTuple


class Cause(Enum):
    """Why reading failed. Each value follows "because" in an answer, so it names no path or host."""

    INCOMPLETE = "my copy of the repository is incomplete or damaged"
    UNREACHABLE = "I can’t open my copy of the repository"
    TOO_SLOW = "it took too long"
    TOO_LARGE = "of a size limit"
    INTERRUPTED = "git was interrupted"
    OTHER = "of an unexpected error"


class Skip(Enum):
    """Why a file is not blamed. Each value follows "it is" in an answer."""

    EMPTY = "empty"
    BINARY = "binary"
    TOO_LARGE = "over 1 MB"
    GENERATED = "generated"
    DATA = "data, such as a word list or a table"
    POINTER = "kept in Git LFS"
    COPIED = "copied from another project"
    NO_CELLS = "a notebook in which nobody typed anything"


class Failure(NamedTuple):
    cause: Cause
    detail: str
    """What went wrong. It may name a path or a host, so it is only for `doctor` and the log."""
