"""Texts to paste elsewhere: a self-review, a team's update, and a post that thanks everybody."""

from collections.abc import Iterator
from dataclasses import replace

from bot.answers.common.controls import page_of, period_menu
from bot.answers.common.highlights import credited, explained, spread, under_heading
from bot.answers.common.wording import (
    by_whom,
    cited,
    everywhere,
    footer,
    people_count,
    roll_names,
    to_place,
    when,
    where,
)
from bot.answers.people.person import Subject, nothing_found, read_subject
from bot.answers.request import Request, Response
from bot.answers.work.comparison import comparison_note, figures_beside, movement
from bot.answers.work.work import Work, quiet_reply, read_work, work_amount, work_lead, work_report
from bot.render.blocks import fits, split_reply
from bot.render.reply import Bullets, Controls, Heading, Note, Paragraph, Part, Reply
from profiles.narrative.sentences import best_told, capitalised, examples_of, paragraph, project_title
from profiles.narrative.story import Story
from profiles.narrative.summaries import creation, group_summary, project_facts, roles
from profiles.periods import month_name, period_before
from profiles.projects.cover import Project
from profiles.prose import Prose, bold, counted, joined, listed, plain, prose
from profiles.work.units import Kind, WorkItem
from storage.reports.contributors import newcomers
from storage.reports.digest import read_reviewers

_PROJECTS = 5
_EVIDENCE = 3
_OTHERS = 5
_NAMES = 25


def answer_self_review(request: Request) -> Response:
    """Its sentences have no subject, so that they read as the person's own, or as their manager's."""
    subject = read_subject(request)
    figures, story = subject.in_git.total, subject.story
    if not figures.active:
        return Response(nothing_found(request, subject.person), shareable=False)
    parts: list[Part] = []
    if projects := story.named_projects(_PROJECTS):
        parts += [Heading("Projects"), *(_evidence(project, story) for project in projects)]
    if others := _outside(story, projects, _OTHERS if projects else 2 * _OTHERS):
        lines = tuple(explained(item, month_name(item.month)) for item in others)
        parts += [Heading("Other work" if projects else "Work"), Bullets(lines)]
    parts.append(Paragraph(paragraph(map(capitalised, roles(story, fixes=True)))))
    parts += [Heading("Reviews and working with others"), Paragraph(_with_others(subject)), *_change(request)]
    parts += [Note(prose("A draft from git alone. Add what it cannot show: impact, design, mentoring, support."))]
    amount = work_amount(figures, request.scope.kinds)
    lead = prose(
        "Self-review for ", bold(subject.person.name), f"{where(request.frame)}{when(request.frame)}: {amount}."
    )
    return Response(_in_pages(request, lead, parts), shareable=False)


def answer_team_update(request: Request) -> Response:
    """By project, with no counts for any person."""
    work = read_work(request.view)
    if not work.items:
        return Response(quiet_reply(request), lambda: work_report(work))
    projects = work.story.named_projects(_PROJECTS)
    parts: list[Part] = (
        [Paragraph(group_summary(work.story, examples=False))] if projects or work.story.releases else []
    )
    for project in projects:
        parts.append(
            Bullets(
                tuple(map(credited, spread(under_heading(project, project.items), _EVIDENCE))), project_title(project)
            )
        )
    rest = _outside(work.story, projects, len(work.items))
    for title, kinds in (
        ("Also shipped" if projects else "Shipped", {Kind.FEATURE, Kind.PERFORMANCE}),
        ("Fixed", {Kind.FIX}),
    ):
        parts.append(Bullets(tuple(map(credited, spread([i for i in rest if i.kind in kinds], _OTHERS))), title))
        rest = [item for item in rest if item.kind not in kinds]
    parts.append(Bullets(tuple(map(credited, spread(rest, _EVIDENCE))), "Upkeep"))
    parts.append(Paragraph(prose("By ", roll_names(work.contributors, None if request.whole else _NAMES), ".")))
    lead = prose("Update: ", work_lead(request, work))
    return Response(_in_pages(request, lead, parts), lambda: work_report(work))


