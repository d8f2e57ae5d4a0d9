"""Who is looking, and so what they may see. Every tool and every answer needs one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from storage.db.session import Session
from storage.history.repos import synced_repos
from storage.history.tables import Repo


@dataclass(frozen=True, slots=True, kw_only=True)
class Viewer:
    """Somebody who reads an answer. With no arguments, it sees only what is open to the whole workspace."""

    person: int | None = None
    """The contributor who is "me"."""
    user: str = ""
    """Their Slack id, if they have one."""
    channels: frozenset[str] = frozenset()
    """The channels whose restricted repositories the readers may see."""
    private: bool = True
    """Whether only the one who asked reads the answer. Quality signals and addresses are shown only then."""
    admin: bool = False
    is_operator: bool = False
    """Whether they run Bylines in a terminal, and see every repository. Only `operator_viewer` sets it."""

    def may_see(self, repo: Repo) -> bool:
        return self.is_operator or repo.open_to(self.channels)

    def may_see_quality(self, person: int, setting: str) -> bool:
        """Says whether they may see the person's quality signals and AI usage, under that BYLINES_QUALITY."""
        if not self.private or setting == "off":
            return False
        return setting == "private" or person == self.person

    def repos(self, session: Session) -> Mapping[int, Repo]:
        """Returns the repositories that they may see and that have been synced, by id."""
        return synced_repos(session, None if self.is_operator else self.channels)

    def for_model(self) -> "Viewer":
        """Returns the same person without restricted or held repositories and without quality signals.

        Whatever may reach a model is read as this viewer, since we cannot know where a model's output goes.
        """
        return replace(self, channels=frozenset(), private=False, admin=False, is_operator=False)


def operator_viewer(person: int | None = None, user: str = "") -> Viewer:
    """Returns the viewer for somebody who can run commands on the server, and could read the database anyway."""
    return Viewer(person=person, user=user, admin=True, is_operator=True)
