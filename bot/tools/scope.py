"""The arguments that say which work a tool is about, and how they narrow a reading."""

from dataclasses import replace
from datetime import date
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from bot.tools.names import person_named, repo_named, team_named
from bot.tools.reading import Reading
from bot.tools.tool import Arguments
from profiles.errors import BylinesError
from profiles.periods import Period, TagPeriod
from profiles.scope import Scope
from profiles.work.units import Kind
from storage.reports.organisations import known_organisations, people_of_organisations
from storage.reports.paths import has_path, nearest_paths
from storage.reports.scoping import narrow
from storage.reports.tags import resolve_tags
from storage.reports.text_search import with_text
from storage.teams.teams import list_teams, team_people

_FIRST_DAY = date(1970, 1, 1)
_LAST_DAY = date(2999, 12, 31)
_MOST_VALUES = 100


def _as_list(value: object) -> object:
    """Makes a list of a single text, since models often give one value where a list is asked for."""
    return [value] if isinstance(value, str) else value


def _as_kinds(value: object) -> object:
    """Makes a list of kinds in lower case. Anything else is left for pydantic to refuse."""
    values = _as_list(value)
    if not isinstance(values, list):
        return values
    return [each.lower() if isinstance(each, str) else each for each in values]


def _as_day(value: object) -> object:
    """Reads a day as YYYY-MM-DD. Left to itself, pydantic would read a year such as 2025 as a number of seconds."""
    try:
        day = value if isinstance(value, date) else date.fromisoformat(str(value).strip())
    except ValueError:
        raise ValueError("give a day as YYYY-MM-DD, such as 2026-03-31") from None
    return min(max(day, _FIRST_DAY), _LAST_DAY)


Names = Annotated[tuple[str, ...], BeforeValidator(_as_list), Field(max_length=_MOST_VALUES)]
Kinds = Annotated[tuple[Kind, ...], BeforeValidator(_as_kinds)]
Day = Annotated[date, BeforeValidator(_as_day)]


class WorkFilters(Arguments):
    """The parts of a scope that can also be excluded."""

    people: Names = ()
    """Authors, by name, handle or address. "me" is the person who asks."""
    teams: Names = ()
    """Authors, by the name of their team."""
    organisations: Names = ()
    """Authors who have used an address at one of these e-mail domains."""
    repos: Names = ()
    """Repositories, by full name or last part."""
    paths: Names = ()
    """Files, folders, or patterns with *. The start of a path may be left off."""
    text: str = ""
    """Words of the whole message, the pull request's description or the paths; or a ticket's key."""
    kinds: Kinds = ()
    """Kinds of change. Most are estimated from the subject, so also search with `text` before saying there is none."""


class ScopeArguments(WorkFilters):
    """Work must fit each argument that is given, and any one value of a list."""

    since: Day | None = None
    """The first day, as YYYY-MM-DD, by author date."""
    until: Day | None = None
    """The last day, which is included."""
    after_tag: str = ""
    """Leaves out the commits that this tag reaches, as in git's A..B. It needs one repository."""
    up_to_tag: str = ""
    """Keeps only the commits that this tag reaches. For one release, give the tag before it as `after_tag` too."""
    exclude: WorkFilters = WorkFilters()
    """Work that fits any one part of this is left out."""
    bots: bool = False
    """Whether bots' commits count."""

    @property
    def has_start(self) -> bool:
        """Says whether the scope begins at a day or a tag, and not with the first commit."""
        return bool(self.since or self.after_tag.strip())

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.since and self.until and self.since > self.until:
            raise ValueError(f"since ({self.since}) is after until ({self.until})")
        return self


def narrowed(reading: Reading, arguments: ScopeArguments, *, sought: str | None = None) -> Reading:
    """Returns the reading of the arguments' scope. `sought` is a topic that the tool searches for within that."""
    scope = read_scope(reading, arguments)
    view = reading.about(scope).view
    if arguments.text.strip():
        view = narrow(view, with_text(view, arguments.text).selection)
    if arguments.exclude.text.strip():
        view = narrow(view, with_text(view, arguments.exclude.text).selection, negated=True)
    return replace(reading, view=view, scope=scope.but(topic=sought))


