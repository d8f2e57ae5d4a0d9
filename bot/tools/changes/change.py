"""One commit, as every tool lists it."""

import datetime
from collections.abc import Collection, Sequence

from bot.tools.names import unique_name
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from profiles.people.redaction import SOMEONE
from profiles.periods import day_of
from profiles.work.units import Kind
from storage.reports.change_details import reverted_among
from storage.reports.messages import ChangeRecord


class ListedChange(Result):
    repo: str
    sha: str
    url: str | None
    subject: str
    excerpt: str
    """The part of the message that fits the search, or else its start. It is empty where there is only a subject."""
    author: str
    date: datetime.date
    """The author date."""
    kind: Kind
    kind_estimated: bool
    """Whether the kind is a guess, and not what the author's prefix or the pull request's labels say."""
    lines: int | None
    """Added and deleted, without generated, vendored and lock files. Null where git could not give the diff."""
    pull: int | None
    """The number of its pull request."""
    tickets: list[str]
    breaking: bool
    security: bool
    """Like `breaking`, it goes by what the message or the labels say."""
    reverted: bool
    """Whether it was reverted, and has not come back."""
    pull_url: ForScreens[str | None]


def list_changes(reading: Reading, records: Sequence[ChangeRecord]) -> list[ListedChange]:
    """Returns the commits with their authors' names, in the same order."""
    view = reading.view
    names = names_of(reading, {record.person for record in records if record.person})
    reverted = reverted_among(view, [record.id for record in records])
    return [
        ListedChange(
            repo=record.repo,
            sha=record.sha,
            url=record.url,
            subject=record.subject,
            excerpt=record.excerpt,
            author=names.get(record.person or 0, SOMEONE),
            date=day_of(record.authored_at, view.zone),
            kind=record.kind,
            kind_estimated=record.kind_estimated,
            lines=record.added + record.deleted if record.lines_known else None,
            pull=record.pull_number,
            tickets=list(record.tickets),
            breaking=record.breaking,
            security=record.security,
            reverted=record.id in reverted,
            pull_url=record.pull_url,
        )
        for record in records
    ]


def names_of(reading: Reading, people: Collection[int]) -> dict[int, str]:
    """Returns what each account is called in a result. A bot has its name, and whoever opted out is "someone"."""
    names = {}
    for key, account in reading.view.disclosure.accounts(people).items():
        names[key] = unique_name(reading.directory, key) if key in reading.directory.people else account.name
    return names
