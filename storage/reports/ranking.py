"""The commits that best answer a search, found with bounded work however common its words are."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Select, select

from profiles.search.ranking import relevance
from profiles.search.topics import Forms, rarity
from profiles.search.words import SoughtWord
from storage.db.expressions import Condition, among, unindexed
from storage.history.tables import CommitRow
from storage.messages.index import ids_with_words
from storage.messages.tables import MessageRow
from storage.people.tables import PERSON, IdentityRow, PersonRow
from storage.reports.text_search import TextSearch, count_up_to, has_these_words, latest_part
from storage.reports.view import View

MOST_JUDGED = 1_000
"""The words of this many commits are read: the latest with all of the words, then those with the rarest."""
_COMMON = 10_000
"""A word is counted no further than this. All that reach it are equally common."""
_MOST_LOOKUPS = 20_000
_SHARE_OF_COMMON = 10
"""One commit in this many is taken to have a common word."""


@dataclass(frozen=True, slots=True)
class _Ranking:
    view: View
    search: TextSearch
    authors: Sequence[Condition]

    def matches(self, *choices: Sequence[Forms]) -> Select[int]:
        """Selects the commits that fit, in the view's repositories but whatever the rest of its scope."""
        return ids_with_words(self.view.session, self.view.repos, *choices, without=self.search.withheld)

    def in_scope(self, view: View, *which: Condition) -> Select[int]:
        """Selects those of the commits that are in the view, the latest first."""
        when = view.in_period(CommitRow.authored_at)
        commits = select(CommitRow.id).where(*which, view.has_part(CommitRow.part_id), when, *self.authors, *view.picks)
        return commits.order_by(unindexed(CommitRow.authored_at).desc(), unindexed(CommitRow.id).desc())


def rank(view: View, search: TextSearch, limit: int, *, some_words: bool = False, bots: bool = False) -> list[int]:
    """Returns the ids of the commits in the view that fit the search best, the best first.

    A commit needs all of the words, or with `some_words` any one, and then the view must not have been narrowed to the
    search's selection. Matches beyond MOST_JUDGED follow the others, the latest first. A smaller limit gives the
    start of the same list.
    """
    authors = view.of_identities(CommitRow.identity_id)
    if not bots:
        of_bots = select(IdentityRow.id).join(PersonRow, PERSON).where(PersonRow.bot)
        authors.append(~among(CommitRow.identity_id, view.session.column(of_bots)))
    ranking = _Ranking(view, search, authors)
    counts = {word: count_up_to(view, ranking.matches([word.forms]), _COMMON) for word in search.words}
    rarities = _rarities(view, counts)
    known = [word for word in sorted(counts, key=counts.__getitem__) if counts[word]]
    if not known or (len(known) < len(counts) and not some_words):
        return []

    candidates = _latest(ranking, [[word.forms for word in known]], max(limit, MOST_JUDGED))
    if some_words and len(known) > 1 and len(candidates) < max(limit, MOST_JUDGED):
        others = _with_some_words(ranking, known, counts, rarities)
        candidates = list(dict.fromkeys([*candidates, *others]))
    judged = _best_first(view, candidates[:MOST_JUDGED], rarities)
    return [*judged, *candidates[MOST_JUDGED:]][:limit]


def words_lacking(view: View, commit_id: int, search: TextSearch) -> list[str]:
    """Returns the words of the search, as they were typed, that the commit does not have."""
    words = view.session.value(select(MessageRow.words).where(MessageRow.commit_id == commit_id)) or ""
    return [word.typed for word in search.words if not relevance(words, {word: 1}).rarity]


def _rarities(view: View, counts: Mapping[SoughtWord, int]) -> dict[SoughtWord, float]:
    """Only the view's own repositories count, so the order says nothing about any other."""
    total = max(sum(repo.progress for repo in view.repos.values()), *counts.values(), 1)
    rarities = {}
    for word, count in counts.items():
        if count == _COMMON:
            count = max(count, total // _SHARE_OF_COMMON)
        rarities[word] = rarity(count, total)
    return rarities


def _latest(ranking: _Ranking, choices: Sequence[Sequence[Forms]], limit: int) -> list[int]:
    """Returns the latest commits in the view that fit one of the choices."""
    view, session = ranking.view, ranking.view.session
    matches = ranking.matches(*choices)
    if count_up_to(view, matches, _MOST_LOOKUPS + 1) <= _MOST_LOOKUPS:
        return session.column(ranking.in_scope(view, among(CommitRow.id, session.column(matches))).limit(limit))

    fits = has_these_words(choices, ranking.search.withheld)
    if view.picks and not view.scans:
        return session.column(ranking.in_scope(view, fits).limit(limit))
    lately = latest_part(view)
    in_repos = [among(CommitRow.repo_id, view.repos)] if view.people is None else []
    latest = session.column(ranking.in_scope(lately, *in_repos, fits).limit(limit))
    if lately is view or len(latest) == limit:
        return latest
    # The words were common once, but not lately.
    earlier = among(CommitRow.id, session.column(matches.limit(_MOST_LOOKUPS)))
    return list(dict.fromkeys([*latest, *session.column(ranking.in_scope(view, earlier).limit(limit))]))


def _with_some_words(
    ranking: _Ranking,
    words: Sequence[SoughtWord],
    counts: Mapping[SoughtWord, int],
    rarities: Mapping[SoughtWord, float],
) -> list[int]:
    """Returns the commits in the view that have some of the words, those with the rarest first. So are the words."""
    session = ranking.view.session
    scores: dict[int, float] = defaultdict(float)
    lookups, common = 0, []
    for word in words:
        lookups += counts[word]
        if counts[word] == _COMMON or lookups > _MOST_LOOKUPS:
            common.append(word)
            continue
        for key in session.column(ranking.matches([word.forms])):
            scores[key] += rarities[word]
    latest_first = session.column(ranking.in_scope(ranking.view, among(CommitRow.id, scores)))
    found = sorted(latest_first, key=scores.__getitem__, reverse=True)
    if common and len(found) < MOST_JUDGED:
        found += _latest(ranking, [[word.forms] for word in common], MOST_JUDGED)
    return found


def _best_first(view: View, ids: Collection[int], rarities: Mapping[SoughtWord, float]) -> list[int]:
    """Commits that fit equally well keep their order."""
    words = view.session.mapping(select(MessageRow.commit_id, MessageRow.words).where(among(MessageRow.commit_id, ids)))
    return sorted(ids, key=lambda key: relevance(words[key], rarities), reverse=True)
