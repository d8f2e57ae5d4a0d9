"""What is said of somebody who wrote some code, however that code was found."""

from collections.abc import Iterable
from datetime import date

from bot.tools.code.contributors import Citation, Contact
from storage.reports.view import View


class Author(Contact):
    """Somebody who worked on some code."""

    lines: int | None
    """How many of today's lines are theirs by git blame. Null where the result goes by commits."""
    of_lines: int | None
    commits: int
    """Their commits to the path. For a definition or a message, those that its present lines come from."""
    coauthored_commits: int | None
    """Other people's commits, of the same sort, that name them as a co-author."""
    reviews: int | None
    """Other people's pull requests with such a commit that they reviewed, where a forge is connected."""
    areas: list[str]
    """The folders of the code."""
    last_touched: date
    """The day of the latest of their commits."""
    main_change: Citation | None
    """The commit that is behind more of their lines than any other."""


class BlamedAuthor(Author):
    """An author whose lines are known."""

    lines: int
    """How many of today's lines are theirs by git blame."""
    of_lines: int


def folders_of(view: View, paths: Iterable[str]) -> list[str]:
    """Returns the folders of some of git's paths, as they may be shown."""
    folders = (view.disclosure.text(path).rpartition("/")[0] for path in paths)
    return list(dict.fromkeys(folder for folder in folders if folder))
