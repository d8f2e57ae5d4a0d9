"""The work of several people, of a team, or of anybody in a folder, on a topic or of a kind."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bot.answers.common.controls import page_of, period_menu, switch
from bot.answers.common.highlights import credited, spread
from bot.answers.common.scope_words import kind_nouns, kinds_words, who_words
from bot.answers.common.wording import by_whom, cited, day, everywhere, facts, first_of, footer, roll_names, when, where
from bot.answers.request import Report, Request, Response
from bot.questions.question import Intent
from bot.render.reply import Bullets, Button, Controls, Figures, Note, Paragraph, Part, Reply
from profiles.narrative.story import Story
from profiles.narrative.summaries import from_people, group_summary
from profiles.projects.cover import Project
from profiles.prose import Prose, bold, counted, prose
from profiles.work.tally import Tally, total
from profiles.work.units import Kind, WorkItem
from storage.reports.contributors import Roll, newcomers, roll_of
from storage.reports.repo import newcomer_view
from storage.reports.stories import read_story
from storage.reports.totals import by_person
from storage.reports.view import View
from storage.reports.work import heaviest_items

_ITEMS_PER_PAGE = 10
_PEOPLE_PER_PAGE = 8
_NAMES = 10


@dataclass(frozen=True, slots=True)
class Work:
    """All the work in a view."""

    view: View
    total: Tally
    people: dict[int, Tally]
    contributors: Roll
    story: Story

    @property
    def items(self) -> Sequence[WorkItem]:
        """The heaviest, first."""
        return self.story.items


def read_work(view: View) -> Work:
    tallies = {person: tally for person, tally in by_person(view).items() if tally.commits or tally.coauthored}
    roll = roll_of(view.read_people(tallies).values())
    return Work(view, total(tallies.values()), tallies, roll, read_story(view))


def answer_work(request: Request) -> Response:
    work = read_work(request.view)
    if not work.total.commits:
        return Response(quiet_reply(request), lambda: work_report(work))
    parts, paging = _by_item(request, work) if request.scope.everybody else _by_member(request, work)
    if work.story.has_projects and not request.question.page:
        parts.insert(0, Paragraph(group_summary(work.story, examples=False)))
    others = [switch(request.frame, "Projects", Intent.PROJECTS)] if work.story.has_projects else []
    others += (
        [switch(request.frame, "Who to ask", Intent.EXPERTS)] if request.scope.topic or request.scope.paths else []
    )
    controls = Controls(
        (*paging, *others, switch(request.frame, "Compare with before", Intent.COMPARISON), period_menu(request.frame))
    )
    return Response(
        Reply(work_lead(request, work), (*parts, controls), footer(request.frame)), lambda: work_report(work)
    )


def work_lead(request: Request, work: Work) -> Prose:
    scope, figures = request.scope, work.total
    amount = work_amount(figures, scope.kinds)
    if not scope.everybody:
        who = who_words(scope, request.directory)
        return prose(
            bold(who[0].upper() + who[1:]),
            f" made {amount}{where(request.frame, with_kinds=False)}{when(request.frame)}.",
        )
    authors = from_people(figures.commits, work.contributors.count)
    verb = "was" if amount.startswith("1 ") else "were"
    return prose(
        f"There {verb} ", bold(amount), f"{authors}{everywhere(request.frame, with_kinds=False)}{when(request.frame)}."
    )


def work_amount(figures: Tally, kinds: tuple[Kind, ...]) -> str:
    """As in "15 commits", or for a kind of work "12 fixes in 15 commits"."""
    commits, items = counted(figures.commits, "commit"), figures.features + figures.fixes + figures.upkeep
    if not kinds:
        return commits
    noun = kind_nouns(kinds[0]) if len(kinds) == 1 else (kinds_words(kinds, "or"), kinds_words(kinds))
    if not items:
        return f"{commits} with {kinds_words(kinds)} as part of other work"
    return counted(items, *noun) + ("" if items == figures.commits else f" ({commits})")


def work_report(work: Work) -> Report:
    figures = work.total
    return {
        "commits": figures.commits,
        "features": figures.features,
        "fixes": figures.fixes,
        "upkeep": figures.upkeep,
        "lines_added": figures.added,
        "lines_deleted": figures.deleted,
        "people": work.contributors.count,
        "contributors": work.contributors.names,
        "newcomers": newcomers(newcomer_view(work.view)).names,
        "projects": [project_report(project) for project in work.story.projects],
    }


def project_report(project: Project) -> Report:
    first, last = project.months
    return {
        "name": project.name or project.items[0].title,
        "first_month": first,
        "last_month": last,
        "people": project.people,
        "items": [{"title": item.title, "why": item.why, "sha": item.sha, "url": item.url} for item in project.items],
    }


def quiet_reply(request: Request) -> Reply:
    scope = request.scope
    ever = total(by_person(request.view.during(None)).values()) if scope.period else Tally()
    latest = f" The latest was on {day(request.frame, ever.last_at)}." if ever.last_at else ""
    what = kinds_words(scope.kinds, "or") if scope.kinds else "commits"
    lead = prose(
        f"There are no {what}{by_whom(request.frame)}{everywhere(request.frame, with_kinds=False)}{when(request.frame)}.{latest}"
    )
    return Reply(lead, (Controls((period_menu(request.frame),)),), footer(request.frame))


def _figures(request: Request, figures: Tally) -> list[Part]:
    counts = (("Features", figures.features), ("Fixes", figures.fixes), ("Upkeep", figures.upkeep))
    return [] if request.scope.kinds else [Figures(tuple((label, f"{count:,}") for label, count in counts))]


def _by_item(request: Request, work: Work) -> tuple[list[Part], list[Button]]:
    first = spread(work.items, _ITEMS_PER_PAGE)
    shown, paging = page_of(
        request.frame, [*first, *(item for item in work.items if item not in first)], _ITEMS_PER_PAGE
    )
    several = len({item.repo for item in work.items}) > 1
    lines = tuple(credited(item, with_repo=several) for item in shown)
    names = roll_names(work.contributors, None if request.whole else _NAMES)
    return [*_figures(request, work.total), Bullets(lines), facts(("Contributors", names))], paging


def _by_member(request: Request, work: Work) -> tuple[list[Part], list[Button]]:
    """In alphabetical order and without counts, which would be read as a ranking."""
    authors = [person for person in work.contributors.named if work.people[person.id].commits]
    shown, paging = page_of(request.frame, authors, _PEOPLE_PER_PAGE)
    each = 6 if request.whole else 4 if len(authors) < 4 else 2
    items: dict[str | None, list[WorkItem]] = defaultdict(list)
    for item in work.items:
        items[item.author].append(item)
    parts = _figures(request, work.total)
    for person in shown:
        own = items[person.name]
        if len(own) < each and not work.story.complete:
            own = heaviest_items(request.view, person.id, 5 * each)
        parts.append(Bullets(tuple(map(cited, spread(own, each))), person.name))
    known = request.directory.people
    silent = sorted(
        known[person].name
        for person in (request.view.people or ())
        if person in known and request.view.has_person(person) and not work.people.get(person, Tally()).commits
    )
    if silent:
        parts.append(
            Note(
                prose(
                    "No commits of their own here: ",
                    first_of(silent, _NAMES),
                    ". Git shows only part of anybody’s work.",
                )
            )
        )
    return parts, paging
