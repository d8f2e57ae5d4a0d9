"""Who "me" is in a terminal."""

from bot.tools.toolbox import Toolbox
from bot.tools.viewer import Viewer, operator_viewer
from jobs.git.user import git_user


def terminal_viewer(toolbox: Toolbox, email: str) -> Viewer:
    """Returns the operator, as the person with that address, or with none as the person whom git is configured for."""
    if email:
        return toolbox.operator(email)
    user = git_user()
    viewer = toolbox.operator(user.email)
    if viewer.person is not None:
        return viewer
    # A forge often puts another address on the commits that it merges, and keeps the name.
    return operator_viewer(_only_person_named(toolbox, user.name), viewer.user)


def _only_person_named(toolbox: Toolbox, name: str) -> int | None:
    """Returns the one contributor who has that full name. A single word, such as "root" or "Sam", proves nothing."""
    if len(name.split()) < 2:
        return None
    with toolbox.installation.db.read() as session:
        directory = toolbox.directories.get(session, operator_viewer().repos(session))
    people = directory.with_full_name(name)
    return people[0] if len(people) == 1 else None
