"""Tracing which commits each tag reaches, in the positions that `walk` gives them."""

from collections.abc import Mapping
from typing import NamedTuple

from jobs.git.failures import failure_from
from jobs.git.run import Git, GitError
from jobs.git.walk import Graph, first_parents, landings_of, plausible, read_graph
from profiles.authorship.unread import Failure
from profiles.history.releases import Tag
from profiles.history.runs import OFF_BRANCH, Runs, united


class Traced(NamedTuple):
    tags: list[Tag]
    departures: tuple[str, ...]
    """The first commit of each history that tags reach and the branch does not."""
    failures: dict[str, Failure]
    """The tags whose history could not be read."""


def trace_tags(git: Git, head: str, targets: Mapping[str, str]) -> Traced:
    """Reads the history once, however many tags there are. `targets` has the hash of each tag's commit."""
    if not targets:
        return Traced([], (), {})
    graph, failures = _graph_with_tags(git, head, targets)
    tracer = _Tracer(graph, head)
    tags = [
        Tag(name, _made_at(graph, sha), sha, _last_commit(graph, sha), tracer.reach(sha))
        for name, sha in targets.items()
        if name not in failures
    ]
    return Traced(tags, tuple(sorted(tracer.departures)), failures)


def any_landed(git: Git, head: str, known: str, commits: tuple[str, ...]) -> bool:
    """Says whether any of the commits may have come onto the branch since its tip was `known`."""
    if not commits or head == known:
        return False
    try:
        return not read_graph(git, head, f"^{known}").keys().isdisjoint(commits)
    except GitError:  # The old tip is gone.
        return True


def _graph_with_tags(git: Git, head: str, targets: Mapping[str, str]) -> tuple[Graph, dict[str, Failure]]:
    try:
        return read_graph(git, head, *targets.values()), {}
    except GitError:
        graph = read_graph(git, head)
    # Some tag's history has a hole. Asking for each by itself keeps the others.
    failures = {}
    for name, sha in targets.items():
        if sha not in graph:
            try:
                graph |= read_graph(git, sha, f"^{head}")
            except GitError as error:
                failures[name] = failure_from(error)
    return graph, failures


def _made_at(graph: Graph, sha: str) -> int:
    """Returns the commit's date, or its nearest ancestor's where its clock was wrong."""
    node = graph[sha]
    while not plausible(node.committed_at):
        if not node.parents:
            return 0
        node = graph[node.parents[0]]
    return node.committed_at


def _last_commit(graph: Graph, sha: str) -> str:
    """Returns the commit itself, or for a merge the last commit that it brought in."""
    while len(graph[sha].parents) > 1:
        sha = graph[sha].parents[-1]
    return sha


class _Tracer:
    """Works out which commits a commit reaches.

    A commit on the branch's own line reaches all that had landed by then. Only the others need to be followed.
    """

    def __init__(self, graph: Graph, head: str) -> None:
        self.departures: set[str] = set()
        self._graph = graph
        self._off_branch = dict(graph)  # Listing the landings takes every commit of the branch out of it.
        self._next_off_branch = OFF_BRANCH
        self._merged_at: dict[str, int] = {}
        """The position of each commit that a merge brought in."""
        self._landed_by: dict[str, int] = {}
        """For each commit of the branch's own line, how many had landed once it had."""
        self._followed: dict[str, Runs] = {}
        mainline = first_parents(graph, head)
        for position, landing in enumerate(landings_of(self._off_branch, mainline)):
            if landing.merges:
                self._merged_at[landing.sha] = position
            self._landed_by[landing.merges[-1] if landing.merges else landing.sha] = position + 1
        landed = 0
        for sha in reversed(mainline):  # A merge may have brought in nothing.
            landed = self._landed_by.setdefault(sha, landed)

    def reach(self, target: str) -> Runs:
        """Returns the positions that the commit reaches.

        It works out the parents first, with a list instead of recursion, since a history can be very deep.
        """
        pending = [target]
        while pending:
            sha = pending[-1]
            if self._is_known(sha):
                pending.pop()
            elif unknown := [parent for parent in self._graph[sha].parents if not self._is_known(parent)]:
                pending.append(unknown[0])
            else:
                self._follow(sha)
        return self._known(target)

    def _is_known(self, sha: str) -> bool:
        return sha in self._landed_by or sha in self._followed

    def _known(self, sha: str) -> Runs:
        if sha in self._landed_by:
            return ((0, self._landed_by[sha]),)
        return self._followed[sha]

    def _follow(self, sha: str) -> None:
        parents = self._graph[sha].parents
        if sha in self._off_branch and not any(parent in self._off_branch for parent in parents):
            self.departures.add(sha)
        sets = [self._known(parent) for parent in parents]
        if len(parents) < 2:
            position = self._position(sha)
            sets.append(((position, position + 1),))
        self._followed[sha] = united(sets)

    def _position(self, sha: str) -> int:
        if sha in self._merged_at:
            return self._merged_at[sha]
        self._next_off_branch += 1
        return self._next_off_branch - 1
