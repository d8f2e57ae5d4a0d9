"""A place in the code, as it may be shown, and the words that name some places."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.tools.result import Result
from profiles.prose import Phrase, Prose, code, counted, listed, plain, prose
from storage.reports.authors import Location
from storage.reports.view import View


class Place(Result):
    """A repository, a folder, a file, a line, or the files that fit a pattern."""

    repo: str
    path: str
    """It is empty for a whole repository, and ends in a slash for a folder."""
    line: int | None
    url: str | None


def place_at(view: View, repo: int, path: str, line: int | None = None) -> Place:
    """Describes a path of git's. One with a withheld name in it is redacted, and has no link."""
    repository = view.repos[repo]
    url = None
    if repository.head and path and "*" not in path:
        url = view.disclosure.file_url(repository, repository.head, path, line)
    return Place(repo=repository.name, path=view.disclosure.text(path), line=line, url=url)


def places_of(view: View, locations: Sequence[Location]) -> list[Place]:
    return [place_at(view, location.repo, location.path) for location in locations]


def place_name(place: Place, *, with_repo: bool) -> Prose:
    """Returns words such as "`books/ledger.py:12` in acme/app"."""
    if not place.path:
        return prose(place.repo)
    label = f"{place.path}:{place.line}" if place.line else place.path
    return prose(code(label, place.url), f" in {place.repo}" if with_repo else "")


def place_names(places: Sequence[Place], *, with_repos: bool, beside: str = "") -> list[Prose]:
    """Names each place.

    With `with_repos`, the last of a repository's paths is followed by that repository, unless it is the one named
    `beside`.
    """
    names = []
    for place, following in zip_longest(places, places[1:]):
        is_last_of_repo = following is None or following.repo != place.repo
        names.append(place_name(place, with_repo=with_repos and is_last_of_repo and place.repo != beside))
    return names


def with_rest(names: Sequence[Phrase], total: int) -> Prose:
    """Lists the names, and says how many more make up the total."""
    if total > len(names):
        return listed([*names, f"{total - len(names):,} more"])
    return listed(names)


def repos_named(names: Sequence[str]) -> str:
    """Names one or two repositories, and counts more."""
    if 0 < len(names) < 3:
        return plain(listed(names))
    return counted(len(names), "repository", "repositories")
