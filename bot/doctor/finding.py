"""What one check found."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from profiles.errors import BylinesError


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    """It is worth knowing, but is no failure."""
    SKIP = "skip"
    FAIL = "FAIL"


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    subject: str
    text: str


def attempt(subject: str, check: Callable[[], str]) -> Finding:
    """Runs a check and returns its finding. The check returns what is well, or raises the problem and its cure."""
    try:
        return Finding(Verdict.OK, subject, check())
    except BylinesError as error:
        return Finding(Verdict.FAIL, subject, str(error))
