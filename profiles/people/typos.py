"""Telling a mistyped name from another name."""

from collections.abc import Container

from rapidfuzz.distance import OSA


def is_slip(typed: str, name: str, known_words: Container[str]) -> bool:
    """Says whether what was typed is the name with a typo. Both are words in lower case.

    `known_words` has the words of everybody's names. A word of somebody else's name is hardly a typo.
    """
    if typed.replace(" ", "") == name.replace(" ", ""):
        return True
    typed_words = typed.split()
    name_words = name.split()
    if len(typed_words) != len(name_words):
        return False
    if len(typed_words) == 1 and len(name) < 7:
        return False
    differing = [(word, right) for word, right in zip(typed_words, name_words, strict=True) if word != right]
    most_typos = 2 if len(name) >= 12 else 1
    if len(differing) > most_typos:
        return False
    return all(_is_mistyped_word(word, right, name, word in known_words) for word, right in differing)


def _is_mistyped_word(word: str, right: str, name: str, is_known: bool) -> bool:
    """Says whether `word` is a typo for `right`, which is a word of `name`."""
    most_edits = 2 if len(right) >= 10 else 1
    if not word.isalpha() or OSA.distance(word, right) > most_edits:
        return False
    letters_changed_places = sorted(word) == sorted(right)
    if letters_changed_places and (len(right) > 3 or not is_known):
        return True
    if is_known:
        return False
    longest = max(len(word), len(right))
    letter_was_doubled = set(word) == set(right) and len(word) != len(right)
    if letter_was_doubled and longest > 3:
        return True

    # One letter is all that parts many short names.
    shortest_word = 5 if len(word) == len(right) or len(name) < 11 else 4
    if len(name) < 10 or longest < shortest_word:
        return False
    if word[0] != right[0] and longest < 7:
        return False
    # It also parts Maria from Mario, and Daniela from Daniel.
    is_given_name = right == name.split()[0]
    has_other_ending = word.rstrip("aeo") == right.rstrip("aeo") and word[-1] in "ao"
    return not (is_given_name and has_other_ending)
