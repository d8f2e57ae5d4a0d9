"""What the model sees of a commit. Retrain it after any change here: `python -m training.train_kinds`."""

import re
from collections.abc import Sequence

from profiles.history.files import role_of
from profiles.kinds.cues import TROUBLES, cues_in
from profiles.kinds.rules import ReadSubject

_PUNCTUATION_TO_SPACE = bytes.maketrans(b'.,:;()!?"*`[]#', b" " * 14)
_SUMMARY_HEADING = re.compile(r"## (?:What|Summary|Description).*")
# A pull request template's comments and quoted instructions, and trailers, are alike for every kind.
_BOILERPLATE = re.compile(r"\n(?:<!--(?s:.*?)(?:-->|\Z)|>.*(?:\n.+)*|[a-z-]{1,20}-(?:by|id): .*)")
_EXPLANATION_WORDS = 8
_BODY_CHARACTERS = 1000
_SUBJECT_WORDS = 16
_MOST_TROUBLES = 4


def features_of(subject: ReadSubject, body: str, paths: Sequence[str], added: int, deleted: int) -> set[str]:
    return {"bias", *_of_message(subject.words[:_SUBJECT_WORDS], _explanation(body)), *_of_diff(paths, added, deleted)}


def _of_message(subject: list[str], explanation: list[str]) -> list[str]:
    """Returns the features of a message's words.

    Of single words only the verb is kept. The rest are mostly one project's nouns, which mislead in another.
    """
    subject_cues = cues_in(subject)
    body_cues = cues_in(explanation)
    troubles = sum(cue in TROUBLES for cue in body_cues)
    all_troubles = troubles + sum(cue in TROUBLES for cue in subject_cues)
    return [
        "verb=" + "".join(subject[:1]),
        "verb cue=" + "".join(cues_in(subject[:1])),
        *["subject cue=" + cue for cue in subject_cues],
        *["opening cue=" + cue for cue in cues_in(explanation[:3])],
        *[f"body cue={cue}" for cue in body_cues],
        *[f"repeated cue={cue}" for cue in set(body_cues) if body_cues.count(cue) > 1],
        # Silence is evidence too: whoever explains a fix at length says what went wrong.
        f"explained={len(explanation) >= _EXPLANATION_WORDS} troubles={min(troubles, _MOST_TROUBLES)}",
        f"length={len(explanation).bit_length() // 2}",
        f"troubles={min(all_troubles, _MOST_TROUBLES)}",
    ]


def _of_diff(paths: Sequence[str], added: int, deleted: int) -> list[str]:
    """Returns the features of a diff. Counts are put in a few classes by their logarithm, which is `bit_length`."""
    features = ["role=" + role for role in {role_of(path) for path in paths}]
    if paths:
        features.append(f"files={min(len(paths).bit_length(), 5)}")
    lines = added + deleted
    if not lines:
        return [*features, "size=unknown"]
    size = min(lines.bit_length() // 2, 5)
    fifths_added = 5 * added // (lines + 1)
    growth = min(abs(added - deleted).bit_length() // 2, 4)
    return [*features, f"size={size}", f"added={fifths_added}", f"grew={added > deleted} by={growth}"]


def _explanation(body: str) -> list[str]:
    """Returns the author's own words from the start of the body or of its summary, up to any checklist."""
    heading = _SUMMARY_HEADING.search(body, 0, _BODY_CHARACTERS)
    start = heading.end() if heading else 0
    opening = body[start : start + _BODY_CHARACTERS].lower().partition("checklist")[0].partition("- [")[0]
    prose = _BOILERPLATE.sub("", "\n" + opening)
    return prose.encode("ascii", "ignore").translate(_PUNCTUATION_TO_SPACE).decode().split()
