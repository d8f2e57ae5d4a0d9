"""Finding a change by its hash, by its pull request's number, or by a link to either."""

from collections.abc import Collection

from sqlalchemy import SQLColumnExpression, select, union

from profiles.errors import BylinesError
from profiles.messages.refs import ChangeRef, read_ref, repo_path
from profiles.sources import parse_remote
from storage.db.expressions import Condition, among, unindexed
from storage.forge.tables import Hosting, PullCommitRow
from storage.history.tables import CommitRow, Repo
from storage.messages.index import in_repos
from storage.messages.tables import MessageRow
from storage.reports.view import View


def find_commits(view: View, ref: str) -> list[int]:
    """Returns the commits that the text names in the view's repositories, in the order in which they landed.

    A pull request, or its merge's hash, gives all of its commits, and a bare number may be one in several
    repositories. The rest of the view's scope does not apply. It raises a BylinesError if the text names no change.
    """
    named = read_ref(ref)
    if named is None:
        raise BylinesError(
            "That names no change. Give a hash of four digits or more, a pull request's number such as #123, or a link."
        )
    repos = repos_of_ref(view, named) if named.path else list(view.repos)
    # A hash is the same commit wherever it is, so a link may as well be to a fork or to a former name.
    found = _by_hash(view, repos or view.repos, named.sha) if named.sha else []
    if named.number is not None and not found:
        found = _by_number(view, repos, named.number)
    return _each_once(view, found)


def repos_of_ref(view: View, named: ChangeRef) -> list[int]:
    """Returns the repositories that have, or had, the path in the reference."""
    former_paths = view.session.mapping(
        select(Hosting.repo_id, Hosting.paths).where(among(Hosting.repo_id, view.repos))
    )
    return [key for key, repo in view.repos.items() if _is_named(repo, former_paths.get(key, ()), named)]


def _is_named(repo: Repo, former_paths: Collection[str], named: ChangeRef) -> bool:
    """Says whether the host and the path in a reference are those of the repository."""
    remote = parse_remote(repo.url or repo.source)
    # Over ssh, a forge may be reached by another name than that of its pages.
    if named.host and remote and remote.scheme.startswith("http") and remote.host.removeprefix("www.") != named.host:
        return False
    paths = {repo_path(path) for path in (repo.name, *former_paths)}
    if remote:
        paths.add(repo_path(remote.path))
    if named.host and remote:
        return named.path in paths
    if named.host:
        # Of a folder whose forge is unknown, there is only the name that it was given.
        return any(f"/{named.path}".endswith(f"/{path}") for path in paths)
    return any(f"/{path}".endswith(f"/{named.path}") for path in paths)


def _by_hash(view: View, repos: Collection[int], start: str) -> list[int]:
    """Returns the commits whose hash starts like that. A merge is not stored, so its hash gives what it brought in."""

    def begins(sha: SQLColumnExpression[str] | SQLColumnExpression[str | None]) -> Condition:
        return sha.between(start.ljust(40, "0"), start.ljust(64, "f"))

    own = select(CommitRow.id).where(begins(CommitRow.sha), among(unindexed(CommitRow.repo_id), repos))
    merged = select(MessageRow.commit_id).where(begins(MessageRow.merge_sha), in_repos(MessageRow.commit_id, repos))
    return view.session.column(own) or view.session.column(merged)


def _by_number(view: View, repos: Collection[int], number: int) -> list[int]:
    """Returns the commits of the pull requests with that number, going by their messages and by the forge."""
    in_message = select(CommitRow.id).where(CommitRow.pull_number == number, among(unindexed(CommitRow.repo_id), repos))
    same_commit = (CommitRow.sha == PullCommitRow.sha) & (
        unindexed(CommitRow.repo_id) == unindexed(PullCommitRow.repo_id)
    )
    on_forge = (
        select(CommitRow.id)
        .join_from(PullCommitRow, CommitRow, same_commit)
        .where(among(PullCommitRow.repo_id, repos), PullCommitRow.number == number)
    )
    return view.session.column(union(in_message, on_forge))


def _each_once(view: View, ids: Collection[int]) -> list[int]:
    """Returns the ids in order, with one for each hash. Of a commit that a fork has too, it is the copy that counts."""
    copies = select(CommitRow.id, CommitRow.sha, CommitRow.part_id).where(among(CommitRow.id, ids))
    by_hash: dict[str, int] = {}
    for key, sha, part in view.session.rows(copies.order_by(CommitRow.id)):
        if sha not in by_hash or part in view.parts:
            by_hash[sha] = key
    return sorted(by_hash.values())
