"""From a typed topic to the commits that are about it."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache, cached_property

from profiles.expertise import Match
from profiles.history.files import language_of
from profiles.search.names import Names, Text, names_in
from profiles.search.terms import PATH, SUBJECT, commit_terms, skill_term, stems, words_in
from profiles.search.topics import (
    SHORT,
    Word,
    enough_known,
    glued_terms,
    is_choice,
    is_symbol,
    listed_topics,
    near_spellings,
    rarity,
    strength,
    terms_in,
    topic_words,
    whole_forms,
)
from profiles.skills.vocabulary import Vocabulary
from profiles.work.routine import is_about_routine
from storage.reports.matches import MAX_MATCHES, Matches, count_selected, read_latest, read_matches, read_selected
from storage.reports.mentions import IN_A_MESSAGE, in_that_order, mentioning
from storage.reports.paths import before_renames, like_pattern, path_matches
from storage.reports.searching import ticket_forms, with_words
from storage.reports.view import View
from storage.search.index import sample_terms

_PATH_LIKE = re.compile(r"[/\\*]|\.\w+$")
_SURELY_A_PATH = re.compile(r"/.*[./]|/$")
_SPELLING_SAMPLE = 200
_SHARPNESS = 3
"""A fit is raised to this power, so that a loose match counts for far less than a close one."""
_UNDER_AN_EARLIER_NAME = 0.6
"""The fit of a commit to a file that was only later named after the topic."""
_FEW_FILES = 2
_ENOUGH_BY_SUBJECT = 10


@dataclass(frozen=True)
class Search:
    """The commits that are about a topic, and how they were found."""

    topic: str | None
    """What was searched for, after any typo was mended."""
    matches: list[Match] = field(default_factory=list)
    cut: bool = False
    """Whether older commits were left unread."""
    is_path: bool = False
    is_ticket: bool = False
    skill: str | None = None
    partial: bool = False
    """Whether commits with only some of the words are among the matches."""
    missing: tuple[str, ...] = ()
    """The words that no commit has."""
    parts: tuple["Search", ...] = ()
    """One for each topic that was listed or, if `partial`, for each word. People should know them all."""
    other_sense: bool = False
    """Whether commits were left out that have the word in another sense."""

    @cached_property
    def by_id(self) -> dict[int, Match]:
        return {match.id: match for match in self.matches}

    def names_file(self, path: str) -> bool:
        """Says whether the file is called after the topic."""
        if self.is_path:
            return fnmatchcase(path.lower(), f"*{like_pattern(self.topic or '')[0].lower()}*")
        return bool(self.topic) and not self.is_ticket and set(stems(self.topic or "")) <= set(stems(path))


def search_topic(view: View, topic: str | None, vocabulary: Vocabulary) -> Search:
    """Finds the commits in the view that are about the topic. With no topic, every commit matches."""
    if not topic:
        latest = read_latest(view)
        return Search(None, latest.found, latest.cut)
    search = _search_listed(view, topic, vocabulary)
    return _counting_routine(search) if is_about_routine(topic) else search


def _counting_routine(search: Search) -> Search:
    """Returns the search with no match marked as routine: whoever asks about linters wants those who do that work."""
    matches = [match._replace(is_routine=False) for match in search.matches]
    return replace(search, matches=matches, parts=tuple(map(_counting_routine, search.parts)))


def _search_listed(view: View, topic: str, vocabulary: Vocabulary) -> Search:
    """Searches for each topic of a list such as "redis and celery", or else for the one topic."""
    topics = [] if vocabulary.lookup(topic) else listed_topics(topic)
    if not topics:
        return _search_one(view, topic, vocabulary)
    parts = [_search_one(view, each, vocabulary) for each in topics]
    for typed, part in zip(topics, parts, strict=True):
        topic = topic.replace(typed, part.topic or typed)
    if is_choice(topic):
        return replace(_together(topic, parts), parts=(), partial=any(part.partial for part in parts))
    if all(part.matches for part in parts):
        return _together(topic, parts)
    return Search(topic, parts=tuple(parts))


def _together(topic: str, parts: Sequence[Search]) -> Search:
    """Joins searches into one. A commit that several of them found keeps its best fit."""
    best_last = sorted((match for part in parts for match in part.matches), key=lambda match: match.fit)
    matches = list({match.id: match for match in best_last}.values())
    unfound = tuple(part.topic or "" for part in parts if not part.matches)
    return Search(topic, matches, any(part.cut for part in parts), missing=unfound, parts=tuple(parts))


def _search_one(view: View, topic: str, vocabulary: Vocabulary) -> Search:
    """Takes the topic for a ticket's key, else for a path, and else for words."""
    if ticket := ticket_forms(view, topic):
        of_ticket = read_selected(view, with_words(view, [ticket]))
        return Search(topic, of_ticket.found, of_ticket.cut, is_ticket=True)
    if topic.count(" ") < SHORT and _PATH_LIKE.search(topic):
        in_path = path_matches(view, topic)
        if in_path is not None:
            return Search(topic, in_path.found, in_path.cut, is_path=True)
    if " " not in topic and _SURELY_A_PATH.search(topic):
        return Search(topic, is_path=True)  # Its words would find every other file in the same folders.
    counts = _counts(view, topic)
    mended = _without_typos(view, topic, counts, vocabulary)
    if mended != topic:
        search = _search_words(view, mended, _counts(view, mended), vocabulary)
        if search.matches:
            return search
    return _search_words(view, topic, counts, vocabulary)


