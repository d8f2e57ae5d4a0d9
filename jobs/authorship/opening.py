"""Opening a repository at the tip that its files were listed at."""

from jobs.git.failures import failure_from
from jobs.git.run import Git, GitError
from jobs.settings import Settings
from jobs.sync.repo import open_repo
from profiles.authorship.unread import Cause, Failure
from profiles.errors import BylinesError
from storage.authorship.tables import Tree
from storage.history.tables import Repo


def open_tip(settings: Settings, repo: Repo, tree: Tree) -> Git | Failure:
    """Opens the repository, and checks that it has the tip.

    Without that check, a repository that is gone would look like a failure of each of its files.
    """
    try:
        git = open_repo(settings, repo)
    except BylinesError as error:
        return Failure(Cause.UNREACHABLE, str(error))
    try:
        git.run("cat-file", "-t", tree.head)
    except GitError as error:
        return Failure(Cause.UNREACHABLE, str(error))
    except BylinesError as error:
        return failure_from(error)
    return git
