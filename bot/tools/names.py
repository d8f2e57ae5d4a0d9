"""From the names in a tool's arguments to ids. A name in doubt is an error that lists the choices, never a guess."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches

from bot.questions.directory import Directory
from bot.tools.reading import Reading
from profiles.errors import BylinesError
from storage.teams.teams import own_teams, team_people

_MOST_CHOICES = 8
_MYSELF = ("me", "myself", "i")


def person_named(reading: Reading, typed: str) -> int:
    """Returns the id of the one person with that name, handle or address, or of the viewer for "me"."""
    session = reading.view.session
    directory = reading.directory
    name = typed.strip().removeprefix("@")
    if name.lower() in _MYSELF:
        if reading.viewer.person is None or reading.viewer.person not in directory.people:
            raise BylinesError("No commits are known to be the asker's, so “me” is nobody. Give a name instead.")
        return reading.viewer.person
    found = _with_that_number(directory, name) or directory.named(name)
    if len(found) == 1:
        return found[0]
    if found:
        teammates = team_people(session, own_teams(session, reading.viewer.user, reading.viewer.person))
        likeliest = sorted(found, key=lambda one: (one not in teammates, -directory.people[one].last_at))
        choices = _people(directory, likeliest, teammates)
        raise BylinesError(f"“{name}” could be several people: {choices}. Give one of those exactly.")
    nearest = directory.mistyped(name) or directory.nearest_people(name)
    if nearest:
        raise BylinesError(f"Nobody is called “{name}”. Did you mean {_people(directory, nearest)}?")
    raise BylinesError(f"Nobody is called “{name}”. find_people lists the contributors.")


def unique_name(directory: Directory, person: int) -> str:
    """Returns the person's name, with a number where a namesake makes that necessary. `person_named` takes it back."""
    name = directory.people[person].name
    return f"{name} #{person}" if len(directory.displayed_as(name)) > 1 else name


def _choice(directory: Directory, person: int) -> str:
    """Returns a name that means only this person. "Jamie" does not, where there is also a Jamie Grove."""
    name = unique_name(directory, person)
    if _with_that_number(directory, name) or directory.named(name) == [person]:
        return name
    return f"{name} #{person}"


def repo_named(reading: Reading, typed: str) -> int:
    """Returns the id of the one repository with that full name, last part or URL."""
    directory = reading.directory
    found = directory.repos_named(typed.strip())
    if len(found) == 1:
        return found[0]
    if found:
        raise BylinesError(f"“{typed}” could be several repositories: {_repos(directory, found)}. Give the full name.")
    choices = directory.nearest_repos(typed) or list(directory.repos)
    if not choices:
        raise BylinesError(f"No repository is called “{typed}”. None is open to this viewer yet.")
    raise BylinesError(f"No repository is called “{typed}”. The likely ones are: {_repos(directory, choices)}.")


def team_named(reading: Reading, typed: str) -> int:
    """Returns the id of the one team with that name or handle, or of the viewer's own for "my team"."""
    directory = reading.directory
    viewer = reading.viewer
    if typed.strip().lower() in ("me", "mine", "my team"):
        found = [team.id for team in own_teams(reading.view.session, viewer.user, viewer.person)]
    else:
        found = directory.teams_named(typed.strip().removeprefix("@"))
    if len(found) == 1:
        return found[0]
    if found:
        raise BylinesError(
            f"“{typed}” could be several teams: {', '.join(directory.teams[one].name for one in found)}."
        )
    names = [team.name for team in directory.teams.values()]
    choices = get_close_matches(typed, names, n=_MOST_CHOICES, cutoff=0)
    listed = f"The likely ones are: {', '.join(choices)}." if choices else "There are no teams yet."
    raise BylinesError(f"No team is called “{typed}”. {listed}")


def _with_that_number(directory: Directory, typed: str) -> list[int]:
    """Finds the person behind a name that `unique_name` has numbered."""
    name, _, number = typed.rpartition(" #")
    return [one for one in directory.displayed_as(name) if str(one) == number]


def _people(directory: Directory, ids: Sequence[int], teammates: Collection[int] = ()) -> str:
    """Lists the first few people to choose from, each with what tells them apart."""
    named = []
    for one in ids[:_MOST_CHOICES]:
        team = ", in the asker’s team" if one in teammates else ""
        named.append(f"“{_choice(directory, one)}” ({directory.people[one].hint}{team})")
    return _with_rest(named, len(ids))


def _repos(directory: Directory, ids: Sequence[int]) -> str:
    return _with_rest([directory.repos[one].name for one in ids[:_MOST_CHOICES]], len(ids))


def _with_rest(names: Sequence[str], total: int) -> str:
    rest = f" and {total - len(names):,} more" if total > len(names) else ""
    return ", ".join(names) + rest
