"""Reading and analysing one batch of history. This is what a worker process runs."""

import re
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import NamedTuple

from jobs.git.contents import with_contents
from jobs.git.diffs import count_files, read_diffs, touching
from jobs.git.objects import Header, read_headers
from jobs.git.reverted_merges import with_merged_commits
from jobs.git.run import Git
from jobs.git.subtrees import squash_prefix, subtree_prefixes, under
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
_LONGEST_HELD = 16_000
"""A longer message is read again when its turn comes, so that a batch of huge ones fits in memory."""


class Batch(NamedTuple):
    git: Git
    recipe: Recipe
    shallow: frozenset[str]
    positions: range
    landings: Sequence[Landing]


class Read(NamedTuple):
    positions: range
    commits: list[Commit]


def read_batch(batch: Batch) -> Read | list[Batch]:
    """Where the commits change too many files or say too much to hold, smaller batches to read in its place."""
    commits, files = [], 0
    with closing(_analysed(batch)) as analysed:
        for commit in analysed:
            commits.append(commit)
            files += len(commit.files) + len(commit.message.words) // _CHARACTERS_PER_FILE
            if files > _MOST_FILES and len(batch.landings) > 1:
                return list(_split(batch))
    return Read(batch.positions, with_merged_commits(batch.git, sorted(commits, key=lambda commit: commit.position)))


def _split(batch: Batch) -> Iterator[Batch]:
    """At least in halves, for when git could not count."""
    sizes = count_files(batch.git, [landing.sha for landing in batch.landings])
    start, files = 0, 0
    for at, size in enumerate(sizes):
        if at > start and (files + size > _MOST_FILES or at - start >= len(sizes) // 2):
            yield batch._replace(positions=batch.positions[start:at], landings=batch.landings[start:at])
            start, files = at, 0
        files += size
    yield batch._replace(positions=batch.positions[start:], landings=batch.landings[start:])


def _analysed(batch: Batch) -> Generator[Commit, None, None]:
    git, recipe = batch.git, batch.recipe
    landings = dict(zip(batch.positions, batch.landings, strict=True))
    prefixes = subtree_prefixes(git, batch.landings)
    if recipe.folders:
        inside = touching(git, [landing.sha for landing in batch.landings], recipe.folders).union(prefixes)
        landings = {position: landing for position, landing in landings.items() if landing.sha in inside}
    merges: dict[str, Message | None] = {}
    trailers: dict[str, dict[str, str]] = {}
    merge_shas = list({merge for landing in landings.values() for merge in landing.merges})
    for sha, header in zip(merge_shas, read_headers(git, merge_shas), strict=True):
        merges[sha], trailers[sha] = read_merge(header.message), coauthor_trailers(header.message)
    authored: dict[str, Authored] = {}
    flags: dict[str, Flag] = {}
    set_aside: set[str] = set()
    headers = read_headers(git, [landing.sha for landing in landings.values()])
    for (position, landing), header in zip(landings.items(), headers, strict=True):
        sha, landed_at = landing.sha, landing.landed_at
        # Where merges are nested, the one that is a pull request is the piece of work.
        is_one_topic = not (landing.imported or landing.is_among_many)
        topics = [(merge, topic) for merge in landing.merges if (topic := merges[merge]) and is_one_topic]
        branch, topic = min(topics, key=lambda pair: pair[1].pull_number is None, default=(None, None))
        if topic and topic is not topics[0][1]:
            # The nearest merge's branch may be named after a ticket of the pull request's larger work.
            topic = topic._replace(tickets=(*topics[0][1].tickets, *topic.tickets))
        when = _written_at(git, landing, header)
        if len(message := header.message) > _LONGEST_HELD:
            set_aside.add(sha)
            message = ""
        authored[sha] = Authored(position, sha, header.name, header.email, when, landed_at, message, branch, topic)
        for merge in landing.merges:
            trailers[merge].pop(header.email.lower(), None)
        if sha in batch.shallow and header.has_parent:
            flags[sha] = Flag.SHALLOW_BOUNDARY
        elif header.cut:
            flags[sha] = Flag.LONG_MESSAGE
    for sha, credits in _merge_credits(git, trailers, landings.values()).items():
        authored[sha] = authored[sha]._replace(merge_credits=credits)

    def whole(sha: str) -> Authored:
        if sha not in set_aside:
            return authored[sha]
        [header] = read_headers(git, [sha])
        return authored[sha]._replace(message=header.message)

    boundary = {sha for sha, flag in flags.items() if flag is Flag.SHALLOW_BOUNDARY}
    # Newest first, which is the order that packs store their deltas in.
    diffs = read_diffs(git, [sha for sha in reversed(authored) if sha not in boundary])
    diffs = ((sha, under(prefixes.get(sha) or squash_prefix(whole(sha).message, diff), diff)) for sha, diff in diffs)
    for sha, diff in chain(((sha, Diff([])) for sha in boundary), with_contents(git, diffs, recipe.exclusions)):
        if not (recipe.folders and sha in prefixes and not diff.flag) or any(map(recipe.covers, diff.files)):
            yield analyse(whole(sha), Diff(diff.files, diff.flag or flags.get(sha)), recipe)


def _written_at(git: Git, landing: Landing, header: Header) -> int:
    """A clock that is years ahead spoils the committer date too. The merge's date, or an ancestor's, is nearer."""
    when = header.authored_at or landing.landed_at
    if landing.merges and 0 < landing.landed_at < when - _YEARS_AHEAD:
        when = landing.landed_at
    if when > (now := int(time.time())) + _YEARS_AHEAD:
        earlier = git.text("rev-list", "-1", "--timestamp", f"--min-age={now}", landing.sha, "--")
        return int(earlier.split()[0]) if earlier else when
    return when


def _merge_credits(git: Git, trailers: dict[str, dict[str, str]], landings: Iterable[Landing]) -> dict[str, str]:
    """A merge is not stored, so its last commit takes the co-authors that none of its commits names."""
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
