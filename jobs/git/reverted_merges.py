"""Finding the commits that a revert took out by naming their merge, which is not stored itself."""

import re
from collections.abc import Sequence

from jobs.git.run import Git, GitError
from profiles.history.commits import Commit
from profiles.work.units import Kind

_KEPT_PARENT = re.compile(r"reversing\s+changes made to ([0-9a-f]{7,64})\b")


def with_merged_commits(git: Git, commits: Sequence[Commit]) -> list[Commit]:
    """Returns the commits, with each reverted merge replaced by the commits that it had brought in."""
    named = {sha for commit in commits for sha in _reverted(commit)}
    if not named:
        return list(commits)
    request = "".join(f"{sha}\n" for sha in sorted(named)).encode()
    try:
        listed = git.run("rev-list", "--no-walk", "--merges", "--parents", "--ignore-missing", "--stdin", input=request)
    except GitError:  # A message can name anything, and a clone may have lost it.
        return list(commits)
    merges = {merge: parents for merge, *parents in map(str.split, listed.decode().splitlines())}
    return [_expanded(git, commit, merges) if _reverted(commit) else commit for commit in commits]


def _reverted(commit: Commit) -> tuple[str, ...]:
    return commit.blamed.shas if commit.blamed and commit.kind is Kind.REVERT else ()


def _expanded(git: Git, revert: Commit, merges: dict[str, list[str]]) -> Commit:
    """Returns the revert, naming each merge's commits in the place of the merge. `merges` has their parents."""
    kept = tuple(_KEPT_PARENT.findall(revert.message.body))
    shas = []
    for sha in _reverted(revert):
        merge = next((each for each in merges if each.startswith(sha)), None)
        if merge is None:
            shas.append(sha)
            continue
        parent = next((each for each in merges[merge] if each.startswith(kept)), merges[merge][0])
        shas += git.attempt("rev-list", "--no-merges", merge, f"^{parent}", "--").split()
    assert revert.blamed is not None
    return revert._replace(blamed=revert.blamed._replace(shas=tuple(shas)))
