"""When something happened: the first or the latest change in a scope, and releases."""

from bot.answers.controls import page_of, period_menu, switch
from bot.answers.experts import experts_report
from bot.answers.repo import repo_report
from bot.answers.request import Report, Request, Response
from bot.answers.wording import by_whom, cited, day, everywhere, footer, when, where
from bot.answers.work import answer_work, read_work, work_report
from bot.questions.kind import Who
from bot.questions.question import Intent
from bot.render.reply import Bullets, Controls, Note, Reply
from profiles.history.releases import Released
from profiles.prose import Prose, bold, code, counted, prose
from profiles.scope import sought
from storage.reports.releases import releases_in
from storage.reports.work import Evidence, commits_at_end

_NEIGHBOURS = 4
_RELEASES_PER_PAGE = 12


def answer_first_change(request: Request) -> Response:
    return _at_end(request, latest=False)


def answer_last_change(request: Request) -> Response:
    return _at_end(request, latest=True)


def _at_end(request: Request, *, latest: bool) -> Response:
    found = commits_at_end(request.view, _NEIGHBOURS, latest=latest)
    if not found:
        return answer_work(request)
    end, *others = found
    lead = prose(
        f"The {'latest' if latest else 'first'} commit{by_whom(request)}{where(request)}{when(request)} was on ",
        bold(day(request, end.at)),
        ".",
    )
    parts = (
        Bullets((_line(request, end),)),
        Bullets(
            tuple(prose(_line(request, each), f", {day(request, each.at)}") for each in others),
            "Before that" if latest else "After that",
        ),
        Controls((switch(request, "All the work", Intent.REPO if request.scope.everybody else Intent.HISTORY),)),
    )
    return Response(Reply(lead, parts, footer(request)), lambda: _report(request, found))


def _report(request: Request, found: list[Evidence]) -> Report:
    changes = [{"sha": each.item.sha, "title": each.item.title, "author": each.item.author} for each in found]
    if request.scope.everybody and sought(request.scope):
        rest = experts_report(request)
    else:
        rest = repo_report(request) if request.view.is_plain else work_report(read_work(request.view))
    return rest | {"changes": changes}


def _line(request: Request, commit: Evidence) -> Prose:
    named = commit.item.author and Who.of(request.scope) is not Who.ONE
    repo = f" ({commit.item.repo})" if len(request.view.repos) > 1 else ""
    return prose(cited(commit.item), f" – {commit.item.author}" if named else "", repo)


def answer_releases(request: Request) -> Response:
    releases = releases_in(request.view)
    shown, paging = page_of(request, releases, _RELEASES_PER_PAGE, "Earlier")
    count = counted(len(releases), "release") if releases else "no releases"
    lead = prose(
        f"There {'was' if len(releases) == 1 else 'were'} ",
        bold(count),
        f"{by_whom(request)}{everywhere(request)}{when(request)}.",
    )
    note = Note(
        prose("A release is a version tag. Whoever wrote the tagged commit is named if that commit prepared it.")
    )
    parts = (Bullets(tuple(_release(request, each) for each in shown)), note, Controls((*paging, period_menu(request))))
    listed = [{"tag": each.tag, "repo": each.repo, "at": each.at, "author": each.author} for each in releases]
    return Response(Reply(lead, parts, footer(request)), lambda: {"releases": listed})


def _release(request: Request, release: Released) -> Prose:
    repo = f" of {release.repo}" if len(request.view.repos) > 1 else ""
    author = f" – {release.author}" if release.author else ""
    return prose(code(release.tag, release.url), f"{repo}, {day(request, release.at)}{author}")
