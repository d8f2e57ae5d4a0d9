"""The releases in a view, who prepared each, and which release first had a commit."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import select

from profiles.history.releases import (
    Release,
    Released,
    RepoTags,
    Tag,
    came_before,
    family_of,
    holds,
    is_release_commit,
    releases_of,
)
from profiles.history.runs import Runs, count_off_branch, count_positions, difference, on_branch
from profiles.history.versions import read_version
from profiles.periods import TagPeriod
from profiles.sources import commit_url
from storage.db.expressions import among, unindexed
from storage.history.commits import of_repo
from storage.history.tables import POSITION_BITS, ChangeRow, CommitRow, PathRow, Repo
from storage.people.people import Person
from storage.people.tables import AUTHOR, IdentityRow
from storage.releases.tables import TagRow
from storage.releases.tags import stored_tags, traced_tags
from storage.reports.tags import repo_tags
from storage.reports.view import View


class ReleaseSize(NamedTuple):
    previous: str | None
    """The tag of the release before it in its family."""
    commits: int
    off_branch: int
    """The further commits that it has, which are not on the branch that is read."""


def releases_in(view: View) -> list[Released]:
    """Returns the releases of every family, the latest first. In a view of some people, those that they prepared."""
    releases: dict[int, list[Release]] = {}
    for repo_id, tags in stored_tags(view.session, view.repos, view.in_period(TagRow.at)).items():
        releases[repo_id] = releases_of(view.repos[repo_id].name, tags)
        if isinstance(view.period, TagPeriod):
            releases[repo_id] = _in_range(view, view.period, releases[repo_id])
    preparers = _preparers(view, [release for own in releases.values() for release in own])
    people = view.disclosure.people(set(preparers.values()))
    found = []
    for repo_id, own in releases.items():
        for release in own:
            person = people.get(preparers.get(release, 0))
            is_wanted = view.has_person(person.id) if person else view.people is None
            if is_wanted:
                shown = _shown(view, view.repos[repo_id], release, person)
                found.append(((shown.at, release.version.order, shown.tag), shown))
    return [shown for _, shown in sorted(found, key=lambda pair: pair[0], reverse=True)]


def release_sizes(view: View, releases: Iterable[Released]) -> dict[Released, ReleaseSize]:
    """Returns the size of each release whose tag has been traced. It counts everybody's commits, bots' included."""
    by_repo: dict[str, list[Released]] = {}
    for release in releases:
        by_repo.setdefault(release.repo, []).append(release)
    sizes: dict[Released, ReleaseSize] = {}
    for repo in view.repos.values():
        if repo.name in by_repo:
            sizes |= _sizes_in(view, repo, by_repo[repo.name])
    return sizes


def first_release(view: View, commit_id: int) -> str | None:
    """Returns the tag of the first release that has the commit, or None if there is none or it is not known yet.

    Where packages have their own tags, it is a release of a package that the commit touches.
    """
    repo = view.repos[commit_id >> POSITION_BITS]
    tags = repo_tags(view, repo.id)
    changed = select(PathRow.path).join(ChangeRow, ChangeRow.path_id == PathRow.id)
    paths = view.session.column(changed.where(ChangeRow.commit_id == commit_id))
    first = tags.first_with(commit_id - repo.first_id, paths)
    return first.name if first else None


def has_traced_releases(view: View, commit_id: int) -> bool:
    """Says whether the commit's repository has releases, and the commits of each of them are known."""
    families = repo_tags(view, commit_id >> POSITION_BITS).families
    tags = [release.tag for releases in families.values() for release in releases]
    return bool(tags) and all(tag.reach is not None for tag in tags)


def _shown(view: View, repo: Repo, release: Release, preparer: Person | None) -> Released:
    """Returns the release as it may be shown."""
    tag = release.tag
    preparer_name = preparer.name if preparer else None
    url = commit_url(repo, tag.sha) if tag.sha else None
    family = view.disclosure.text(release.family)
    return Released(view.disclosure.text(tag.name), repo.name, tag.at, preparer_name, url, family)


def _preparers(view: View, releases: Sequence[Release]) -> dict[Release, int]:
    """Returns the author of each release's tagged commit, where that commit prepared it."""
    hashes = {release.tag.last_sha for release in releases if release.tag.last_sha}
    if not hashes:
        return {}
    rows = view.session.rows(
        select(CommitRow.sha, CommitRow.subject, IdentityRow.person_id)
        .join(IdentityRow, AUTHOR)
        .where(among(CommitRow.sha, hashes), among(unindexed(CommitRow.repo_id), view.repos))
    )
    commits = {sha: (subject, person) for sha, subject, person in rows}
    preparers = {}
    for release in releases:
        subject, person = commits.get(release.tag.last_sha or "", ("", None))
        if person and is_release_commit(subject, release.version):
            preparers[release] = person
    return preparers


def _in_range(view: View, period: TagPeriod, releases: list[Release]) -> list[Release]:
    """Keeps the releases that came after the range's first tag, and are in its last one and of that one's family."""
    last = read_version(period.up_to_tag or "")
    if last:
        family = family_of(last, view.repos[period.repo].name)
        releases = [release for release in releases if release.family == family]
    traced = {tag.name: tag for tag in traced_tags(view.session, period.repo)}
    after = traced.get(period.after_tag or "")
    up_to = traced.get(period.up_to_tag or "")

    def is_inside(tag: Tag) -> bool:
        if after and came_before(tag, after):
            return tag.name == period.up_to_tag and tag.name != period.after_tag
        return up_to is None or holds(up_to, tag)

    return [release for release in releases if is_inside(traced[release.tag.name])]


def _sizes_in(view: View, repo: Repo, releases: list[Released]) -> dict[Released, ReleaseSize]:
    tags = _in_order(repo.name, tuple(traced_tags(view.session, repo.id)))
    by_shown_name = {view.disclosure.text(tag.name): tag for tag in tags.tags}
    # Where only some folders are read, only some positions have a commit.
    stored = None
    if repo.folders:
        stored = view.session.column(select(CommitRow.id - repo.first_id).where(of_repo(repo)).order_by(CommitRow.id))
    sizes = {}
    for release in releases:
        tag = by_shown_name[release.tag]
        before = tags.before(tag)
        earlier = before.reach if before else ()
        if tag.reach is not None and earlier is not None:
            runs = difference(tag.reach, earlier)
            previous = view.disclosure.text(before.name) if before else None
            sizes[release] = ReleaseSize(previous, _count_stored(on_branch(runs), stored), count_off_branch(runs))
    return sizes


@lru_cache(maxsize=8)
def _in_order(repo_name: str, tags: tuple[Tag, ...]) -> RepoTags:
    """Gives the same object for the same tags, because it remembers which release follows which."""
    return RepoTags(repo_name, tags)


def _count_stored(runs: Runs, stored: Sequence[int] | None) -> int:
    """Counts the commits in the runs. `stored` has the positions that have one, or is None if all do."""
    if stored is None:
        return count_positions(runs)
    return sum(bisect_left(stored, stop) - bisect_left(stored, start) for start, stop in runs)