def read_scope(reading: Reading, arguments: ScopeArguments) -> Scope:
    """Looks up the arguments' names, tags and paths. Their text is not part of the scope."""
    scope = _scope_of(reading, arguments).but(period=_period(arguments, reading.view.today))
    without = _left_out(reading, arguments.exclude)
    scope = scope.leaving_out(people=without.people, repos=without.repos, paths=without.paths, kinds=without.kinds)
    if arguments.after_tag.strip() or arguments.up_to_tag.strip():
        scope = scope.but(period=_tags(reading, scope, arguments))
    _check_paths(reading, scope)
    return scope


def _scope_of(reading: Reading, filters: WorkFilters) -> Scope:
    """Returns the scope that the filters keep. Its people are those who fit every one of them."""
    groups = _groups_of_people(reading, filters)
    people = None
    if groups:
        people = tuple(person for person in groups[0] if all(person in group for group in groups[1:]))
    return _places_and_kinds(reading, filters).but(people=people)


def _left_out(reading: Reading, filters: WorkFilters) -> Scope:
    """Returns the scope that the filters exclude. Its people are those who fit any one of them."""
    people: list[int] = []
    for group in _groups_of_people(reading, filters):
        people += group
    return _places_and_kinds(reading, filters).but(people=tuple(people) or None)


def _places_and_kinds(reading: Reading, filters: WorkFilters) -> Scope:
    repos = tuple(dict.fromkeys(repo_named(reading, name) for name in filters.repos))
    paths = tuple(path.strip() for path in filters.paths if path.strip() not in ("", ".", "./", "/"))
    return Scope(repos=repos or None, paths=paths, kinds=tuple(filters.kinds))


def _groups_of_people(reading: Reading, filters: WorkFilters) -> list[dict[int, None]]:
    """Returns an ordered set of people for each of `people`, `teams` and `organisations` that is given."""
    session = reading.view.session
    groups = []
    if filters.people:
        groups.append(dict.fromkeys(person_named(reading, name) for name in filters.people))
    if filters.teams:
        teams = list_teams(session, [team_named(reading, name) for name in filters.teams])
        groups.append(dict.fromkeys(sorted(team_people(session, teams))))
    if filters.organisations:
        colleagues = []
        for domain in filters.organisations:
            colleagues += _colleagues(reading, domain)
        groups.append(dict.fromkeys(colleagues))
    return groups


def _colleagues(reading: Reading, domain: str) -> list[int]:
    """Returns the people who have used an address at the domain, or raises an error with the likely domains."""
    if people := people_of_organisations(reading.visible, domain):
        return people
    known = ", ".join(known_organisations(reading.visible, like=domain))
    choices = f" The likely ones are: {known}." if known else ""
    raise BylinesError(f"No contributor has an address at “{domain}”. Free-mail domains are no organisations.{choices}")


def _period(arguments: ScopeArguments, today: date) -> Period | None:
    since = arguments.since
    until = arguments.until
    if since and until:
        return Period(since, until, f"from {since} to {until}")
    if since:
        return Period(since, max(since, today), f"since {since}")
    return Period(_FIRST_DAY, until, f"up to {until}") if until else None


def _tags(reading: Reading, scope: Scope, arguments: ScopeArguments) -> TagPeriod:
    """Finds the tags in the scope's repositories. The scope then has just the one repository that has them."""
    places = reading.about(Scope(repos=scope.repos).leaving_out(repos=scope.left_out.repos))
    return resolve_tags(places.view, arguments.after_tag.strip(), arguments.up_to_tag.strip(), scope.period)


def _check_paths(reading: Reading, scope: Scope) -> None:
    """Refuses a path that no visible repository has ever had, since a count of 0 would pass for a fact."""
    for path in scope.paths:
        if not has_path(reading.visible, path):
            nearest = nearest_paths(reading.visible.within(scope.repos or reading.visible.repos), path)
            choices = f" The likely ones are: {', '.join(nearest)}." if nearest else ""
            raise BylinesError(
                f"No commit changed “{path}”, leaving aside generated, vendored and lock files.{choices}"
            )
