"""How `bylines chat` opens: with who "me" is, and three questions that this history can answer."""

from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.assistant import Assistant
from bot.questions.question import Intent, Question
from bot.tools.changes.change import ListedChange, list_changes
from bot.tools.reading import Reading
from bot.tools.viewer import Viewer
from jobs.git.user import current_clone
from profiles.calendar_units import rolling
from profiles.scope import Scope
from storage.history.tables import Repo
from storage.reports.choosing import ChosenCommits
from storage.reports.counts import first_commits
from storage.reports.messages import read_changes

_MOST_SUGGESTIONS = 3
_MOST_WORDS_OF_A_TOPIC = 2
_YEARS_OF_TOPICS = 3
_RECENT = timedelta(days=60)


class Greeting(NamedTuple):
    lines: list[str]
    """What to print before the first question."""
    questions: list[str]
    """The suggested questions, which the lines number from 1."""


def welcome(assistant: Assistant, viewer: Viewer, today: date) -> Greeting:
    """Returns the opening of a chat. Its questions are about the current clone, or else the repository added last."""
    clone = current_clone()
    with assistant.toolbox.reading(viewer, today) as reading:
        repos = list(reading.view.repos.values())
        me = reading.directory.people.get(viewer.person or 0)
    here = next((repo for repo in repos if Path(repo.source) == clone), None)
    if not repos:
        source = "." if clone == Path.cwd() else "FOLDER_OR_URL"
        return Greeting([f"There is no repository to ask about yet. Add one with: bylines repo add {source}"], [])

    if me:
        lines = [f"You are {me.name}. To be somebody else, give --as EMAIL."]
    else:
        lines = ["I found no commits of yours. To ask about yourself, give your git address with --as EMAIL."]
    repo = here or max(repos, key=lambda repo: repo.id)
    questions = _suggested_questions(assistant, viewer, today, repo)
    if not questions:
        return Greeting([*lines, "Type a question, or “help” for examples."], [])
    lines.append("Type a question, “help” for examples, or the number of one of these:")
    lines += [f"{number}. {question}" for number, question in enumerate(questions, 1)]
    return Greeting(lines, questions)


def _suggested_questions(assistant: Assistant, viewer: Viewer, today: date, repo: Repo) -> list[str]:
    """Returns the first candidates that the reader takes as they are meant. An odd name can mislead it."""
    context = assistant.context(viewer, today)
    chosen: dict[Intent, str] = {}
    for intent, text in _candidates(assistant, viewer, today, repo):
        if intent in chosen:
            continue
        question = assistant.understand(text, context)
        if question.intent == intent and not question.ignored:
            chosen[intent] = text
        if len(chosen) == _MOST_SUGGESTIONS:
            break
    return list(chosen.values())


def _candidates(assistant: Assistant, viewer: Viewer, today: date, repo: Repo) -> Iterator[tuple[Intent, str]]:
    """Yields questions that have an answer in the repository, the best first, each with what it should be read as."""
    scope = Scope(repos=(repo.id,))
    with assistant.toolbox.reading(viewer, today) as reading:
        latest = _latest_changes(reading.about(scope))
        has_own_work = viewer.person and _latest_changes(reading.about(scope.but(people=(viewer.person,))))
        author = next((change.author for change in latest if reading.directory.displayed_as(change.author)), None)
    if not latest:
        return
    if has_own_work:
        yield Intent.PROFILE, f"show my profile in {repo.name}"
    elif author:
        yield Intent.PROFILE, f"who is {author}"
    last_years = scope.but(period=rolling(_YEARS_OF_TOPICS, "year", latest[0].date))
    report = assistant.answer(Question(Intent.PROJECTS, last_years), viewer, today, whole=True).report or {}
    for project in report.get("projects") or ():
        # A longer name is the title of one large change, which is no topic.
        if len(project["name"].split()) <= _MOST_WORDS_OF_A_TOPIC:
            yield Intent.EXPERTS, f"who knows about {project['name']}"
    yield Intent.REPO, f"what changed in {repo.name} since {latest[0].date - _RECENT:%B %Y}"
    yield Intent.CONTRIBUTORS, f"who contributed to {repo.name}"
    yield Intent.REPOS, "repos"


def _latest_changes(reading: Reading) -> list[ListedChange]:
    """Returns the last few commits that people made in the reading's scope."""
    ids = first_commits(ChosenCommits(reading.view, bots=False), "newest", limit=10).ids
    return list_changes(reading, read_changes(reading.view, ids))
