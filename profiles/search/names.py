"""Telling a name from what only looks like it: `Java` in `JavaScript`, and `Spring` in `spring cleaning`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from profiles.history.files import PROGRAMMING_NAMES
from profiles.search.terms import PATH, SUBJECT, language_term, skill_term, stems, words_in
from profiles.skills.vocabulary import Vocabulary

_SORT_OF_THING = re.compile(r"(?:DB|JS|MQ|CI)$")
"""People leave these endings off: `Dynamo` is DynamoDB."""


class Text(NamedTuple):
    """What a commit is found by."""

    repo: int
    subject: str
    terms: frozenset[str]


class Names:
    """Those of languages and technologies."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._shown_by = {name.lower(): language_term(name) for name in PROGRAMMING_NAMES}
        self._everyday = {name for name in self._shown_by if not name.endswith("script")}
        names = set(PROGRAMMING_NAMES)
        for each in vocabulary.definitions:
            if each.group == "technology":
                names.add(each.name)
                term = skill_term(vocabulary.lookup(each.name) or each.name)
                spellings = (each.name, *each.lists["aliases"], *each.lists["ambiguous"])
                self._shown_by |= {spelling.lower(): term for spelling in spellings}
                self._everyday.update(map(str.lower, each.lists["ambiguous"]))
        self._longer: dict[str, set[str]] = defaultdict(set)
        for name in names:
            first, *rest = words_in(name) or [""]
            parts = stems(first)[1:]
            if parts and not _SORT_OF_THING.search(first):
                self._longer[parts[0]].add(first)
            if rest and stems(first) and first.lower() in self._shown_by:
                self._longer[stems(first)[0]].add(name)

    def __contains__(self, word: str) -> bool:
        return word.lower() in self._shown_by

    def is_everyday(self, word: str) -> bool:
        """Whether the name has other meanings. Any language's may."""
        return word.lower() in self._everyday

    def outside_longer(self, word: str, topic: str, texts: Sequence[Text]) -> Sequence[Text]:
        """The texts without the word where it is only the start of another name, which the topic does not hold."""
        stem, own = stems(word)[0], self._shown_by.get(word.lower())
        for name in self._longer.get(stem, ()):
            spelt = re.compile(r"[\W_]*".join(words_in(name)), re.IGNORECASE)
            if not spelt.search(topic) and (own is None or own != self._shown_by.get(name.lower())):
                texts = _outside(stem, name, spelt, texts)
        return texts

    def as_name(self, word: str, texts: Sequence[Text]) -> Sequence[Text]:
        """The texts without an everyday word where nothing says that the technology is meant.

        Typed in lower case, it may also be a repository's own thing, if files there are named after it."""
        shown, stem = self._shown_by[word.lower()], stems(word)[0]
        using = {text.repo for text in texts if shown in text.terms}
        own = {text.repo for text in texts if PATH + stem in text.terms and word.islower()} - using

        def meant(text: Text) -> Text:
            if shown in text.terms or text.repo in own or _names(text.subject, word):
                return text
            stray = [SUBJECT + stem] if text.repo in using else [SUBJECT + stem, PATH + stem]
            return text._replace(terms=text.terms.difference(stray))

        return [meant(text) for text in texts]


@lru_cache(maxsize=4)
def names_in(vocabulary: Vocabulary) -> Names:
    return Names(vocabulary)


def _outside(stem: str, name: str, spelt: re.Pattern[str], texts: Sequence[Text]) -> list[Text]:
    in_subject, in_path = (frozenset(mark + each for each in stems(name)) for mark in (SUBJECT, PATH))

    def outside(text: Text) -> Text:
        stray = [PATH + stem] if in_path <= text.terms else []
        if in_subject <= text.terms and stem not in stems(spelt.sub(" ", text.subject)):
            stray.append(SUBJECT + stem)
        return text._replace(terms=text.terms.difference(stray)) if stray else text

    return [outside(text) for text in texts]


def _names(subject: str, word: str) -> bool:
    """As the subject's scope, before a version, or with a capital that neither a sentence nor a title explains."""
    word = re.escape(word)
    if re.search(rf"(?:^|[\[(,] ?){word}[\]):,]|\b{word} (?:to |from )?v?\d+\.\d", subject, re.IGNORECASE):
        return True
    ends = "$" if subject.istitle() else r"\b"
    return bool(re.search(rf"[\w,] (?=[A-Z])(?i:{word}){ends}", subject))
