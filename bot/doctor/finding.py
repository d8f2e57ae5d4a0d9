"""What one check found."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from profiles.errors import BylinesError


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    """Worth knowing, but no failure."""
    SKIP = "skip"
    FAIL = "FAIL"


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    subject: str
    text: str


def attempt(subject: str, check: Callable[[], str]) -> Finding:
    """The check says what is well, or raises the problem and its cure."""
    try:
        return Finding(Verdict.OK, subject, check())
    except BylinesError as error:
        return Finding(Verdict.FAIL, subject, str(error))
