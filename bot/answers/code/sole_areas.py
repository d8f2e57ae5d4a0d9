"""The areas in which one person made most commits: the answer for a period, and where blame is lacking."""

from bot.answers.common.controls import page_of
from bot.answers.common.scope_words import who_words
from bot.answers.common.wording import day, everywhere, footer, hash_link, repo_names, when, where
from bot.answers.request import Report, Request, Response
from bot.questions.kind import Who
from bot.render.reply import Bullets, Controls, Note, Reply
from profiles.expertise import recency
from profiles.prose import Prose, bold, code, counted, prose
from storage.reports.members import members_of
from storage.reports.ownership import MIN_COMMITS, MIN_SHARE, SoleArea, area_people, sole_areas

_PER_PAGE = 6


def answer_sole_areas(request: Request, *, blame_failed: bool = False) -> Response:
    """Where it stands in for a blame that failed, finding no area does not show that there is none."""
    people = request.people if Who.of(request.scope) is Who.ONE else []
    view = request.view
    areas = [each for each in sole_areas(view) if view.has_person(each.person.id)]
    count = counted(len(areas), "area") if areas else "No area"
    rests = "rest" if len(areas) > 1 else "rests"
    among = "" if request.scope.everybody else f" of {who_words(request.scope, request.directory)}"
    if blame_failed and not areas:
        who = prose(bold(people[0].name)) if people else prose(f"one person{among}")
        lead = prose(
            f"I can’t tell what code{everywhere(request.frame)} rests mainly on ", who, f"{when(request.frame)}."
        )
    elif people:
        lead = prose(
            f"{count}{where(request.frame)} {rests} mainly on ", bold(people[0].name), f"{when(request.frame)}."
        )
    else:
        lead = prose(
            f"{count} of ",
            bold(repo_names(request.frame)),
            f" {rests} mainly on one person{among}{when(request.frame)}.",
        )
    shown, paging = page_of(request.frame, areas, _PER_PAGE)
    span = "in the period" if view.period else "in the repository’s latest year"
    rule = f"An area is listed when one person made at least {MIN_COMMITS} and {MIN_SHARE:.0%} of its commits {span}."
    parts = (Bullets(tuple(_line(request, each) for each in shown)), Note(prose(rule)), Controls(tuple(paging)))
    return Response(Reply(lead, parts, footer(request.frame)), lambda: {"areas": areas_report(request)})


def areas_report(request: Request) -> list[Report]:
    areas = (each for each in sole_areas(request.view) if request.view.has_person(each.person.id))
    return [{"repo": a.repo.name, "area": a.area, "name": a.person.name, "commits": a.commits} for a in areas]


def sole_line(sole: SoleArea) -> Prose:
    return prose(code(sole.area), f" ({sole.person.name})")


def _line(request: Request, sole: SoleArea) -> Prose:
    people = area_people(request.view, sole)
    members = members_of(request.view.session, [person.id for person, _, _ in people])
    own = [latest for person, _, latest in people if person == sole.person]
    others = [
        each for each in people if each[0] != sole.person and not (each[0].id in members and members[each[0].id].gone)
    ]
    repo = f" in {sole.repo.name}" if len(request.view.repos) > 1 else ""
    by = "" if Who.of(request.scope) is Who.ONE else f" by {sole.person.name}"
    line = prose(code(sole.area), f"{repo}: {sole.commits:,} of {counted(sole.of, 'commit')}{by} ")
    line = prose(line, *(hash_link(latest.item) for latest in own))
    if not others:
        return prose(line, ". Nobody else who is here has worked on it.")
    person, commits, latest = max(
        others, key=lambda each: (each[1] * recency(request.view.now - each[2].at), each[0].name)
    )
    last = f"{counted(commits, 'commit')}, last on {day(request.frame, latest.at)}"
    return prose(line, ". Next best: ", bold(person.name), f" ({last}).")
