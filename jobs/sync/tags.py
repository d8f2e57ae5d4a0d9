"""Storing the tags that a sync found."""

from jobs.git.tags import ALL_TAGS, Tags
from storage.authorship.failures import replace_failures
from storage.authorship.tables import Task
from storage.db.session import Session
from storage.history.repos import replace_tags, stored_tags


def save_tags(session: Session, repo_id: int, tags: Tags) -> None:
    """A tag that could not be read keeps the date that it had, and the failure is recorded."""
    kept = {}
    if tags.failures:
        for name, date in stored_tags(session, [repo_id])[repo_id].items():
            if name in tags.failures or ALL_TAGS in tags.failures:
                kept[name] = date
    replace_tags(session, repo_id, kept | tags.dates)
    replace_failures(session, repo_id, Task.TAGS, tags.failures)
