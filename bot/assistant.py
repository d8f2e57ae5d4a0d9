"""The one path from text to a reply, for Slack and the terminal alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, TypeVar

from bot.answers.common.remarks import with_remarks
from bot.answers.common.tickets import with_ticket_links
from bot.answers.digests.digest import Digest, show_posted_digest
from bot.answers.frame import frame_of
from bot.answers.help.kinds import COMMAND, NO_REPOSITORY, OPTED_OUT, PROBLEM, STATUS, UNSURE
from bot.answers.kind import Answering, AnswerKind
from bot.answers.kinds import KINDS
from bot.answers.subjects import with_subject
from bot.history_lookups import VisibleHistory
from bot.model.answering import ModelAnswerer
from bot.model.turns import Turn
from bot.questions.context import Context
from bot.questions.directory import Directory
from bot.questions.doubts import PROBLEMS, clarify, ids_in
from bot.questions.instant import is_instant, names_what_is_closed
from bot.questions.kind import Who
from bot.questions.parse import MAX_LENGTH, parse
from bot.questions.question import Intent, Problem, Question
from bot.questions.sentence import Role
from bot.render.reply import Reply
from bot.tools.digests.digest import read_posted_digest
from bot.tools.help.status import tracked_repos
from bot.tools.people.profile import read_profile_report
from bot.tools.reading import Reading
from bot.tools.result import Result
from bot.tools.toolbox import Toolbox
from bot.tools.viewer import Viewer
from jobs.installation import Installation
from jobs.runtime.time_limit import run_within
from profiles.digests.news import News
from profiles.errors import OUT_OF_DATE, BylinesError
from profiles.scope import Aspect, Scope

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Answer:
    question: Question
    reply: Reply
    people: Sequence[str] = ()
    """With the members of its teams."""
    repos: Sequence[str] = ()
    teams: Sequence[str] = ()
    shareable: bool = False
    """Whether the same question makes sense posted to a channel."""
    results: Sequence[Result] = ()
    """What the reply was made from, and then the profile, where that was asked for."""

    @property
    def report(self) -> dict[str, Any] | None:
        """Returns the results as one JSON object, or None if they have no fields, as with the help."""
        fields: dict[str, Any] = {}
        for result in self.results:
            fields |= result.model_dump(mode="json")
        return fields or None


class Assistant:
    """Reads questions and answers them. It is safe to share between threads."""

    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self.toolbox = Toolbox(installation)
        self.model = ModelAnswerer(self.toolbox)

    def context(
        self,
        viewer: Viewer,
        today: date,
        previous: Question | None = None,
        slack_person: Callable[[str], int | None] = lambda user_id: None,
    ) -> Context:
        """Returns what the parser needs to read that viewer's questions."""
        with self.installation.db.read() as session:
            directory = self.toolbox.directories.get(session, viewer.repos(session))

        history = VisibleHistory(self.installation, viewer, today)
        return Context(KINDS, directory, today, viewer.person, previous, slack_person, history)

    def understand(self, text: str, context: Context) -> Question:
        if len(text) > MAX_LENGTH:
            raise BylinesError(f"That question is too long. Keep it under {MAX_LENGTH:,} characters.")
        return self._in_time(lambda: parse(text, context))

    def is_for_the_model(self, text: str, question: Question, context: Context, earlier: Sequence[Turn]) -> bool:
        """Says whether a language model should answer the text, which the built-in reader has read as `question`."""
        follows_model = context.previous is not None and context.previous.intent == Intent.MODEL
        asked_back = bool(follows_model and earlier and earlier[-1].reply.rstrip().endswith("?"))
        if not self.installation.settings.llm_answers:
            return False
        if is_instant(text, question, context, model_asked_back=asked_back):
            return False
        # The model could not answer about a restricted repository, and is not to learn its name.
        open_to_all = self.context(Viewer(), context.today).directory
        return not names_what_is_closed(text, question, context.directory, open_to_all)

    def answer(
        self, question: Question, viewer: Viewer, today: date, *, whole: bool = False, with_report: bool = False
    ) -> Answer:
        """Answers with one screen, or with `whole` a document. `with_report` also reads what only the JSON needs."""
        return self._in_time(lambda: self._answer(question, viewer, today, whole, with_report))

    def digest(self, scope: Scope, viewer: Viewer, today: date, news: News | None = None) -> Digest:
        """Returns a digest for posting. It leaves out what its readers may not see, and those who opted out."""
        with self.toolbox.reading(viewer, today) as everything:
            reading = everything.about(scope)
            result = read_posted_digest(reading, news)
            frame = frame_of(Question(Intent.DIGEST, scope), reading)
        digest = show_posted_digest(result, frame)
        tracker = frame.settings.ticket_url
        thread = [with_ticket_links(reply, tracker) for reply in digest.thread]
        return replace(digest, message=with_ticket_links(digest.message, tracker), thread=thread)

    def _in_time(self, work: Callable[[], Value]) -> Value:
        """Waits for this question's turn, and gives up on the work after BYLINES_ANSWER_TIMEOUT."""
        with self.installation.turns.answering():
            return run_within(self.installation.settings.answer_timeout, work)

    def _answer(self, question: Question, viewer: Viewer, today: date, whole: bool, with_report: bool) -> Answer:
        with self.toolbox.reading(viewer, today) as everything:
            question = _checked(question.unanswered(), viewer, everything.directory)
            kind = KINDS.get(question.intent)
            reading = _reading_of(question, everything, whole)
            guidance = _in_place_of_an_answer(question, reading)
            answering = guidance or KINDS[question.intent].respond
            results = [answering.read(reading)]
            if with_report and kind and not guidance and _reports_profile(kind, question):
                results.append(read_profile_report(reading))
            frame = frame_of(question, reading)
        directory = reading.directory
        members = (reading.view.people or frozenset()) - reading.view.left_out - set(question.people)
        people = [directory.people[person].name for person in question.people]
        people += sorted(directory.people[person].name for person in members if person in directory.people)
        reply = answering.show(results[0], frame)
        if kind:
            reply = with_remarks(reply, frame, kind)
        return Answer(
            with_subject(question, results[0], directory),
            with_ticket_links(reply, frame.settings.ticket_url, whole=whole),
            people=people,
            repos=[directory.repos[repo].name for repo in question.repos],
            teams=[directory.teams[team].name for team in question.scope.teams],
            shareable=bool(kind and kind.shareable and not guidance),
            results=results,
        )


