"""What every result about code says of a person, and of a commit that it cites."""

from dataclasses import replace
from datetime import date
from typing import TypedDict, TypeVar

from bot.tools.names import unique_name
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from profiles.expertise import is_quiet
from profiles.periods import day_of
from profiles.work.units import WorkItem
from storage.people.people import Person
from storage.reports.presence import Presence
from storage.reports.view import View
from storage.reports.work import Evidence
from storage.slack.tables import SlackAccount


class Contact(Result):
    """Somebody who may be named, and whether they are still around."""

    name: str
    handle: str | None
    """Their handle in Slack."""
    quiet: bool
    """Whether they have no commit in any repository for 180 days."""
    gone: bool
    """Whether they have none for a year, or have left."""
    left: bool
    """Whether they have left the Slack workspace."""
    last_active: date
    """The day of their latest commit in any repository, authored or co-authored."""
    person: ForScreens[Person]
    member: ForScreens[SlackAccount | None]


class ContactFields(TypedDict):
    name: str
    handle: str | None
    quiet: bool
    gone: bool
    left: bool
    last_active: date
    person: Person
    member: SlackAccount | None


def contact_fields(view: View, presence: Presence) -> ContactFields:
    """Returns the fields of a `Contact`, for any result that extends it."""
    return ContactFields(
        name=presence.person.name,
        handle=presence.member.handle if presence.member else None,
        quiet=is_quiet(presence.idle),
        gone=presence.gone,
        left=presence.left,
        last_active=day_of(presence.last_at, view.zone),
        person=presence.person,
        member=presence.member,
    )


Somebody = TypeVar("Somebody", bound=Contact)


def name_for_tools(reading: Reading, person: Person) -> str:
    """Returns a name that no namesake has, and that tools take as an argument."""
    if person.id not in reading.directory.people:
        return person.name
    return unique_name(reading.directory, person.id)


def told_apart(reading: Reading, somebody: Somebody) -> Somebody:
    """Returns the same entry, with a name that no namesake has."""
    return somebody.model_copy(update={"name": name_for_tools(reading, somebody.person)})


class Citation(Result):
    """A commit that a claim rests on."""

    repo: str
    sha: str
    url: str | None
    title: str
    date: date
    item: ForScreens[WorkItem]


def cite(view: View, evidence: Evidence) -> Citation:
    """Describes a commit. A screen names its area where the title says nothing, so that is redacted too."""
    item = replace(evidence.item, area=view.disclosure.text(evidence.item.area))
    day = day_of(evidence.at, view.zone)
    return Citation(repo=item.repo, sha=item.sha, url=item.url, title=item.title, date=day, item=item)
