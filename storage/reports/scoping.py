"""The one place where a Scope becomes conditions on the database."""

import re
from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import false, or_

from profiles.scope import Scope
from profiles.search.topics import Forms, is_symbol, topic_words, whole_forms
from profiles.skills.vocabulary import Vocabulary
from profiles.work.units import Kind
from storage.db.expressions import Condition, among
from storage.history.tables import CommitRow
from storage.people.people import read_people
from storage.reports.paths import touching
from storage.reports.view import View
from storage.search.index import Selection, with_terms
from storage.teams.teams import list_teams, team_people

_ALTERNATIVES = re.compile(r",| and | or | & ")


def scoped(visible: View, scope: Scope, vocabulary: Callable[[], Vocabulary]) -> View:
    """The part of all that is visible that the scope covers."""
    without, view = scope.left_out, visible
    if scope.repos is not None or without.repos:
        wanted = visible.repos if scope.repos is None else set(scope.repos)
        view = visible.within(repo for repo in visible.repos if repo in wanted and repo not in (without.repos or ()))
    kinds = frozenset(scope.kinds or Kind).difference(without.kinds) if scope.kinds or without.kinds else None
    picks = [*_picks(view, scope, vocabulary), *(~pick for pick in _picks(view, without, vocabulary))]
    return replace(
        view,
        period=scope.period,
        people=None if scope.everybody else _people(view, scope),
        left_out=_people(view, without),
        picks=tuple(picks if kinds is None else [*picks, among(CommitRow.kind, sorted(kinds))]),
        kinds=kinds,
    )


def about(view: View, topic: str, vocabulary: Vocabulary) -> Selection | None:
    """The commits with all the words of the topic, or of one that it lists, in their subject or paths, or its skill."""
    choices: list[list[Forms]] = []
    for each in filter(None, map(str.strip, _ALTERNATIVES.split(topic))):
        words = [] if is_symbol(each) else [word.forms for word in topic_words(each)]
        choices += filter(None, ([whole_forms(each, vocabulary.lookup(each))], words))
    return with_terms(view.session, view.repos, *choices) if choices else None


def _picks(view: View, scope: Scope, vocabulary: Callable[[], Vocabulary]) -> list[Condition]:
    picks = [or_(*(touching(view, path) for path in scope.paths))] if scope.paths else []
    if scope.topic:
        selection = about(view, scope.topic, vocabulary())
        picks.append(CommitRow.id.in_(selection.ids.correlate(None)) if selection else false())
    return picks


def _people(view: View, scope: Scope) -> frozenset[int]:
    """Without those who opted out: a small team's figures, or those of everybody else, would give theirs away."""
    if scope.everybody:
        return frozenset()
    members = team_people(view.session, list_teams(view.session, scope.teams)) if scope.teams else set()
    people = read_people(view.session, members.union(scope.people or ()))
    return frozenset(key for key, person in people.items() if not person.hidden)
