"""What an answer that rests on blame has to do without."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from profiles.authorship.unread import Cause
from storage.authorship.failures import incomplete_repos, read_failures
from storage.authorship.files import listed_repos
from storage.authorship.tables import ReadFailure, Task
from storage.reports.authors import ListedFile
from storage.reports.view import View


@dataclass(frozen=True, slots=True)
class Gaps:
    failed: Counter[Cause]
    """How many files could not be blamed, by cause."""
    waiting: int
    """How many have not had their turn."""
    unlisted: dict[int, Cause | None]
    """The repositories whose files are not known. The cause is None where listing them has not been tried."""
    rules: Sequence[ReadFailure]
    """The files of rules that could not be read."""

    @property
    def failed_to_read(self) -> bool:
        """Says whether files are missing that waiting alone may not bring."""
        return bool(self.failed) or any(self.unlisted.values())

    @property
    def lack_files(self) -> bool:
        return bool(self.failed or self.waiting or self.unlisted)


def find_gaps(view: View, repos: Collection[int], files: Iterable[ListedFile] = ()) -> Gaps:
    """Returns the gaps among those files, and in those repositories as a whole."""
    failed = Counter[Cause]()
    waiting = 0
    for file in files:
        if file.cause:
            failed[file.cause] += 1
        elif file.lines is None:
            waiting += 1
    if incomplete_repos(view.session).isdisjoint(repos):
        return Gaps(failed, waiting, unlisted={}, rules=[])
    listed = listed_repos(view.session, repos)
    unlisted: dict[int, Cause | None] = {key: None for key in repos if view.repos[key].progress and key not in listed}
    rules = []
    for failure in read_failures(view.session, repos, Task.LISTING, Task.RULES):
        if failure.task is Task.LISTING:
            unlisted[failure.repo_id] = failure.cause
        else:
            rules.append(failure)
    return Gaps(failed, waiting, unlisted, rules)
