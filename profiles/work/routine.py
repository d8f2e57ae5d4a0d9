"""Changes that show no knowledge of the code that they touch."""

import re

from profiles.history.lineage import is_sweep
from profiles.narrative.titles import clean_title
from profiles.work.units import Kind

_ROUTINE_KINDS = frozenset({Kind.BUILD, Kind.CI, Kind.STYLE, Kind.REVERT})
_SWEEP_LINES_A_FILE = 20
_UPDATES = re.compile(r"(?:bump|update|upgrade|(?:un)?pin|downgrade)(?:s|d|ed|ped|ned)? ")
_OF_A_DEPENDENCY = re.compile(r"\b(?:dependenc|deps\b|lock ?files?\b|toolchain|msrv\b|crates?\b|v?\d+\.\d)")
_SWITCHES_OFF = re.compile(r"\b(?:disabl|skip|ignor|turn(?:ed|s)? off|comment(?:ed|s)? out|xfail)")
_A_TEST = re.compile(r"(?<![a-z])tests?(?![a-z])")
_TIDIES = re.compile(r"\b(?:clippy|lints?|linter|rustfmt|gofmt|prettier|typos?|spelling|reformat\w*|whitespace)\b")
_MOST_WORDS_OF_A_BARE_UPDATE = 3


def is_routine(subject: str, kind: str, files: int = 0, lines: int = 0) -> bool:
    """Says whether a commit is a sweep, an update of a dependency, tidying, or the switching off of a test."""
    if kind in _ROUTINE_KINDS or (is_sweep(files) and lines < _SWEEP_LINES_A_FILE * files):
        return True
    title = clean_title(subject).lower()
    # "Update Rust" says no more than that something is newer.
    is_bare = len(title.split()) <= _MOST_WORDS_OF_A_BARE_UPDATE
    if _UPDATES.match(title) and (is_bare or _OF_A_DEPENDENCY.search(title)):
        return True
    return bool(_TIDIES.search(title) or (_SWITCHES_OFF.search(title) and _A_TEST.search(title)))
