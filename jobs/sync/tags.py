"""Bringing the stored tags, and the commits that they reach, into line with git."""

from typing import NamedTuple

from jobs.git.reach import any_landed, trace_tags
from jobs.git.run import Git
from jobs.git.tags import ALL_TAGS, list_tags
from jobs.installation import Installation
from profiles.authorship.unread import Failure
from profiles.history.releases import Tag
from storage.authorship.failures import read_failures, replace_failures
from storage.authorship.tables import Task
from storage.db.session import Session
from storage.history.repos import get_repo
from storage.releases.tables import Tracing
from storage.releases.tags import get_tracing, replace_tags, save_tracing, stored_tags


class TagUpdate(NamedTuple):
    tracing: Tracing
    tags: list[Tag] | None
    """None where the stored ones are still right."""
    failures: dict[str, Failure]


def read_tags(installation: Installation, repo_id: int, git: Git) -> TagUpdate:
    """Returns what to store of the repository's tags. Its branch must have been read.

    It traces them again only if one has changed, or if commits have moved.
    """
    with installation.db.read() as session:
        repo = get_repo(session, repo_id)
        stored = {tag.name: tag for tag in stored_tags(session, [repo_id]).get(repo_id, [])}
        last = get_tracing(session, repo_id)
        failed_before = bool(read_failures(session, [repo_id], Task.TAGS))
    if repo is None or repo.head is None:  # It has no commits yet.
        return TagUpdate(Tracing(repo_id=repo_id, head="", positions=0, departures=()), [], {})
    listing = list_tags(git)
    # A tag that cannot be read any more stays where it was.
    unread = [tag for tag in stored.values() if tag.name in listing.failures or ALL_TAGS in listing.failures]
    targets = {tag.name: tag.sha for tag in unread if tag.sha} | listing.targets
    unchanged = targets == {name: tag.sha for name, tag in stored.items()} and not failed_before
    if last and unchanged and not any_landed(git, repo.head, last.head, last.departures):
        return TagUpdate(last.changed(head=repo.head, positions=repo.progress), None, listing.failures)
    traced = trace_tags(git, repo.head, targets)
    tags = {tag.name: tag for tag in unread}
    tags |= {name: stored[name] for name in traced.failures if name in stored}
    tags |= {tag.name: tag for tag in traced.tags}
    tracing = Tracing(repo_id=repo_id, head=repo.head, positions=repo.progress, departures=traced.departures)
    return TagUpdate(tracing, list(tags.values()), traced.failures | listing.failures)


def save_tags(session: Session, repo_id: int, update: TagUpdate) -> None:
    if update.tags is not None:
        replace_tags(session, repo_id, update.tags)
    save_tracing(session, update.tracing)
    replace_failures(session, repo_id, Task.TAGS, update.failures)
