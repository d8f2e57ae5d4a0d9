"""The tool that reads one change in full."""

import datetime
from collections.abc import Collection, Sequence
from typing import Literal

from bot.tools.changes.change import ListedChange, list_changes, names_of
from bot.tools.cursors import as_many_as_fit
from bot.tools.names import repo_named
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from bot.tools.tool import MOST_CHARACTERS, Arguments
from profiles.errors import BylinesError
from profiles.messages.refs import read_ref
from profiles.messages.ticket_links import ticket_urls
from profiles.periods import day_of
from profiles.prose import counted
from profiles.work.units import Kind
from storage.reports.change_details import (
    changed_paths,
    coauthors_of,
    knows_reviews,
    lines_left_out,
    named_commits,
    naming_commits,
    reviewers_of,
)
from storage.reports.change_refs import find_commits
from storage.reports.messages import ChangeRecord, WholeMessage, read_changes, read_message
from storage.reports.releases import first_release, has_traced_releases

Relationship = Literal["same pull request", "reverts this", "fixes this", "reverted by this", "fixed by this"]

REVIEWS_UNKNOWN = "No forge is connected here, so reviews are unknown, which is not the same as none."
_MOST_FILES = 40
_MOST_RELATED = 10
_MOST_CHOICES = 6
_ROOM_FOR_THE_REST = 5_000
_LEAST_ROOM_FOR_FILES = 1_000


class GetChangeArguments(Arguments):
    ref: str
    """A commit's hash or its start, a pull request's number such as #123, or a link to either."""
    repo: str = ""
    """The repository, where several have that number or hash."""


class ChangedFile(Result):
    path: str
    added: int
    deleted: int
    status: Literal["added", "removed", "changed"]


class RelatedChange(Result):
    relation: Relationship
    """A fix or a revert is listed only if its message names the commit that it is about."""
    sha: str
    url: str | None
    subject: str
    author: str
    date: datetime.date


class WholeChange(ListedChange):
    message: str
    """The subject and the body, without addresses and trailers that name people."""
    pull_title: str
    description: str
    """That of its pull request. It is empty if there is none, or if the message has the same words."""
    ticket_urls: dict[str, str]
    """The tracker's page for each of its tickets, if the tracker's address is set."""
    landed: datetime.date
    """The day on which it reached the main branch."""
    files: list[ChangedFile]
    """The most changed first."""
    total_files: int
    coauthors: list[str]
    reviewers: list[str]
    """From its trailers and from a forge that is connected, so an empty list does not mean that it had no review."""
    release: str | None
    """The first tag that has it, or null if no release has."""
    reverted_by: str | None
    """The hash of the commit that reverted it, unless it came back after that."""
    related: list[RelatedChange]
    notes: list[str]
    is_unreleased: ForScreens[bool]
    """Whether its repository has releases, and none of them has it."""
    is_unread: ForScreens[bool]
    """Whether only its subject is known until the next sync."""


def get_change(reading: Reading, arguments: GetChangeArguments) -> WholeChange:
    """Reads one commit or pull request: its whole message, files, people, first release, and what reverted it.

    Use it to learn why something was done. Of a pull request with several commits, it gives the largest and lists the
    rest.
    """
    view = reading.view
    if arguments.repo.strip():
        view = view.within([repo_named(reading, arguments.repo)])
    records = read_changes(view, find_commits(view, arguments.ref))
    if not records:
        raise BylinesError(
            "No such change is known. Only what has landed on a repository's main branch is, so an open pull request"
            " or an issue is not. find_changes can search for its number as text, and find_open_pulls lists"
            " what is open."
        )
    if rivals := rival_changes(records, arguments.ref):
        choices = ", ".join(f"{each.sha[:12]} in {each.repo}" for each in rivals[:_MOST_CHOICES])
        raise BylinesError(
            f"That could be {len(rivals)} changes, such as {choices}. Give `repo`, or one of those hashes."
        )
    return read_whole_change(reading, records)


def rival_changes(records: Sequence[ChangeRecord], ref: str) -> list[ChangeRecord]:
    """Returns one commit of each change that the reference could mean, or nothing if there is only one change."""
    named = read_ref(ref)
    if named and named.sha and all(record.sha.startswith(named.sha) for record in records):
        rivals = list(records)
    else:
        rivals = list({record.repo_id: record for record in records}.values())
    return rivals if len(rivals) > 1 else []


