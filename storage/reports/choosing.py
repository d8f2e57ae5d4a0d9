"""Choosing the commits that a tool finds or counts, and the quickest way to go through them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import func, or_, select, union_all

from profiles.periods import Period
from profiles.scope import Scope
from profiles.skills.vocabulary import Vocabulary
from storage.db.expressions import Condition, unindexed
from storage.history.tables import CommitRow
from storage.reports.paths import touching, whole_folder
from storage.reports.scoping import scoped
from storage.reports.totals import commits_at_most
from storage.reports.view import View
from storage.search.index import Selection
from storage.work.counts import is_counted
from storage.work.tables import ANY_FOLDER

_LISTED_PER_TEST = 5
"""This many ids can be read from an index in the time that it takes to test one commit."""


@dataclass(frozen=True, slots=True)
class ChosenCommits:
    """A scope whose selections are still apart from its view, since the best way to apply them depends on its size."""

    view: View
    """It has the repositories, the period or tags, the people and the kinds."""
    bots: bool
    required: tuple[Selection, ...] = ()
    excluded: tuple[Selection, ...] = ()
    folder: str | None = ANY_FOLDER
    """The folder in `commit_counts` that has just the commits which the selections leave, if there is one."""

    def only(self, selection: Selection) -> "ChosenCommits":
        return replace(self, required=(*self.required, selection), folder=None)

    def without(self, selection: Selection) -> "ChosenCommits":
        return replace(self, excluded=(*self.excluded, selection), folder=None)

    def within(self, repos: Iterable[int]) -> "ChosenCommits":
        """Keeps those of some of its repositories. A commit that a fork shares still counts where it did."""
        kept = {repo: self.view.repos[repo] for repo in repos}
        parts = {part: repo for part, repo in self.view.parts.items() if repo in kept}
        return replace(self, view=replace(self.view, repos=kept, parts=parts))

    def during(self, period: Period) -> "ChosenCommits":
        return replace(self, view=self.view.during(period))


def choose_commits(visible: View, scope: Scope, bots: bool, vocabulary: Callable[[], Vocabulary]) -> ChosenCommits:
    view = scoped(visible, scope.but(paths=()).leaving_out(paths=()), vocabulary)
    chosen = ChosenCommits(view, bots)
    if scope.paths:
        chosen = chosen.only(_in_any(view, scope.paths))
    if len(scope.paths) == 1 and (folder := whole_folder(view, scope.paths[0])) and is_counted(folder):
        chosen = replace(chosen, folder=folder)
    if scope.left_out.paths:
        chosen = chosen.without(_in_any(view, scope.left_out.paths))
    return chosen


def view_of(chosen: ChosenCommits) -> View:
    """Returns the view of just the chosen commits. Its queries start from whatever has the fewest to go through."""
    view = chosen.view if chosen.bots else _without_bots(chosen.view)
    if not (chosen.required or chosen.excluded):
        return view
    visited = commits_at_most(view)
    if view.tagged:
        visited = min(visited, view.tagged.size)
    smallest = None
    for selection in chosen.required:
        if (size := _size(view, selection, visited)) < visited:
            smallest, visited = selection, size
    filters = [_filter(view, each, visited) for each in chosen.required if each is not smallest]
    filters += [~_filter(view, each, visited) for each in chosen.excluded]
    if smallest is not None:
        filters.insert(0, CommitRow.id.in_(smallest.ids.correlate(None)))
    return replace(view, filters=(*view.filters, *filters), needs_scan=smallest is None)


def _without_bots(view: View) -> View:
    bots = view.disclosure.bots
    return replace(view, left_out=view.left_out.union(bots))


def _in_any(view: View, paths: Sequence[str]) -> Selection:
    """Selects the commits that changed any of the paths."""
    selections = [touching(view, path) for path in paths]
    if len(selections) == 1:
        return selections[0]
    ids = union_all(*(each.ids.correlate(None) for each in selections)).subquery()
    return Selection(select(ids.c[0]), lambda: or_(*(each.test() for each in selections)))


def _filter(view: View, selection: Selection, visited: int) -> Condition:
    """Returns the condition that holds for the selection, in a query that goes through that many commits anyway."""
    too_many = _LISTED_PER_TEST * visited
    if _size(view, selection, too_many) >= too_many:
        return selection.test()
    return unindexed(CommitRow.id).in_(selection.ids.correlate(None))


def _size(view: View, selection: Selection, limit: int) -> int:
    """Counts what the selection's index gives, no further than the limit."""
    if selection.at_least >= limit:
        return limit
    return view.session.value(select(func.count()).select_from(selection.ids.limit(limit).subquery())) or 0
