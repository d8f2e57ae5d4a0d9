"""Finding out whether a repository can be reached now, without fetching it."""

import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from jobs.forge.credentials import git_credentials
from jobs.forge.problems import token_setting_for
from jobs.git.branch import find_tip
from jobs.git.mirror import check_certificate
from jobs.git.run import GitError, init_bare
from jobs.settings import Settings
from jobs.sync.repo import open_repo
from profiles.errors import BylinesError
from profiles.sources import parse_remote
from storage.history.tables import Repo

_SECONDS = 30


def reach_repo(settings: Settings, repo: Repo) -> None:
    """Raises the problem and its cure, if the repository cannot be reached."""
    try:
        if not parse_remote(repo.source):
            find_tip(open_repo(settings, repo), repo.branch)
            return
        # Not in the mirror, which may be absent or in use.
        with tempfile.TemporaryDirectory() as folder:
            git = replace(init_bare(Path(folder)), timeout=min(settings.git_timeout, _SECONDS))
            ask = partial(git.call_remote, "ls-remote", "--", repo.source, "HEAD")
            if token := git_credentials(settings, repo.source):
                with suppress(GitError):  # As in a sync, git's own credentials come next.
                    ask(credentials=token)
                    return
            ask(credentials={})
    except GitError as error:
        check_certificate(error, repo.source)
        setting = token_setting_for(settings, repo.source)
        keys = f"{setting} or git's credentials" if setting else "git's credentials"
        cure = f"Check the source and the network, and for a private repository {keys}"
        raise BylinesError(f"Cannot reach {repo.source}: {error}. {cure}.") from None
