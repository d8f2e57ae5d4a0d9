"""What a repository is at its tip: its README's opening, and the areas that it still has."""

from collections import Counter

from sqlalchemy import select

from profiles.history.areas import area_of
from storage.authorship.tables import TreeFile
from storage.history.tables import Repo
from storage.readmes.readmes import read_readme
from storage.reports.view import View


def read_opening(view: View, repo: Repo) -> tuple[str, str] | None:
    """Returns the README's path and its opening as they may be shown, or None if no opening is stored."""
    readme = read_readme(view.session, repo)
    if not (readme and readme.opening):
        return None
    return view.disclosure.text(readme.path), view.disclosure.text(readme.opening)


def files_by_area(view: View, repo: Repo) -> dict[str, int]:
    """Counts the written files at the tip in each area that may be shown. Those at the top are under ""."""
    paths = view.session.column(select(TreeFile.path).where(TreeFile.repo_id == repo.id))
    files = Counter(area_of(path) for path in paths)
    return {area: count for area, count in files.items() if view.disclosure.shows(area)}
