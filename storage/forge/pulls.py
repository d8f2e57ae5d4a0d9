"""Writing merged pull requests, and tying them to the commits that git has."""

from collections.abc import Collection, Iterable, Mapping
from datetime import tzinfo

from sqlalchemy import and_, false, select, union_all

from profiles.forge.protocol import ProposedCommit, Pull
from profiles.forge.pulls import Candidate, award
from profiles.history.reasons import reason_in
from profiles.kinds.labels import kind_from_labels
from profiles.messages.reading import Message, read_description
from storage.db.expressions import among, unindexed
from storage.db.session import Session
from storage.forge.open_pulls import forget_open_pulls
from storage.forge.tables import DescriptionRow, Hosting, MergeRow, ProposalRow, PullCommitRow, PullRow, ReviewRow
from storage.history.commits import with_hashes
from storage.history.tables import CommitRow, Repo
from storage.messages.reindexing import mark_words_stale
from storage.people.tables import IdentityRow
from storage.people.unsettled import unsettle
from storage.work.stale import COMMIT_MOMENTS, mark_stale

_Review = tuple[int, int, int]
"""A pull request's number, an identity and a time."""
_LANDS_WITHIN = 86_400
"""Seconds from a merge. A commit with its number from another time came with another repository's history."""


def stored_pulls(session: Session, repo_id: int) -> dict[int, int]:
    """Returns when each stored pull request was last updated, by its number."""
    return session.mapping(select(MergeRow.number, MergeRow.updated_at).where(MergeRow.repo_id == repo_id))


def described_pulls(session: Session, repo_id: int) -> set[int]:
    """Returns the numbers of those whose description has been read."""
    return set(session.column(select(DescriptionRow.number).where(DescriptionRow.repo_id == repo_id)))


def was_squashed(session: Session, pull: Pull) -> bool:
    """Says whether git already shows that the pull request landed as one commit."""
    subject = session.value(select(CommitRow.subject).where(CommitRow.sha == (pull.merge_sha or "")))
    return bool(subject and subject.endswith(f"(#{pull.number})"))


def save_pull(
    session: Session, zone: tzinfo, repo_id: int, pull: Pull, author: int | None, reviews: Mapping[int, int]
) -> None:
    """Stores a merged pull request.

    `reviews` has the time of each reviewer's first review, by identity. The reviews and the commits count only after
    `tie_pulls`.
    """
    number = pull.number
    kind = kind_from_labels(pull.labels)
    message = save_description(session, repo_id, pull)
    new = PullRow(
        repo_id=repo_id,
        number=number,
        title=message.title,
        kind=kind.value if kind else None,
        identity_id=author,
        why=reason_in(message.body, message.title),
    )
    old = session.get(PullRow, (repo_id, number))
    if old and old.values() != new.values():
        times = select(ReviewRow.at).where(ReviewRow.repo_id == repo_id, ReviewRow.number == number)
        _mark_stale(session, zone, repo_id, _commits_of(session, repo_id, number), session.column(times))
    session.merge(new)
    merge = MergeRow(
        repo_id=repo_id,
        number=number,
        merged_at=pull.merged_at or 0,
        updated_at=pull.updated_at,
        reviews=list(reviews.items()),
    )
    session.merge(merge)
    if author and session.value(select(IdentityRow.person_id).where(IdentityRow.id == author)) is None:
        unsettle(session, [author])


def save_description(session: Session, repo_id: int, pull: Pull) -> Message:
    """Stores the description and returns what it says. Its commits are found by it after the next `update_derived`."""
    message = read_description(pull.title, pull.description, pull.labels, pull.own_branch or "")
    new = DescriptionRow(
        repo_id=repo_id,
        number=pull.number,
        tickets=" ".join(message.tickets),
        breaking=message.breaking,
        security=message.security,
        cut=message.cut,
        text=message.body,
    )
    old = session.get(DescriptionRow, (repo_id, pull.number))
    if old is None or old.values() != new.values():
        session.merge(new)
        mark_words_stale(session, with_hashes(repo_id, _commits_of(session, repo_id, pull.number)))
    return message


def insert_proposals(session: Session, repo_id: int, pull: Pull, commits: Iterable[ProposedCommit]) -> None:
    """Stores the pull request's own commits, and the commit that it landed as, which has no date or subject here."""
    rows: dict[str, tuple[int, int, str, int | None, str | None]] = {}
    if pull.merge_sha:
        rows[pull.merge_sha] = (repo_id, pull.number, pull.merge_sha, None, None)
    for commit in commits:
        rows[commit.sha] = (repo_id, pull.number, commit.sha, commit.authored_at, commit.subject)
    session.bulk_insert(ProposalRow, list(rows.values()))


def forget_pulls(session: Session, zone: tzinfo, repo: Repo) -> None:
    """Deletes all that the forge said about the repository's pull requests, and what was derived from it."""
    unsettle(session, session.column(select(PullRow.identity_id).where(PullRow.repo_id == repo.id)))
    for model in (PullRow, DescriptionRow, MergeRow, ProposalRow):
        session.delete_where(model, model.repo_id == repo.id)
    forget_open_pulls(session, repo.id)
    tie_pulls(session, zone, repo)


