"""From the name of a function or a class, or an error message, to the authors of those lines."""

from collections.abc import Sequence
from dataclasses import replace

from bot.answers.experts import answer_by_commits
from bot.answers.request import Request, Response
from bot.answers.scope_words import some_repos
from bot.answers.wording import footer
from bot.answers.writers import CodeAuthor, places_named, with_remark, writer_lines, writer_report
from bot.render.reply import Bullets, Note, Paragraph, Part, Reply
from jobs.authorship.search import origins_of, search_code
from profiles.authorship.symbols import (
    Hit,
    definition_lines,
    definitions,
    fragments_of,
    message_lines,
    symbol_in,
    writings,
)
from profiles.prose import Prose, bold, code, prose
from storage.authorship.files import read_file, read_trees
from storage.authorship.tables import Tree
from storage.reports.authors import commits_by_person, lines_by_person, locate, read_commit
from storage.reports.presence import read_presence

_SHOWN = 3
_OTHER_PLACES = 4
_LONGEST_QUOTED = 80


def answer_from_code(request: Request, *, any_word: bool) -> Response | None:
    """None where the topic is not in the code. With `any_word`, a plain word may be a name too."""
    view, topic = request.view, (request.scope.topic or "").strip()
    symbol = symbol_in(topic, surely=not any_word)
    if not (texts := [symbol.name] if symbol else fragments_of(topic)):
        return None
    trees = read_trees(view.session, view.repos)
    hits, missed = search_code(request.settings, [*view.repos.values()], trees, texts, is_name=bool(symbol))
    hits = definitions(symbol, hits) if symbol else writings(texts, hits)
    if paths := request.scope.paths:
        inside = {(place.repo, f.path) for path in paths for place in locate(view, path) for f in place.files}
        hits = [hit for hit in hits if hit[:2] in inside]
    hits = [hit for hit in hits[:50] if read_file(view.session, hit.repo, hit.path)]  # Not generated or vendored.
    unsearched = f"I couldn’t search the code of {some_repos([repo.name for repo in missed])}." if missed else ""
    writers = _writers(request, hits[0], trees[hits[0].repo], is_name=bool(symbol)) if hits else None
    if writers is None:
        failure = "I found it in the code, but git couldn’t tell in time who wrote it." if hits else unsearched
        return with_remark(answer_by_commits(request), f"{failure} This goes by commits.") if failure else None
    what = code(topic) if symbol else f"“{topic}”" if len(topic) <= _LONGEST_QUOTED else "That message"
    place = places_named(view, [hits[0][:3]], 1)
    by = prose(bold(writers[0].presence.person.name), " wrote ") if writers else prose("Nobody whom I can name wrote ")
    most = (
        ""
        if not writers or writers[0].lines == writers[0].of
        else "most of "
        if 2 * writers[0].lines > writers[0].of
        else "the largest part of "
    )
    lead = (
        prose(by, most, what, ", at ", place, ".")
        if symbol
        else prose(what, " comes from ", place, ". ", by, most, "the lines around it.")
    )
    parts: list[Part] = [Bullets(tuple(writer_lines(request, each) for each in writers))]
    parts += [
        Paragraph(_still_active(request, hits[0], writers)),
        Paragraph(_others(request, hits)),
        Note(prose(unsearched)),
    ]
    places = [{"repo": view.repos[hit.repo].name, "path": hit.path, "line": hit.line} for hit in hits]
    people = [writer_report(request, each, [hits[0].path]) for each in writers]
    report = {"people": people, "searched": topic, "counts_complete": not missed, "places": places}
    return Response(Reply(lead, tuple(parts), footer(request)), lambda: dict(report))


def _writers(request: Request, hit: Hit, tree: Tree, *, is_name: bool) -> list[CodeAuthor] | None:
    view = request.view
    file = read_file(view.session, hit.repo, hit.path)
    origins = file and origins_of(
        request.settings,
        view.repos[hit.repo],
        tree,
        file,
        lambda lines: definition_lines(lines, hit.line) if is_name else message_lines(hit.line),
    )
    if not origins:
        return None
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
        lines = lines_by_person(view, (file for place in locate(view, f"/{path}") for file in place.files))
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