def read_whole_change(reading: Reading, records: Sequence[ChangeRecord]) -> WholeChange:
    """Reads the largest of one pull request's commits, or a single commit."""
    view = reading.visible
    record = max(records, key=lambda each: each.added + each.deleted)
    [listed] = list_changes(reading, [record])
    whole = read_message(view, record.id)
    if whole is None:
        whole = WholeMessage(
            message=record.subject,
            message_cut=False,
            pull_title="",
            description="",
            description_cut=False,
            missing=True,
        )
    related = _related(reading, record, [other for other in records if other is not record])
    reverts = [each.sha for each in related if each.relation == "reverts this"]
    files = _files(reading, record)
    room = MOST_CHARACTERS - _ROOM_FOR_THE_REST - len(whole.message) - len(whole.description)
    shown_files = as_many_as_fit(files[:_MOST_FILES], max(room, _LEAST_ROOM_FOR_FILES))
    # A trailer may name somebody who is known only from a repository that the viewer may not see.
    reviewers = reviewers_of(view, record.id, record.pull_number) & reading.directory.people.keys()

    notes = _about_the_message(whole)
    if not reviewers and not knows_reviews(view.within([record.repo_id])):
        notes.append(REVIEWS_UNKNOWN)
    if len(shown_files) < len(files):
        notes.append(f"Only the {len(shown_files)} most changed of {len(files):,} files are listed.")
    if left_out := lines_left_out(view, record.id):
        notes.append(
            f"{counted(left_out, 'more line')} in generated, vendored or lock files are not counted or listed."
        )
    if len(records) > 1:
        notes.append(f"Its pull request has {len(records):,} commits, and this is the largest.")
    if len(related) > _MOST_RELATED:
        notes.append(f"Only {_MOST_RELATED} of {len(related):,} related commits are listed.")
    release = first_release(view, record.id)
    return WholeChange(
        **dict(listed),
        message=whole.message,
        pull_title=whole.pull_title,
        description=whole.description,
        ticket_urls=ticket_urls(reading.settings.ticket_url, record.tickets),
        landed=day_of(record.landed_at, view.zone),
        files=shown_files,
        total_files=len(files),
        coauthors=_names(reading, coauthors_of(view, record.id) - {record.person}),
        reviewers=_names(reading, reviewers),
        release=release,
        reverted_by=reverts[-1] if reverts and listed.reverted else None,
        related=related[:_MOST_RELATED],
        notes=notes,
        is_unreleased=release is None and has_traced_releases(view, record.id),
        is_unread=whole.missing,
    )


def _files(reading: Reading, record: ChangeRecord) -> list[ChangedFile]:
    files = []
    for each in changed_paths(reading.visible, record.id):
        status: Literal["added", "removed", "changed"] = "changed"
        if each.is_new:
            status = "added"
        elif each.is_removed:
            status = "removed"
        files.append(ChangedFile(path=each.path, added=each.added, deleted=each.deleted, status=status))
    return files


def _related(reading: Reading, record: ChangeRecord, siblings: Sequence[ChangeRecord]) -> list[RelatedChange]:
    """Lists the commits that revert or fix this one, those that it reverts or fixes, and then its `siblings`."""
    view = reading.visible
    found: list[tuple[Relationship, ChangeRecord]] = []
    for later in read_changes(view, naming_commits(view, record.id)):
        found.append(("reverts this" if later.kind is Kind.REVERT else "fixes this", later))
    for earlier in read_changes(view, named_commits(view, record.id)):
        found.append(("reverted by this" if record.kind is Kind.REVERT else "fixed by this", earlier))
    found += [("same pull request", sibling) for sibling in siblings]
    changes = list_changes(reading, [other for _, other in found])
    return [
        RelatedChange(
            relation=relation, sha=one.sha, url=one.url, subject=one.subject, author=one.author, date=one.date
        )
        for (relation, _), one in zip(found, changes, strict=True)
    ]


def _names(reading: Reading, people: Collection[int]) -> list[str]:
    """Returns the names of those who may be named, in alphabetical order."""
    return sorted(names_of(reading, reading.view.disclosure.people(people)).values(), key=str.casefold)


def _about_the_message(whole: WholeMessage) -> list[str]:
    notes = []
    if whole.missing:
        notes.append("Only its subject is known until the repository's next sync.")
    if whole.message_cut:
        notes.append("The message is longer than what is kept of it.")
    if whole.description_cut:
        notes.append("The description is longer than what is kept of it.")
    return notes
