"""What is followed on the forge, how far it has been read, and what is wrong."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime

from profiles.prose import counted
from storage.database import Transaction
from storage.markers import read_marker, set_marker

_PAUSE = "forge_pause"
_OUTAGE = "forge_outage"
_MOST_NAMED = 3

UNLISTED = "unlisted"
REPLACED = "replaced"
ABSENCES = {
    UNLISTED: "no longer listed on GitHub, so it was deleted or the token cannot see it; its data is kept",
    REPLACED: "no longer on GitHub, where another repository has taken its name; its data is kept",
}


@dataclass(frozen=True, slots=True)
class Owner:
    """See `storage.tables.forge.OwnerRow`."""

    name: str
    forks: bool = False
    archived: bool = False
    personal: bool = False
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class Hosting:
    """See `storage.tables.forge.HostingRow`."""

    repo_id: int
    forge_id: int | None
    path: str
    paths: tuple[str, ...]
    absence: str | None = None
    problem: str | None = None
    since: int | None = None
    until: int | None = None
    version: str | None = None
    read_at: int | None = None

    @property
    def owner(self) -> str:
        return self.path.partition("/")[0].lower()


_HOSTING = tuple(field.name for field in fields(Hosting))


def read_owners(tx: Transaction) -> dict[str, Owner]:
    rows = tx.rows("SELECT name, forks, archived, personal, problem FROM owners ORDER BY name")
    return {row[0]: Owner(row[0], bool(row[1]), bool(row[2]), bool(row[3]), row[4]) for row in rows}


def save_owner(tx: Transaction, owner: Owner) -> None:
    tx.run(
        """INSERT INTO owners (name, forks, archived, personal, problem)
        VALUES (:name, :forks, :archived, :personal, :problem) ON CONFLICT (name)
        DO UPDATE SET forks = :forks, archived = :archived, personal = :personal, problem = :problem""",
        **asdict(owner),
    )


def delete_owner(tx: Transaction, name: str) -> bool:
    return tx.run("DELETE FROM owners WHERE name = :name", name=name).rowcount > 0


def dismiss(tx: Transaction, hosting: Hosting) -> None:
    """Keeps the repository out of the listings that are followed now."""
    tx.run(
        """INSERT INTO dismissals (owner, repo) SELECT name, :repo FROM owners WHERE name = :owner
        ON CONFLICT DO NOTHING""",
        owner=hosting.owner,
        repo=str(hosting.forge_id or hosting.path.lower()),
    )


def read_dismissals(tx: Transaction) -> set[str]:
    return set(tx.column("SELECT repo FROM dismissals"))


def read_hostings(tx: Transaction) -> dict[int, Hosting]:
    rows = tx.rows(f"SELECT {', '.join(_HOSTING)} FROM hostings ORDER BY repo_id")
    return {row.repo_id: Hosting(**row._asdict() | {"paths": tuple(json.loads(row.paths))}) for row in rows}


def replace_hosting(tx: Transaction, hosting: Hosting) -> None:
    tx.run("DELETE FROM hostings WHERE repo_id = :repo", repo=hosting.repo_id)
    row = asdict(hosting) | {"paths": json.dumps(hosting.paths)}
    tx.insert("hostings", ", ".join(row), [list(row.values())])


def update_hosting(tx: Transaction, repo_id: int, **values: object) -> None:
    if unknown := values.keys() - _HOSTING:
        raise KeyError(unknown)
    if "paths" in values:
        values["paths"] = json.dumps(values["paths"])
    changes = ", ".join(f"{name} = :{name}" for name in values)
    tx.run(f"UPDATE hostings SET {changes} WHERE repo_id = :repo", repo=repo_id, **values)


def paused_until(tx: Transaction) -> int:
    """No process may send a request before this time."""
    return int(read_marker(tx, _PAUSE) or 0)


def pause_until(tx: Transaction, until: int) -> None:
    set_marker(tx, _PAUSE, str(max(until, paused_until(tx))))


def read_outage(tx: Transaction) -> str | None:
    return read_marker(tx, _OUTAGE) or None


def set_outage(tx: Transaction, reason: str | None) -> None:
    set_marker(tx, _OUTAGE, reason or "")


def forge_problems(tx: Transaction, repo_ids: Collection[int]) -> list[str]:
    """Sentences on what is stale and why. They name no repository but these."""
    hostings = read_hostings(tx).values()
    names = tx.mapping("SELECT id, name FROM repos WHERE id IN :ids", ids=repo_ids)
    shown = [hosting for hosting in hostings if hosting.repo_id in names]
    hidden_owners = {hosting.owner for hosting in hostings} - {hosting.owner for hosting in shown}
    problems = [
        f"New repositories of {owner.name} are not being found. {owner.problem}"
        for owner in read_owners(tx).values()
        if owner.problem and owner.name not in hidden_owners
    ]
    problems += [f"{names[each.repo_id]} is {ABSENCES[each.absence]}." for each in shown if each.absence]
    outage = read_outage(tx)
    by_reason: dict[str, list[Hosting]] = defaultdict(list)
    for each in shown:
        unread = "They are still being read from GitHub." if each.forge_id and not each.read_at else None
        if not each.absence and (reason := outage or each.problem or unread):
            by_reason[reason].append(each)
    for reason, stale in by_reason.items():
        which = ", ".join(sorted(names[each.repo_id] for each in stale))
        which = which if len(stale) <= _MOST_NAMED else counted(len(stale), "repository", "repositories")
        read_at = min(each.read_at or 0 for each in stale)
        state = f"date from {datetime.fromtimestamp(read_at, UTC):%F %R} UTC" if read_at else "are incomplete"
        problems.append(f"Pull requests and reviews of {which} {state}. {reason}")
    if outage and not by_reason:
        problems.append(f"Repositories, pull requests and reviews are not being read. {outage}")
    return problems
