"""Reading and analysing one batch of history. This is what a worker process runs."""

import re
import time
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from jobs.git.contents import with_contents
from jobs.git.diffs import count_files, read_diffs, touching
from jobs.git.objects import Header, read_headers
from jobs.git.reverted_merges import with_merged_commits
from jobs.git.run import Git
from jobs.git.subtrees import squash_prefix, subtree_prefixes, with_prefix
from jobs.git.walk import Landing
from profiles.history.analysis import Authored, Recipe, analyse
from profiles.history.commits import Commit, Diff, Flag
from profiles.history.references import coauthor_trailers
from profiles.messages.reading import Message, read_merge
from profiles.periods import DAY

_YEARS_AHEAD = 2 * 365 * DAY
_ADDRESS = re.compile(r"<([^<>\n]+)>")
_MOST_FILES = 40_000
_CHARACTERS_PER_FILE = 400
"""This much of a message's words takes about as much memory, with the text itself, as one changed file."""
_LONGEST_KEPT = 16_000
"""A longer message is read again when its turn comes, so that a batch of huge ones fits in memory."""


class Batch(NamedTuple):
    """A run of commits to read, with all that a worker process needs to read it."""

    git: Git
    recipe: Recipe
    shallow: frozenset[str]
    positions: range
    landings: Sequence[Landing]
    objects: str = ""
    """The state of the repository's objects. With more of them, the same commits may read differently."""

    def part(self, start: int, stop: int | None = None) -> "Batch":
        """Returns the batch of its commits from the one index up to the other."""
        return self._replace(positions=self.positions[start:stop], landings=self.landings[start:stop])


class Read(NamedTuple):
    """The analysed commits of a run of positions. Those outside the repository's folders are left out."""

    positions: range
    commits: list[Commit]


def read_batch(batch: Batch) -> Read | list[Batch]:
    """Reads the commits. If they are too large to keep in memory, it returns smaller batches to read instead."""
    commits = []
    files = 0
    with closing(_analysed(batch)) as analysed:
        for commit in analysed:
            commits.append(commit)
            files += len(commit.files) + len(commit.message.words) // _CHARACTERS_PER_FILE
            if files > _MOST_FILES and len(batch.landings) > 1:
                return list(_split(batch))
    commits.sort(key=lambda commit: commit.position)
    return Read(batch.positions, with_merged_commits(batch.git, commits))


