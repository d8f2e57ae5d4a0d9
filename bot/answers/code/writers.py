"""What the answers about code's authors share."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from bot.answers.code.caveats import Caveat, remark
from bot.answers.common.wording import cited, day, first_of, reachable
from bot.answers.request import Report, Request
from profiles.authorship.unread import Skip
from profiles.expertise import is_quiet
from profiles.periods import day_of
from profiles.prose import Prose, bold, code, counted, prose
from profiles.sources import file_url
from storage.reports.authors import Location
from storage.reports.presence import Presence
from storage.reports.view import View
from storage.reports.work import Evidence


@dataclass(frozen=True, slots=True)
class CodeAuthor:
    """Somebody with lines in some code."""

    presence: Presence
    lines: int
    of: int
    commits: int
    last_at: int
    """Of their commits there."""
    evidence: Evidence | None = None
    """The commit that most of their lines come from."""


def writer_lines(request: Request, writer: CodeAuthor) -> Prose:
    presence = writer.presence
    away = f" (quiet since {day(request.frame, presence.last_at)})" if is_quiet(presence.idle) else ""
    who = (
        prose(bold(presence.person.name), " (has left)")
        if presence.left
        else prose(reachable(presence.person, presence.member), away)
    )
    lines = f"{writer.lines:,} of {counted(writer.of, 'line')}" if writer.lines else "no lines left"
    commits = f", {counted(writer.commits, 'commit')}" if writer.commits else ""
    return prose(who, f": {lines}{commits}", *(("\n", cited(writer.evidence.item)) if writer.evidence else ()))


def writer_report(request: Request, writer: CodeAuthor, paths: Sequence[str]) -> Report:
    """With the fields of an expert, since these questions were answered as such first."""
    presence = writer.presence
    return {
        "name": presence.person.name,
        "handle": presence.member.handle if presence.member else None,
        "lines": writer.lines,
        "of_lines": writer.of,
        "commits": writer.commits,
        "coauthored_commits": 0,
        "reviews": 0,
        "areas": list(dict.fromkeys(folder for path in paths if (folder := path.rpartition("/")[0]))),
        "last_touched": day_of(writer.last_at or presence.last_at, request.view.zone).isoformat(),
        "quiet": is_quiet(presence.idle),
    }


def path_link(view: View, repo: int, path: str, line: int | None = None) -> Prose:
    """An empty path is the repository."""
    own = view.repos[repo]
    url = file_url(own.url, own.head, path, line) if own.head and "*" not in path else None
    return prose(code(view.redact(path) + (f":{line}" if line else ""), url) if path else own.name)


def places_named(view: View, places: Sequence[tuple[int, str, int | None]], limit: int, beside: int = 0) -> Prose:
    """Where the view has several repositories, each is named after its last path, unless it is that of `beside`."""
    shown = places[:limit]
    names = []
    for (repo, path, line), following in zip_longest(shown, shown[1:]):
        said = not path or len(view.repos) == 1 or repo == beside or (following and following[0] == repo)
        names.append(prose(path_link(view, repo, path, line), "" if said else f" in {view.repos[repo].name}"))
    return first_of(names, None, len(places))


def locations_named(view: View, locations: Sequence[Location], limit: int) -> Prose:
    return places_named(view, [(each.repo, each.path, None) for each in locations], limit)


def percent(part: int, whole: int) -> str:
    """Never 0% of something, nor 100% of less than all."""
    share = round(100 * part / max(whole, 1))
    return "under 1%" if part and not share else f"{min(share, 100 if part >= whole else 99)}%"


def about_skip(view: View, repo: int, path: str, skip: Skip) -> Caveat:
    """Says why a file is not blamed."""
    return remark("I don’t work out who wrote ", places_named(view, [(repo, path, None)], 1), f": it is {skip.value}.")
