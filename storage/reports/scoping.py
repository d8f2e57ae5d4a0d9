"""The one place where a Scope becomes conditions on the database."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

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
"""A selection of fewer commits than this is always looked up in its index."""
_VAST = 25_000


class _Filter(NamedTuple):
    condition: Condition
    uses_index: bool
    """Whether a query can start from it. Otherwise it tests each commit that the query finds in another way."""


def scoped(visible: View, scope: Scope, vocabulary: Callable[[], Vocabulary]) -> View:
    """Returns the view of the visible work that the scope covers."""
    view = _within_repos(visible, scope)
    people = None if scope.everybody else _people(view, scope)
    view = replace(view, period=scope.period, people=people, left_out=_people(view, scope.left_out))
    if scope.has_tags:
        view = view.during(resolve_tags(view, scope.after_tag, scope.up_to_tag, scope.period))

    required = [_cheapest_filter(view, choices) for choices in _selections(view, scope, vocabulary)]
    excluded = [_cheapest_filter(view, choices) for choices in _selections(view, scope.left_out, vocabulary)]
    filters = [each.condition for each in required] + [~each.condition for each in excluded]
    kinds = _kinds(scope)
    if kinds is not None:
        filters.append(among(CommitRow.kind, sorted(kinds)))
    needs_scan = not any(each.uses_index for each in required)
    return replace(view, filters=(*view.filters, *filters), needs_scan=needs_scan, kinds=kinds)


def is_vast(visible: View, scope: Scope, vocabulary: Callable[[], Vocabulary]) -> bool:
    """Says whether the scope's topic, paths or kinds are in more commits than can be added up at once."""
    view = scoped(visible, Scope(repos=scope.repos), vocabulary)
    selections = _selections(view, scope, vocabulary)
    if not selections:
        return scope.picks_commits and commits_at_most(view) >= 2 * _VAST
    return all(_count_up_to(view, choices, _VAST) >= _VAST for choices in selections)


def about(view: View, topic: str, vocabulary: Vocabulary) -> Selection | None:
    """Selects the commits that show the topic as a skill, or have all of its words in their subject or paths.

    Of several topics in a list, any one will do. A ticket's key selects that ticket's commits. It returns None if the
    topic is blank.
    """
    choices: list[list[Forms]] = []
    for listed in _ALTERNATIVES.split(topic):
        one_topic = listed.strip()
        if not one_topic:
            continue
        if ticket := ticket_forms(view, one_topic):
            choices.append([ticket])
            continue
        choices.append([whole_forms(one_topic, vocabulary.lookup(one_topic))])
        words = [] if is_symbol(one_topic) else words_of(view, one_topic)
        if words:
            choices.append([word.forms for word in words])
    return with_words(view, *choices) if choices else None


def narrow(view: View, selection: Selection, negated: bool = False) -> View:
    """Returns the view with only the selected commits, or with `negated` without them. Its other filters stay."""
    # A view without filters has no index to start from, whatever its `needs_scan` says.
    needs_scan = view.needs_scan or not view.filters
    if selection.at_least >= _FEW and (not needs_scan or selection.at_least >= commits_at_most(view) // 3):
        added = _Filter(selection.test(), uses_index=False)
    else:
        added = _cheapest_filter(view, [selection])
    if negated:
        return replace(view, filters=(*view.filters, ~added.condition), needs_scan=needs_scan)
    return replace(view, filters=(*view.filters, added.condition), needs_scan=needs_scan and not added.uses_index)


def _within_repos(visible: View, scope: Scope) -> View:
    """Returns the view of the visible repositories that the scope names and does not leave out."""
    if scope.repos is None and not scope.left_out.repos:
        return visible
    wanted = set(visible.repos if scope.repos is None else scope.repos)
    wanted.difference_update(scope.left_out.repos or ())
    return visible.within(repo for repo in visible.repos if repo in wanted)


def _kinds(scope: Scope) -> frozenset[Kind] | None:
    """Returns the kinds of work that count, or None if the scope says nothing of kinds."""
    if not (scope.kinds or scope.left_out.kinds):
        return None
    return frozenset(scope.kinds or Kind).difference(scope.left_out.kinds)


def _selections(view: View, scope: Scope, vocabulary: Callable[[], Vocabulary]) -> list[list[Selection]]:
    """Returns a list for the scope's paths and one for its topic. A commit must be in one selection of each list."""
    lists = []
    if scope.paths:
        lists.append([touching(view, path) for path in scope.paths])
    if scope.topic:
        on_topic = about(view, scope.topic, vocabulary())
        lists.append([on_topic] if on_topic else [])
    return lists


def _cheapest_filter(view: View, choices: list[Selection]) -> _Filter:
    """Returns the filter for the commits in any of the selections.

    It uses their indexes, unless those have more to go through than the view has commits to test.
    """
    if _count_up_to(view, choices, _FEW) >= _FEW:
        in_view = view.tagged.size if view.tagged else commits_at_most(view)
        # Testing a commit costs about a third of fetching one that the index has found.
        break_even = in_view // 3
        if break_even < _FEW or _count_up_to(view, choices, break_even) >= break_even:
            return _Filter(or_(*(choice.test() for choice in choices)), uses_index=False)
    lookups = [CommitRow.id.in_(choice.ids.correlate(None)) for choice in choices]
    return _Filter(or_(false(), *lookups), uses_index=True)


def _count_up_to(view: View, choices: list[Selection], limit: int) -> int:
    """Adds up the sizes of the selections, each of which is counted no further than the limit."""
    counts = (select(func.count()).select_from(choice.ids.limit(limit).subquery()) for choice in choices)
    return sum(view.session.value(count) or 0 for count in counts)


def _people(view: View, scope: Scope) -> frozenset[int]:
    """Returns the scope's people and the members of its teams, without those who opted out.

    A small team's figures, or those of everybody else, would give theirs away.
    """
    if scope.everybody:
        return frozenset()
    members = team_people(view.session, list_teams(view.session, scope.teams)) if scope.teams else set()
    return frozenset(members.union(scope.people or ()) - view.disclosure.opted_out())