def _split(batch: Batch) -> Iterator[Batch]:
    """Cuts a batch by the files that its commits change, and at least in halves, in case git could not count."""
    sizes = count_files(batch.git, [landing.sha for landing in batch.landings])
    start = files = 0
    for at, size in enumerate(sizes):
        if at > start and (files + size > _MOST_FILES or at - start >= len(sizes) // 2):
            yield batch.part(start, at)
            start = at
            files = 0
        files += size
    yield batch.part(start)


def _analysed(batch: Batch) -> Generator[Commit, None, None]:
    """Yields the commits of the batch that touch the repository's folders, in any order."""
    git, recipe = batch.git, batch.recipe
    landings = dict(zip(batch.positions, batch.landings, strict=True))
    prefixes = subtree_prefixes(git, batch.landings)
    if recipe.folders:
        inside = touching(git, [landing.sha for landing in batch.landings], recipe.folders).union(prefixes)
        landings = {position: landing for position, landing in landings.items() if landing.sha in inside}
    headers = _Headers(batch, landings)
    for sha in headers.boundary:
        yield analyse(headers.authored(sha), Diff([], Flag.SHALLOW_BOUNDARY), recipe)
    for sha, diff in with_contents(git, _diffs(git, headers, prefixes), recipe.exclusions):
        # git could not say whether a subtree's commit touches the folders, since its own paths lack the prefix.
        may_be_outside = recipe.folders and sha in prefixes and not diff.flag
        if may_be_outside and not any(map(recipe.covers, diff.files)):
            continue
        if diff.flag is None and sha in headers.cut:
            diff = Diff(diff.files, Flag.LONG_MESSAGE)
        yield analyse(headers.authored(sha), diff, recipe)


def _diffs(git: Git, headers: "_Headers", prefixes: Mapping[str, str]) -> Iterator[tuple[str, Diff]]:
    """Yields each commit's diff, with the paths that its files have on the branch."""
    # Newest first, which is the order that packs store their deltas in.
    shas = [sha for sha in reversed(headers.shas) if sha not in headers.boundary]
    for sha, diff in read_diffs(git, shas):
        prefix = prefixes.get(sha) or squash_prefix(headers.authored(sha).message, diff)
        yield sha, with_prefix(prefix, diff)


class _Headers:
    """What the commits of a batch, and the merges that brought them in, say of themselves."""

    def __init__(self, batch: Batch, landings: Mapping[int, Landing]) -> None:
        self._git = git = batch.git
        self.shas = [landing.sha for landing in landings.values()]
        self.boundary: set[str] = set()
        """The commits at which a shallow clone is cut off. Their diffs would show the whole tree as added."""
        self.cut: set[str] = set()
        """The commits whose messages are too long to be read to their ends."""
        self._set_aside: set[str] = set()
        self._authored: dict[str, Authored] = {}
        merges, trailers = _read_merges(git, landings.values())
        for (position, landing), header in zip(landings.items(), read_headers(git, self.shas), strict=True):
            sha = landing.sha
            branch, topic = _topic_of(landing, merges)
            written_at = _written_at(git, landing, header)
            message = header.message
            if len(message) > _LONGEST_KEPT:
                self._set_aside.add(sha)
                message = ""
            self._authored[sha] = Authored(
                position, sha, header.name, header.email, written_at, landing.landed_at, message, branch, topic
            )
            for merge in landing.merges:
                trailers[merge].pop(header.email.lower(), None)
            if sha in batch.shallow and header.has_parent:
                self.boundary.add(sha)
            if header.cut:
                self.cut.add(sha)
        for sha, credits in _merge_credits(git, trailers, landings.values()).items():
            self._authored[sha] = self._authored[sha]._replace(merge_credits=credits)

    def authored(self, sha: str) -> Authored:
        """Returns the commit with its whole message, which is read again if it was set aside."""
        if sha not in self._set_aside:
            return self._authored[sha]
        [header] = read_headers(self._git, [sha])
        return self._authored[sha]._replace(message=header.message)


def _read_merges(git: Git, landings: Iterable[Landing]) -> tuple[dict[str, Message | None], dict[str, dict[str, str]]]:
    """Returns the message of each merge that brought the commits in, and its trailers that name co-authors."""
    shas = list({merge for landing in landings for merge in landing.merges})
    messages = {}
    trailers = {}
    for sha, header in zip(shas, read_headers(git, shas), strict=True):
        messages[sha] = read_merge(header.message)
        trailers[sha] = coauthor_trailers(header.message)
    return messages, trailers


def _topic_of(landing: Landing, merges: Mapping[str, Message | None]) -> tuple[str | None, Message | None]:
    """Returns the hash and the message of the merge that brought the commit in as part of one piece of work."""
    if landing.imported or landing.is_among_many:
        return None, None
    topics = []
    for merge in landing.merges:
        if message := merges[merge]:
            topics.append((merge, message))
    if not topics:
        return None, None
    # Where merges are nested, the one that is a pull request is the piece of work.
    merge, topic = min(topics, key=lambda pair: pair[1].pull_number is None)
    _, nearest = topics[0]
    if topic is not nearest:
        # The nearest merge's branch may be named after a ticket of the pull request's larger work.
        topic = topic._replace(tickets=(*nearest.tickets, *topic.tickets))
    return merge, topic


def _written_at(git: Git, landing: Landing, header: Header) -> int:
    """Returns when the commit was written, even if its author's clock was years ahead.

    Such a clock spoils the committer date too. The merge's date, or an ancestor's, is nearer.
    """
    when = header.authored_at or landing.landed_at
    if landing.merges and 0 < landing.landed_at < when - _YEARS_AHEAD:
        when = landing.landed_at
    now = int(time.time())
    if when > now + _YEARS_AHEAD:
        earlier = git.text("rev-list", "-1", "--timestamp", f"--min-age={now}", landing.sha, "--")
        return int(earlier.split()[0]) if earlier else when
    return when


def _merge_credits(git: Git, trailers: dict[str, dict[str, str]], landings: Iterable[Landing]) -> dict[str, str]:
    """Returns, by commit, the trailers that it takes over from merges.

    A merge is not stored, so its last commit takes the co-authors that none of its commits names.
    """
    through = {landing.sha: landing.merges for landing in landings}
    credits: dict[str, str] = {}
    for merge in sorted(merge for merge, named in trailers.items() if named):
        options = ("--no-merges", "--topo-order", "--format=<%ae>%n%b")
        log = git.text("rev-list", *options, merge, f"^{merge}^", "--").lower()
        last = log.partition("\n")[0].removeprefix("commit ")
        if merge in through.get(last, ()):
            named = set(_ADDRESS.findall(log))
            lines = (f"\n{line}" for address, line in trailers[merge].items() if address not in named)
            credits[last] = credits.get(last, "") + "".join(lines)
    return credits
