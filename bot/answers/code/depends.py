"""Code that rests on one person, with who could take it over; the bus factor; and code whose authors have gone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.answers.code.caveats import about_gaps, instead_of_lines, with_caveat
from bot.answers.code.sole_areas import answer_sole_areas, areas_report
from bot.answers.code.writers import percent, places_named
from bot.answers.common.controls import page_of, switch
from bot.answers.common.scope_words import some_repos, who_words
from bot.answers.common.wording import everywhere, first_of, footer, where
from bot.answers.request import Report, Request, Response
from bot.questions.kind import Who
from bot.render.reply import Bullets, Button, Controls, Note, Paragraph, Part, Reply
from profiles.authorship.holdings import (
    KNOWN_SHARE,
    CodeFile,
    Holding,
    bus_factor,
    is_orphaned,
    orphaned,
    resting_on,
    successors,
)
from profiles.history.files import FileRole
from profiles.prose import Prose, bold, counted, listed, prose
from storage.reports.authors import code_files, had_their_turn, locate
from storage.reports.gaps import Gaps, find_gaps
from storage.reports.presence import Presence, read_presence
from storage.reports.totals import by_repo

_PER_PAGE = 6
_RESTS = "A file rests on somebody who wrote two thirds of its lines. Large code that still changes comes first."
_BUS_FACTOR = (
    "The bus factor is the fewest active people without whom over half of the code that has active authors would have"
    f" none. A file has them while they wrote {KNOWN_SHARE:.0%} of it."
)
_GONE = "Gone: no commit for a year, or left the workspace. Tests, docs and data are left out."


@dataclass(frozen=True)
class Code:
    """The product's code in a scope, and the people who wrote it."""

    request: Request
    files: list[CodeFile]
    gaps: Gaps

    @property
    def that_i_read(self) -> str:
        """The words that follow "the code" where some of it is missing."""
        return " that I could read" if self.gaps.lack_files else ""

    @cached_property
    def people(self) -> dict[int, Presence]:
        ids = {person for file in self.files for person in (*file.authors, *file.changes.values())}
        return read_presence(self.request.visible, ids)

    @cached_property
    def gone(self) -> set[int]:
        return {key for key, each in self.people.items() if each.gone}

    @cached_property
    def lines(self) -> int:
        return sum(file.lines for file in self.files)

    def names(self, people: Sequence[int]) -> list[str]:
        return [self.people[key].person.name for key in people if key in self.people and self.people[key].person.listed]

    def successors(self, holding: Holding) -> tuple[list[str], bool]:
        [(author, _)] = holding.authors.most_common(1)
        leaving = {author, *self.gone, *self.request.question.people, *self.request.view.left_out}
        found, direct = successors(holding, self.files, lambda key: key not in leaving and bool(self.names([key])))
        return self.names(found), direct


def answer_depends(request: Request) -> Response:
    if request.view.period:
        return answer_sole_areas(request)
    code = _read_code(request)
    if isinstance(code, Gaps):
        by_commits = answer_sole_areas(request, blame_failed=code.failed_to_read)
        return with_caveat(by_commits, instead_of_lines(request.view, code))
    view, alone = request.view, Who.of(request.scope) is Who.ONE
    who = [key for key in code.people if view.has_person(key) and code.names([key]) and (alone or key not in code.gone)]
    holdings = resting_on(code.files, set(who))
    lines, paging = _lines(code, holdings, with_author=not alone)
    figures: Report = {}
    parts: list[Part] = [Bullets(lines), Note(prose(_RESTS))]
    if alone:
        lead = _handover_lead(code, holdings)
    else:
        lead, figures, summary = _bus_factor(code)
        parts = [Paragraph(summary), Bullets(lines, "Rests on one person"), Note(prose(f"{_BUS_FACTOR} {_RESTS}"))]
        paging.append(switch(request.frame, "Code whose authors have gone", "orphaned"))
    reply = Reply(lead, (*parts, Controls(tuple(paging))), footer(request.frame))
    return with_caveat(Response(reply, lambda: _report(code, holdings) | figures), about_gaps(view, code.gaps))


def answer_orphaned(request: Request) -> Response:
    code = _read_code(request)
    if isinstance(code, Gaps):
        lead = prose(
            f"I haven’t finished working out who wrote the code{everywhere(request.frame)}. Ask again in a while."
        )
        if code.failed_to_read:
            lead = prose(f"I can’t tell who wrote the code{everywhere(request.frame)}.")
        response = Response(Reply(lead), lambda: {"paths": [], "areas": areas_report(request)})
        return with_caveat(response, about_gaps(request.view, code))
    holdings = orphaned(code.files, code.gone)
    lost = sum(file.lines for file in code.files if is_orphaned(file, code.gone))
    lines, paging = _lines(code, holdings, with_author=True)
    amount = percent(lost, code.lines).capitalize() if lost else "None"
    which = f"{code.that_i_read}{everywhere(request.frame)}"
    lead = prose(bold(f"{amount} of the code"), f"{which} is in files whose authors have gone.")
    method = f"Those who are gone wrote over {1 - KNOWN_SHARE:.0%} of each. {_GONE}"
    reply = Reply(lead, (Bullets(lines), Note(prose(method)), Controls(tuple(paging))), footer(request.frame))
    return with_caveat(Response(reply, lambda: _report(code, holdings)), about_gaps(request.view, code.gaps))


