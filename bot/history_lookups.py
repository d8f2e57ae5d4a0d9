"""What the parser asks of the history that one asker may see."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date

from bot.questions.context import History
from bot.tools.viewer import Viewer
from jobs.installation import Installation
from profiles.history.releases import RepoTags
from profiles.scope import Scope
from profiles.skills.vocabulary import Vocabulary, load_vocabulary
from storage.reports.members import members_of
from storage.reports.paths import has_path
from storage.reports.roster import read_roster
from storage.reports.scoping import about, is_vast, scoped
from storage.reports.tags import tags_in
from storage.reports.totals import by_person
from storage.reports.view import View, open_view
from storage.teams.teams import own_teams, team_people

_COMMITS_OF_A_SUBJECT = 3


class VisibleHistory(History):
    """Answers the parser's look-ups from the database. Paths and tags are remembered for the object's life."""

    def __init__(self, installation: Installation, viewer: Viewer, today: date) -> None:
        self._installation = installation
        self._viewer = viewer
        self._today = today
        self._paths: dict[tuple[str, tuple[int, ...]], bool] = {}
        self._tags: dict[tuple[int, ...], Mapping[int, RepoTags]] = {}
        self.zone = installation.settings.zone

    def has_path(self, path: str, repos: Sequence[int]) -> bool:
        key = (path, tuple(repos))
        if key not in self._paths:
            with self._view(repos) as view:
                self._paths[key] = has_path(view, path)
        return self._paths[key]

    def mentions(self, topic: str) -> bool:
        return self._has_commits(topic, 1)

    def is_subject(self, words: str) -> bool:
        return self._has_commits(words, _COMMITS_OF_A_SUBJECT)

    def is_vast(self, scope: Scope) -> bool:
        with self._view() as visible:
            return is_vast(visible, scope, self._vocabulary)

    def active(self, people: Sequence[int], scope: Scope) -> list[int]:
        with self._view() as visible:
            worked = by_person(scoped(visible, scope.but(people=tuple(people), teams=()), self._vocabulary))
        return [person for person in people if person in worked]

    def tags(self, repos: Sequence[int]) -> Mapping[int, RepoTags]:
        key = tuple(repos)
        if key not in self._tags:
            with self._view(repos) as view:
                self._tags[key] = tags_in(view)
        return self._tags[key]

    def own_teams(self) -> list[int]:
        with self._installation.db.read() as session:
            return [team.id for team in own_teams(session, self._viewer.user, self._viewer.person)]

    def circles(self, people: Sequence[int]) -> list[set[int]]:
        with self._installation.db.read() as session:
            teammates = team_people(session, own_teams(session, self._viewer.user, self._viewer.person))
            members = {person for person, account in members_of(session, people).items() if not account.gone}
            asker = self._viewer.person or 0
            roster = read_roster(session, self._viewer.repos(session).keys(), {asker, *people})
        repos = {entry.person.id: set(entry.repos) for entry in roster}
        neighbours = {one for one in people if repos.get(one, set()) & repos.get(asker, set())}
        if len(neighbours) > 1:  # Where several share the asker's repositories, none of the namesakes is ruled out.
            neighbours = set()
        return [teammates.intersection(people), members, neighbours]

    def _has_commits(self, topic: str, least: int) -> bool:
        """Says whether at least that many commits are about the topic."""
        with self._view() as view:
            selection = about(view, topic, self._vocabulary())
            return bool(selection and len(view.session.rows(selection.ids.limit(least))) == least)

    def _vocabulary(self) -> Vocabulary:
        return load_vocabulary(self._installation.settings.team_skills())

    @contextmanager
    def _view(self, repos: Sequence[int] = ()) -> Iterator[View]:
        """Opens a view of those of the repositories that the asker may see, or of all of them if none is given."""
        with self._installation.db.read() as session:
            visible = self._viewer.repos(session)
            chosen = {key: visible[key] for key in repos if key in visible} if repos else visible
            yield open_view(session, chosen, self._installation.settings.zone, self._today)
