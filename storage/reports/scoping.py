"""The one place where a Scope becomes conditions on the database."""

import re
from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import false, func, or_, select

from profiles.scope import Scope
from profiles.search.topics import Forms, is_symbol, whole_forms
from profiles.skills.vocabulary import Vocabulary
from profiles.work.units import Kind
from storage.db.expressions import Condition, among
from storage.history.tables import CommitRow
from storage.reports.paths import touching
from storage.reports.searching import ticket_forms, with_words
from storage.reports.tags import resolve_tags
from storage.reports.topics import words_of
from storage.reports.totals import commits_at_most
from storage.reports.view import View
from storage.search.index import Selection
from storage.teams.teams import list_teams, team_people

_ALTERNATIVES = re.compile(r",| and | or | & ")
_FEW = 2_000
_VAST = 25_000


def scoped(visible: View, scope: Scope, vocabulary: Callable[[], Vocabulary]) -> View:
    """The part of all that is visible that the scope covers."""
    without, view = scope.left_out, visible
    if scope.repos is not None or without.repos:
        wanted = visible.repos if scope.repos is None else set(scope.repos)
        view = visible.within(repo for repo in visible.repos if repo in wanted and repo not in (without.repos or ()))
    kinds = frozenset(scope.kinds or Kind).difference(without.kinds) if scope.kinds or without.kinds else None
    people = None if scope.everybody else _people(view, scope)
    view = replace(view, period=scope.period, people=people, left_out=_people(view, without))
    if scope.has_tags:
        view = view.during(resolve_tags(view, scope.after_tag, scope.up_to_tag, scope.period))
    plans = [_cheapest(view, choices) for choices in _selections(view, scope, vocabulary)]
    picks = [pick for pick, _ in plans] + [~_cheapest(view, each)[0] for each in _selections(view, without, vocabulary)]
    of_kinds = [] if kinds is None else [among(CommitRow.kind, sorted(kinds))]
    scans = not any(indexed for _, indexed in plans)
    return replace(view, picks=(*view.picks, *picks, *of_kinds), scans=scans, kinds=kinds)


def is_vast(visible: View, scope: Scope, vocabulary: Callable[[], Vocabulary]) -> bool:
    """Whether its topic, paths or kinds are in more commits than can be added up at once."""
    view = scoped(visible, Scope(repos=scope.repos), vocabulary)
    selections = _selections(view, scope, vocabulary)
    if not selections:
        return scope.picks_commits and commits_at_most(view) >= 2 * _VAST
    return all(_matches(view, choices, _VAST) >= _VAST for choices in selections)


def about(view: View, topic: str, vocabulary: Vocabulary) -> Selection | None:
    """The commits with all the words of the topic, or of one that it lists, in their subject or paths, or its skill.

    A ticket's key selects that ticket's commits.
    """
    choices: list[list[Forms]] = []
    for each in filter(None, map(str.strip, _ALTERNATIVES.split(topic))):
        if ticket := ticket_forms(view, each):
            choices.append([ticket])
            continue
        words = [] if is_symbol(each) else [word.forms for word in words_of(view, each)]
        choices += filter(None, ([whole_forms(each, vocabulary.lookup(each))], words))
    return with_words(view, *choices) if choices else None


def narrow(view: View, selection: Selection, negated: bool = False) -> View:
    """Returns the view with only the selected commits, or with `negated` without them. Its other picks stay."""
    # A view without picks has no index to start from, whatever its `scans` says.
    scans = view.scans or not view.picks
    if selection.at_least >= _FEW and (not scans or selection.at_least >= commits_at_most(view) // 3):
        pick, indexed = selection.test(), False
    else:
        pick, indexed = _cheapest(view, [selection])
    if negated:
        return replace(view, picks=(*view.picks, ~pick), scans=scans)
    return replace(view, picks=(*view.picks, pick), scans=scans and not indexed)


def _selections(view: View, scope: Scope, vocabulary: Callable[[], Vocabulary]) -> list[list[Selection]]:
    """A commit must be in one selection of each list."""
    lists = [[touching(view, path) for path in scope.paths]] if scope.paths else []
    return [*lists, [*filter(None, [about(view, scope.topic, vocabulary())])]] if scope.topic else lists


def _cheapest(view: View, choices: list[Selection]) -> tuple[Condition, bool]:
    """Through the index (True), unless that has more to go through than the view has commits to test."""
    if _matches(view, choices, _FEW) >= _FEW:
        # Testing a commit costs about a third of fetching one that the index has found.
        enough = (view.tagged.size if view.tagged else commits_at_most(view)) // 3
        if enough < _FEW or _matches(view, choices, enough) >= enough:
            return or_(*(choice.test() for choice in choices)), False
    return or_(false(), *(CommitRow.id.in_(choice.ids.correlate(None)) for choice in choices)), True


def _matches(view: View, choices: list[Selection], limit: int) -> int:
    counts = (select(func.count()).select_from(choice.ids.limit(limit).subquery()) for choice in choices)
    return sum(view.session.value(count) or 0 for count in counts)


def _people(view: View, scope: Scope) -> frozenset[int]:
    """Without those who opted out: a small team's figures, or those of everybody else, would give theirs away."""
    if scope.everybody:
        return frozenset()
    members = team_people(view.session, list_teams(view.session, scope.teams)) if scope.teams else set()
    return frozenset(members.union(scope.people or ()) - view.disclosure.opted_out())
