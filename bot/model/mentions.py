"""Finding the people whom a model's sentence names, known or invented."""

import re

from bot.questions.directory import Directory, fold
from bot.questions.vocabulary import is_ordinary
from profiles.llm.credit import PersonMention

_WORD = re.compile(r"(?<![\w/.-])[^\W_][\w-]{0,40}+(?:['’.](?!s\b)[\w-]{1,40}+){0,3}+(?![\w/(-])")
_DEED_AFTER_NAME = re.compile(
    r"(?:['’]s)? (?:has |had |also |then |later )?(?:[a-z]{2,20}ed|built|wrote|rewrote|made|led|did)\b"
)
_LONGEST_NAME = 4
_HARDLY_NAMES = frozenset({"he", "she", "it", "we", "you", "they", "a", "an", "the", "this", "that", "some", "all"})
"""He, An and The are names too, but alone they are hardly ever meant so."""
_LONG_VERB = re.compile(r"[A-Z][a-z]{6,40}(?:ed|ing)")
"""A word such as "Reorganized" opens a sentence. Names with those endings, such as Jared and Ming, are shorter."""
_CITATION = re.compile(r" \([0-9a-f]{7}")


class MentionFinder:
    """Finds the people in a sentence. A full name counts wherever it stands, and one word if it is likely a name."""

    def __init__(self, directory: Directory, results: str, questions: str) -> None:
        self._directory = directory
        self._text_given = f"{results}\n{questions}".casefold()
        self._words_given = set(re.findall(r"\w+", results.casefold()))

    def __call__(self, sentence: str) -> list[PersonMention]:
        mentions: list[PersonMention] = []
        words = list(_WORD.finditer(sentence))
        for at, word in enumerate(words):
            if mentions and word.start() < mentions[-1].end:
                continue
            run = words[at : at + _LONGEST_NAME]
            mention = self._full_name(sentence, run) or self._one_word(sentence, word) or self._stranger(sentence, run)
            if mention:
                mentions.append(mention)
        return mentions

    def _full_name(self, sentence: str, words: list[re.Match[str]]) -> PersonMention | None:
        """Finds the longest full name that begins with the first of the words."""
        start = words[0].start()
        for last in reversed(words[1:]):
            phrase = sentence[start : last.end()]
            if phrase.islower() or "," in phrase:
                continue
            if people := self._directory.with_full_name(phrase):
                return PersonMention(start, last.end(), frozenset(people))
        return None

    def _one_word(self, sentence: str, word: re.Match[str]) -> PersonMention | None:
        """Finds a first name, a surname or a handle.

        An ordinary word counts only after "@", before a deed, or as somebody's whole name before a citation.
        """
        directory = self._directory
        typed = word[0]
        if typed.lower() in _HARDLY_NAMES or not directory.knows(typed) or directory.repos_named(typed):
            return None
        is_handle = sentence[: word.start()].endswith("@")
        does_something = typed[0].isupper() and _DEED_AFTER_NAME.match(sentence, word.end()) is not None
        is_cited = typed.istitle() and directory.displayed_as(typed) and _CITATION.match(sentence, word.end())
        if is_ordinary(typed.lower()) and not (does_something or is_handle or is_cited):
            return None
        people = directory.named(typed)
        if typed.islower() and not is_handle:
            people = [one for one in people if fold(directory.people[one].name) == fold(typed)]
        if not does_something:
            people = [one for one in people if self._is_likely(directory.people[one].name, typed)]
        return PersonMention(word.start(), word.end(), frozenset(people)) if people else None

    def _is_likely(self, name: str, word: str) -> bool:
        """Says whether the word is the person's first name, or the model was told of them.

        Among many contributors, some have a surname or a handle that is also the name of a product.
        """
        return name.casefold() in self._text_given or name.startswith(f"{word} ")

    def _stranger(self, sentence: str, words: list[re.Match[str]]) -> PersonMention | None:
        """Finds a name that no result has, where it is said to have done something."""
        first = words[0]
        if not first[0].istitle() or is_ordinary(first[0].lower()) or first[0].casefold() in self._words_given:
            return None
        if _LONG_VERB.fullmatch(first[0]):
            return None
        has_surname = len(words) > 1 and words[1][0].istitle() and sentence[first.end() : words[1].start()] == " "
        end = words[1].end() if has_surname else first.end()
        if _DEED_AFTER_NAME.match(sentence, end) or sentence[: first.start()].endswith(" by "):
            return PersonMention(first.start(), end, frozenset())
        return None
