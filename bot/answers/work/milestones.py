"""When something happened: the first or the latest change in a scope."""

from bot.answers.code.experts import experts_report
from bot.answers.common.controls import switch
from bot.answers.common.wording import by_whom, cited, day, footer, when, where
from bot.answers.request import Report, Request, Response
from bot.answers.work.repo import repo_report
from bot.answers.work.work import answer_work, read_work, work_report
from bot.questions.kind import Who
from bot.questions.question import Intent
from bot.render.reply import Bullets, Controls, Reply
from profiles.prose import Prose, bold, prose
from profiles.scope import sought
from storage.reports.work import Evidence, commits_at_end

_NEIGHBOURS = 4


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
        f"The {'latest' if latest else 'first'} commit{by_whom(request.frame)}{where(request.frame)}{when(request.frame)} was on ",
        bold(day(request.frame, end.at)),
        ".",
    )
    parts = (
        Bullets((_line(request, end),)),
        Bullets(
            tuple(prose(_line(request, each), f", {day(request.frame, each.at)}") for each in others),
            "Before that" if latest else "After that",
        ),
        Controls((switch(request.frame, "All the work", Intent.REPO if request.scope.everybody else Intent.HISTORY),)),
    )
    return Response(Reply(lead, parts, footer(request.frame)), lambda: _report(request, found))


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
