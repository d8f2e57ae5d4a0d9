"""Lists of people: a repository's contributors, and its newcomers."""

from collections.abc import Sequence

from bot.answers.common.controls import page_of, paging_buttons, period_menu
from bot.answers.common.found_in import found_in
from bot.answers.common.wording import cited, everywhere, footer, of_whom, people_count, to_place, when
from bot.answers.frame import Frame
from bot.render.reply import Bullets, Controls, Note, Paragraph, Reply
from bot.tools.community.contributors import ContributorsResult, NewcomersResult, Welcome
from profiles.prose import Prose, bold, joined, prose

_NAMES_PER_PAGE = 100


def show_contributors(result: ContributorsResult, frame: Frame) -> Reply:
    """Shows a page of the contributors' names, in alphabetical order."""
    shown, paging = page_of(frame, result.contributors, _NAMES_PER_PAGE)
    lead = people_lead(result.people, "contributed", result.contributed_to, frame)
    parts = (
        Paragraph(joined(shown, ", ")),
        Note(prose("In alphabetical order.")),
        Controls((*paging, period_menu(frame))),
    )
    return Reply(lead, parts, footer(frame))


def show_newcomers(result: NewcomersResult, frame: Frame) -> Reply:
    """Shows a page of the newcomers, each with their first change."""
    frame = frame.during(result.period)
    lead = people_lead(result.people, "made a first contribution", result.contributed_to, frame)
    lines = tuple(welcome_line(welcome, frame) for welcome in result.page.items)
    controls = Controls((*paging_buttons(frame, result.page.has_more), period_menu(frame)))
    return Reply(lead, (Bullets(lines), controls), footer(frame))


def people_lead(count: int, did: str, repos: Sequence[str], frame: Frame) -> Prose:
    """Returns a sentence such as "3 people of the payments team came back to acme/app in April 2026"."""
    who = people_count(count) if count else "Nobody"
    place = to_place(everywhere(found_in(frame, repos)))
    return prose(bold(who), f"{of_whom(frame)} {did}{place}{when(frame)}.")


def welcome_line(welcome: Welcome, frame: Frame) -> Prose:
    """Returns a newcomer's name with their first change."""
    if welcome.first is None:
        return prose(bold(welcome.name))
    repo = f" ({welcome.first.repo.rpartition('/')[2]})" if len(frame.repos) > 1 else ""
    return prose(bold(welcome.name), ": ", cited(welcome.first), repo)
