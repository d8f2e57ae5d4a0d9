"""Who somebody works with, or whether two people have worked together."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from bot.tools.people.circle import CircleCounts
from bot.tools.people.person import PersonChange, PersonResult, person_change, read_absence, read_subject
from bot.tools.people.subject import Subject
from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from profiles.periods import day_of
from profiles.prose import counted
from profiles.work.tally import Bond, Facet
from storage.people.people import Person
from storage.reports.network import Collaborator, shared_work
from storage.reports.profile import read_profile

MOST_IN_REPORT = 10
_PER_PAGE = 6
_CLOSEST = 3
_TIMES = {1: "once", 2: "twice"}


class Colleague(Result):
    name: str
    """The other person."""
    reason: str
    """What they share: co-authored commits, reviews, and changes to the same files soon after each other."""


class ColleagueWithExample(Colleague):
    same_files: int
    """How often one changed a file soon after the other."""
    file: str | None
    """The file on which that has lately happened most."""
    latest: PersonChange | None
    """The latest commit that ties them."""


class SharedChange(PersonChange):
    day: date
    """By author date."""


class WorkTogether(Result):
    name: str
    """The second person."""
    reason: str | None
    """What the two share, or null where they have no commit, review or recently changed file in common."""
    repos: list[str]
    """Those that both took part in."""
    areas: list[str]
    """The folders that both changed."""
    changes: list[SharedChange]
    """The latest commits that tie them."""


class NetworkResult(PersonResult):
    colleagues: Sequence[ColleagueWithExample] = ()
    """Those whom they worked with, closest first. It is empty where two people were asked about."""
    circle: CircleCounts | None = None
    """How many people are around them."""
    together: WorkTogether | None = None
    """Given where two people were asked about."""
    closest: ForScreens[Sequence[str]] = ()
    """The names of the first few colleagues, whichever page this is."""
    has_more: ForScreens[bool] = False


def read_network_result(reading: Reading) -> NetworkResult:
    """Reads a page of the person's colleagues, or what they share with the scope's second person."""
    subject = read_subject(reading)
    if len(reading.scope.people or ()) > 1:
        return NetworkResult(name=subject.person.name, together=_read_together(subject, reading.people[1]))
    if absence := read_absence(reading):
        return NetworkResult(name=subject.person.name, absence=absence)
    everybody = subject.collaborators[:MOST_IN_REPORT] if reading.whole else subject.collaborators
    page = reading.page_of(everybody, _PER_PAGE)
    return NetworkResult(
        name=subject.person.name,
        colleagues=[_with_example(subject, each) for each in page.items],
        circle=subject.circle,
        closest=[each.person.name for each in everybody[:_CLOSEST]],
        has_more=page.has_more,
    )


def reason_for(bonds: Counter[Bond]) -> str:
    """Returns words such as "co-authored 2 commits; worked on the same files once"."""
    times = _TIMES.get(bonds[Bond.NEIGHBOUR], f"{bonds[Bond.NEIGHBOUR]:,} times")
    phrases = {
        Bond.COAUTHOR: f"co-authored {counted(bonds[Bond.COAUTHOR], 'commit')}",
        Bond.REVIEWER: f"{counted(bonds[Bond.REVIEWER], 'review')} between them",
        Bond.NEIGHBOUR: f"worked on the same files {times}",
    }
    return "; ".join(phrase for bond, phrase in phrases.items() if bonds[bond])


def _with_example(subject: Subject, other: Collaborator) -> ColleagueWithExample:
    work = shared_work(subject.view, subject.person.id, other.person.id)
    return ColleagueWithExample(
        name=other.person.name,
        reason=reason_for(other.bonds),
        same_files=other.bonds[Bond.NEIGHBOUR],
        file=work.file,
        latest=person_change(work.latest[0].item) if work.latest else None,
    )


def _read_together(subject: Subject, other: Person) -> WorkTogether:
    """Reads what the two people share: commits, reviews, repositories and folders."""
    view = subject.view
    own = subject.in_git
    tie = next((each for each in subject.collaborators if each.person.id == other.id), None)
    theirs = read_profile(view, other)
    repos = [view.repos[repo].name for repo in own.repos if repo in theirs.repos]
    their_areas = theirs.total.facets.get(Facet.AREA, {}) if repos else {}
    areas = [area for area, _ in own.total.ranked(Facet.AREA) if area and area in their_areas]
    latest = shared_work(view, subject.person.id, other.id).latest
    return WorkTogether(
        name=other.name,
        reason=reason_for(tie.bonds) if tie else None,
        repos=repos,
        areas=[area for area in areas if view.disclosure.shows(area)],
        changes=[SharedChange(**dict(person_change(each.item)), day=day_of(each.at, view.zone)) for each in latest],
    )
