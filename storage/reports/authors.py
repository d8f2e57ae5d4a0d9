"""Whose lines are in some of today's files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import String, and_, case, false, func, or_, select, type_coerce

from profiles.authorship.codeowners.dialects import DIALECTS
from profiles.authorship.holdings import CodeFile
from profiles.authorship.lines import Origins
from profiles.authorship.unread import Cause, Skip
from profiles.history.files import FileRole
from profiles.periods import DAY
from storage.authorship.files import identities_by_commit, read_trees
from storage.authorship.tables import AuthorshipRow, ReadFailure, Task, TreeFile
from storage.db.expressions import Condition, among, during, unindexed
from storage.history.tables import ChangeRow, CommitRow, PathRow
from storage.people.tables import AUTHOR, IdentityRow
from storage.reports.involvement import CommitsMade, count_commits
from storage.reports.paths import file_then_folder, is_like, like_pattern, may_be_found, touching
from storage.reports.totals import by_person
from storage.reports.view import View
from storage.reports.work import COMMITS, Evidence, evidence_from

CHANGING_DAYS = 365
_ENOUGH_BLAMED = 0.95
"""The files of the latest commits may still wait for their turn."""
_FILES_FOR_OWNERS = 50
_CHARACTERS_FOR_OWNERS = 5_000
"""The most that those files' paths may have together. Their length decides how long matching takes."""
_CODE_AND_TESTS = (FileRole.CODE, FileRole.TEST)
_STALL = select(ReadFailure.cause).where(ReadFailure.repo_id == TreeFile.repo_id, ReadFailure.task == Task.BLAME)
# A file that waits in a repository which cannot be read has failed too.
_CAUSE = func.coalesce(TreeFile.cause, case((TreeFile.wanted_at.is_not(None), _STALL.scalar_subquery())))
# The last two are read as names, because converting thousands of nulls takes as long as the query.
_FILES = select(TreeFile.id, TreeFile.repo_id, TreeFile.path, TreeFile.role, TreeFile.lines).add_columns(
    type_coerce(TreeFile.skip, String), type_coerce(_CAUSE, String)
)
_WRITER = IdentityRow.id == AuthorshipRow.identity_id


class ListedFile(NamedTuple):
    """A file at a repository's tip."""

    id: int
    repo: int
    path: str
    role: str
    lines: int | None
    """It is None until the file is blamed, and where that failed."""
    skip: Skip | None
    cause: Cause | None
    """Why its blame failed."""


@dataclass(frozen=True, slots=True)
class Location:
    """A file, a folder, the files that fit a pattern, or with an empty path a repository."""

    repo: int
    path: str
    """The path as it is in git. It has not been through the disclosure."""
    files: Sequence[ListedFile]
    """The files that count. In a folder with any code, that is the code and its tests: data would drown them."""
    set_aside: Sequence[ListedFile]
    """Its other files."""

    @property
    def is_file(self) -> bool:
        return self.files[0].path == self.path

    @property
    def lines(self) -> int:
        return sum(file.lines or 0 for file in self.files)


def had_their_turn(files: Collection[ListedFile]) -> bool:
    """Tells whether blame has been tried on nearly all of the files."""
    tried = sum(file.lines is not None or file.cause is not None for file in files)
    return tried >= max(_ENOUGH_BLAMED * len(files), 1)


def read_listed(view: View, ids: Collection[int]) -> list[ListedFile]:
    """Returns the files at the tips that have those ids."""
    return _files(view, among(TreeFile.id, ids))


def locate(view: View, typed: str, without: Sequence[str] = ()) -> list[Location]:
    """Returns everything at the tips that is called that, the main one first. The start of a path may be left off.

    The files in the paths of `without` are in none of them.
    """
    path, like = like_pattern(typed)
    in_repos = among(TreeFile.repo_id, view.repos)
    excluded = {file.id for file in excluded_files(view, without)}
    if not path:
        return _locations([file for file in _files(view, in_repos) if file.id not in excluded], lambda file: "")
    by_name = (TreeFile.name == path.rpartition("/")[2].lower()) & among(unindexed(TreeFile.repo_id), view.repos)
    for pattern, is_folder in file_then_folder(typed, like):
        fits = is_like(view, pattern, TreeFile.path)
        if not typed.startswith("/"):
            fits |= is_like(view, f"%/{pattern}", TreeFile.path)
        fits &= in_repos if is_folder or "*" in path else by_name
        files = [file for file in _files(view, fits) if file.id not in excluded and may_be_found(view, file.path, path)]
        if files:
            return _locations_called(path, files, is_folder)
    return []


