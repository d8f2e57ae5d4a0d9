"""The one path from text to a reply, for Slack and the terminal alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any, TypeVar

from bot.answers.common.remarks import with_remarks
from bot.answers.digests.digest import Digest, show_posted_digest
from bot.answers.frame import frame_of
from bot.answers.help.kinds import COMMAND, NO_REPOSITORY, OPTED_OUT, PROBLEM, STATUS
from bot.answers.kind import Answering
from bot.answers.kinds import KINDS
from bot.answers.request import Report, Request, Response
from bot.history_lookups import VisibleHistory
from bot.questions.context import Context
from bot.questions.directory import Directory
from bot.questions.doubts import PROBLEMS, clarify, ids_in
from bot.questions.kind import Who
from bot.questions.parse import MAX_LENGTH, parse
from bot.questions.question import Intent, Problem, Question
from bot.questions.sentence import Role
from bot.render.reply import Reply
from bot.tools.digests.digest import read_posted_digest
from bot.tools.help.status import tracked_repos
from bot.tools.reading import Reading
from bot.tools.toolbox import Toolbox
from bot.tools.viewer import Viewer
from jobs.installation import Installation
from jobs.runtime.time_limit import run_within
from profiles.digests.news import News
from profiles.errors import OUT_OF_DATE, BylinesError
from profiles.scope import Aspect, Scope, around_sought
from profiles.skills.vocabulary import load_vocabulary
from storage.db.session import Session
from storage.reports.scoping import scoped
from storage.reports.view import open_view

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Answer:
    question: Question
    reply: Reply
    people: list[str]
    """With the members of its teams."""
    repos: list[str]
    teams: list[str]
    report: Report | None
    shareable: bool


class Assistant:
    """Safe to share between threads."""

    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self.toolbox = Toolbox(installation)

    def context(
        self,
        viewer: Viewer,
        today: date,
        previous: Question | None = None,
        slack_person: Callable[[str], int | None] = lambda user_id: None,
    ) -> Context:
        with self.installation.db.read() as session:
            directory = self.toolbox.directories.get(session, viewer.repos(session))

        history = VisibleHistory(self.installation, viewer, today)
        return Context(KINDS, directory, today, viewer.person, previous, slack_person, history)

    def understand(self, text: str, context: Context) -> Question:
        if len(text) > MAX_LENGTH:
            raise BylinesError(f"That question is too long. Keep it under {MAX_LENGTH:,} characters.")
        return self._in_time(lambda: parse(text, context))

    def answer(
        self, question: Question, viewer: Viewer, today: date, *, whole: bool = False, with_report: bool = False
    ) -> Answer:
        """With `whole`, a document instead of one screen."""
        return self._in_time(lambda: self._answer(question, viewer, today, whole, with_report))

    def digest(self, scope: Scope, viewer: Viewer, today: date, news: News | None = None) -> Digest:
        """A digest for posting. Repositories that the readers may not see, and people who opted out, are left out."""
        with self.toolbox.reading(viewer, today) as everything:
            reading = everything.about(scope)
            result = read_posted_digest(reading, news)
            frame = frame_of(Question(Intent.DIGEST, scope), reading)
        return show_posted_digest(result, frame)

    def _in_time(self, work: Callable[[], Result]) -> Result:
        """Waits for this question's turn, and gives up on the work after BYLINES_ANSWER_TIMEOUT."""
        with self.installation.turns.answering():
            return run_within(self.installation.settings.answer_timeout, work)

    def _answer(self, question: Question, viewer: Viewer, today: date, whole: bool, with_report: bool) -> Answer:
        with self.installation.db.read() as session:
            request = self._request(session, question, viewer, today, whole, checked=True)
            question, directory = request.question, request.directory
            kind, response = KINDS.get(question.intent), _respond(request)
            report = response.report
            if (
                kind
                and kind.person_report
                and question.people
                and (kind.most_people or Who.of(question.scope) is Who.ONE)
            ):
                report = partial(kind.person_report, request)
            members = (request.view.people or frozenset()) - request.view.left_out - set(question.people)
            return Answer(
                question,
                with_remarks(response.reply, request.frame),
                [directory.people[person].name for person in question.people]
                + sorted(directory.people[person].name for person in members if person in directory.people),
                [directory.repos[repo].name for repo in question.repos],
                [directory.teams[team].name for team in question.scope.teams],
                report() if with_report else None,
                response.shareable,
            )

    def _request(
        self,
        session: Session,
        question: Question,
        viewer: Viewer,
        today: date,
        whole: bool = False,
        checked: bool = False,
    ) -> Request:
        settings, repos = self.installation.settings, viewer.repos(session)
        directory = self.toolbox.directories.get(session, repos)
        question = _checked(question, viewer, directory) if checked else question
        visible = view = open_view(session, repos, settings.zone, today, directory.other_names)
        if kind := KINDS.get(question.intent):
            scope = around_sought(question.scope) if kind.searches else question.scope
            view = scoped(visible, scope, lambda: load_vocabulary(settings.team_skills()))
        return Request(question, viewer, settings, directory, view, visible, whole)


def _checked(question: Question, viewer: Viewer, directory: Directory) -> Question:
    """A question may come from an old button or from somebody else's, so its scope is checked again."""
    if (kind := KINDS.get(question.intent)) is None:
        return question
    question = replace(question, scope=question.scope.keeping(kind.honours))
    known = {Role.PERSON: directory.people.keys(), Role.TEAM: directory.teams.keys(), Role.REPO: directory.repos.keys()}
    if strangers := sorted((role, one) for role, one in ids_in(question) if one not in known[role]):
        own = (Role.PERSON, viewer.person) in strangers
        return clarify(Problem.UNKNOWN_ASKER if own else PROBLEMS[strangers[0][0]][0])
    if kind.needs_person and not (question.people or (question.scope.teams and not kind.most_people)):
        return clarify(Problem.MISSING_PERSON)
    return question


def _respond(request: Request) -> Response:
    if guidance := _in_place_of_an_answer(request.question, request.reading):
        return _in_two_steps(guidance, request, shareable=False)
    kind = KINDS[request.question.intent]
    if isinstance(kind.respond, Answering):
        return _in_two_steps(kind.respond, request, shareable=kind.shareable)
    return kind.respond(request)


def _in_place_of_an_answer(question: Question, reading: Reading) -> Answering[Any] | None:
    """Returns what to say where no kind can answer the question, and None where its own kind can."""
    viewer, directory = reading.viewer, reading.directory
    kind = KINDS.get(question.intent)
    about_repos = kind and Aspect.REPOS in kind.honours and not question.people
    if not directory.repos and (about_repos or (question.intent == Intent.CLARIFY and not directory.people)):
        return STATUS if tracked_repos(reading) else NO_REPOSITORY
    about_self = question.problem is Problem.UNKNOWN_ASKER and viewer.private
    if about_self and viewer.person and reading.view.disclosure.has_opted_out(viewer.person):
        return OPTED_OUT
    if kind:
        return None
    if question.intent not in tuple(Intent):
        raise BylinesError(OUT_OF_DATE)
    return PROBLEM if question.intent in (Intent.CLARIFY, Intent.NONE) else COMMAND


def _in_two_steps(answering: Answering[Any], request: Request, *, shareable: bool) -> Response:
    result = answering.read(request.reading)
    # A result with no JSON fields, as that of the help, has no report.
    return Response(answering.show(result, request.frame), lambda: result.model_dump(mode="json") or None, shareable)