def _read_code(request: Request) -> Code | Gaps:
    """Returns only the gaps where too little of the code is blamed to go by."""
    asked = request.view
    view = request.visible.within(asked.repos)
    if asked.people is not None:
        view = view.within({repo for person in asked.people for repo in by_repo(view, person)})
    places = [place for path in request.scope.paths or [""] for place in locate(view, path)]
    listed_files = list({file.id: file for place in places for file in place.files}.values())
    gaps = find_gaps(view, view.repos, [file for file in listed_files if file.role == FileRole.CODE])
    if not all(had_their_turn(place.files) for place in places):
        return find_gaps(view, view.repos, listed_files)
    files = code_files(view, listed_files)
    if gaps.lack_files and not files:
        return gaps
    return Code(request, files, gaps)


def _handover_lead(code: Code, holdings: Sequence[Holding]) -> Prose:
    request = code.request
    name = bold(request.people[0].name)
    if not holdings:
        which = f"the code{code.that_i_read}" if code.that_i_read else "today’s code"
        return prose(f"None of {which}{where(request.frame)} rests mainly on ", name, ".")
    files, lines = sum(len(each.files) for each in holdings), sum(each.lines for each in holdings)
    repos = some_repos(sorted({request.view.repos[each.repo].name for each in holdings}))
    place = where(request.frame) if request.scope.paths else f" in {repos}"
    amount = f"{counted(files, 'file')}{place}, with {counted(lines, 'line')},"
    return prose(amount, f" rest{'s' * (files == 1)} mainly on ", name, ".")


def _bus_factor(code: Code) -> tuple[Prose, Report, Prose]:
    """The lead, its figures, and a paragraph. A team's code is the files that its members wrote half of."""
    request, view = code.request, code.request.view
    files = [file for file in code.files if view.people is None or file.share_of(view.people) >= 0.5]
    whose = "" if request.scope.everybody else f" by {who_words(request.scope, request.directory)}"
    few = bus_factor(files, code.people.keys() - code.gone - view.left_out)
    what = f"code{whose}{code.that_i_read}{where(request.frame) if whose else everywhere(request.frame)}{request.leaving_out}"
    lead = prose(f"The {what} has a ", bold(f"bus factor of {len(few)}"), ".")
    lost, lines = sum(file.lines for file in files if is_orphaned(file, code.gone)), sum(file.lines for file in files)
    names = first_of(sorted(code.names(few), key=str.casefold), _PER_PAGE, len(few))
    sentences = [prose("That is ", names, ". ")] if names else []
    sentences += [
        prose(f"Of its {counted(lines, 'line')}, {percent(lost, lines)} are in files whose authors have gone.")
    ] * bool(lost)
    if not files:
        lead = prose(f"I found no {what}.")
    return lead, {"bus_factor": len(few), "lines": lines, "orphaned_lines": lost}, prose(*sentences)


def _lines(code: Code, holdings: Sequence[Holding], *, with_author: bool) -> tuple[tuple[Prose, ...], list[Button]]:
    view = code.request.view
    said = holdings[0].repo if not with_author and len({each.repo for each in holdings}) == 1 else 0
    shown, paging = page_of(code.request.frame, holdings, _PER_PAGE)
    lines = []
    for holding in shown:
        [(author, own)] = holding.authors.most_common(1)
        by = f" by {name[0]}" if with_author and (name := code.names([author])) else ""
        size = f"{counted(len(holding.files), 'file')}, " * (len(holding.files) > 1)
        written = (
            f"{own:,} of {counted(holding.lines, 'line')}{by}"
            if by or not with_author
            else counted(holding.lines, "line")
        )
        changed = f"{counted(len(holding.changes), 'commit') if holding.changes else 'no commits'} in the last year"
        names, direct = code.successors(holding)
        heirs = (
            prose(listed([*map(bold, names)], "or"), "" if direct else ", from the code around it")
            if names
            else prose("unknown" if code.gaps.lack_files else bold("nobody"))
        )
        lines.append(
            prose(
                places_named(view, [(holding.repo, holding.path, None)], 1, said),
                f": {size}{written}, {changed}.\nCould take over: ",
                heirs,
            )
        )
    return tuple(lines), paging


def _report(code: Code, holdings: Sequence[Holding]) -> Report:
    paths = [
        {
            "repo": code.request.view.repos[each.repo].name,
            "path": each.path,
            "name": next(iter(code.names([each.authors.most_common(1)[0][0]])), None),
            "files": len(each.files),
            "lines": each.authors.most_common(1)[0][1],
            "of_lines": each.lines,
            "commits_last_year": len(each.changes),
            "successors": code.successors(each)[0],
        }
        for each in holdings
    ]
    return {"paths": paths, "areas": areas_report(code.request)}
