"""The one kind of failure that users are shown."""

import errno
import traceback
from pathlib import PurePath

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class BylinesError(Exception):
    """A failure whose message is one line, free of secrets, that names the cause and the cure."""


class ServerError(BylinesError):
    """A failure whose message is for the operator, because it may name a path, a host or a database.

    Everybody else is told `for_members`, which names none of those.
    """

    def __init__(self, message: str, for_members: str) -> None:
        super().__init__(message)
        self.for_members = for_members

    def __reduce__(self) -> tuple[object, ...]:
        """Lets it travel from a worker process, whatever arguments a subclass takes."""
        return BylinesError.__new__, (type(self), *self.args), self.__dict__


OUT_OF_DATE = "That button is out of date. Please ask the question again."
FULL_DISK = "The disk is full, or a quota is used up. Make room, then try again."


def describe_fault(error: Exception) -> str:
    """Describes an unexpected error by its type and place. Its own message is left out, as it may quote anything."""
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    place = f"{PurePath(frame.f_code.co_filename).name}:{line}"
    return f"Bylines met a fault of its own ({type(error).__name__} at {place}). Please report it."


def describe_os_error(error: OSError) -> str:
    """Describes a failure of the disk, and what to do about it."""
    cure = FULL_DISK if error.errno in _NO_ROOM else "Check the disk and its permissions."
    cause = error.strerror or type(error).__name__
    if error.filename:
        cause += f": {error.filename}"
    return f"{cause}. {cure}"


def words_for_members(error: BylinesError) -> str:
    """Returns the error's message in a form that anybody may see."""
    return error.for_members if isinstance(error, ServerError) else str(error)
