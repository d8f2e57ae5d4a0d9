"""Texts to paste elsewhere: a self-review, a team's update, and a post that thanks everybody."""

from collections.abc import Sequence
from dataclasses import replace

from bot.answers.common.controls import page_of, period_menu
from bot.answers.common.found_in import found_in
from bot.answers.common.highlights import credited, explained, spread, under_heading
from bot.answers.common.scope_words import kinds_words
from bot.answers.common.wording import (
    cited,
    everywhere,
    footer,
    of_whom,
    people_count,
    roll_names,
    to_place,
    when,
    where,
)
from bot.answers.frame import Frame
from bot.answers.work.comparison import comparison_parts
from bot.answers.work.work import show_no_work, work_amount, work_lead
from bot.render.blocks import fits, split_reply
from bot.render.reply import Bullets, Controls, Note, Paragraph, Part, Reply, Section
from bot.tools.work.self_review import SelfReviewResult
from bot.tools.work.thanks import ThanksResult
from bot.tools.work.work import WorkResult
from profiles.narrative.sentences import best_told, capitalised, examples_of, paragraph, project_title
from profiles.narrative.story import Story
from profiles.narrative.summaries import creation, group_summary, project_facts, roles
from profiles.periods import day_name, month_name
from profiles.projects.cover import Project
from profiles.prose import Prose, bold, counted, listed, plain, prose
from profiles.work.units import SHIPPED, Kind, WorkItem

_PROJECTS = 5
_EVIDENCE = 3
_OTHERS = 5
_NAMES = 25
_NAMES_IN_LEAD = 3


def show_self_review(result: SelfReviewResult, frame: Frame) -> Reply:
    """Writes sentences without a subject, so that they read as the person's own, or as their manager's."""
    if not (result.commits or result.coauthored_commits or result.reviews):
        return _nothing_to_review(result, frame)
    story = result.story
    parts: list[Part] = []
    if projects := story.named_projects(_PROJECTS):
        parts.append(Section("Projects", tuple(_evidence(project, story) for project in projects)))
    if others := _outside(story, projects, _OTHERS if projects else 2 * _OTHERS):
        lines = tuple(explained(item, month_name(item.month)) for item in others)
        parts.append(Section("Other work" if projects else "Work", (Bullets(lines),)))
    parts.append(Paragraph(paragraph(capitalised(role) for role in roles(story, fixes=True))))
    parts.append(Section("Reviews and working with others", (Paragraph(_with_others(result)),)))
    if result.comparison:
        parts.append(Section("Compared with the period before", tuple(comparison_parts(result.comparison, frame))))
    parts.append(Note(prose("A draft from git alone. Add what it cannot show: impact, design, mentoring, support.")))

    place = where(found_in(frame, result.found_in))
    amount = work_amount(result, frame.scope.kinds)
    lead = prose("Self-review for ", bold(result.name), f"{place}{when(frame)}: {amount}.")
    return _in_pages(lead, parts, frame)


def show_team_update(result: WorkResult, frame: Frame) -> Reply:
    """Tells the work by project, with no counts for any person."""
    story = result.story
    if not story.items:
        return show_no_work(result, frame)
    projects = story.named_projects(_PROJECTS)
    parts: list[Part] = []
    if projects or story.releases:
        parts.append(Paragraph(group_summary(story, examples=False)))
    for project in projects:
        parts.append(_some_of(under_heading(project, project.items), _EVIDENCE, project_title(project)))

    rest = _outside(story, projects, len(story.items))
    shipped = [item for item in rest if item.kind in (Kind.FEATURE, Kind.PERFORMANCE)]
    parts.append(_some_of(shipped, _OTHERS, "Also shipped" if projects else "Shipped"))
    parts.append(_some_of([item for item in rest if item.kind is Kind.FIX], _OTHERS, "Fixed"))
    parts.append(_some_of([item for item in rest if item.kind not in SHIPPED], _EVIDENCE, "Upkeep"))
    names = roll_names(result.contributors, result.people, None if frame.whole else _NAMES)
    parts.append(Paragraph(prose("By ", names, ".")))
    return _in_pages(prose("Update: ", work_lead(result, frame)), parts, frame)


