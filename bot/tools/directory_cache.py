"""The index of names that questions are parsed against, kept until somebody's name or repositories change."""

import threading
from collections.abc import Mapping
from datetime import UTC
from typing import NamedTuple

from bot.questions.directory import Directory, KnownPerson, KnownRepo, KnownTeam
from profiles.people.names import handles
from profiles.periods import month_at, month_name
from storage.db.markers import DIRECTORY, PEOPLE_REVISION, TEAMS, read_markers
from storage.db.session import Session
from storage.history.tables import Repo
from storage.reports.members import members_of
from storage.reports.roster import RosterEntry, all_people, changed_people, read_roster
from storage.slack.tables import SlackAccount
from storage.teams.teams import list_teams

_MOST_KEPT = 8


class _Key(NamedTuple):
    version: str | None
    """Changes when every directory has to be read afresh."""
    repos: frozenset[int]
    revision: int


class _Kept(NamedTuple):
    directory: Directory
    revision: int
    """The revision of the people that it was read at."""
    teams_version: str | None


class DirectoryCache:
    """Keeps a directory for each set of repositories that somebody may see, so that no other name can be found."""

    def __init__(self) -> None:
        self._kept: dict[_Key, _Kept] = {}
        self._lock = threading.Lock()

    def get(self, session: Session, repos: Mapping[int, Repo]) -> Directory:
        """Returns the directory of those repositories, and reads only what has changed since one was kept."""
        version, revised, teams_version = read_markers(session, DIRECTORY, PEOPLE_REVISION, TEAMS)
        key = _Key(version, frozenset(repos), int(revised or 0))
        with self._lock:
            kept = self._kept.get(key)
            if kept and kept.teams_version == teams_version:
                return kept.directory
            teams = [KnownTeam(team.id, team.name, team.handle, team.group_id) for team in list_teams(session)]
            directory = _read(session, repos, self._best_base(key)).with_teams(teams)
            self._keep(key, _Kept(directory, key.revision, teams_version))
            return directory

    def _best_base(self, key: _Key) -> _Kept | None:
        """Returns the kept directory that leaves least to read, among those with no repository that the key lacks."""
        usable = []
        for other, kept in self._kept.items():
            # A snapshot may be a moment older than what another thread has kept, and then starts from an earlier one.
            if other.version == key.version and other.repos <= key.repos and other.revision <= key.revision:
                usable.append(kept)
        return max(usable, key=lambda each: (len(each.directory.repos), each.revision), default=None)

    def _keep(self, key: _Key, kept: _Kept) -> None:
        """Stores the directory as the newest. It drops those of another version, and the oldest beyond the limit."""
        entries = [(other, each) for other, each in self._kept.items() if other.version == key.version and other != key]
        entries.append((key, kept))
        self._kept = dict(entries[-_MOST_KEPT:])


def _read(session: Session, repos: Mapping[int, Repo], base: _Kept | None) -> Directory:
    """Reads a directory.

    With a `base`, it reads only the people who have been revised since, or who appear in repositories that the base
    lacks.
    """
    names = {repo.id: repo.name for repo in repos.values()}
    people: list[KnownPerson] = []
    changed = None
    if base:
        changed = changed_people(session, base.revision, names.keys() - base.directory.repos.keys())
        same = all_people(session) - changed
        people += (person for key, person in base.directory.people.items() if key in same)
    members = members_of(session, changed)
    for entry in read_roster(session, names.keys(), changed):
        people.append(_known(entry, members.get(entry.person.id), names))
    people.sort(key=lambda person: (-person.last_at, person.name, person.id))
    return Directory(people, [KnownRepo(*repo) for repo in names.items()], base.directory if base else None)


def _known(entry: RosterEntry, member: SlackAccount | None, repo_names: dict[int, str]) -> KnownPerson:
    """Returns the person with every name, handle and address that a question may call them by."""
    person = entry.person
    contacts = set()
    for signature in entry.signatures:
        contacts.add((signature.name, signature.email))
        contacts.update(signature.mapped)
    own_handles = sorted(handles(entry.signatures))
    if member and member.handle:
        own_handles.append(member.handle)
    return KnownPerson(
        person.id,
        person.name,
        # Answering to a name that somebody has replaced would tell the asker that it was theirs.
        aliases=() if person.renamed else tuple(sorted({name for name, _ in contacts if name})),
        handles=tuple(own_handles),
        emails=tuple(sorted({email.lower() for _, email in contacts if email})),
        hint=_hint(entry, repo_names),
        other_name=entry.other_name,
        last_at=entry.last_at,
    )


def _hint(entry: RosterEntry, repo_names: dict[int, str]) -> str:
    """Returns the words that tell the person from a namesake. Only an imported page lists somebody in no repository."""
    if not entry.repos:
        return "imported"
    repo = repo_names[entry.repos[0]]
    if not entry.last_at:
        return f"{repo}, no commit yet"
    return f"{repo}, last active {month_name(month_at(entry.last_at, UTC))}"