def tie_pulls(session: Session, zone: tzinfo, repo: Repo) -> None:
    """Derives `pull_commits` and `reviews`, and marks the months that change. Either side may have come first."""
    new = award(_candidates(session, repo))
    here = PullCommitRow.repo_id == repo.id
    old = session.mapping(select(PullCommitRow.sha, PullCommitRow.number).where(here))
    changed = {sha for sha, _ in new.items() ^ old.items()}
    session.delete_where(PullCommitRow, here, among(PullCommitRow.sha, changed))
    session.bulk_insert(PullCommitRow, [(repo.id, sha, new[sha]) for sha in changed & new.keys()])
    reviews = _counted_reviews(session, repo, set(new.values()))
    _mark_stale(session, zone, repo.id, changed, _replace_reviews(session, repo.id, reviews))


def _candidates(session: Session, repo: Repo) -> Iterable[Candidate]:
    """Returns each pairing of a commit with a pull request that may have brought it in.

    They are matched by hash, by date and subject after a rebase, or by the number in the commit's message.
    """
    same_hash = CommitRow.sha == ProposalRow.sha
    proposed = (
        select(CommitRow.sha, CommitRow.landed_at, MergeRow.number, MergeRow.merged_at, same_hash)
        .join_from(
            ProposalRow, MergeRow, (MergeRow.repo_id == ProposalRow.repo_id) & (MergeRow.number == ProposalRow.number)
        )
        .where(ProposalRow.repo_id == repo.id)
    )
    rebased = and_(
        CommitRow.repo_id == unindexed(ProposalRow.repo_id),
        CommitRow.authored_at == unindexed(ProposalRow.authored_at),
        CommitRow.subject == ProposalRow.subject,
    )
    as_proposed = same_hash & (unindexed(CommitRow.repo_id) == ProposalRow.repo_id)
    # Where the forge did not say which commit it landed as, the number in git's own message has to do.
    landings = select(ProposalRow.number).where(ProposalRow.repo_id == repo.id, ProposalRow.subject.is_(None))
    numbered = (
        select(CommitRow.sha, CommitRow.landed_at, MergeRow.number, MergeRow.merged_at, false())
        .join(MergeRow, unindexed(MergeRow.number) == CommitRow.pull_number)
        .where(MergeRow.repo_id == repo.id, MergeRow.number.not_in(landings))
        .where(CommitRow.repo_id == unindexed(MergeRow.repo_id))
        .where(CommitRow.landed_at.between(MergeRow.merged_at - _LANDS_WITHIN, MergeRow.merged_at + _LANDS_WITHIN))
    )
    found = union_all(proposed.join(CommitRow, as_proposed), proposed.join(CommitRow, rebased), numbered)
    return map(Candidate._make, session.rows(found))


def _counted_reviews(session: Session, repo: Repo, landed: Collection[int]) -> set[_Review]:
    """Returns the reviews that count for the repository.

    If only some folders are tracked, only the pull requests that `landed` in them count. If the same repository is
    tracked twice, a review counts for the one that was added first.
    """
    hosting = session.get(Hosting, repo.id)
    elsewhere: list[int] = []
    if hosting and hosting.forge_id:
        same = (Hosting.forge == hosting.forge) & (Hosting.forge_id == hosting.forge_id)
        twins = select(Hosting.repo_id).where(same, Hosting.repo_id < repo.id)
        elsewhere = session.column(select(ReviewRow.number).where(ReviewRow.repo_id.in_(twins)))
    stored = session.mapping(select(MergeRow.number, MergeRow.reviews).where(MergeRow.repo_id == repo.id))
    numbers = set(landed if repo.folders else stored).difference(elsewhere)
    reviews: set[_Review] = set()
    for number in numbers:
        for identity, at in stored[number]:
            reviews.add((number, identity, at))
    return reviews


def _replace_reviews(session: Session, repo_id: int, new: set[_Review]) -> list[int]:
    """Makes the stored reviews equal to `new`, and returns the times of those that were added or removed."""
    here = ReviewRow.repo_id == repo_id
    stored = session.rows(select(ReviewRow.number, ReviewRow.identity_id, ReviewRow.at).where(here))
    old = {(number, identity, at) for number, identity, at in stored}
    changed = {number for number, _, _ in old ^ new}
    session.delete_where(ReviewRow, here, among(ReviewRow.number, changed))
    session.bulk_insert(ReviewRow, [(repo_id, number, *rest) for number, *rest in new if number in changed])
    unsettle(session, (identity for _, identity, _ in old ^ new))
    return [at for _, _, at in old ^ new]


def _commits_of(session: Session, repo_id: int, number: int) -> list[str]:
    shas = select(PullCommitRow.sha).where(PullCommitRow.repo_id == repo_id, PullCommitRow.number == number)
    return session.column(shas)


def _mark_stale(session: Session, zone: tzinfo, repo_id: int, shas: Collection[str], times: Iterable[int]) -> None:
    """Marks the months of these commits and of these times as stale, and the commits' search terms too."""
    commits = session.rows(COMMIT_MOMENTS.where(with_hashes(repo_id, shas)))
    mark_stale(session, zone, (*commits, *((repo_id, at) for at in times)))
    if commits:
        mark_words_stale(session, with_hashes(repo_id, shas))