def show_thank_you(result: ThanksResult, frame: Frame) -> Reply:
    """Gives each person a line where one message holds that, and otherwise lists their names."""
    if not result.people:
        return show_no_work(result, frame, lacking="commits by people")
    lead = _thanks_lead(result, frame)
    shipped = Paragraph(group_summary(result.story, examples=False) if result.story.has_projects else ())
    reviews = Paragraph(())
    if result.reviewer_count:
        reviews = Paragraph(prose("For reviews, thanks to ", roll_names(result.reviewers, result.reviewer_count), "."))

    if result.contributors and result.people <= _NAMES:
        parts = (shipped, Bullets(_line_for_each(result)), reviews)
        if frame.whole or fits(Reply(lead, parts, footer(frame))):
            return _in_pages(lead, parts, frame)
    thanks = Paragraph(prose("Thanks to ", roll_names(result.contributors, result.people), "."))
    welcome = Paragraph(())
    if result.first_timers:
        names = listed([person.name for person in result.first_timers])
        welcome = Paragraph(prose(bold("Welcome"), " to those who contributed for the first time: ", names, "."))
    return _in_pages(lead, (shipped, thanks, welcome, reviews), frame)


def _in_pages(lead: Prose, parts: Sequence[Part], frame: Frame) -> Reply:
    """Returns the page that was asked for. A document is never cut: what one message cannot hold is a button away."""
    whole = Reply(lead, tuple(parts), footer(frame))
    pages = [whole] if frame.whole else split_reply(whole)
    question = replace(frame.question, page=min(frame.question.page, len(pages) - 1))
    [page], paging = page_of(replace(frame, question=question), pages, 1)
    return replace(page, parts=(*page.parts, Controls((*paging, period_menu(frame)))))


def _nothing_to_review(result: SelfReviewResult, frame: Frame) -> Reply:
    what = kinds_words(frame.scope.kinds, "or") if frame.scope.kinds else "commits"
    latest = f" Their latest commit anywhere was on {day_name(result.latest_ever)}." if result.latest_ever else ""
    lead = prose(bold(result.name), f" has no {what}{where(frame, with_kinds=False)}{when(frame)}.{latest}")
    return Reply(lead, (Controls((period_menu(frame),)),), footer(frame))


def _outside(story: Story, projects: list[Project], count: int) -> list[WorkItem]:
    """Returns up to that many of the items that are in none of those projects."""
    taken = {item.sha for project in projects for item in project.items}
    rest = [item for item in story.items if item.sha not in taken]
    return rest if len(rest) <= count else best_told(rest, count)


def _some_of(items: Sequence[WorkItem], count: int, title: str) -> Bullets:
    return Bullets(tuple(credited(item) for item in spread(items, count)), title)


def _evidence(project: Project, story: Story) -> Bullets:
    lines = [explained(item) for item in under_heading(project, examples_of(project, _EVIDENCE))]
    if created := creation(project, story):
        lines.insert(0, capitalised(created))
    if not lines:
        lines = [cited(project.items[0])]
    return Bullets(tuple(lines), f"{project_title(project)} ({project_facts(project, story)})")


def _with_others(result: SelfReviewResult) -> Prose:
    reviewed = f"Reviewed {counted(result.reviews, 'pull request')}" if result.reviews else "No reviews are on record"
    sentences = [prose(reviewed)]
    if result.coauthored_commits:
        sentences.append(prose(f"Co-authored {counted(result.coauthored_commits, 'commit')}"))
    if result.works_with:
        sentences.append(prose("Worked most closely with ", listed(result.works_with)))
    return paragraph(sentences)


def _thanks_lead(result: ThanksResult, frame: Frame) -> Prose:
    found = found_in(frame, result.contributed_to)
    place = to_place(everywhere(found) if frame.scope.everybody else where(found))
    team = of_whom(frame) if frame.scope.teams else ""
    if len(result.contributors) == result.people <= _NAMES_IN_LEAD:
        who = prose(bold(plain(listed(result.contributors))), f"{team},")
    else:
        who = prose(bold(f"the {people_count(result.people)}"), team)
    return prose("Thank you to ", who, f" who contributed{place}{when(frame)}!")


def _line_for_each(result: ThanksResult) -> tuple[Prose, ...]:
    """Returns everybody with their largest piece of work, in alphabetical order."""
    new = {person.id for person in result.first_timers}
    lines = []
    for person in result.roll.named:
        line = prose(bold(person.name), " (first contribution)" if person.id in new else "")
        own = [item for item in result.story.items if item.author == person.name]
        if own:
            [largest] = best_told(own, 1) or own[:1]
            line = prose(line, ": ", cited(largest))
        elif not result.tallies[person.id].commits:
            line = prose(line, ": co-authored others’ changes")
        lines.append(line)
    return tuple(lines)
