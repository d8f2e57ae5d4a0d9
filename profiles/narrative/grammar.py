"""The little grammar that titles need: heads of phrases, articles and capitals."""

import re
from itertools import takewhile

from profiles.narrative.shortening import masked
from profiles.narrative.words import is_ordinary, lexicon

_VOWEL_SOUND = re.compile(r"(?i:[aeio]|u(?!ni[^m]|s[aeu]|ti|[ir]\b|rl|ui|x)|hour)|[FHLMNRSX][A-Z\d]{1,3}\b")
_NEEDS_NO_ARTICLE = frozenset({"one", "two", "no", "first", "last", "same", "multiple", "not"})
_LONGEST_HEAD = 4


def head(text: str) -> list[str]:
    """The words before the first preposition or conjunction, in lower case."""
    joints = lexicon().joints
    return list(takewhile(lambda word: word not in joints, masked(text).lower().split()))


def is_sentence(text: str) -> bool:
    """Whether a finite verb comes before any word that opens a subordinate clause."""
    words = lexicon()
    for word in masked(text).lower().replace("’", "'").split():
        if word in words.finite:
            return True
        if word in words.joints and word not in words.prepositions and word not in ("and", "or"):
            break
    return False


def restore_article(text: str) -> str:
    """Subjects leave it out: "login crash" gives "a login crash"."""
    words, opening = lexicon(), head(text)
    if text.startswith(("ability to ", "possibility to ")):
        return f"the {text}"
    if not 0 < len(opening) <= _LONGEST_HEAD or opening[-1] not in words.articled or not text[0].isalpha():
        return text
    if any(word in words.determiners or word in _NEEDS_NO_ARTICLE or word.endswith((",", "'s")) for word in opening):
        return text
    return text if text.split()[len(opening) :][:1] in (["and"], ["or"]) else with_article(text)


def with_article(text: str) -> str:
    if text.partition(" ")[0] in lexicon().determiners:
        return text
    return f"{'an' if _VOWEL_SOUND.match(text) else 'a'} {text}"


def lower_first(text: str) -> str:
    """Drop the capital that only marks the start of a title. A known name keeps it, as does half of a longer one."""
    words = lexicon()
    first, _, rest = text.partition(" ")
    word = first.rstrip(",").partition("-")[0]
    if not (word.istitle() and word.isalpha() and word.isascii()) or word.lower() in words.names:
        return text
    if first.istitle() and is_ordinary(word):
        return f"{first.lower()} {rest}".rstrip()
    part_of_a_name = not first[1:].islower() or (rest[:1].isupper() and rest[1:2].islower())
    return text if part_of_a_name and not is_ordinary(word) else text[0].lower() + text[1:]


def sentence_case(text: str) -> str:
    """Undo Title Case as far as the words are known, and the stray capital of "Add Support". Spell "gpu" as "GPU"."""
    words = lexicon()
    parts = text.split(" ")
    long = [part for part in parts if len(part) > 3 and part.isalpha()]
    title_case = len(long) >= 3 and all(part[0].isupper() for part in long)
    starts_a_name = len(parts) > 2 and parts[2].istitle()
    outline = masked(text)
    at = 0
    for index, part in enumerate(parts):
        literal, at = outline[at : at + len(part)] != part, at + len(part) + 1
        if literal:
            continue
        if part in words.names and part not in words.also_words:
            parts[index] = words.names[part]
        elif part.endswith("s") and words.names.get(part[:-1], "").isupper() and part[:-1] not in words.also_words:
            parts[index] = f"{part[:-1].upper()}s"
        elif index and part.istitle() and is_ordinary(part):
            may_be_a_class = part.lower() in words.countable or part.lower() in words.verbs
            stray = index == 1 and (part.lower() in words.empty or not (starts_a_name or may_be_a_class))
            parts[index] = part.lower() if title_case or stray else part
    return " ".join(parts)