def locate_by_stem(view: View, typed: str, without: Sequence[str] = ()) -> list[Location]:
    """Returns the files that are called that but for their extension, the main one first."""
    if not typed.replace("-", "_").isidentifier():
        return []
    has_stem = is_like(view, f"{like_pattern(typed)[1]}.%", TreeFile.name)
    excluded = {file.id for file in excluded_files(view, without)}
    files = []
    for file in _files(view, has_stem & among(TreeFile.repo_id, view.repos)):
        name = file.path.rpartition("/")[2]
        if name.count(".") == 1 and file.id not in excluded and may_be_found(view, file.path, name):
            files.append(file)
    return _locations(files, lambda file: file.path)


def location_of(view: View, repo: int, path: str) -> Location:
    """Returns the location of one of today's files."""
    return Location(repo, path, _files(view, (TreeFile.repo_id == repo) & (TreeFile.path == path)), [])


def excluded_files(view: View, paths: Sequence[str]) -> list[ListedFile]:
    """Returns the files in the paths that a scope leaves out. A whole path comes before the end of one."""
    files: list[ListedFile] = []
    for path in paths:
        for location in locate(view, f"/{path.removeprefix('./')}") or locate(view, path):
            files += [*location.files, *location.set_aside]
    return files


def files_of(locations: Iterable[Location]) -> list[ListedFile]:
    """Returns the files that count in those locations, each once."""
    return list({file.id: file for location in locations for file in location.files}.values())


def lines_by_person(view: View, files: Iterable[ListedFile]) -> Counter[int]:
    """Counts the lines that each person wrote in those files, as they are today."""
    lines = select(IdentityRow.person_id, func.sum(AuthorshipRow.lines)).join_from(AuthorshipRow, IdentityRow, _WRITER)
    lines = lines.where(among(AuthorshipRow.file_id, (file.id for file in files))).group_by(IdentityRow.person_id)
    return Counter({person: int(count) for person, count in view.session.rows(lines) if person})


def largest_commit(view: View, location: Location, person: int) -> str | None:
    """Returns the hash of the person's commit that most of the location's lines come from."""
    own = (
        select(AuthorshipRow.sha)
        .join(IdentityRow, _WRITER)
        .where(among(unindexed(AuthorshipRow.file_id), (file.id for file in location.files)))
        .where(IdentityRow.person_id == person)
    )
    return view.session.value(
        own.group_by(AuthorshipRow.sha).order_by(func.sum(AuthorshipRow.lines).desc(), AuthorshipRow.sha)
    )


def commits_by_person(view: View, repo: int, origins: Origins) -> dict[int, Counter[str]]:
    """Counts, for each person, how many of those lines come from each of their commits."""
    identities = identities_by_commit(view.session, repo, set(origins))
    people = view.session.mapping(
        select(IdentityRow.id, IdentityRow.person_id).where(among(IdentityRow.id, identities.values()))
    )
    found: dict[int, Counter[str]] = defaultdict(Counter)
    for sha in origins:
        if person := people.get(identities.get(sha, 0)):
            found[person][sha] += 1
    return found


def read_commit(view: View, repo: int, sha: str) -> Evidence | None:
    rows = view.session.rows(COMMITS.where(CommitRow.sha == sha, unindexed(CommitRow.repo_id) == repo))
    return evidence_from(view, rows[0]) if rows else None


def owners_declared(view: View, location: Location) -> tuple[str, ...]:
    """Returns the owners to whom CODEOWNERS gives most of the lines in the location's largest files."""
    tree = read_trees(view.session, [location.repo]).get(location.repo)
    if tree is None or not tree.codeowners:
        return ()
    rules = DIALECTS[tree.codeowners_dialect].read(tree.codeowners)
    lines_of_owners: Counter[tuple[str, ...]] = Counter()
    characters = 0
    for file in sorted(location.files, key=lambda file: -(file.lines or 0))[:_FILES_FOR_OWNERS]:
        lines_of_owners[rules.owners_of(file.path)] += file.lines or 1
        characters += len(file.path)
        if characters > _CHARACTERS_FOR_OWNERS:
            break
    owners = max(lines_of_owners, key=lines_of_owners.__getitem__, default=())
    return tuple(owner for owner in owners if view.disclosure.shows(owner))


def handles_of(view: View, person: int) -> set[str]:
    """Returns the addresses and logins by which CODEOWNERS might name the person, in lower case."""
    identities = select(IdentityRow.address, IdentityRow.account_login).where(IdentityRow.person_id == person)
    handles = set()
    for address, account_login in view.session.rows(identities):
        handles.add(address)
        logins = [account_login]
        if "@users.noreply." in address:
            logins.append(address.partition("@")[0].rpartition("+")[2])
        handles.update(f"@{login}".lower() for login in logins if login)
    return handles


