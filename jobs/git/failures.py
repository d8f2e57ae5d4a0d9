"""Sorting git's errors into the few causes that members are told."""

import re

from jobs.git.objects import TooLarge
from jobs.git.run import GitError, GitTimeout
from profiles.authorship.unread import Cause, Failure
from profiles.errors import BylinesError, describe_fault

_LACKS_AN_OBJECT = re.compile(
    r"is missing|missing object|(unable to|could not|cannot) (read|fetch|unpack|parse)|bad (object|tree|revision)"
    r"|not a (tree|valid) object|corrupt|inflate|no such path",
    re.IGNORECASE,
)


def failure_from(error: Exception) -> Failure:
    """Describes an error that was raised while a repository was being read."""
    if isinstance(error, GitTimeout):
        return Failure(Cause.TOO_SLOW, str(error))
    if isinstance(error, TooLarge):
        return Failure(Cause.TOO_LARGE, str(error))
    if isinstance(error, GitError):
        lacks_an_object = _LACKS_AN_OBJECT.search(str(error))
        return Failure(Cause.INCOMPLETE if lacks_an_object else Cause.OTHER, str(error))
    if isinstance(error, BylinesError):
        return Failure(Cause.INTERRUPTED, str(error))
    return Failure(Cause.OTHER, describe_fault(error))
