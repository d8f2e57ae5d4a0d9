"""From a typed topic to the commits that are about it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from profiles.expertise import Match
from profiles.history.files import language_of
from profiles.search.terms import PATH, SUBJECT, commit_terms, skill_term, stems
from profiles.search.topics import (
    SHORT,
    Forms,
    Word,
    enough_known,
    is_symbol,
    near_spellings,
    rarity,
    strength,
    topic_words,
    whole_forms,
)
from profiles.skills.vocabulary import Vocabulary
from storage.reports.matches import MAX_MATCHES, Matches, count_selected, read_latest, read_selected
from storage.reports.paths import before_renames, path_matches
from storage.reports.view import View
from storage.search.index import sample_terms, with_terms

_PATH_LIKE = re.compile(r"[/\\*]|\.\w+$")
_SPELLING_SAMPLE = 200
_SHARPNESS = 3


@dataclass(frozen=True, slots=True)
class Search:
    topic: str | None
    """What was searched for, after any typo was mended."""
    matches: list[Match] = field(default_factory=list)
    cut: bool = False
    """Whether older commits were left unread."""
    is_path: bool = False
    skill: str | None = None
    partial: bool = False
    """Whether commits with only some of the words are among the matches."""
    missing: tuple[str, ...] = ()
    """The words that no commit has."""


def search_topic(view: View, topic: str | None, vocabulary: Vocabulary) -> Search:
    """With no topic, every commit matches."""
    if not topic:
        latest = read_latest(view)
        return Search(None, latest.found, latest.cut)
    if topic.count(" ") < SHORT and _PATH_LIKE.search(topic) and (in_path := path_matches(view, topic)):
        return Search(topic, in_path.found, in_path.cut, is_path=True)
    if " " not in topic and re.search(r"/.*[./]|/$", topic):
        return Search(topic, is_path=True)  # Its words would find every other file in the same folders.
    counts = _counts(view, topic)
    if len(counts) <= SHORT and not vocabulary.lookup(topic):
        mended = topic
        for word in [word.typed for word, count in counts.items() if not count and not vocabulary.lookup(word.typed)]:
            mended = re.sub(rf"(?<![A-Za-z]){word}(?![A-Za-z])", _respelt(view, word, vocabulary), mended)
        if mended != topic and (found := _search_words(view, mended, _counts(view, mended), vocabulary)).matches:
            return found
    return _search_words(view, topic, counts, vocabulary)


def _counts(view: View, topic: str) -> dict[Word, int]:
    """Rarest first."""
    words = [] if is_symbol(topic) else topic_words(topic)
    counts = {word: count_selected(view, with_terms(view.session, view.repos, [word.forms])) for word in words}
    return dict(sorted(counts.items(), key=lambda item: item[1]))


def _search_words(view: View, topic: str, counts: Mapping[Word, int], vocabulary: Vocabulary) -> Search:
    skill = vocabulary.lookup(topic)
    if skill or len(counts) <= SHORT:
        exact = _with_every_word(view, topic, [word.forms for word in counts], skill)
        if exact.matches:
            return exact
        if len(counts) < 2:
            return Search(topic)
        if " " not in topic and language_of(topic):
            return Search(topic, is_path=True)  # A file that does not exist.
    return _with_some_words(view, topic, counts)


def _with_every_word(view: View, topic: str, words: list[Forms], skill: str | None) -> Search:
    whole = whole_forms(topic, skill)

    sought = frozenset(term for forms in (whole, *words) for form in forms for term in form)

    @cache
    def strength_of(own: frozenset[str]) -> float:
        return max(strength(whole, own), min((strength(forms, own) for forms in words), default=0))

    def fit(terms: str) -> float:
        return strength_of(sought.intersection(terms.split()))

    direct = read_selected(view, with_terms(view.session, view.repos, *filter(None, ([whole], words))))
    found = {m.id: m.fitting(fit(terms)) for m, terms in zip(direct.found, direct.terms, strict=True)}
    renamed = before_renames(
        view, found.keys(), lambda path: fit(commit_terms("", [path], (), [language_of(path)])) > 0
    )
    earlier = [match._replace(fit=0.6) for match in renamed.found if match.id not in found]
    return Search(topic, [*found.values(), *earlier], direct.cut or renamed.cut, skill=skill)


def _with_some_words(view: View, topic: str, counts: Mapping[Word, int]) -> Search:
    """The rarest words choose the commits, and all the words say how well each fits."""
    telling: list[Word] = []
    for word in filter(counts.get, counts):
        if not telling or (len(counts) > SHORT and sum(counts[w] for w in (*telling, word)) <= MAX_MATCHES):
            telling.append(word)
    read = (
        read_selected(view, with_terms(view.session, view.repos, *([word.forms] for word in telling)))
        if telling
        else Matches()
    )
    terms = [frozenset(each.split()) for each in read.terms]
    strengths = {word: [strength(word.forms, own) for own in terms] for word in counts if counts[word]}
    missing = [w for w in counts if not counts[w] or (w in telling and not read.cut and not any(strengths[w]))]
    total = sum(repo.progress for repo in view.repos.values())
    rarities = {word: rarity(count, total) for word, count in counts.items()}
    search = Search(topic, missing=tuple(word.typed for word in missing))
    if not read.found or not enough_known(rarities, missing):
        return search
    shares = [[rarities[word] * value for value in values] for word, values in strengths.items()]
    sums = [sum(each) for each in zip(*shares, strict=True)]
    best = max(sums)
    found = [m._replace(fit=(value / best) ** _SHARPNESS) for m, value in zip(read.found, sums, strict=True)]
    return replace(search, matches=found, cut=read.cut, partial=True)


def _respelt(view: View, word: str, vocabulary: Vocabulary) -> str:
    """The nearby spelling that most commits have, or the word itself."""
    spellings: dict[str, str] = {}
    for spelling in near_spellings(word):
        for stem in stems(spelling):
            spellings.setdefault(SUBJECT + stem, spelling)
            spellings.setdefault(PATH + stem, spelling)
        if skill := vocabulary.lookup(spelling):
            spellings[skill_term(skill)] = spelling
    sample = sample_terms(view.session, list(spellings), list(view.parts), _SPELLING_SAMPLE) if spellings else []
    votes = Counter(spellings[term] for terms in sample for term in terms.split() if term in spellings)
    return max(sorted(votes), key=votes.__getitem__, default=word)
