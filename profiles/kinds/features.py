"""What the model sees of a commit. Retrain it after any change here: `python -m benchmarks.train_kinds`."""

from collections.abc import Sequence

from profiles.files import role_of
from profiles.kinds.rules import Subject, forms

# Words are pooled by what they suggest, so that what one project's history teaches carries to another's wording.
_CUES = {
    form: cue
    for cue, words in {
        "repair": "fix bug bugfix workaround regression resolve",
        "failure": """crash panic oops hang deadlock leak overflow underflow corrupt corruption race segfault npe break
            broken broke fail failure oom stuck freeze dereference deref uninitialized infinite traceback""",
        "wrong": """wrong wrongly incorrect incorrectly invalid mismatch miss accidentally mistakenly erroneously forgot
            unexpected spurious stale bogus inconsistent properly correctly""",
        "trouble": "error issue problem cause exception warning null lead trigger",
        "guard": "avoid prevent ensure guard handle check don't not never only skip ignore preserve restore respect",
        "new": "add support implement introduce new feature",
        "enable": "allow enable expose provide option optional ability configurable extend integrate initial",
        "tidy": """refactor cleanup clean simplify rename move consolidate unify readability duplicate helper convert
            replace split extract reorganize inline migrate""",
        "removal": "remove drop delete unused unneeded unnecessary redundant obsolete dead deprecate useless",
        "speed": "optimize optimization faster performance speed overhead efficient",
        "upkeep": "update upgrade bump version typo comment doc documentation lint style test",
    }.items()
    for form in forms(words)
}
_PUNCTUATION_TO_SPACE = bytes.maketrans(b'.,:;()!?"*', b" " * 10)
_TROUBLES = frozenset({"repair", "failure", "wrong", "trouble"})
_EXPLANATION_WORDS = 15
_BODY_CHARACTERS = 1000
_SUBJECT_WORDS = 16


def features_of(subject: Subject, body: str, paths: Sequence[str], added: int, deleted: int) -> set[str]:
    words = subject.words[:_SUBJECT_WORDS]
    features = {"bias", *words}
    if words:
        features.add("verb=" + words[0])
        features.add("verb cue=" + _CUES.get(words[0], ""))
    features.update("subject cue=" + _CUES[word] for word in _CUES.keys() & words)
    explanation = _opening_words(body)
    body_cues = [_CUES[word] for word in _CUES.keys() & explanation]
    features.update("body cue=" + cue for cue in body_cues)
    # Silence is evidence too: whoever explains a fix at length says what went wrong.
    troubles = min(sum(cue in _TROUBLES for cue in body_cues), 3)
    features.add(f"explained={len(explanation) >= _EXPLANATION_WORDS} troubles={troubles}")
    if paths:
        features.update("role=" + role for role in set(map(role_of, paths)))
        features.add(f"files={min(len(paths).bit_length(), 5)}")
    if lines := added + deleted:
        size, share_added = min(lines.bit_length() // 2, 4), 5 * added // (lines + 1)
        features.update((f"size={size}", f"added={share_added}", f"size={size} added={share_added}"))
    return features


def _opening_words(body: str) -> list[str]:
    """The words before any checklist, which is a pull request template and the same for every kind."""
    opening = body[:_BODY_CHARACTERS].lower().partition("checklist")[0].partition("- [")[0]
    return opening.encode("ascii", "ignore").translate(_PUNCTUATION_TO_SPACE).decode().split()
