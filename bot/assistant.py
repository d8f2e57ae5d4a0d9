"""The one path from text to a reply, for Slack and the terminal alike."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date

from bot.answers import guidance
from bot.answers.contributors import answer_contributors, answer_newcomers
from bot.answers.counted import answer_counted
from bot.answers.depends import answer_depends
from bot.answers.digest import Digest, answer_digest, write_digest
from bot.answers.experts import answer_experts
from bot.answers.history import answer_history
from bot.answers.network import answer_network
from bot.answers.profile import answer_profile, profile_report
from bot.answers.quality import answer_quality
from bot.answers.repo import answer_repo
from bot.answers.request import Asker, Report, Request, Response
from bot.answers.skills import answer_skills
from bot.answers.status import answer_status
from bot.directory_cache import DirectoryCache
from bot.questions.context import Context
from bot.questions.directory import Directory
from bot.questions.parse import parse
from bot.questions.question import Intent, Problem, Question
from bot.render.reply import Reply
from jobs.installation import Installation
from profiles.errors import BylinesError
from profiles.periods import day_of
from storage.db.session import Session
from storage.history.repos import list_repos, synced_repos, tag_times
from storage.history.tables import Repo
from storage.people.people import people_with_address, read_people
from storage.reports.view import open_view

Responder = Callable[[Request], Response]
MAX_QUESTION = 1_000
_ABOUT_PEOPLE: dict[Intent, Responder] = {
    Intent.PROFILE: answer_profile,
    Intent.HISTORY: answer_history,
    Intent.SKILLS: answer_skills,
    Intent.NETWORK: answer_network,
    Intent.QUALITY: answer_quality,
    Intent.COUNTED: answer_counted,
}
_ABOUT_REPOS: dict[Intent, Responder] = {
    Intent.EXPERTS: answer_experts,
    Intent.DEPENDS: answer_depends,
    Intent.REPO: answer_repo,
    Intent.CONTRIBUTORS: answer_contributors,
    Intent.NEWCOMERS: answer_newcomers,
    Intent.DIGEST: answer_digest,
}
_OTHERS: dict[Intent, Responder] = {
    Intent.REPOS: answer_status,
    Intent.STATUS: answer_status,
    Intent.HELP: guidance.answer_help,
    Intent.CLARIFY: guidance.answer_problem,
    Intent.NONE: guidance.answer_problem,
}


@dataclass(frozen=True, slots=True)
class Answer:
    question: Question
    reply: Reply
    people: list[str]
    repos: list[str]
    report: Report | None
    shareable: bool


class Assistant:
    """Safe to share between threads."""

    def __init__(self, installation: Installation) -> None:
        self.installation = installation
        self._directory_cache = DirectoryCache()

    def person_with(self, email: str) -> int | None:
        """None too where several people use the address."""
        with self.installation.db.read() as session:
            people = people_with_address(session, email) if email else []
        return people[0] if len(people) == 1 else None

    def context(
        self,
        asker: Asker,
        today: date,
        previous: Question | None = None,
        slack_person: Callable[[str], int | None] = lambda user_id: None,
    ) -> Context:
        with self.installation.db.read() as session:
            directory = self._directory_cache.get(session, synced_repos(session, asker.channels))

        def tag_day(tag: str, asked: tuple[int, ...]) -> date | None:
            with self.installation.db.read() as session:
                times = tag_times(session, tag, asked or list(directory.repos))
            return day_of(max(times), self.installation.settings.zone) if times else None

        return Context(directory, today, asker.person, previous, slack_person, tag_day)

    def understand(self, text: str, context: Context) -> Question:
        if len(text) > MAX_QUESTION:
            raise BylinesError(f"That question is too long. Keep it under {MAX_QUESTION:,} characters.")
        return parse(text, context)

    def answer(
        self, question: Question, asker: Asker, today: date, *, whole: bool = False, with_report: bool = False
    ) -> Answer:
        """With `whole`, a document instead of one screen."""
        with self.installation.db.read() as session:
            repos = synced_repos(session, asker.channels)
            directory = self._directory_cache.get(session, repos)
            question = _checked(question, asker, directory)
            respond = _responder(session, question, asker, directory)
            request = self._request(session, question, asker, repos, today, whole)
            response = respond(request)
            if question.intent in _ABOUT_PEOPLE:
                response = replace(response, report=lambda: profile_report(request))
            return Answer(
                question,
                response.reply,
                [directory.people[person].name for person in question.people],
                [directory.repos[repo].name for repo in question.repos],
                response.report() if with_report else None,
                response.shareable,
            )

    def digest(self, question: Question, asker: Asker, today: date) -> Digest:
        """A digest for posting. Repositories that the readers may not see, and people who opted out, are left out."""
        with self.installation.db.read() as session:
            hidden = {person.id for person in read_people(session, question.people).values() if not person.listed}
            # An empty list would mean everybody.
            people = tuple(person for person in question.people if person not in hidden) or (0,) * len(question.people)
            asked = replace(question, people=people)
            return write_digest(
                self._request(session, asked, asker, synced_repos(session, asker.channels), today, whole=False)
            )

    def _request(
        self, session: Session, question: Question, asker: Asker, repos: Mapping[int, Repo], today: date, whole: bool
    ) -> Request:
        settings = self.installation.settings
        visible = open_view(session, repos, settings.zone, None, today)
        view = visible.within(set(question.repos) & visible.repos.keys()) if question.repos else visible
        return Request(question, asker, settings, view.during(question.period), visible, whole)


def _checked(question: Question, asker: Asker, directory: Directory) -> Question:
    """A question may come from an old button or from somebody else's, so its ids are checked again."""
    if strangers := [person for person in question.people if person not in directory.people]:
        problem = Problem.UNKNOWN_ASKER if asker.person in strangers else Problem.UNKNOWN_PERSON
    elif any(repo not in directory.repos for repo in question.repos):
        problem = Problem.UNKNOWN_REPO
    elif question.intent in _ABOUT_PEOPLE and not question.people:
        problem = Problem.MISSING_PERSON
    else:
        return question
    return Question(Intent.CLARIFY, problem=problem)


def _responder(session: Session, question: Question, asker: Asker, directory: Directory) -> Responder:
    nobody_known = question.intent is Intent.CLARIFY and not directory.people
    if not directory.repos and (question.intent in _ABOUT_REPOS or nobody_known):
        waiting = any(asker.may_see(repo) for repo in list_repos(session))
        return answer_status if waiting else guidance.answer_empty
    about_self = question.problem is Problem.UNKNOWN_ASKER and asker.private
    if about_self and any(person.hidden for person in read_people(session, [asker.person or 0]).values()):
        return guidance.answer_opted_out
    return (_ABOUT_PEOPLE | _ABOUT_REPOS | _OTHERS).get(question.intent, guidance.answer_command)