def answer_thank_you(request: Request) -> Response:
    """With a line for each person where one message holds that, and otherwise with their names."""
    work = read_work(request.view)
    if not (roll := work.contributors).count:
        return Response(quiet_reply(request), lambda: work_report(work))
    who = (
        f"the {people_count(roll.count)}"
        if len(roll.named) != roll.count or roll.count > 3
        else plain(listed(roll.names))
    )
    to = to_place(everywhere(request.frame) if request.scope.everybody else where(request.frame))
    among = by_whom(request.frame).replace(" by ", " of ", 1) if request.scope.teams else ""
    lead = prose(
        "Thank you to ",
        bold(who),
        f"{among}{',' * (not who.startswith('the '))} who contributed{to}{when(request.frame)}!",
    )
    new, reviewers = newcomers(request.view).named if request.view.period else [], read_reviewers(request.view)
    shipped = Paragraph(group_summary(work.story, examples=False) if work.story.has_projects else ())
    reviews = Paragraph(prose("For reviews, thanks to ", roll_names(reviewers), ".") if reviewers.count else ())
    lines = tuple(_thanked(work, {person.id for person in new})) if roll.count <= _NAMES else ()
    parts: list[Part] = [shipped, Bullets(lines), reviews]
    if not lines or not (request.whole or fits(Reply(lead, tuple(parts), footer(request.frame)))):
        first = prose(
            bold("Welcome"), " to those who contributed for the first time: ", listed([p.name for p in new]), "."
        )
        parts[1:2] = [Paragraph(prose("Thanks to ", roll_names(roll), ".")), Paragraph(first if new else ())]
    return Response(_in_pages(request, lead, parts), lambda: work_report(work))


def _in_pages(request: Request, lead: Prose, parts: list[Part]) -> Reply:
    """A document is never cut. What one message cannot hold is a button away."""
    whole = Reply(lead, tuple(parts), footer(request.frame))
    pages = [whole] if request.whole else split_reply(whole)
    asked = replace(request, question=replace(request.question, page=min(request.question.page, len(pages) - 1)))
    [page], paging = page_of(asked.frame, pages, 1)
    return replace(page, parts=(*page.parts, Controls((*paging, period_menu(request.frame)))))


def _outside(story: Story, projects: list[Project], count: int) -> list[WorkItem]:
    taken = {item.sha for project in projects for item in project.items}
    rest = [item for item in story.items if item.sha not in taken]
    return rest if len(rest) <= count else best_told(rest, count)


def _evidence(project: Project, story: Story) -> Bullets:
    lines = [
        *filter(None, [capitalised(creation(project, story))]),
        *map(explained, under_heading(project, examples_of(project, _EVIDENCE))),
    ]
    return Bullets(
        tuple(lines) or (cited(project.items[0]),), f"{project_title(project)} ({project_facts(project, story)})"
    )


def _with_others(subject: Subject) -> Prose:
    figures = subject.in_git.total
    closest = [each.person.name for each in subject.collaborators[:3] if each.closeness > 1]
    reviewed = f"Reviewed {counted(figures.reviews, 'pull request')}"
    return paragraph((
        prose(reviewed if figures.reviews else "No reviews are on record"),
        prose(f"Co-authored {counted(figures.coauthored, 'commit')}" if figures.coauthored else ""),
        prose("Worked most closely with ", listed(closest)) if closest else (),
    ))  # fmt: skip


def _change(request: Request) -> list[Part]:
    if not (period := request.view.period):
        return []
    earlier = period_before(period)
    then, now = read_work(request.view.during(earlier)), read_work(request.view)
    figures = figures_beside(request, then, now)
    return [
        Heading("Compared with the period before"),
        figures,
        *movement(then, now),
        *comparison_note(request, earlier, period),
    ]


def _thanked(work: Work, new: set[int]) -> Iterator[Prose]:
    """Everybody with their largest piece of work, in alphabetical order."""
    for person in work.contributors.named:
        own = [item for item in work.items if item.author == person.name]
        done = [cited(item) for item in best_told(own, 1) or own[:1]]
        done = done or ([] if work.people[person.id].commits else [prose("co-authored others’ changes")])
        yield joined([prose(bold(person.name), " (first contribution)" * (person.id in new)), *done], ": ")
