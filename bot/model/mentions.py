"""Finding the people whom a model's sentence names, known or invented."""

import re
from collections.abc import Iterator

from bot.questions.directory import Directory, fold
from bot.questions.vocabulary import is_ordinary
from profiles.llm.credit import PersonMention

_WORD = re.compile(r"(?<![\w/.-])[^\W_][\w-]{0,40}+(?:['’.](?!s\b)[\w-]{1,40}+){0,3}+(?![\w/(-])")
_DID = re.compile(r"(?:['’]s)? (?:has |had |also |then |later )?(?:[a-z]{2,20}ed|built|wrote|rewrote|made|led|did)\b")
_LONGEST_NAME = 4
_PRONOUNS = frozenset({"he", "she", "it", "we", "you", "they"})
"""He, She and You are surnames too, but alone they are hardly ever meant so."""


class MentionFinder:
    """A full name counts wherever it stands. One word counts if it is likely to be a name."""

    def __init__(self, directory: Directory, results: str, questions: str) -> None:
        self._directory = directory
        self._said = f"{results}\n{questions}".casefold()
        self._words_given = set(re.findall(r"\w+", results.casefold()))

    def __call__(self, sentence: str) -> list[PersonMention]:
        return list(self._mentions(sentence))

    def _mentions(self, sentence: str) -> Iterator[PersonMention]:
        words, done = list(_WORD.finditer(sentence)), 0
        for at, word in enumerate(words):
            if word.start() < done:
                continue
            run = words[at : at + _LONGEST_NAME]
            mention = self._full_name(sentence, run) or self._one_word(sentence, word) or self._stranger(sentence, run)
            if mention:
                done = mention.end
                yield mention

    def _full_name(self, sentence: str, words: list[re.Match[str]]) -> PersonMention | None:
        start = words[0].start()
        for last in reversed(words[1:]):
            phrase = sentence[start : last.end()]
            if not phrase.islower() and "," not in phrase and (people := self._directory.with_full_name(phrase)):
                return PersonMention(start, last.end(), frozenset(people))
        return None

    def _one_word(self, sentence: str, word: re.Match[str]) -> PersonMention | None:
        typed, directory = word[0], self._directory
        if typed.lower() in _PRONOUNS or not directory.knows(typed) or directory.repos_named(typed):
            return None
        is_handle = sentence[: word.start()].endswith("@")
        acts = typed[0].isupper() and _DID.match(sentence, word.end()) is not None
        if is_ordinary(typed.lower()) and not (acts or is_handle):
            return None
        people = directory.named(typed)
        if typed.islower() and not is_handle:
            people = [one for one in people if fold(directory.people[one].name) == fold(typed)]
        if not acts:
            people = [one for one in people if self._is_likely(directory.people[one].name, typed)]
        return PersonMention(word.start(), word.end(), frozenset(people)) if people else None

    def _is_likely(self, name: str, word: str) -> bool:
        """Among many contributors, some have a surname or a handle that is also the name of a product."""
        return name.casefold() in self._said or name.startswith(f"{word} ")

    def _stranger(self, sentence: str, words: list[re.Match[str]]) -> PersonMention | None:
        """Finds a name that no result has, where it is said to have done something."""
        first = words[0]
        if not first[0].istitle() or is_ordinary(first[0].lower()) or first[0].casefold() in self._words_given:
            return None
        end = words[1].end() if len(words) > 1 and words[1][0].istitle() else first.end()
        if _DID.match(sentence, end) or sentence[: first.start()].endswith(" by "):
            return PersonMention(first.start(), end, frozenset())
        return None
