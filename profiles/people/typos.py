"""Telling a mistyped name from another name."""

from collections.abc import Container

from rapidfuzz.distance import OSA


def is_slip(typed: str, name: str, known_words: Container[str]) -> bool:
    """Both are lower-case words. A word of somebody else's name is hardly a typo."""
    if typed.replace(" ", "") == name.replace(" ", ""):
        return True
    words, meant = typed.split(), name.split()
    if len(words) != len(meant) or (len(words) == 1 and len(name) < 7):
        return False
    wrong = [(word, right) for word, right in zip(words, meant, strict=True) if word != right]
    if len(wrong) > (2 if len(name) >= 12 else 1):
        return False
    for word, right in wrong:
        if OSA.distance(word, right) > (2 if len(right) >= 10 else 1) or not word.isalpha():
            return False
        if sorted(word) == sorted(right) and (len(right) > 3 or word not in known_words):
            continue
        # One letter is all that parts many short names, and Maria from Mario, or Daniela from Daniel.
        other_form = right == meant[0] and word.rstrip("aeo") == right.rstrip("aeo") and word[-1] in "ao"
        longest = max(len(word), len(right))
        short = len(name) < 10 or longest < (5 if len(word) == len(right) or len(name) < 11 else 4)
        if set(word) == set(right) and longest > 3 and len(word) != len(right) and word not in known_words:
            continue
        if short or other_form or word in known_words or (word[0] != right[0] and longest < 7):
            return False
    return True
