"""The index of names that questions are parsed against, kept until somebody's name or repositories change."""

import threading
from collections.abc import Mapping
from datetime import UTC

from bot.questions.directory import Directory, KnownPerson, KnownRepo, KnownTeam
from profiles.people.names import handles
from profiles.periods import month_at, month_name
from storage.db.markers import DIRECTORY, TEAMS, read_markers
from storage.db.session import Session
from storage.history.tables import Repo
from storage.reports.members import members_of
from storage.reports.roster import RosterEntry, read_roster
from storage.slack.tables import SlackAccount
from storage.teams.teams import list_teams

_MOST_KEPT = 8


class DirectoryCache:
    """One for each set of repositories that somebody may see, so that no other name can be found or suggested."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str | None, frozenset[int]], tuple[str | None, Directory]] = {}
        self._lock = threading.Lock()

    def get(self, session: Session, repos: Mapping[int, Repo]) -> Directory:
        version, teams_version = read_markers(session, DIRECTORY, TEAMS)
        key = (version, frozenset(repos))
        with self._lock:
            if key not in self._kept:
                current = [(other, kept) for other, kept in self._kept.items() if other[0] == version]
                self._kept = dict(current[1 - _MOST_KEPT :])
                self._kept[key] = (None, _read(session, repos))
            if self._kept[key][0] != teams_version:
                teams = [KnownTeam(team.id, team.name, team.handle, team.group_id) for team in list_teams(session)]
                self._kept[key] = (teams_version, self._kept[key][1].with_teams(teams))
            return self._kept[key][1]


def _read(session: Session, repos: Mapping[int, Repo]) -> Directory:
    names, members = {repo.id: repo.name for repo in repos.values()}, members_of(session)
    people = [_known(each, members.get(each.person.id), names) for each in read_roster(session, names.keys())]
    return Directory(people, [KnownRepo(*repo) for repo in names.items()])


def _known(entry: RosterEntry, member: SlackAccount | None, repo_names: dict[int, str]) -> KnownPerson:
    person, signatures = entry.person, entry.signatures
    contacts = {contact for each in signatures for contact in ((each.name, each.email), *each.mapped)}
    hint = "imported"
    if entry.repos:
        hint = f"{repo_names[entry.repos[0]]}, last active {month_name(month_at(entry.last_at, UTC))}"
    return KnownPerson(
        person.id,
        person.name,
        # Answering to a name that somebody has replaced would tell the asker that it was theirs.
        aliases=() if person.renamed else tuple(sorted({name for name, _ in contacts if name})),
        handles=(*sorted(handles(signatures)), *([member.handle] if member and member.handle else [])),
        emails=tuple(sorted({email.lower() for _, email in contacts if email})),
        repos=tuple(entry.repos),
        hint=hint,
        other_name=entry.other_name,
    )
