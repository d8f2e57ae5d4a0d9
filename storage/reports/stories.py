"""Reading what a summary may draw on."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from profiles.history.areas import CONTAINERS
from profiles.narrative.story import MOST_PROJECTS, Story, lasting
from profiles.work.units import SHIPPED, WorkItem
from storage.authorship.files import listed_repos
from storage.authorship.tables import TreeFile
from storage.db.expressions import among, unindexed
from storage.history.commits import with_hashes
from storage.history.tables import ITEM, ChangeRow, CommitRow, PathRow
from storage.reports.profile import Profile
from storage.reports.releases import releases_in
from storage.reports.view import View
from storage.reports.work import heaviest_items

MOST_ITEMS = 500
"""Projects are looked for among this many of the heaviest."""
_FOLDERS_TRIED = 6
_SUPPORTING = re.compile(r"(?:^|/)(?:\.|(?:docs?|examples?|scripts?|tests?\w*)(?:/|$))")
_CHECKED_FOR_LASTING = 100
_GONE = 0.6
"""What is left of the weight of work whose files are no longer there."""


def read_story(view: View, items: Sequence[WorkItem] | None = None, *, with_releases: bool = True) -> Story:
    """Reads the story of everybody in the view, or of `items`, which come heaviest first."""
    if items is None:
        items = heaviest_items(view, None, MOST_ITEMS + 1)
    releases = releases_in(view) if with_releases and not view.work_filters else []
    kept = lasting(items[:MOST_ITEMS])
    if not view.work_filters:
        kept = _without_bots_upkeep(kept)
    # What was removed long afterwards was still the work of its period.
    if not view.period:
        kept = _by_what_lasts(view, kept)
    return Story(kept, complete=len(items) <= MOST_ITEMS, releases=releases)


def person_story(view: View, profile: Profile) -> Story:
    """Reads the story of one person's work, with the folders that it began."""
    if profile.repos:
        view = replace(view.within(profile.repos), people=frozenset({profile.person.id}))
    story = read_story(view, heaviest_items(view, profile.person.id, MOST_ITEMS + 1))
    founding = [item for project in story.named_projects(MOST_PROJECTS) for item in project.founding]
    folders = {}
    for item in founding[:_FOLDERS_TRIED]:
        if folder := _new_folder(view, item):
            folders[item.sha] = folder
    return replace(story, new_folders=folders)


def _without_bots_upkeep(items: Sequence[WorkItem]) -> Sequence[WorkItem]:
    """Leaves out dependency updates and the like whose author has no name, unless there is nothing else."""
    return [item for item in items if item.author or item.kind in SHIPPED] or items


def _by_what_lasts(view: View, items: Sequence[WorkItem]) -> list[WorkItem]:
    """Moves down those of the heaviest items whose main files are all gone. A file that only moved keeps its name."""
    checked = items[:_CHECKED_FOR_LASTING]
    repo_ids = {repo.name: repo.id for repo in view.repos.values()}
    listed = listed_repos(view.session, {repo_ids[item.repo] for item in checked})
    if not listed:
        return list(items)
    names = {_file_name(path) for item in checked for path in item.paths}
    at_tip = select(TreeFile.repo_id, TreeFile.name).where(among(TreeFile.name, names))
    kept = {(repo, name) for repo, name in view.session.rows(at_tip)}
    weighed = []
    for item in checked:
        repo = repo_ids[item.repo]
        is_gone = item.paths and repo in listed and not any((repo, _file_name(path)) in kept for path in item.paths)
        weighed.append(replace(item, weight=item.weight * _GONE) if is_gone else item)
    return sorted([*weighed, *items[len(checked) :]], key=lambda item: -item.weight)


def _file_name(path: str) -> str:
    return path.rpartition("/")[2].lower()


def _new_folder(view: View, item: WorkItem) -> str:
    """Returns the folder of the item's largest new file, or "" if earlier work had changed anything in it."""
    folder = item.created[0].rpartition("/")[0]
    if folder.rpartition("/")[2] in CONTAINERS or not _is_product(folder) or not view.disclosure.shows(folder):
        return ""
    repo = next(repo.id for repo in view.repos.values() if repo.name == item.repo)
    lead = select(CommitRow.id).where(with_hashes(repo, [item.sha])).correlate(None).scalar_subquery()
    by_others = (
        select(ChangeRow.commit_id)
        .join_from(PathRow, ChangeRow, ChangeRow.path_id == PathRow.id)
        .join(CommitRow, CommitRow.id == unindexed(ChangeRow.commit_id))
        .where(PathRow.repo_id == repo, PathRow.path.between(f"{folder}/", f"{folder}0"))
        .where(unindexed(ChangeRow.commit_id) < lead, ITEM.is_distinct_from(lead))
    )
    return folder if view.session.value(by_others.limit(1)) is None else ""


def _is_product(folder: str) -> bool:
    """Says whether the folder is not hidden, and is not one for docs, examples, scripts or tests."""
    return bool(folder) and not _SUPPORTING.search(folder)
