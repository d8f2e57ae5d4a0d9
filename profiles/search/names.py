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
    """The names of languages and technologies, and the rules for when a word means one."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._shown_by = {name.lower(): language_term(name) for name in PROGRAMMING_NAMES}
        """For each spelling in lower case, the term of a commit that surely uses the thing."""
        self._everyday = {name for name in self._shown_by if not name.endswith("script")}
        self._longer: dict[str, set[str]] = defaultdict(set)
        """For a stem, the longer names that begin with it."""
        names = set(PROGRAMMING_NAMES)
        for skill in vocabulary.definitions:
            if skill.group != "technology":
                continue
            names.add(skill.name)
            term = skill_term(vocabulary.lookup(skill.name) or skill.name)
            spellings = (skill.name, *skill.lists["aliases"], *skill.lists["ambiguous"])
            self._shown_by |= {spelling.lower(): term for spelling in spellings}
            self._everyday.update(map(str.lower, skill.lists["ambiguous"]))
        for name in names:
            self._note_beginning(name)

    def _note_beginning(self, name: str) -> None:
        """Notes what a name begins with: the first part of `GraphQL`, or the first word of `React Native`."""
        first_word, *other_words = words_in(name) or [""]
        if not stems(first_word):
            return
        whole, *parts = stems(first_word)
        if parts and not _SORT_OF_THING.search(first_word):
            self._longer[parts[0]].add(first_word)
        if other_words and first_word.lower() in self._shown_by:
            self._longer[whole].add(name)

    def __contains__(self, word: str) -> bool:
        return word.lower() in self._shown_by

    def is_everyday(self, word: str) -> bool:
        """Says whether the name has other meanings. Nearly any language's may."""
        return word.lower() in self._everyday

    def outside_longer(self, word: str, topic: str, texts: Sequence[Text]) -> Sequence[Text]:
        """Returns the texts without the word where it only begins another name, which is not in the topic."""
        stem = stems(word)[0]
        own_term = self._shown_by.get(word.lower())
        for name in self._longer.get(stem, ()):
            spelt = re.compile(r"[\W_]*".join(words_in(name)), re.IGNORECASE)
            is_the_same_thing = own_term is not None and own_term == self._shown_by.get(name.lower())
            if not (spelt.search(topic) or is_the_same_thing):
                texts = _outside(stem, name, spelt, texts)
        return texts

    def as_name(self, word: str, texts: Sequence[Text]) -> Sequence[Text]:
        """Returns the texts without an everyday word where nothing says that the technology is meant.

        Typed in lower case, it may also be a repository's own thing, if files there are named after it.
        """
        sure_term = self._shown_by[word.lower()]
        stem = stems(word)[0]
        repos_using_it = {text.repo for text in texts if sure_term in text.terms}
        repos_with_their_own = set()
        if word.islower():
            repos_with_their_own = {text.repo for text in texts if PATH + stem in text.terms} - repos_using_it

        def meant(text: Text) -> Text:
            if sure_term in text.terms or text.repo in repos_with_their_own or _is_a_name_in(text.subject, word):
                return text
            stray = [SUBJECT + stem] if text.repo in repos_using_it else [SUBJECT + stem, PATH + stem]
            return text._replace(terms=text.terms.difference(stray))

        return [meant(text) for text in texts]


@lru_cache(maxsize=4)
def names_in(vocabulary: Vocabulary) -> Names:
    return Names(vocabulary)


def _outside(stem: str, name: str, spelt: re.Pattern[str], texts: Sequence[Text]) -> list[Text]:
    """Returns the texts without the stem where they have it only as a part of that name."""
    in_subject = frozenset(SUBJECT + each for each in stems(name))
    in_path = frozenset(PATH + each for each in stems(name))

    def outside(text: Text) -> Text:
        stray = [PATH + stem] if in_path <= text.terms else []
        if in_subject <= text.terms and stem not in stems(spelt.sub(" ", text.subject)):
            stray.append(SUBJECT + stem)
        return text._replace(terms=text.terms.difference(stray)) if stray else text

    return [outside(text) for text in texts]


def _is_a_name_in(subject: str, word: str) -> bool:
    """Says whether the subject uses the word as a name.

    It does so as its prefix, before a version, or with a capital that neither a sentence nor a title explains.
    """
    word = re.escape(word)
    if re.search(rf"(?:^|[\[(,] ?){word}[\]):,]|\b{word} (?:to |from )?v?\d+\.\d", subject, re.IGNORECASE):
        return True
    ends = "$" if subject.istitle() else r"\b"
    return bool(re.search(rf"[\w,] (?=[A-Z])(?i:{word}){ends}", subject))
