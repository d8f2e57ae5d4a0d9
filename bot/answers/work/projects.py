"""The projects in a scope, each with its people; the commits of one; and the few things that stand out most."""

import re
from dataclasses import replace

from bot.answers.common.controls import ask, page_of, period_menu
from bot.answers.common.found_in import found_in
from bot.answers.common.highlights import credited, explained
from bot.answers.common.outline import under_heading
from bot.answers.common.wording import by_whom, cited, everywhere, first_of, footer, when, where
from bot.answers.frame import Frame
from bot.answers.work.work import show_no_work
from bot.questions.kind import Who
from bot.questions.question import Intent, Question
from bot.render.reply import Bullets, Controls, Note, Paragraph, Part, Reply
from bot.tools.work.highlights import USUAL_HIGHLIGHTS, HighlightsResult
from bot.tools.work.work import WorkResult
from profiles.narrative.choosing import examples_of
from profiles.narrative.sentences import NUMBERS, number, project_facts, project_name, project_title
from profiles.narrative.story import Story
from profiles.narrative.words import is_telling
from profiles.periods import month_name
from profiles.projects.cover import Project
from profiles.prose import Prose, bold, counted, prose
from profiles.work.units import WorkItem

_PROJECTS = 6
_ITEMS_PER_PAGE = 12
_NAMES = 5
_COUNTS = {word: count for count, word in enumerate((*NUMBERS, "ten"), 1)} | {"single": 1, "couple": 2, "dozen": 12}
_COUNT = re.compile(
    rf"\b(?:[1-9]\d?|{'|'.join(_COUNTS)})\b(?! ?(?:: ?|on |-on-)(?:1|one))(?<!:1)(?<!on one)(?<!on-one)"
)
_OF_CHANGES = re.compile(r"\b(?:commits?|prs?|pull requests?|changes?|patch(?:es)?)\b")
_METHOD = "Found in commit prefixes, titles and paths. Size counts new and lasting code; it is not value."


def show_projects(result: WorkResult, frame: Frame) -> Reply:
    """Lists the largest projects. Where the question's argument names one, it shows that one."""
    story = result.story
    name = frame.question.argument
    if not story.items:
        return show_no_work(result, frame)
    for project in story.projects:
        if name and project.name == name:
            return _one_project(project, story, frame)

    projects = [project for project in story.projects if project.name or is_telling(project.items[0].title)]
    shown = projects if frame.whole else projects[:_PROJECTS]
    lines = [_project_lines(project, story, frame) for project in shown]
    if not lines:
        lines = [credited(item) for item in story.items[:_PROJECTS]]
    buttons = [
        ask(project_title(project), Question(Intent.PROJECTS, frame.scope, argument=project.name))
        for project in shown
        if project.name
    ]
    gone = f"“{name}” is no longer one of them. " if name else ""
    parts = (Bullets(tuple(lines)), Note(prose(gone + _METHOD)), Controls((*buttons, period_menu(frame))))
    what = "projects" if buttons else "changes"
    lead = prose("The largest ", bold(what), f"{_scope_words(found_in(frame, result.found_in))}:")
    return Reply(lead, parts, footer(frame))


def show_highlights(result: HighlightsResult, frame: Frame) -> Reply:
    """Numbers the largest pieces of work."""
    count = len(result.highlights)
    if not count:
        return show_no_work(result, frame)
    parts: list[Part] = []
    for place, project in enumerate(result.chosen, 1):
        parts.append(Paragraph(prose(f"{place}. ", _project_lines(project, result.story, frame))))
    fewer = "There are no others. " if count < result.wanted else ""
    parts += [Note(prose(fewer + _METHOD)), Controls((period_menu(frame),))]
    amount = "The largest piece of work" if count == 1 else f"The {number(count)} largest pieces of work"
    lead = prose(bold(amount), f"{_scope_words(found_in(frame, result.found_in))}:")
    return Reply(lead, tuple(parts), footer(frame))


def highlights_wanted(words: str) -> str:
    """Returns the question's argument, such as "5", or "3 changes" where single commits or pull requests are meant."""
    count = str(USUAL_HIGHLIGHTS)
    if found := _COUNT.search(words):
        count = str(_COUNTS.get(found[0], found[0]))
    return f"{count} changes" if _OF_CHANGES.search(words) else count


def _project_lines(project: Project, story: Story, frame: Frame) -> Prose:
    """Returns a project's name, facts and people with one example, or the line of a single change."""
    is_about_one = Who.of(frame.scope) is Who.ONE
    if not project.name:
        item = project.items[0]
        author = f", {item.author}" if item.author and not is_about_one else ""
        return explained(item, month_name(item.month) + author)
    facts = project_facts(project, story)
    lines = prose(replace(project_name(project), bold=not project.is_code), f" ({facts})" if facts else "")
    if project.people and not is_about_one:
        lines = prose(lines, ": ", first_of(project.people, _NAMES))
    for item in under_heading(project, examples_of(project, 1)):
        lines = prose(lines, "\n", cited(item))
    return lines


def _one_project(project: Project, story: Story, frame: Frame) -> Reply:
    """Lists the project's items, latest first."""
    shown, paging = page_of(frame, sorted(project.items, key=lambda item: item.month, reverse=True), _ITEMS_PER_PAGE)
    amount = counted(project.commits, "commit")
    if not story.complete:
        amount = f"at least {amount}"
    found = found_in(frame, {item.repo for item in project.items})
    lead = prose(project_name(project), f" has {amount}{_scope_words(found)}.")
    back = ask("All projects", replace(frame.question, argument="", page=0))
    lines = tuple(_dated(item, frame) for item in under_heading(project, shown))
    return Reply(lead, (Bullets(lines), Controls((*paging, back))), footer(frame))


def _dated(item: WorkItem, frame: Frame) -> Prose:
    author = f"{item.author}, " if item.author and Who.of(frame.scope) is not Who.ONE else ""
    return prose(cited(item), f" ({author}{month_name(item.month)})")


def _scope_words(frame: Frame) -> str:
    place = everywhere(frame) if frame.scope.everybody else where(frame)
    return by_whom(frame) + place + when(frame)