def _without_typos(view: View, topic: str, counts: Mapping[Word, int], vocabulary: Vocabulary) -> str:
    """Respells each word of a short topic that no commit has, and that is no known name."""
    if len(counts) > SHORT or vocabulary.lookup(topic):
        return topic
    for word, count in counts.items():
        if count or vocabulary.lookup(word.typed) or word.typed in names_in(vocabulary):
            continue
        respelt = _respelt(view, word.typed, vocabulary)
        topic = re.sub(rf"(?<![A-Za-z]){word.typed}(?![A-Za-z])", respelt, topic)
    return topic


def words_of(view: View, topic: str) -> list[Word]:
    """Returns the topic's words, each also as it is written after a repository's name: `caddytls` for TLS in caddy."""
    names = {word.lower() for repo in view.repos.values() for word in words_in(repo.name.rpartition("/")[2])}
    words = []
    for word in topic_words(topic):
        glued = _in_use(view, glued_terms(names, word.typed))
        words.append(replace(word, forms=(*word.forms, *((term,) for term in sorted(glued)))))
    return words


def _in_use(view: View, terms: set[str]) -> set[str]:
    """Returns the terms that some commit has. With hundreds of repositories, all would not fit in a query."""
    found: set[str] = set()
    while terms - found:
        sample = sample_terms(view.session, sorted(terms - found), list(view.parts), _SPELLING_SAMPLE)
        more = terms.intersection(" ".join(sample).split()) - found
        if not more:
            break
        found |= more
    return found


def _counts(view: View, topic: str) -> dict[Word, int]:
    """Returns how many commits have each word of the topic, the rarest word first."""
    words = [] if is_symbol(topic) else words_of(view, topic)
    counts = {word: count_selected(view, with_words(view, [word.forms])) for word in words}
    return dict(sorted(counts.items(), key=lambda item: item[1]))


def _search_words(view: View, topic: str, counts: Mapping[Word, int], vocabulary: Vocabulary) -> Search:
    """Looks for commits with all the words of a short topic, or else for each word by itself.

    Of a long topic, a commit needs only some words.
    """
    if vocabulary.lookup(topic) or len(counts) <= SHORT:
        exact = _with_mentions(view, _with_every_word(view, topic, counts, vocabulary), names_in(vocabulary))
        if exact.matches or exact.other_sense or len(counts) < 2:
            return exact
        if " " not in topic and language_of(topic):
            return Search(topic, is_path=True)  # A file that does not exist.
    if len(counts) > SHORT:
        return _with_some_words(view, topic, counts, names_in(vocabulary))
    parts = [_with_every_word(view, word.typed, {word: count}, vocabulary) for word, count in counts.items()]
    apart = _together(topic, parts)
    return Search(topic, missing=apart.missing) if apart.missing else replace(apart, partial=True)


def _with_every_word(view: View, topic: str, counts: Mapping[Word, int], vocabulary: Vocabulary) -> Search:
    """Finds the commits that have all the words or show the topic as a skill, and their files' earlier history."""
    skill = vocabulary.lookup(topic)
    as_a_whole = whole_forms(topic, skill)
    word_by_word = [word.forms for word in counts]
    choices = [[as_a_whole], word_by_word] if word_by_word else [[as_a_whole]]
    sought = terms_in(*choices)

    @cache
    def strength_of(terms: frozenset[str]) -> float:
        weakest_word = min((strength(forms, terms) for forms in word_by_word), default=0)
        return max(strength(as_a_whole, terms), weakest_word)

    def fits_path(path: str) -> bool:
        terms = commit_terms("", [view.disclosure.text(path)], (), [language_of(path)])
        return strength_of(sought.intersection(terms.split())) > 0

    at_least = sum(counts.values()) if len(counts) == 1 else 0
    direct = read_selected(view, with_words(view, *choices), at_least=at_least)
    texts = _in_the_sense_meant(direct, topic, counts, vocabulary)
    fits = [strength_of(sought & text.terms) for text in texts]
    found = {}
    for match, fit in zip(direct.found, fits, strict=True):
        if fit:
            found[match.id] = match.fitting(_in_passing(fit, match))
    renamed = before_renames(view, found.keys(), fits_path)
    earlier = [match.fitting(_UNDER_AN_EARLIER_NAME) for match in renamed.found if match.id not in found]
    return Search(topic, [*found.values(), *earlier], direct.cut or renamed.cut, skill=skill, other_sense=not all(fits))


