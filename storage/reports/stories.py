"""Reading what a summary may draw on."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from profiles.history.areas import CONTAINERS
from profiles.narrative.story import Story, lasting
from profiles.work.tally import Facet
from profiles.work.units import WorkItem
from storage.db.expressions import unindexed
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
_LEAST_FOR_MAIN_AUTHOR = 10


def read_story(view: View, items: Sequence[WorkItem] | None = None, *, with_releases: bool = True) -> Story:
    """Reads the story of everybody in the view, or of `items`, which come heaviest first."""
    items = heaviest_items(view, None, MOST_ITEMS + 1) if items is None else items
    releases = releases_in(view) if with_releases and not view.work_picks else []
    return Story(lasting(items[:MOST_ITEMS]), len(items) <= MOST_ITEMS, releases=releases)


def person_story(view: View, profile: Profile) -> Story:
    view = replace(view.within(profile.repos), people=frozenset({profile.person.id})) if profile.repos else view
    story = read_story(view, heaviest_items(view, profile.person.id, MOST_ITEMS + 1))
    founding = [item for item in story.items if item.created][:_FOLDERS_TRIED]
    folders = {item.sha: folder for item in founding if (folder := _new_folder(view, item))}
    areas = [] if view.period or view.picks else list(filter(view.disclosure.shows, _main_author_of(profile)))
    return replace(story, fixes=profile.total.fixes, new_folders=folders, main_author_of=areas)


def _new_folder(view: View, item: WorkItem) -> str:
    """The folder of its largest new file, if no earlier work had changed anything in it."""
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


def _main_author_of(profile: Profile) -> list[str]:
    found: Counter[str] = Counter()
    for repo, own in profile.repos.items():
        everybody = profile.backdrop[repo].facets.get(Facet.AREA, {})
        for area, commits in own.facets.get(Facet.AREA, {}).items():
            if commits >= _LEAST_FOR_MAIN_AUTHOR and 2 * commits > everybody.get(area, 0) and _is_product(area):
                found[area] = commits
    return [area for area, _ in found.most_common()]


def _is_product(folder: str) -> bool:
    return bool(folder) and not _SUPPORTING.search(folder)
