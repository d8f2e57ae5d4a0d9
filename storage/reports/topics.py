"""From a typed topic to the commits that are about it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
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
    topic_words,
    whole_forms,
)
from profiles.skills.vocabulary import Vocabulary
from storage.reports.matches import MAX_MATCHES, Matches, count_selected, read_latest, read_selected
from storage.reports.paths import before_renames, like_pattern, path_matches
from storage.reports.searching import ticket_forms, with_words
from storage.reports.view import View
from storage.search.index import sample_terms

_PATH_LIKE = re.compile(r"[/\\*]|\.\w+$")
_SPELLING_SAMPLE = 200
_SHARPNESS = 3


@dataclass(frozen=True)
class Search:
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
        """Whether the file is called after the topic."""
        if self.is_path:
            return fnmatchcase(path.lower(), f"*{like_pattern(self.topic or '')[0].lower()}*")
        return bool(self.topic) and not self.is_ticket and set(stems(self.topic or "")) <= set(stems(path))


def search_topic(view: View, topic: str | None, vocabulary: Vocabulary) -> Search:
    """With no topic, every commit matches."""
    if not topic:
        latest = read_latest(view)
        return Search(None, latest.found, latest.cut)
    if vocabulary.lookup(topic) or not (topics := listed_topics(topic)):
        return _search_one(view, topic, vocabulary)
    parts = [_search_one(view, each, vocabulary) for each in topics]
    for typed, part in zip(topics, parts, strict=True):
        topic = topic.replace(typed, part.topic or typed)
    if is_choice(topic):
        return replace(_together(topic, parts), parts=(), partial=any(part.partial for part in parts))
    return _together(topic, parts) if all(part.matches for part in parts) else Search(topic, parts=tuple(parts))


def _together(topic: str, parts: Sequence[Search]) -> Search:
    best_last = sorted((match for part in parts for match in part.matches), key=lambda match: match.fit)
    matches = list({match.id: match for match in best_last}.values())
    unfound = tuple(part.topic or "" for part in parts if not part.matches)
    return Search(topic, matches, any(part.cut for part in parts), missing=unfound, parts=tuple(parts))


def _search_one(view: View, topic: str, vocabulary: Vocabulary) -> Search:
    if ticket := ticket_forms(view, topic):
        of_ticket = read_selected(view, with_words(view, [ticket]))
        return Search(topic, of_ticket.found, of_ticket.cut, is_ticket=True)
    if topic.count(" ") < SHORT and _PATH_LIKE.search(topic) and (in_path := path_matches(view, topic)):
        return Search(topic, in_path.found, in_path.cut, is_path=True)
    if " " not in topic and re.search(r"/.*[./]|/$", topic):
        return Search(topic, is_path=True)  # Its words would find every other file in the same folders.
    counts = _counts(view, topic)
    if len(counts) <= SHORT and not vocabulary.lookup(topic):
        mended = topic
        for word in [word.typed for word, count in counts.items() if not count]:
            if not vocabulary.lookup(word) and word not in names_in(vocabulary):
                mended = re.sub(rf"(?<![A-Za-z]){word}(?![A-Za-z])", _respelt(view, word, vocabulary), mended)
        if mended != topic and (found := _search_words(view, mended, _counts(view, mended), vocabulary)).matches:
            return found
    return _search_words(view, topic, counts, vocabulary)


def words_of(view: View, topic: str) -> list[Word]:
    """Returns the topic's words, each also as it is written after a repository's name: `caddytls` for TLS in caddy."""
    names = {word.lower() for repo in view.repos.values() for word in words_in(repo.name.rpartition("/")[2])}
    words = []
    for word in topic_words(topic):
        glued = _in_use(view, glued_terms(names, word.typed))
        words.append(replace(word, forms=(*word.forms, *((term,) for term in sorted(glued)))))
    return words


def _in_use(view: View, terms: set[str]) -> set[str]:
    """Returns those that some commit has. With hundreds of repositories, all of them would not fit in a query."""
    found: set[str] = set()
    while terms - found:
        sample = sample_terms(view.session, sorted(terms - found), list(view.parts), _SPELLING_SAMPLE)
        more = terms.intersection(" ".join(sample).split()) - found
        if not more:
            break
        found |= more
    return found


def _counts(view: View, topic: str) -> dict[Word, int]:
    """Rarest first."""
    words = [] if is_symbol(topic) else words_of(view, topic)
    counts = {word: count_selected(view, with_words(view, [word.forms])) for word in words}
    return dict(sorted(counts.items(), key=lambda item: item[1]))


def _search_words(view: View, topic: str, counts: Mapping[Word, int], vocabulary: Vocabulary) -> Search:
    if vocabulary.lookup(topic) or len(counts) <= SHORT:
        exact = _with_every_word(view, topic, counts, vocabulary)
        if exact.matches or exact.other_sense or len(counts) < 2:
            return exact
        if " " not in topic and language_of(topic):
            return Search(topic, is_path=True)  # A file that does not exist.
    if len(counts) > SHORT:
        return _with_some_words(view, topic, counts, names_in(vocabulary))
    parts = [_with_every_word(view, word.typed, {word: count}, vocabulary) for word, count in counts.items()]
    apart = _together(topic, parts)
    return Search(topic, missing=apart.missing) if apart.missing else replace(apart, partial=True)


def _with_every_word(view: View, topic: str, words: Mapping[Word, int], vocabulary: Vocabulary) -> Search:
    """`words` have their counts."""
    skill, names = vocabulary.lookup(topic), names_in(vocabulary)
    whole, each = whole_forms(topic, skill), [word.forms for word in words]
    sought = frozenset(term for forms in (whole, *each) for form in forms for term in form)

    @cache
    def strength_of(own: frozenset[str]) -> float:
        return max(strength(whole, own), min((strength(forms, own) for forms in each), default=0))

    def fits_path(path: str) -> bool:
        terms = commit_terms("", [view.disclosure.text(path)], (), [language_of(path)])
        return strength_of(sought.intersection(terms.split())) > 0

    known = sum(words.values()) if len(words) == 1 else 0
    direct = read_selected(view, with_words(view, *filter(None, ([whole], each))), at_least=known)
    texts = _outside_longer(direct, topic, words, names)
    for word in words:
        # Beside other words, as in "next page", only a capital says that a name is meant.
        if names.is_everyday(word.typed) and (len(words) == 1 or not (skill or word.typed.islower())):
            texts = names.as_name(word.typed, texts)
    fits = [strength_of(sought & text.terms) for text in texts]
    found = {match.id: match.fitting(fit) for match, fit in zip(direct.found, fits, strict=True) if fit}
    renamed = before_renames(view, found.keys(), fits_path)
    earlier = [match.fitting(0.6) for match in renamed.found if match.id not in found]
    return Search(topic, [*found.values(), *earlier], direct.cut or renamed.cut, skill=skill, other_sense=not all(fits))


def _outside_longer(read: Matches, topic: str, words: Iterable[Word], names: Names) -> Sequence[Text]:
    texts: Sequence[Text] = read.texts()
    for word in words:
        texts = names.outside_longer(word.typed, topic, texts)
    return texts


def _with_some_words(view: View, topic: str, counts: Mapping[Word, int], names: Names) -> Search:
    """The rarest words choose the commits, and all the words say how well each fits."""
    telling: list[Word] = []
    for word in filter(counts.get, counts):
        if not telling or sum(counts[w] for w in (*telling, word)) <= MAX_MATCHES:
            telling.append(word)
    read = read_selected(view, with_words(view, *([word.forms] for word in telling))) if telling else Matches()
    terms = [text.terms for text in _outside_longer(read, topic, counts, names)]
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
    found = [m.fitting((value / best) ** _SHARPNESS) for m, value in zip(read.found, sums, strict=True) if value]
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
