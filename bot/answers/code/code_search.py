"""From the name of a function or a class, or an error message, to the authors of those lines."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.answers.code.caveats import (
    BY_COMMITS,
    Caveat,
    about_gaps,
    about_unlisted,
    about_unread,
    remark,
    shortfall,
    with_caveat,
)
from bot.answers.code.experts import answer_by_commits
from bot.answers.code.writers import CodeAuthor, about_skip, places_named, writer_lines, writer_report
from bot.answers.common.scope_words import some_repos
from bot.answers.common.wording import footer
from bot.answers.request import Report, Request, Response
from bot.render.reply import Bullets, Paragraph, Reply
from jobs.authorship.search import Missed, origins_at, search_code
from jobs.authorship.search_record import record_search
from profiles.authorship.lines import Origins
from profiles.authorship.symbols import Hit
from profiles.authorship.targets import NameTarget, Target, target_in
from profiles.authorship.unread import Cause, Failure, Skip
from profiles.prose import Prose, bold, code, counted, prose
from storage.authorship.files import SearchedFile, read_file, read_trees, searched_files
from storage.authorship.tables import Tree
from storage.history.tables import Repo
from storage.reports.authors import commits_by_person, lines_by_person, locate, read_commit
from storage.reports.gaps import find_gaps
from storage.reports.presence import read_presence
from storage.reports.view import View

_SHOWN = 3
_OTHER_PLACES = 4
_MOST_REPORTED = 50
_LONGEST_QUOTED = 80


def answer_from_code(request: Request, *, any_word: bool) -> Response | None:
    """Returns None where the topic is known not to be in the code. With `any_word`, a plain word may be a name too."""
    view, topic = request.view, (request.scope.topic or "").strip()
    target = target_in(topic, any_word=any_word)
    if target is None:
        return None
    trees = read_trees(view.session, view.repos)
    hits, caveat = _search(request, trees, target)
    if not hits:
        return answer_by_commits(request, caveat=caveat + BY_COMMITS) if caveat else None
    hit = hits[0]
    file = read_file(view.session, hit.repo, hit.path)
    assert file is not None  # The hit was found among the files of this same snapshot.
    origins = origins_at(request.settings, view.repos[hit.repo], trees[hit.repo], file, target, hit.line)
    if isinstance(origins, Failure | Skip):
        return _without_authors(request, hits, origins, caveat)
    writers = _writers(request, hit, origins)
    parts = (
        Bullets(tuple(writer_lines(request, each) for each in writers)),
        Paragraph(_still_active(request, hit, writers)),
        Paragraph(_others(request, hits)),
    )
    reply = Reply(_lead(view, topic, target, hit, writers), parts, footer(request.frame))
    people = [writer_report(request, each, [hit.path]) for each in writers]
    report: Report = {"people": people, "searched": topic, "places": _places(view, hits)}
    return with_caveat(Response(reply, lambda: report), caveat + about_gaps(view, find_gaps(view, [hit.repo])))


def _search(request: Request, trees: Mapping[int, Tree], target: Target) -> tuple[list[Hit], Caveat]:
    """Returns the hits, the main one first, and what was not searched."""
    view, paths = request.view, request.scope.paths
    inside = {(file.repo, file.path) for path in paths for place in locate(view, path) for file in place.files}

    def list_files(repo: Repo) -> list[SearchedFile]:
        files = searched_files(view.session, repo.id)
        return [file for file in files if (repo.id, file.path) in inside] if paths else files

    tips = [(repo, trees[repo.id]) for repo in view.repos.values() if repo.id in trees]
    findings = search_code(request.settings, tips, list_files, target)
    for repo, _ in tips:
        if repo.id in findings.missed:
            record_search(request.settings, repo, findings.missed[repo.id].failure)
        elif not paths:
            record_search(request.settings, repo, None)
    caveat = _about_missed(view, findings.missed) + about_unlisted(view, find_gaps(view, view.repos))
    return target.choose(findings.found), caveat


def _about_missed(view: View, missed: Mapping[int, Missed]) -> Caveat:
    by_cause: dict[Cause, dict[str, Missed]] = defaultdict(dict)
    for repo, each in missed.items():
        by_cause[each.failure.cause][view.repos[repo].name] = each
    caveat = Caveat()
    for cause, own in by_cause.items():
        names, files = some_repos(sorted(own)), sum(each.files for each in own.values())
        if cause is Cause.TOO_SLOW:
            # How far the search got would hint at how much work its hits took.
            caveat += shortfall(f"I couldn’t search the code of {names} in full, because {cause.value}.")
        else:
            what = "the code" if all(each.files == each.of for each in own.values()) else counted(files, "file")
            caveat += shortfall(f"I couldn’t search {what} of {names}, because {cause.value}.", files=files)
    return caveat


def _without_authors(request: Request, hits: Sequence[Hit], reason: Failure | Skip, caveat: Caveat) -> Response:
    """Answers by commits, and says where the code is and why its authors are not known."""
    view, hit = request.view, hits[0]
    caveat += remark("I found it at ", places_named(view, [hit[:3]], 1), ", but can’t tell who wrote it.")
    if isinstance(reason, Failure):
        record_search(request.settings, view.repos[hit.repo], reason)
        caveat += about_unread(1, reason.cause)
    else:
        caveat += about_skip(view, hit.repo, hit.path, reason)
    response = answer_by_commits(request, caveat=caveat + BY_COMMITS)
    return replace(response, report=lambda: (response.report() or {}) | {"places": _places(view, hits)})


def _lead(view: View, topic: str, target: Target, hit: Hit, writers: Sequence[CodeAuthor]) -> Prose:
    place = places_named(view, [hit[:3]], 1)
    wrote = prose("Nobody whom I can name wrote ")
    if writers:
        wrote = prose(bold(writers[0].presence.person.name), " wrote ", _portion(writers[0]))
    if isinstance(target, NameTarget):
        return prose(wrote, code(topic), ", at ", place, ".")
    what = f"“{topic}”" if len(topic) <= _LONGEST_QUOTED else "That message"
    return prose(what, " comes from ", place, ". ", wrote, "the lines around it.")


def _portion(writer: CodeAuthor) -> str:
    if writer.lines == writer.of:
        return ""
    return "most of " if 2 * writer.lines > writer.of else "the largest part of "


def _places(view: View, hits: Sequence[Hit]) -> list[Report]:
    return [
        {"repo": view.repos[hit.repo].name, "path": view.redact(hit.path), "line": hit.line}
        for hit in hits[:_MOST_REPORTED]
    ]


def _writers(request: Request, hit: Hit, origins: Origins) -> list[CodeAuthor]:
    view = request.view
    commits = commits_by_person(view, hit.repo, origins)
    writers = [
        CodeAuthor(
            presence,
            commits[key].total(),
            len(origins),
            0,
            0,
            read_commit(view, hit.repo, commits[key].most_common()[0][0]),
        )
        for key, presence in read_presence(request.visible, commits).items()
        if presence.person.listed and view.has_person(key)
    ]
    writers = [replace(each, last_at=each.evidence.at) if each.evidence else each for each in writers]
    return sorted(writers, key=lambda each: (-each.lines, each.presence.person.name))[:_SHOWN]


def _still_active(request: Request, hit: Hit, writers: Sequence[CodeAuthor]) -> Prose:
    """Somebody to turn to, where all who wrote the lines have gone."""
    if not all(each.presence.gone for each in writers):
        return ()
    view = request.visible.within([hit.repo])
    for path in (hit.path, f"{hit.path.rpartition('/')[0]}/"):
        files = [file for place in locate(view, f"/{path}") for file in place.files]
        if any(file.lines is None for file in files):
            return ()  # Who wrote most is not known.
        lines = lines_by_person(view, files)
        here = [each for key, each in read_presence(request.visible, lines).items() if request.view.has_person(key)]
        if active := [each.person for each in here if each.person.listed and not each.gone]:
            name = max(active, key=lambda person: lines[person.id]).name
            return prose(
                "Of those who are still active, ",
                bold(name),
                f" wrote most in its {'file' if path == hit.path else 'folder'}.",
            )
    return ()


def _others(request: Request, hits: Sequence[Hit]) -> Prose:
    places = places_named(request.view, [hit[:3] for hit in hits[1:]], _OTHER_PLACES, beside=hits[0].repo)
    return prose("It is also at ", places, ".") if places else ()
