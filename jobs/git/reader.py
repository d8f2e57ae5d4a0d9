"""Reading and analysing one batch of history. This is what a worker process runs."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from jobs.git.diffs import read_diffs, touching
from jobs.git.objects import read_headers
from jobs.git.run import Git
from jobs.git.walk import Landing
from profiles.history.analysis import Authored, Recipe, analyse
from profiles.history.commits import Commit, Diff, Flag
from profiles.history.references import read_merge

_LONGEST_HELD = 16_000
"""A longer message is read again when its turn comes, so that a batch of huge ones fits in memory."""


class Batch(NamedTuple):
    git: Git
    recipe: Recipe
    shallow: frozenset[str]
    positions: range
    landings: Sequence[Landing]


def read_batch(batch: Batch) -> tuple[range, list[Commit]]:
    git, recipe = batch.git, batch.recipe
    landings = dict(zip(batch.positions, batch.landings, strict=True))
    if recipe.folders:
        inside = touching(git, [landing.sha for landing in batch.landings], recipe.folders)
        landings = {position: landing for position, landing in landings.items() if landing.sha in inside}
    merge_shas = list({merge for landing in landings.values() for merge in landing.merges})
    merges = {
        sha: read_merge(header.message) for sha, header in zip(merge_shas, read_headers(git, merge_shas), strict=True)
    }
    authored: dict[str, Authored] = {}
    flags: dict[str, Flag] = {}
    set_aside: set[str] = set()
    headers = read_headers(git, [landing.sha for landing in landings.values()])
    for (position, (sha, landed_at, through)), header in zip(landings.items(), headers, strict=True):
        # Where merges are nested, the one that is a pull request is the piece of work.
        topics = [(merge, topic) for merge in through if (topic := merges[merge])]
        branch, topic = min(topics, key=lambda pair: pair[1].pull_number is None, default=(None, None))
        when = header.authored_at or landed_at
        if len(message := header.message) > _LONGEST_HELD:
            set_aside.add(sha)
            message = ""
        authored[sha] = Authored(position, sha, header.name, header.email, when, landed_at, message, branch, topic)
        if sha in batch.shallow and header.has_parent:
            flags[sha] = Flag.SHALLOW_BOUNDARY
        elif header.cut:
            flags[sha] = Flag.LONG_MESSAGE
    boundary = {sha for sha, flag in flags.items() if flag is Flag.SHALLOW_BOUNDARY}
    # Newest first, which is the order that packs store their deltas in.
    diffs = read_diffs(git, [sha for sha in reversed(authored) if sha not in boundary])
    commits = []
    for sha, diff in chain(((sha, Diff([])) for sha in boundary), diffs):
        commit = authored[sha]
        if sha in set_aside:
            [header] = read_headers(git, [sha])
            commit = commit._replace(message=header.message)
        commits.append(analyse(commit, Diff(diff.files, diff.flag or flags.get(sha)), recipe))
    return batch.positions, sorted(commits, key=lambda commit: commit.position)
