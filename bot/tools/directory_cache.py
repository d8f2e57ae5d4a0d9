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


class _Kept(NamedTuple):
    directory: Directory
    revision: int
    """That of the people in it."""
    teams_version: str | None


class DirectoryCache:
    """One for each set of repositories that somebody may see, so that no other name can be found or suggested."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str | None, frozenset[int], int], _Kept] = {}
        self._lock = threading.Lock()

    def get(self, session: Session, repos: Mapping[int, Repo]) -> Directory:
        version, revised, teams_version = read_markers(session, DIRECTORY, PEOPLE_REVISION, TEAMS)
        key = (version, frozenset(repos), revision := int(revised or 0))
        with self._lock:
            kept = self._kept.get(key)
            if kept and kept.teams_version == teams_version:
                return kept.directory
            current = {other: each for other, each in self._kept.items() if other[0] == version}
            # A snapshot may be a moment older than what another thread has kept, and then starts from an earlier one.
            usable = [each for (_, seen, at), each in current.items() if seen <= key[1] and at <= revision]
            base = max(usable, key=lambda each: (len(each.directory.repos), each.revision), default=None)
            teams = [KnownTeam(team.id, team.name, team.handle, team.group_id) for team in list_teams(session)]
            directory = _read(session, repos, base).with_teams(teams)
            current.pop(key, None)
            self._kept = dict([*current.items()][1 - _MOST_KEPT :]) | {key: _Kept(directory, revision, teams_version)}
            return directory


def _read(session: Session, repos: Mapping[int, Repo], base: _Kept | None) -> Directory:
    """With a `base`, only those who have been revised since, or appear in repositories that it lacks, are read."""
    names = {repo.id: repo.name for repo in repos.values()}
    people: list[KnownPerson] = []
    changed = None
    if base:
        changed = changed_people(session, base.revision, names.keys() - base.directory.repos.keys())
        same = all_people(session) - changed
        people += (person for key, person in base.directory.people.items() if key in same)
    members = members_of(session, changed)
    people += (_known(each, members.get(each.person.id), names) for each in read_roster(session, names.keys(), changed))
    people.sort(key=lambda person: (-person.last_at, person.name, person.id))
    return Directory(people, [KnownRepo(*repo) for repo in names.items()], base.directory if base else None)


def _known(entry: RosterEntry, member: SlackAccount | None, repo_names: dict[int, str]) -> KnownPerson:
    person, signatures = entry.person, entry.signatures
    contacts = {contact for each in signatures for contact in ((each.name, each.email), *each.mapped)}
    hint = "imported"
    if entry.repos and not entry.last_at:
        hint = f"{repo_names[entry.repos[0]]}, no commit yet"
    elif entry.repos:
        hint = f"{repo_names[entry.repos[0]]}, last active {month_name(month_at(entry.last_at, UTC))}"
    return KnownPerson(
        person.id,
        person.name,
        # Answering to a name that somebody has replaced would tell the asker that it was theirs.
        aliases=() if person.renamed else tuple(sorted({name for name, _ in contacts if name})),
        handles=(*sorted(handles(signatures)), *([member.handle] if member and member.handle else [])),
        emails=tuple(sorted({email.lower() for _, email in contacts if email})),
        hint=hint,
        other_name=entry.other_name,
        last_at=entry.last_at,
    )
