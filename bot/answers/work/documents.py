"""Texts to paste elsewhere: a self-review, a team's update, and a post that thanks everybody."""

from collections.abc import Sequence

from bot.answers.common.controls import period_menu
from bot.answers.common.estimates import estimate_parts, work_sought
from bot.answers.common.found_in import found_in
from bot.answers.common.outline import Room, own_outline, shared_outline
from bot.answers.common.pages import one_page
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
from bot.answers.work.outsiders import about_organisation
from bot.answers.work.work import show_no_work, work_amount, work_lead
from bot.render.blocks import fits
from bot.render.reply import Bullets, Controls, Note, Paragraph, Part, Reply, Section
from bot.tools.work.self_review import SelfReviewResult
from bot.tools.work.thanks import ThanksResult
from bot.tools.work.work import WorkResult
from profiles.narrative.choosing import best_told
from profiles.narrative.releases import release_names
from profiles.narrative.sentences import paragraph
from profiles.narrative.summaries import group_summary, work_summary
from profiles.periods import day_name
from profiles.prose import Prose, bold, counted, listed, plain, prose

_ROOM = Room(headings=5, titles_each=3, others=5)
_NAMES = 25
_NAMES_IN_LEAD = 3


def show_self_review(result: SelfReviewResult, frame: Frame) -> Reply:
    """Writes a self-review. Its sentences have no subject, so that they suit the person or their manager."""
    if not (result.commits or result.coauthored_commits or result.reviews):
        return _nothing_to_review(result, frame)
    story = result.story
    parts: list[Part] = [Paragraph(work_summary(story) if story.has_projects else ())]
    parts += own_outline(story, _ROOM, with_reasons=True)
    if story.releases:
        parts.append(Paragraph(prose(bold("Releases: "), release_names(story.releases))))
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
    parts: list[Part] = [Paragraph(group_summary(story)), *shared_outline(story, _ROOM)]
    names = roll_names(result.contributors, result.people, None if frame.whole else _NAMES)
    parts.append(Paragraph(prose("By ", names, ".")))
    return _in_pages(prose("Update: ", work_lead(result, frame)), parts, frame)


def show_thank_you(result: ThanksResult, frame: Frame) -> Reply:
    """Thanks everybody: with a line each where one message holds that, and otherwise in a list of names."""
    left_out = Note(about_organisation(result.organisation, whole=frame.whole) if result.organisation else ())
    if result.organisation and not result.people:
        lead = prose(f"I found no commits by outside contributors{everywhere(frame)}{when(frame)}.")
        return _in_pages(lead, (left_out,), frame)
    if not result.people:
        return show_no_work(result, frame, lacking="commits by people")
    lead = _thanks_lead(result, frame)
    shipped = Paragraph(group_summary(result.story))
    reviews = Paragraph(())
    if result.reviewer_count:
        reviews = Paragraph(prose("For reviews, thanks to ", roll_names(result.reviewers, result.reviewer_count), "."))

    if result.contributors and result.people <= _NAMES:
        parts = (shipped, Bullets(_line_for_each(result)), reviews, left_out)
        if frame.whole or fits(Reply(lead, parts, footer(frame))):
            return _in_pages(lead, parts, frame)
    thanks = Paragraph(prose("Thanks to ", roll_names(result.contributors, result.people), "."))
    welcome = Paragraph(())
    if result.first_timers:
        names = listed([person.name for person in result.first_timers])
        welcome = Paragraph(prose(bold("Welcome"), " to those who contributed for the first time: ", names, "."))
    return _in_pages(lead, (shipped, thanks, welcome, reviews, left_out), frame)


def _in_pages(lead: Prose, parts: Sequence[Part], frame: Frame) -> Reply:
    return one_page(Reply(lead, tuple(parts), footer(frame)), frame, [period_menu(frame)])


def _nothing_to_review(result: SelfReviewResult, frame: Frame) -> Reply:
    what = work_sought(frame)
    latest = f" Their latest commit anywhere was on {day_name(result.latest_ever)}." if result.latest_ever else ""
    lead = prose(bold(result.name), f" has no {what}{where(frame, with_kinds=False)}{when(frame)}.{latest}")
    return Reply(lead, (*estimate_parts(frame), Controls((period_menu(frame),))), footer(frame))


def _with_others(result: SelfReviewResult) -> Prose:
    sentences = []
    if result.reviews:
        sentences.append(prose(f"Reviewed {counted(result.reviews, 'pull request')}"))
    if result.coauthored_commits:
        sentences.append(prose(f"Co-authored {counted(result.coauthored_commits, 'commit')}"))
    if result.works_with:
        sentences.append(prose("Worked most closely with ", listed(result.works_with)))
    return paragraph(sentences)


def _thanks_lead(result: ThanksResult, frame: Frame) -> Prose:
    found = found_in(frame, result.contributed_to)
    place = to_place(everywhere(found) if frame.scope.everybody else where(found))
    team = of_whom(frame) if frame.scope.teams else ""
    if result.organisation:
        team += " from outside the organisation"
    may_name_all = len(result.contributors) == result.people
    if may_name_all and result.people <= _NAMES_IN_LEAD:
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
