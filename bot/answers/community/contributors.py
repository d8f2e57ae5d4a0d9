"""Lists of people: a repository's contributors, and its newcomers."""

from dataclasses import replace

from bot.answers.common.controls import page_of, period_menu
from bot.answers.common.wording import cited, everywhere, footer, of_whom, people_count, to_place, when
from bot.answers.request import Request, Response
from bot.answers.work.repo import repo_report
from bot.answers.work.work import read_work, work_report
from bot.render.reply import Bullets, Controls, Note, Paragraph, Reply
from profiles.prose import Prose, bold, joined, prose
from storage.people.people import Person
from storage.reports.contributors import newcomers
from storage.reports.repo import newcomer_view
from storage.reports.view import View
from storage.reports.work import first_commit

_NAMES_PER_PAGE = 100
_NEWCOMERS_PER_PAGE = 10


def answer_contributors(request: Request) -> Response:
    work = read_work(request.view)
    roll = work.contributors
    shown, paging = page_of(request.frame, roll.names, _NAMES_PER_PAGE)
    who = people_count(roll.count) if roll.count else "Nobody"
    lead = prose(
        bold(who), f"{of_whom(request.frame)} contributed{to_place(everywhere(request.frame))}{when(request.frame)}."
    )
    parts = (Paragraph(joined(shown, ", ")), Note(prose("In alphabetical order.")))
    reply = Reply(lead, (*parts, Controls((*paging, period_menu(request.frame)))), footer(request.frame))
    return Response(reply, lambda: repo_report(request) if request.view.is_plain else work_report(work))


def answer_newcomers(request: Request) -> Response:
    request = replace(request, view=newcomer_view(request.view))
    roll = newcomers(request.view)
    shown, paging = page_of(request.frame, roll.named, _NEWCOMERS_PER_PAGE)
    who = people_count(roll.count) if roll.count else "Nobody"
    lead = prose(
        bold(who),
        f"{of_whom(request.frame)} made a first contribution{to_place(everywhere(request.frame))}{when(request.frame)}.",
    )
    lines = tuple(welcome(request.view, person) for person in shown)
    reply = Reply(lead, (Bullets(lines), Controls((*paging, period_menu(request.frame)))), footer(request.frame))
    return Response(reply, lambda: {"people": roll.count, "newcomers": roll.names})


def welcome(view: View, person: Person, *, by_landing: bool = False) -> Prose:
    """A newcomer with their first change."""
    first = first_commit(view, person.id, by_landing=by_landing)
    if first is None:
        return prose(bold(person.name))
    repo = f" ({first.item.repo.rpartition('/')[2]})" if len(view.repos) > 1 else ""
    return prose(bold(person.name), ": ", cited(first.item), repo)
