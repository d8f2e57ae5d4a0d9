"""The commits that best answer a search, found with bounded work however common its words are."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from sqlalchemy import Select, func, select

from profiles.search.ranking import Wording, has_word, relevance
from profiles.search.synonyms import synonyms_of
from profiles.search.topics import Forms, rarity
from profiles.search.words import SoughtWord
from storage.db.expressions import Condition, among, unindexed
from storage.history.tables import CommitRow
from storage.messages.index import ids_with_words
from storage.messages.tables import MessageRow
from storage.people.tables import PERSON, IdentityRow, PersonRow
from storage.reports.text_search import MOST_MATCHES, TextSearch, has_these_words, is_small, latest_part
from storage.reports.view import View
from storage.search.index import Choices

MOST_JUDGED = 500
"""The words of this many commits are read: the latest with all of the words, then those with the rarest."""
_COMMON = 5_000
"""A word is counted no further than this. All that reach it are equally common."""
_MOST_LOOKUPS = 10_000
"""The rarest words choose the commits that have only some, until they have chosen this many."""
_SYNONYM_WEIGHT = 0.7


@dataclass(frozen=True, slots=True)
class _Ranking:
    """One search in one view, with the conditions on the authors of its commits."""

    view: View
    search: TextSearch
    authors: Sequence[Condition]

    def matches(self, *choices: Sequence[Forms]) -> Select[int]:
        """Selects the commits that fit, in the view's repositories but whatever the rest of its scope."""
        return ids_with_words(self.view.session, self.view.repos, *choices, without=self.search.withheld)

    def in_scope(self, view: View, *which: Condition) -> Select[int]:
        """Selects those of the commits that are in the view, the latest first."""
        when = view.in_period(CommitRow.authored_at)
        commits = select(CommitRow.id).where(
            *which, view.has_part(CommitRow.part_id), when, *self.authors, *view.filters
        )
        return commits.order_by(unindexed(CommitRow.authored_at).desc(), unindexed(CommitRow.id).desc())


def rank(view: View, search: TextSearch, limit: int, *, some_words: bool = False, bots: bool = False) -> list[int]:
    """Returns the ids of the commits in the view that fit the search best, the best first.

    The search must have been made for all of the view's repositories. A commit needs all of the words, or with
    `some_words` any one, and then the view must not have been narrowed to the search's selection. Matches beyond
    MOST_JUDGED follow the others, the latest first. A smaller limit gives the start of the same list.
    """
    return list(rank_with_scores(view, search, limit, some_words=some_words, bots=bots))


def rank_with_scores(
    view: View, search: TextSearch, limit: int, *, some_words: bool = False, bots: bool = False
) -> dict[int, float]:
    """Returns what `rank` does, with each commit's score. With `some_words`, a synonym counts for part of a word."""
    authors = view.of_identities(CommitRow.identity_id)
    if not bots:
        of_bots = select(IdentityRow.id).join(PersonRow, PERSON).where(PersonRow.bot)
        authors.append(~among(CommitRow.identity_id, view.session.column(of_bots)))
    ranking = _Ranking(view, search, authors)
    counts = _counts(ranking)
    rarities = _rarities(view, counts)
    wanted = max(limit, MOST_JUDGED)
    candidates = _latest(ranking, [[word.forms for word in search.words]], search.matches, wanted)
    if some_words and len(search.words) > 1 and len(candidates) < wanted:
        candidates = list(dict.fromkeys([*candidates, *_with_some_words(ranking, counts, rarities)]))
    sought = _with_synonyms(ranking, rarities) if some_words else _as_typed(rarities)
    scores = _best_first(view, candidates[:MOST_JUDGED], sought) | dict.fromkeys(candidates[MOST_JUDGED:], 0.0)
    return dict(islice(scores.items(), limit))


def by_relevance(view: View, search: TextSearch, latest: Sequence[int]) -> list[int]:
    """Orders matches that have been found already, the latest first, as `rank` would."""
    if len(latest) <= 1:
        return list(latest)
    rarities = _rarities(view, _counts(_Ranking(view, search, authors=())))
    return [*_best_first(view, latest[:MOST_JUDGED], _as_typed(rarities)), *latest[MOST_JUDGED:]]


def words_lacking(view: View, commit_id: int, search: TextSearch) -> list[str]:
    """Returns the words of the search, as they were typed, of which the commit has not even a synonym."""
    words = view.session.value(select(MessageRow.words).where(MessageRow.commit_id == commit_id)) or ""
    lacking = []
    for word in search.words:
        if not any(has_word(words, wording) for wording in (word, synonyms_of(word)) if wording):
            lacking.append(word.typed)
    return lacking


