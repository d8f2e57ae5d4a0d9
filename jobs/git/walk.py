"""Which commits a branch holds, in the order in which they landed on it."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from jobs.git.run import Git, GitError

_YEAR_2100 = 4_102_444_800
_MERGED_INTO = re.compile(
    r"(?:Merge|Merged) (?:(?:remote-tracking |remote )?branch )?"
    r"'?([^\s']{1,200})'?(?: of \S{1,300})? into '?([^\s']{1,200})"
)
_MOST_IN_ONE_TOPIC = 100
_USUAL_NAMES = frozenset({"main", "master"})


class Landing(NamedTuple):
    """A non-merge commit, and how it reached the branch."""

    sha: str
    landed_at: int
    merges: tuple[str, ...]
    """The nearest merge that brought it in, and the one on the branch itself."""
    imported: bool = False
    """Whether the nearest brought in another repository's history, whose commits are no one piece of work."""
    is_among_many: bool = False
    """Whether the nearest brought in so many commits, such as all of a next version, that its title tells of none."""


class CommitNode(NamedTuple):
    committed_at: int
    parents: tuple[str, ...]


Graph = dict[str, CommitNode]


def plausible(timestamp: int) -> bool:
    """Says whether a commit can really have been made at that time."""
    return 0 < timestamp < _YEAR_2100


def walk(git: Git, head: str, branch: str = "main") -> list[Landing]:
    """Returns every commit of the branch, parents first. Growing the branch only ever appends to this list."""
    graph = read_graph(git, head)
    return list(landings_of(graph, first_parents(graph, head), _catch_ups(git, graph, branch)))


def walk_since(git: Git, head: str, known: str, branch: str) -> list[Landing] | None:
    """Returns what `walk(head)` appends to `walk(known)`.

    It returns None where the two may differ earlier, as after a force-push.
    """
    try:
        graph = read_graph(git, head, f"^{known}")
    except GitError:  # It is gone.
        return None
    mainline = first_parents(graph, head)
    if not mainline:
        return None
    oldest = graph[mainline[-1]]
    if oldest.parents[:1] != (known,) or not plausible(oldest.committed_at):
        return None
    return list(landings_of(graph, mainline, _catch_ups(git, graph, branch)))


def landed_alike(git: Git, known: str, branch: str, landings: Sequence[Landing]) -> int:
    """Counts the leading commits that came through the same merges in `walk(known)`.

    Dates alone cannot tell, because a rewritten merge can keep its date.
    """
    try:
        before = walk(git, known, branch)
    except GitError:
        before = [landing._replace(merges=()) for landing in landings]
    pairs = enumerate(zip(before, landings, strict=False))
    return next((position for position, (old, new) in pairs if old != new), len(before))


def read_graph(git: Git, *revisions: str) -> Graph:
    """Returns the commits that git lists for the revisions, by hash."""
    graph = {}
    asked = "".join(f"{revision}\n" for revision in revisions).encode()
    for line in git.run("rev-list", "--timestamp", "--parents", "--stdin", input=asked).decode().splitlines():
        timestamp, sha, *parents = line.split()
        graph[sha] = CommitNode(int(timestamp), tuple(parents))
    return graph


def _catch_ups(git: Git, graph: Graph, branch: str) -> set[str]:
    """Returns the merges whose subjects say that they took the branch itself into another."""
    merges = "".join(f"{sha}\n" for sha, node in graph.items() if len(node.parents) == 2).encode()
    if not merges:
        return set()
    listed = git.run("rev-list", "--no-walk=unsorted", "--format=%H %s", "--stdin", input=merges)
    names = _USUAL_NAMES if branch in _USUAL_NAMES else {branch}
    sources = {prefix + name for name in names for prefix in ("", "origin/", "upstream/", "refs/heads/")}
    found = set()
    for line in listed.decode(errors="replace").split("\n"):
        sha, _, subject = line.partition(" ")
        merged = _MERGED_INTO.match(subject)
        if merged and merged[1] in sources and merged[2] not in names:
            found.add(sha)
    return found


def first_parents(graph: Graph, sha: str) -> list[str]:
    """Returns the commit and its first parents, newest first, as far as the graph has them."""
    chain = []
    while node := graph.get(sha):
        chain.append(sha)
        sha = node.parents[0] if node.parents else ""
    return chain


def landings_of(graph: Graph, mainline: list[str], catch_ups: Collection[str] = ()) -> Iterator[Landing]:
    """Yields the commits in the order in which they landed, and takes each out of `graph` as it does.

    Where the branch was fast-forwarded to one of the `catch_ups`, its own earlier commits seem to come in through that
    merge. They keep the dates on which they had landed. The order does not depend on it.
    """
    landed_at = 0
    own_line = set(mainline) if catch_ups else set()
    for tip in reversed(mainline):
        if plausible(graph[tip].committed_at):
            landed_at = graph[tip].committed_at
        pending: list[Landing] = [Landing(tip, landed_at, ())]
        while pending:
            landing = pending.pop()
            sha = landing.sha
            node = graph.pop(sha, None)
            if node is None:
                continue
            if len(node.parents) < 2:
                yield landing
            through = (sha,) if sha == tip else (sha, tip)
            for parent in reversed(node.parents[1:]):
                side = first_parents(graph, parent)
                # A history with a root of its own was imported, and landed where it came from.
                imported = bool(side) and not graph[side[-1]].parents
                was_the_branch = sha in catch_ups and sha in own_line
                if was_the_branch:
                    own_line.update(side)
                for each in side:
                    own = graph[each].committed_at
                    had_landed = (imported or was_the_branch) and plausible(own)
                    when = min(own, landing.landed_at) if had_landed else landing.landed_at
                    pending.append(Landing(each, when, through, imported, len(side) > _MOST_IN_ONE_TOPIC))
