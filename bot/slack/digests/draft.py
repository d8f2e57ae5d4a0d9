"""A subscription as the texts in the fields of its form."""

from collections.abc import Iterable
from enum import StrEnum

from bot.answers.common.scope_words import kinds_words, team_words
from bot.questions.directory import Directory, KnownPerson
from bot.questions.wish_words import Wish
from bot.slack.digests.coverage_edits import coverage_of
from bot.subscription_words import FORMER_TEAM
from profiles.digests.coverage import Coverage
from profiles.digests.schedule import Schedule
from profiles.scope import Aspect
from storage.db.session import Session
from storage.people.people import identities_of, people_behind


class Field(StrEnum):
    WHO = "who"
    REPOS = "repos"
    FOLDERS = "folders"
    TOPIC = "topic"
    KINDS = "kinds"
    WITHOUT = "without"
    DAY = "day"
    TIME = "time"
    ZONE = "zone"


Draft = dict[Field, str]
"""The text of each field. A list has commas between its entries."""
Entries = dict[str, Coverage]
"""The entries of one field, each with what it stands for."""

LONGEST_FIELD = 3000
"""Slack's limit for a text input."""
_FIELD_OF = {
    Aspect.PEOPLE: Field.WHO,
    Aspect.TEAMS: Field.WHO,
    Aspect.REPOS: Field.REPOS,
    Aspect.PATHS: Field.FOLDERS,
    Aspect.TOPIC: Field.TOPIC,
    Aspect.KINDS: Field.KINDS,
}
_UNNAMED_PERSON = "someone"
_UNNAMED_REPO = "a repository that I can’t show"
_OVERFLOW = "the others"
"""The one entry that stands for all those that do not fit in a field."""


def split_entries(text: str) -> list[str]:
    """Returns the entries of a field's text."""
    entries = [" ".join(part.split()) for part in text.split(",")]
    return [entry for entry in entries if entry]


def entries_of(session: Session, coverage: Coverage, known: Directory) -> dict[Field, Entries]:
    """Returns the entries of each field that says what is covered. What is not `known` gets an entry with no name."""
    entries = _included_entries(session, coverage, known)
    left_out = _included_entries(session, coverage.without or Coverage(), known)
    left_out[Field.TOPIC] = {f"about {label}": part for label, part in left_out[Field.TOPIC].items()}
    left_out[Field.KINDS] = {kinds_words(part.kinds): part for part in left_out[Field.KINDS].values()}
    exclusions: list[tuple[str, Coverage]] = []
    for field_entries in left_out.values():
        exclusions += field_entries.items()
    entries[Field.WITHOUT] = _field_entries(exclusions)
    return entries


def draft_of(session: Session, coverage: Coverage, schedule: Schedule, known: Directory) -> Draft:
    """Returns the form's fields for a subscription as it is."""
    draft = {field: ", ".join(entries) for field, entries in entries_of(session, coverage, known).items()}
    return draft | _schedule_fields(schedule)


def draft_for_wish(session: Session, coverage: Coverage, schedule: Schedule, wish: Wish, known: Directory) -> Draft:
    """Returns the form's fields with the wish applied. An unknown name stays in its field, where it is refused."""
    request = wish.request
    named = entries_of(session, coverage_of(session, request.scope, request.patterns), known)
    wanted = {field: list(entries) for field, entries in named.items()}
    for aspect, typed in wish.unknown:
        field = _FIELD_OF[aspect] if aspect else Field.WITHOUT
        wanted[field].append(typed)

    lists = {field: list(entries) for field, entries in entries_of(session, coverage, known).items()}
    for aspect in request.cleared & _FIELD_OF.keys():
        lists[_FIELD_OF[aspect]] = []
    if request.cleared == set(Aspect):
        lists[Field.WITHOUT] = []
    for entry in wanted.pop(Field.WITHOUT):
        _leave_out(lists, entry)
    for field, entries in wanted.items():
        lists[Field.WITHOUT] = [entry for entry in lists[Field.WITHOUT] if entry not in entries]
        if wish.adds and wish.is_change and not lists[field]:
            continue  # An empty field covers everything, so there is nothing to add.
        if entries:
            lists[field] = [*lists[field], *entries] if wish.adds else entries
    draft = {field: ", ".join(dict.fromkeys(entries)) for field, entries in lists.items()}
    return draft | _schedule_fields(request.schedule(schedule))


def day_value(schedule: Schedule) -> str:
    """Returns the value of the option for the schedule's day, such as "weekly 4" or "monthly 15"."""
    return f"monthly {schedule.day}" if schedule.weekday is None else f"weekly {schedule.weekday}"


def _schedule_fields(schedule: Schedule) -> Draft:
    return {Field.DAY: day_value(schedule), Field.TIME: f"{schedule.at:%H:%M}", Field.ZONE: schedule.zone or ""}


def _leave_out(lists: dict[Field, list[str]], entry: str) -> None:
    """Takes the entry out of a list that has others, or else adds it to what is left out."""
    for field, entries in lists.items():
        if field is not Field.WITHOUT and entry in entries and len(entries) > 1:
            entries.remove(entry)
            return
    lists[Field.WITHOUT].append(entry)


def _included_entries(session: Session, coverage: Coverage, known: Directory) -> dict[Field, Entries]:
    """Returns the entries for what the coverage includes, by field. Its exclusions are not looked at."""
    who = []
    for team in coverage.teams:
        label = team_words(known.teams[team].name) if team in known.teams else FORMER_TEAM
        who.append((label, Coverage(teams=(team,))))
    for person in people_behind(session, coverage.identities):
        label = _person_label(known.people[person], known) if person in known.people else _UNNAMED_PERSON
        own = set(identities_of(session, person)).intersection(coverage.identities)
        who.append((label, Coverage(identities=tuple(sorted(own)))))

    repos = []
    for repo_id, name in coverage.repos:
        found = [repo_id] if repo_id in known.repos else known.repos_named(name)
        label = known.repos[found[0]].name if found else _UNNAMED_REPO
        repos.append((label, Coverage(repos=((repo_id, name),))))
    repos += [(pattern, Coverage(patterns=(pattern,))) for pattern in coverage.patterns]
    return {
        Field.WHO: _field_entries(who),
        Field.REPOS: _field_entries(repos),
        Field.FOLDERS: _field_entries((path, Coverage(paths=(path,))) for path in coverage.paths),
        Field.TOPIC: _field_entries((topic, Coverage(topic=topic)) for topic in coverage.topics),
        Field.KINDS: _field_entries((kind.value, Coverage(kinds=(kind,))) for kind in coverage.kinds),
    }


def _field_entries(pairs: Iterable[tuple[str, Coverage]]) -> Entries:
    """Returns one field's entries. Parts with the same label become one entry, as do all that do not fit."""
    entries: Entries = {}
    length = len(_OVERFLOW)
    for text, part in pairs:
        label = " ".join(text.replace(",", " ").split())
        length += len(label) + len(", ")
        if length > LONGEST_FIELD:
            label = _OVERFLOW
        entries[label] = entries.get(label, Coverage()).plus(part)
    return entries


def _person_label(person: KnownPerson, known: Directory) -> str:
    """Returns their name, or where they have a namesake, a handle or an address that is only theirs."""
    labels = (person.name, *person.handles, *person.emails)
    return next((label for label in labels if known.named(label) == [person.id]), person.name)