def _counts(ranking: _Ranking) -> dict[SoughtWord, int]:
    """Returns how many commits have each word. Only the view's repositories count, so no other affects the order."""
    search = ranking.search
    if len(search.words) == 1 or len(search.matches) >= _COMMON:
        return dict.fromkeys(search.words, min(len(search.matches), _COMMON))
    return {word: _count(ranking, word) for word in search.words}


def _count(ranking: _Ranking, word: SoughtWord) -> int:
    """Counts the commits that have the word, no further than _COMMON."""
    some = ranking.matches([word.forms]).limit(_COMMON).subquery()
    return ranking.view.session.value(select(func.count()).select_from(some)) or 0


def _as_typed(rarities: Mapping[SoughtWord, float]) -> list[list[Wording]]:
    return [[Wording(word, weight)] for word, weight in rarities.items()]


def _with_synonyms(ranking: _Ranking, rarities: Mapping[SoughtWord, float]) -> list[list[Wording]]:
    """Returns each word with its synonyms, which never weigh as much as the word itself."""
    sought = []
    for word, weight in rarities.items():
        wordings = [Wording(word, weight)]
        if synonyms := synonyms_of(word):
            own_weight = _rarities(ranking.view, {synonyms: _count(ranking, synonyms)})[synonyms]
            wordings.append(Wording(synonyms, _SYNONYM_WEIGHT * min(weight, own_weight)))
        sought.append(wordings)
    return sought


def _rarities(view: View, counts: Mapping[SoughtWord, int]) -> dict[SoughtWord, float]:
    """Returns how much each word weighs, from the number of commits that have it."""
    total = max(sum(repo.progress for repo in view.repos.values()), *counts.values(), 1)
    # A common word is taken to be halfway, on a logarithmic scale, between _COMMON and a fifth of all commits.
    common = max(_COMMON, round(math.sqrt(_COMMON * total / 5)))
    return {word: rarity(common if count == _COMMON else count, total) for word, count in counts.items()}


def _latest(ranking: _Ranking, choices: Choices, matches: Sequence[int], limit: int) -> list[int]:
    """Returns the latest commits in the view that fit one of the choices. `matches` is what the index gave for them."""
    view = ranking.view
    session = view.session
    among_matches = ranking.in_scope(view, among(CommitRow.id, matches)).limit(limit)
    if len(matches) <= MOST_MATCHES:
        return session.column(among_matches)

    fits = has_these_words(choices, ranking.search.withheld)
    lately = view if is_small(view) else latest_part(view)
    has_better_index = view.people is not None or (bool(view.filters) and not view.needs_scan)
    in_repos = [] if has_better_index else [among(CommitRow.repo_id, view.repos)]
    latest = session.column(ranking.in_scope(lately, *in_repos, fits).limit(limit))
    if lately is view or len(latest) == limit:
        return latest
    # The words were common once, but not lately.
    return list(dict.fromkeys([*latest, *session.column(among_matches)]))


def _with_some_words(
    ranking: _Ranking, counts: Mapping[SoughtWord, int], rarities: Mapping[SoughtWord, float]
) -> list[int]:
    """Returns commits in the view that have some of the words, those with the rarest first."""
    session = ranking.view.session
    scores: dict[int, float] = defaultdict(float)
    lookups = 0
    common = []
    for word in sorted(counts, key=counts.__getitem__):
        lookups += counts[word]
        if counts[word] == _COMMON or lookups > _MOST_LOOKUPS:
            common.append(word.forms)
        elif counts[word]:
            for key in session.column(ranking.matches([word.forms])):
                scores[key] += rarities[word]
    latest_first = session.column(ranking.in_scope(ranking.view, among(CommitRow.id, scores)))
    found = sorted(latest_first, key=scores.__getitem__, reverse=True)
    if common and len(found) < MOST_JUDGED:
        any_word = [[forms] for forms in common]
        matches = session.column(ranking.matches(*any_word).limit(MOST_MATCHES + 1))
        found += _latest(ranking, any_word, matches, MOST_JUDGED)
    return found


def _best_first(view: View, ids: Collection[int], sought: Sequence[Sequence[Wording]]) -> dict[int, float]:
    """Returns the commits' scores, the best first. Commits that fit equally well keep their order."""
    words = view.session.mapping(select(MessageRow.commit_id, MessageRow.words).where(among(MessageRow.commit_id, ids)))
    scores = {key: relevance(words[key], sought) for key in ids}
    return dict(sorted(scores.items(), key=lambda each: each[1], reverse=True))
