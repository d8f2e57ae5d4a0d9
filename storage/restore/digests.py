"""Carrying the record of posted digests over to a restored backup, so that no digest and no commit comes twice."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy
from sqlmodel import select

from profiles.people.signature import Contact
from storage.db.session import Session
from storage.digests.subscriptions import list_subscriptions
from storage.digests.tables import Delivery, Subscription
from storage.history.tables import CommitRow, FormerCommitRow, Repo
from storage.people.identities import identity_ids
from storage.people.tables import AUTHOR, IdentityRow

_STOPPED = "It had been stopped before a backup was restored. To resume it, subscribe again."


@dataclass(frozen=True, slots=True)
class Postings:
    """What the replaced database knew of digests."""

    deliveries: list[Delivery]
    subscriptions: dict[str, Subscription]
    """By channel."""
    arrivals: list[tuple[Contact, FormerCommitRow]]
    """The commits that were first seen after the backup, each with its author."""


@dataclass(frozen=True, slots=True)
class KeptPostings:
    digests: int
    """How many were posted after the backup."""
    paused: list[str]
    """The labels of the channels that unsubscribed after the backup."""
    lost: list[str]
    """The labels of the channels that subscribed after the backup."""


def read_postings(old: Session, seen_in_backup: Mapping[int, int]) -> Postings:
    """Returns what the replaced database knows of digests.

    `seen_in_backup` has the backup's `seen_at` of each repository, by its id in the replaced database.
    """
    arrivals = []
    columns = sqlalchemy.select(IdentityRow.name, IdentityRow.email, CommitRow)
    commits = columns.join_from(CommitRow, IdentityRow, AUTHOR)
    for repo_id, seen_at in seen_in_backup.items():
        seen_later = commits.where(CommitRow.repo_id == repo_id, CommitRow.seen_at > seen_at)
        for name, email, commit in old.execute(seen_later):
            dates = FormerCommitRow(**{field: getattr(commit, field) for field in FormerCommitRow.model_fields})
            arrivals.append(((name, email), dates))
    deliveries = [each.changed() for each in old.exec(select(Delivery)) if each.is_written]
    return Postings(deliveries, {each.channel: each.changed() for each in list_subscriptions(old)}, arrivals)


def seen_times(new: Session, repo_ids: Mapping[int, int]) -> dict[int, int]:
    """Returns the backup's `seen_at` of each repository, by its id in the replaced database."""
    seen = new.mapping(sqlalchemy.select(Repo.id, Repo.seen_at))
    return {old_id: seen[new_id] for old_id, new_id in repo_ids.items()}


def keep_postings(new: Session, postings: Postings, repo_ids: Mapping[int, int]) -> KeptPostings:
    """Records in the backup what has been posted since. `repo_ids` gives the backup's id for each replaced one."""
    _keep_arrivals(new, postings, repo_ids)
    digests = _keep_deliveries(new, postings, repo_ids)
    paused: list[str] = []
    subscriptions = list_subscriptions(new)
    for subscription in subscriptions:
        later = postings.subscriptions.get(subscription.channel)
        if later is None and repo_ids:  # With no repository in common, it is an empty database that is replaced.
            subscription.paused = _STOPPED
            paused.append(subscription.label)
        elif later and later.first_day >= subscription.first_day:
            # Under the earlier schedule, the next digest could overlap those that were posted under the later one.
            subscription.schedule = later.schedule
            subscription.move_to(later.upcoming)
    channels = {each.channel for each in subscriptions}
    lost = [each.label for each in postings.subscriptions.values() if each.channel not in channels]
    return KeptPostings(digests, paused, lost)


def _keep_arrivals(new: Session, postings: Postings, repo_ids: Mapping[int, int]) -> None:
    """Stores when each later commit landed and was first seen.

    The next sync reads these commits again. Without their dates, the next digest would take them for late work.
    """
    authors = identity_ids(new, (author for author, _ in postings.arrivals))
    rows = (
        dates.values() | {"repo_id": repo_ids[dates.repo_id], "identity_id": authors[author]}
        for author, dates in postings.arrivals
    )
    new.insert_new(FormerCommitRow, rows)


def _keep_deliveries(new: Session, postings: Postings, repo_ids: Mapping[int, int]) -> int:
    """Copies the deliveries that the backup lacks or had not finished, and returns how many those were."""
    in_backup = {(each.channel, each.period): each for each in new.exec(select(Delivery))}
    kept = 0
    for delivery in postings.deliveries:
        if earlier := in_backup.get((delivery.channel, delivery.period)):
            if earlier.finished_at is not None or earlier.posted > delivery.posted:
                continue
            new.delete(earlier)
            new.flush()
        seen = delivery.seen
        if seen is not None:
            seen = {repo_ids[repo]: at for repo, at in seen.items() if repo in repo_ids}
        new.merge(delivery.changed(seen=seen))
        kept += 1
    return kept
