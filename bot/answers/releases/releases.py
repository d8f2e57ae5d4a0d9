"""The list of releases."""

from bot.answers.common.controls import page_of, period_menu
from bot.answers.common.wording import by_whom, day, everywhere, footer, when
from bot.answers.request import Request, Response
from bot.render.reply import Bullets, Controls, Note, Reply
from profiles.history.releases import Released
from profiles.prose import Prose, bold, code, counted, prose
from storage.reports.releases import releases_in

_RELEASES_PER_PAGE = 12


def answer_releases(request: Request) -> Response:
    releases = releases_in(request.view)
    shown, paging = page_of(request.frame, releases, _RELEASES_PER_PAGE, "Earlier")
    count = counted(len(releases), "release") if releases else "no releases"
    lead = prose(
        f"There {'was' if len(releases) == 1 else 'were'} ",
        bold(count),
        f"{by_whom(request.frame)}{everywhere(request.frame)}{when(request.frame)}.",
    )
    note = Note(
        prose("A release is a version tag. Whoever wrote the tagged commit is named if that commit prepared it.")
    )
    parts = (
        Bullets(tuple(_release(request, each) for each in shown)),
        note,
        Controls((*paging, period_menu(request.frame))),
    )
    listed = [{"tag": each.tag, "repo": each.repo, "at": each.at, "author": each.author} for each in releases]
    return Response(Reply(lead, parts, footer(request.frame)), lambda: {"releases": listed})


def _release(request: Request, release: Released) -> Prose:
    repo = f" of {release.repo}" if len(request.view.repos) > 1 else ""
    author = f" – {release.author}" if release.author else ""
    return prose(code(release.tag, release.url), f"{repo}, {day(request.frame, release.at)}{author}")