def touching_location(view: View, location: Location) -> View:
    """Narrows the view to the commits that changed the location, under earlier names too."""
    view = view.within([location.repo])
    if not location.path:
        return view
    if view.disclosure.shows(location.path):
        commits = touching(view, f"/{location.path}").ids
    else:  # No search finds such a path, but this one was reached by another part of its name.
        paths = among(PathRow.path, (file.path for file in location.files)) & (PathRow.repo_id == location.repo)
        commits = select(ChangeRow.commit_id).join(PathRow, PathRow.id == ChangeRow.path_id).where(paths)
    return replace(view, filters=(*view.filters, CommitRow.id.in_(commits)))


def commits_to(view: View, locations: Iterable[Location]) -> Condition:
    """Returns the condition that a commit changed any of the locations."""
    each = []
    for location in locations:
        in_repo = [] if location.path else [CommitRow.repo_id == location.repo]
        each.append(and_(*in_repo, *touching_location(view, location).filters))
    return or_(false(), *each)


def commits_there(view: View, *locations: Location) -> dict[int, CommitsMade]:
    """Returns each person's commits to those locations. A commit that changed several counts once."""
    if not view.filters and not any(location.path for location in locations):
        tallies = by_person(view.within(location.repo for location in locations))
        return {key: CommitsMade(each.commits, each.last_at or 0) for key, each in tallies.items() if each.commits}
    return count_commits(view, commits_to(view, locations))


def code_files(view: View, listed: Sequence[ListedFile]) -> list[CodeFile]:
    """Returns those of the files that are the product's code, each with its authors and its latest changes."""
    files = {}
    for each in listed:
        if each.role == FileRole.CODE and each.lines:
            files[each.id] = CodeFile(each.repo, each.path, each.lines, Counter(), {}, each.id)
    lines = select(AuthorshipRow.file_id, IdentityRow.person_id, AuthorshipRow.lines).join(IdentityRow, _WRITER)
    for key, person, count in view.session.rows(lines.where(among(AuthorshipRow.file_id, files))):
        files[key].authors[person or 0] += count
    by_path = {(file.repo, file.path): file for file in files.values()}
    for repo, path, commit, person in view.session.rows(
        select(CommitRow.repo_id, PathRow.path, CommitRow.id, IdentityRow.person_id)
        .join_from(CommitRow, IdentityRow, AUTHOR)
        .join(ChangeRow, ChangeRow.commit_id == CommitRow.id)
        .join(PathRow, PathRow.id == unindexed(ChangeRow.path_id))
        .where(among(CommitRow.repo_id, {repo for repo, _ in by_path}), ChangeRow.added + ChangeRow.deleted > 0)
        .where(during(CommitRow.authored_at, (view.now - CHANGING_DAYS * DAY, view.now)))
    ):
        if file := by_path.get((repo, path)):
            file.changes[commit] = person or 0
    return list(files.values())


def is_deleted(view: View, repo: int, folder: str) -> bool:
    """Says whether the folder has no file at the tip. It says no where the files have not been listed yet."""
    own = select(TreeFile.id).where(TreeFile.repo_id == repo).limit(1)
    inside = own.where(TreeFile.path.startswith(f"{folder}/", autoescape=True))
    return view.session.value(inside) is None and view.session.value(own) is not None


def _files(view: View, which: Condition) -> list[ListedFile]:
    files = []
    for key, repo, path, role, lines, skip_name, cause_name in view.session.rows(_FILES.where(which)):
        skip = Skip[skip_name] if skip_name else None
        cause = Cause[cause_name] if cause_name else None
        files.append(ListedFile(key, repo, path, role, lines, skip, cause))
    return files


def _locations_called(path: str, files: list[ListedFile], is_folder: bool) -> list[Location]:
    """Groups the files that a typed path found. The location whose whole path was typed comes first."""
    folder_of_that_name = re.compile(rf"^(?:.*?/)??{re.escape(path)}/", re.IGNORECASE)

    def place_of(file: ListedFile) -> str:
        if "*" in path:
            return path
        folder = folder_of_that_name.match(file.path) if is_folder else None
        return folder[0] if folder else file.path

    return sorted(_locations(files, place_of), key=lambda each: each.path.rstrip("/").lower() != path.lower())


def _locations(files: list[ListedFile], place: Callable[[ListedFile], str]) -> list[Location]:
    """Groups the files by repository and place. Those with the product's code come first, and then the largest."""
    groups: dict[tuple[int, str], list[ListedFile]] = defaultdict(list)
    for file in files:
        groups[file.repo, place(file)].append(file)
    found = []
    for (repo, path), own in groups.items():
        code = [file for file in own if file.role in _CODE_AND_TESTS]
        rest = [file for file in own if file.role not in _CODE_AND_TESTS]
        found.append(Location(repo, path, code, rest) if code else Location(repo, path, rest, []))
    return sorted(found, key=lambda each: (not _has_code(each), -each.lines, each.path))


def _has_code(location: Location) -> bool:
    return any(file.role == FileRole.CODE for file in location.files)
