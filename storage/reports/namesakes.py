"""Giving each of the people in one report a name of their own."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from profiles.people.namesakes import told_apart
from profiles.people.signature import Signature
from storage.people.identities import read_signatures
from storage.people.people import Person
from storage.reports.view import View


def with_namesakes_apart(view: View, people: Iterable[Person]) -> View:
    """Returns a view in which no two of those people have one name. Without namesakes it is the same view."""
    by_name: dict[str, dict[int, Person]] = defaultdict(dict)
    for person in people:
        by_name[person.name.casefold()][person.id] = person
    names: dict[int, str] = {}
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            signatures = {key: _telling_signatures(view, person) for key, person in namesakes.items()}
            names |= told_apart(namesakes[min(namesakes)].name, signatures, view.disclosure.shows)
    if not names:
        return view
    return replace(view, disclosure=replace(view.disclosure, other_names={**view.disclosure.other_names, **names}))


def _telling_signatures(view: View, person: Person) -> list[Signature]:
    """Returns those in the view's repositories. The login or the domain of somebody renamed may spell the old name."""
    if person.renamed:
        return []
    return [each for each in read_signatures(view.session, [person.id], view.repos)[person.id] if each.commits]