def _in_the_sense_meant(read: Matches, topic: str, words: Collection[Word], vocabulary: Vocabulary) -> Sequence[Text]:
    """Returns the commits' texts without the terms that only look like the topic's words."""
    names = names_in(vocabulary)
    texts = _outside_longer(read, topic, words, names)
    for word in words:
        # Beside other words, as in "next page", only a capital says that a name is meant.
        means_a_name = len(words) == 1 or not (vocabulary.lookup(topic) or word.typed.islower())
        if means_a_name and names.is_everyday(word.typed):
            texts = names.as_name(word.typed, texts)
    return texts


def _in_passing(fit: float, match: Match) -> float:
    """Lowers the fit of a commit of many files, where only a path or an import has the topic."""
    if fit == 1:
        return fit
    return fit * min(1, math.sqrt(_FEW_FILES / max(match.files, 1)))


def _with_mentions(view: View, search: Search, names: Names) -> Search:
    """Adds the commits whose messages tell of the topic, where few are plainly about it."""
    topic = search.topic or ""
    is_ambiguous = search.other_sense or is_symbol(topic) or any(map(names.is_everyday, topic.split()))
    if is_ambiguous or sum(not match.is_routine for match in search.matches) >= _ENOUGH_BY_SUBJECT:
        return search
    others = in_that_order(view, topic, [key for key in mentioning(view, topic) if key not in search.by_id])
    mentions = read_matches(view, others).found if others else []
    # In a repository where nothing is named after the topic, the words are likely to mean something else.
    if repos := {match.repo for match in search.matches if not match.is_routine}:
        mentions = [match for match in mentions if match.repo in repos]
    return replace(search, matches=[*search.matches, *(match.fitting(IN_A_MESSAGE**_SHARPNESS) for match in mentions)])


def _outside_longer(read: Matches, topic: str, words: Iterable[Word], names: Names) -> Sequence[Text]:
    """Returns the commits' texts without the words where they only begin a longer name, as Java does JavaScript."""
    texts: Sequence[Text] = read.texts()
    for word in words:
        texts = names.outside_longer(word.typed, topic, texts)
    return texts


def _with_some_words(view: View, topic: str, counts: Mapping[Word, int], names: Names) -> Search:
    """Finds commits by the rarest words of a long topic. All of its words then say how well each commit fits."""
    rarest = _rarest_words(counts)
    read = read_selected(view, with_words(view, *([word.forms] for word in rarest))) if rarest else Matches()
    texts = _outside_longer(read, topic, counts, names)
    strengths: dict[Word, list[float]] = {}
    missing = []
    for word, count in counts.items():
        if not count:
            missing.append(word)
            continue
        strengths[word] = [strength(word.forms, text.terms) for text in texts]
        if word in rarest and not read.cut and not any(strengths[word]):
            missing.append(word)
    total = sum(repo.progress for repo in view.repos.values())
    rarities = {word: rarity(count, total) for word, count in counts.items()}
    search = Search(topic, missing=tuple(word.typed for word in missing))
    if not read.found or not enough_known(rarities, missing):
        return search

    scores = [0.0] * len(read.found)
    for word, own_strengths in strengths.items():
        mentions = set(mentioning(view, word.typed))
        for at, match in enumerate(read.found):
            if own_strengths[at]:
                scores[at] += rarities[word] * own_strengths[at]
            elif match.id in mentions:
                scores[at] += rarities[word] * IN_A_MESSAGE
    best = max(scores)
    scored = zip(read.found, scores, strict=True)
    found = [match.fitting((score / best) ** _SHARPNESS) for match, score in scored if score]
    return replace(search, matches=found, cut=read.cut, partial=True)


def _rarest_words(counts: Mapping[Word, int]) -> list[Word]:
    """Returns the rarest word that any commit has, and the next ones while all their commits can still be read."""
    rarest: list[Word] = []
    commits = 0
    for word, count in counts.items():
        if count and (not rarest or commits + count <= MAX_MATCHES):
            rarest.append(word)
            commits += count
    return rarest


def _respelt(view: View, word: str, vocabulary: Vocabulary) -> str:
    """Returns the nearby spelling that most commits have, or else the word itself."""
    spellings: dict[str, str] = {}
    for spelling in near_spellings(word):
        for stem in stems(spelling):
            spellings.setdefault(SUBJECT + stem, spelling)
            spellings.setdefault(PATH + stem, spelling)
        if skill := vocabulary.lookup(spelling):
            spellings[skill_term(skill)] = spelling
    if not spellings:
        return word
    votes: Counter[str] = Counter()
    for terms in sample_terms(view.session, list(spellings), list(view.parts), _SPELLING_SAMPLE):
        votes.update(spellings[term] for term in terms.split() if term in spellings)
    return max(sorted(votes), key=votes.__getitem__, default=word)