def _checked(question: Question, viewer: Viewer, directory: Directory) -> Question:
    """Returns the question with its scope checked again, since it may come from an old button or another's."""
    kind = KINDS.get(question.intent)
    if kind is None:
        return question
    question = replace(question, scope=question.scope.keeping(kind.honours))
    known = {Role.PERSON: directory.people.keys(), Role.TEAM: directory.teams.keys(), Role.REPO: directory.repos.keys()}
    strangers = sorted((role, one) for role, one in ids_in(question) if one not in known[role])
    if (Role.PERSON, viewer.person) in strangers:
        return clarify(Problem.UNKNOWN_ASKER)
    if strangers:
        role, _ = strangers[0]
        return clarify(PROBLEMS[role][0])
    team_will_do = question.scope.teams and not kind.most_people
    if kind.needs_person and not question.people and not team_will_do:
        return clarify(Problem.MISSING_PERSON)
    return question


def _reading_of(question: Question, everything: Reading, whole: bool) -> Reading:
    """Narrows a reading of all that the viewer may see to what the question is about."""
    reading = replace(everything, whole=whole, page=question.page, argument=question.argument, before=question.before)
    if question.problem is Problem.UNSURE and question.pending and not question.pending.continued:
        repos = tuple(repo for repo in question.pending.repos if repo in everything.directory.repos)
        return reading.about(Scope(repos=repos or None))
    kind = KINDS.get(question.intent)
    return reading.about(question.scope, searching=kind.searches) if kind else reading


def _reports_profile(kind: AnswerKind, question: Question) -> bool:
    is_about_one = kind.most_people or Who.of(question.scope) is Who.ONE
    return bool(kind.reports_profile and question.people and is_about_one)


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
    if question.problem is Problem.UNSURE:
        return UNSURE
    return PROBLEM if question.intent in (Intent.CLARIFY, Intent.NONE) else COMMAND
