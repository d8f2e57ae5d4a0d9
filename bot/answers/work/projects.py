"""The projects in a scope, each with its people; the commits of one; and the few things that stand out most."""

import re
from dataclasses import replace

from bot.answers.common.controls import ask, page_of, period_menu
from bot.answers.common.highlights import credited, explained, under_heading
from bot.answers.common.wording import by_whom, cited, everywhere, first_of, footer, when, where
from bot.answers.request import Request, Response
from bot.answers.work.work import Work, project_report, quiet_reply, read_work, work_report
from bot.questions.kind import Who
from bot.questions.question import Intent, Question
from bot.render.reply import Bullets, Controls, Note, Paragraph, Part, Reply
from profiles.narrative.headlines import unrepeated
from profiles.narrative.sentences import NUMBERS, examples_of, number, project_name, project_title
from profiles.narrative.story import Story
from profiles.narrative.summaries import project_facts
from profiles.narrative.words import is_telling
from profiles.periods import month_name
from profiles.projects.cover import Project, find_projects
from profiles.prose import Prose, bold, counted, prose
from profiles.work.units import WorkItem

_PROJECTS = 6
_ITEMS_PER_PAGE = 12
_NAMES = 5
_USUAL_HIGHLIGHTS, _MOST_HIGHLIGHTS = 5, 25
_COUNTS = {word: count for count, word in enumerate((*NUMBERS, "ten"), 1)} | {"single": 1, "couple": 2, "dozen": 12}
_COUNT = re.compile(
    rf"\b(?:[1-9]\d?|{'|'.join(_COUNTS)})\b(?! ?(?:: ?|on |-on-)(?:1|one))(?<!:1)(?<!on one)(?<!on-one)"
)
_OF_CHANGES = re.compile(r"\b(?:commits?|prs?|pull requests?|changes?|patch(?:es)?)\b")
_METHOD = "Found in commit prefixes, titles and paths. Size counts new and lasting code; it is not value."


def answer_projects(request: Request) -> Response:
    """With an argument, the project of that name."""
    work = read_work(request.view)
    if not work.items:
        return Response(quiet_reply(request), lambda: work_report(work))
    name = request.question.argument
    if project := next((each for each in work.story.projects if name and each.name == name), None):
        return Response(_one_project(request, work.story, project), lambda: work_report(work))
    projects = [each for each in work.story.projects if each.name or is_telling(each.items[0].title)]
    shown = projects[: None if request.whole else _PROJECTS]
    gone = f"“{name}” is no longer one of them. " if name else ""
    lines = [_project_lines(request, work.story, project) for project in shown] or [
        *map(credited, work.items[:_PROJECTS])
    ]
    buttons = [
        ask(project_title(each), Question(Intent.PROJECTS, request.scope, argument=each.name))
        for each in shown
        if each.name
    ]
    parts = (Bullets(tuple(lines)), Note(prose(gone + _METHOD)), Controls((*buttons, period_menu(request.frame))))
    what = "projects" if buttons else "changes"
    lead = prose("The largest ", bold(what), f"{_scope(request)}:")
    return Response(Reply(lead, parts, footer(request.frame)), lambda: work_report(work))


def answer_highlights(request: Request) -> Response:
    work = read_work(request.view)
    if not work.items:
        return Response(quiet_reply(request), lambda: work_report(work))
    count, _, unit = request.question.argument.partition(" ")
    wanted = min(int(count), _MOST_HIGHLIGHTS) if count.isdecimal() and int(count) else _USUAL_HIGHLIGHTS
    chosen = _highlights(work, wanted, by_item=bool(unit or request.scope.kinds))
    lines = tuple(prose(f"{at}. ", _project_lines(request, work.story, each)) for at, each in enumerate(chosen, 1))
    amount = "The largest piece of work" if len(chosen) == 1 else f"The {number(len(chosen))} largest pieces of work"
    fewer = f"There are no more than {number(len(chosen))}. " if len(chosen) < wanted else ""
    parts: list[Part] = [*map(Paragraph, lines), Note(prose(fewer + _METHOD)), Controls((period_menu(request.frame),))]
    lead = prose(bold(amount), f"{_scope(request)}:")
    listed = [project_report(each) for each in chosen]
    return Response(
        Reply(lead, tuple(parts), footer(request.frame)), lambda: work_report(work) | {"highlights": listed}
    )


def highlights_wanted(words: str) -> str:
    """As in "5", or "3 changes" where single commits or pull requests are meant."""
    found = _COUNT.search(words)
    count = _COUNTS.get(found[0], found[0]) if found else _USUAL_HIGHLIGHTS
    return f"{count} changes" if _OF_CHANGES.search(words) else str(count)


def _highlights(work: Work, count: int, *, by_item: bool) -> list[Project]:
    """Where the projects are too few, single items stand in their place."""
    projects = [] if by_item else find_projects(work.items, count)
    if len(projects) == count:
        return projects
    items = unrepeated(work.items, count)
    items += [item for item in work.items[: 2 * count] if item not in items]
    return [Project("", (item,), item.weight) for item in items[:count]]


def _project_lines(request: Request, story: Story, project: Project) -> Prose:
    alone = Who.of(request.scope) is Who.ONE
    if not project.name:
        item = project.items[0]
        return explained(item, month_name(item.month) + ("" if alone or not item.author else f", {item.author}"))
    people = prose(": ", first_of(project.people, _NAMES)) if project.people and not alone else ()
    main = [
        prose("\n", explained(item) if alone else cited(item))
        for item in under_heading(project, examples_of(project, 1))
    ]
    return prose(project_name(project), f" ({project_facts(project, story)})", people, *main)


def _one_project(request: Request, story: Story, project: Project) -> Reply:
    """Latest first."""
    shown, paging = page_of(
        request.frame, sorted(project.items, key=lambda item: item.month, reverse=True), _ITEMS_PER_PAGE
    )
    amount = counted(project.commits, "commit") if story.complete else f"at least {counted(project.commits, 'commit')}"
    lead = prose(project_name(project), f" has {amount}{_scope(request)}.")
    back = ask("All projects", replace(request.question, argument="", page=0))
    lines = tuple(_dated(item, alone=Who.of(request.scope) is Who.ONE) for item in under_heading(project, shown))
    return Reply(lead, (Bullets(lines), Controls((*paging, back))), footer(request.frame))


def _dated(item: WorkItem, *, alone: bool) -> Prose:
    return prose(cited(item), f" ({', '.join(filter(None, (None if alone else item.author, month_name(item.month))))})")


def _scope(request: Request) -> str:
    return (
        by_whom(request.frame)
        + (everywhere(request.frame) if request.scope.everybody else where(request.frame))
        + when(request.frame)
    )
