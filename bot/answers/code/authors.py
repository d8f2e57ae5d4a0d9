"""Who wrote, who owns and who should review a file, a folder or a repository."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.answers.code.caveats import BY_COMMITS, Caveat, about_gaps, instead_of_lines, remark, with_caveat
from bot.answers.code.code_search import answer_from_code
from bot.answers.code.experts import answer_by_commits, search_for
from bot.answers.code.writers import CodeAuthor, about_skip, locations_named, percent, writer_lines, writer_report
from bot.answers.common.controls import ask, page_of
from bot.answers.common.wording import first_of, footer, hash_link
from bot.answers.request import Report, Request, Response
from bot.questions.question import Question
from bot.render.reply import Bullets, Controls, Note, Paragraph, Part, Reply
from profiles.authorship.standing import standing
from profiles.periods import day_name, day_of
from profiles.prose import Prose, bold, code, joined, listed, prose
from profiles.scope import Scope
from storage.authorship.files import read_trees
from storage.reports.authors import (
    Location,
    commits_there,
    had_their_turn,
    handles_of,
    largest_commit,
    lines_by_person,
    locate,
    owners_declared,
    read_commit,
    touching_location,
)
from storage.reports.gaps import find_gaps
from storage.reports.paths import has_path, like_pattern
from storage.reports.presence import read_presence
from storage.reports.view import View
from storage.reports.work import commits_at_end

WROTE, OWNS, CREATED, SYMBOL = "wrote", "owns", "created", "symbol"
_ANGLES = {
    CREATED: re.compile(r"\b(?:creat\w+|start(?:ed|er)|found(?:ed|er)|original(?:ly)?|first|began|introduced)\b"),
    OWNS: re.compile(r"\b(?:own\w*|maintain\w*|responsible|charge|looks? after|belongs?|whose|codeowners?)\b"),
    SYMBOL: re.compile(r"\b(?:function|class|method|struct|trait|macro|hook)\b"),
}
_PER_PAGE = 3
_OTHER_PLACES = 3


def angle_in(words: str) -> str:
    """What is asked of the code's authors."""
    return next((angle for angle, cue in _ANGLES.items() if cue.search(words)), WROTE)


def answer_authors(request: Request) -> Response:
    return _answer(request, request.question.argument or WROTE, reviewing=False)


def answer_reviewers(request: Request) -> Response:
    """The asker is left out, as the change is theirs."""
    view, asker = request.view, request.viewer.person
    return _answer(replace(request, view=replace(view, left_out=view.left_out | {asker or 0})), OWNS, reviewing=True)


def _answer(request: Request, angle: str, *, reviewing: bool) -> Response:
    scope, view = request.scope, request.visible.within(request.view.repos)
    typed = [scope.topic] if scope.topic else scope.paths or [""]
    is_path = not scope.topic or bool(re.search(r"[/*]|\.\w+$", scope.topic) and " " not in scope.topic)
    found = [locate(view, each) for each in typed] if is_path and scope.all_time else []
    if not found or not all(found):
        if scope.topic and scope.all_time and (coded := answer_from_code(request, any_word=angle != OWNS)):
            return coded
        absent = _about_absent_path(request, view, typed[found.index([])]) if found else None
        return answer_by_commits(request, caveat=absent)
    places = [each[0] for each in found] if scope.paths or scope.topic else found[0]
    files = {file for place in places for file in place.files}
    gaps = find_gaps(view, {place.repo for place in places} if typed != [""] else view.repos, files)
    has_lines = any(place.lines for place in places)
    if not all(had_their_turn(place.files) for place in places) or (gaps.lack_files and not has_lines):
        return answer_by_commits(request, caveat=instead_of_lines(view, gaps))
    if not has_lines:
        return answer_by_commits(request, caveat=_about_skips(view, places) + BY_COMMITS)
    writers = _writers(request, view, places, by_standing=angle == OWNS)
    writers = [each for each in writers if not (reviewing and each.presence.gone)]
    shown, paging = page_of(replace(request, whole=False).frame, writers, _PER_PAGE, "Anyone else?")
    shown = [_with_evidence(view, places, each) for each in shown]
    start = _beginning(view, places[0]) if angle == CREATED and not request.question.page else ()
    lead = _lead(request, places, shown, angle, reviewing=reviewing, partly=gaps.lack_files)
    parts: list[Part] = [Paragraph(lead)] if start else []
    parts += [Bullets(tuple(writer_lines(request, each) for each in shown)), *_declared(view, places, shown)]
    parts.append(Note(joined([*_elsewhere(view, found[0][1:] if len(places) == 1 else []), _method(angle)], " ")))
    history = Scope(repos=(places[0].repo,), paths=tuple(place.path for place in places if place.path))
    parts.append(Controls((*paging, ask("Latest changes", Question("last_change", history)))))
    reply = Reply(start or lead, tuple(parts), footer(request.frame))
    response = Response(reply, lambda: _report(request, view, places, shown, angle))
    return with_caveat(response, _about_skips(view, places) + about_gaps(view, gaps, with_owners=True))


def _about_absent_path(request: Request, view: View, path: str) -> Caveat:
    """Explains why a path is not among today's written files, if there is more to say than that nobody knows it."""
    gaps = find_gaps(view, view.repos)
    if gaps.unlisted:
        return instead_of_lines(view, gaps)
    whole_path = like_pattern(path)[0] + "/" * path.endswith("/")
    for tree in read_trees(view.session, view.repos).values():
        if rule := tree.exclusions(request.settings.exclude).rule_for(whole_path):
            return remark("I don’t work out who wrote ", code(path), f": I leave out {rule.value}.")
    if not request.scope.topic and (not path or has_path(view, path)):
        return remark("That is not in today’s code, so this goes by its commits.")
    return Caveat()


def _about_skips(view: View, places: Sequence[Location]) -> Caveat:
    """Explains each place that has no file which is blamed, on purpose."""
    caveat = Caveat()
    for place in places:
        skips = [file.skip for file in place.files if file.skip]
        if len(skips) < len(place.files):
            continue
        if place.files[0].path == place.path:
            caveat += about_skip(view, place.repo, place.path, skips[0])
        else:
            reasons = listed(sorted({skip.value for skip in skips}), "or")
            named = locations_named(view, [place], 1)
            caveat += remark("I don’t work out who wrote ", named, ": each file there is ", reasons, ".")
    return caveat


def _writers(request: Request, view: View, places: Sequence[Location], *, by_standing: bool) -> list[CodeAuthor]:
    """Each place counts the same, so that a small file in a change still has its say."""
    lines, commits, scores = Counter[int](), Counter[int](), dict[int, float]()
    each_place = [(place, lines_by_person(view, place.files), commits_there(view, place)) for place in places]
    presence = read_presence(request.visible, {person for _, own, made in each_place for person in (*own, *made)})
    for place, own, made in each_place:
        lines.update(own)
        commits.update({person: count for person, (count, _) in made.items()})
        total = sum(count for count, _ in made.values())
        for person in presence.keys() & (own.keys() | (made.keys() if by_standing else set())):
            share, (count, last) = own[person] / max(place.lines, 1), made.get(person, (0, 0))
            worth = standing(share, count / max(total, 1), presence[person].idle, view.now - last)
            scores[person] = scores.get(person, 0) + (worth * (not presence[person].left) if by_standing else share)
    named = (key for key in scores if presence[key].person.listed and request.view.has_person(key))
    whole = sum(place.lines for place in places)
    return [
        CodeAuthor(
            presence[key], lines[key], whole, commits[key], max(made.get(key, (0, 0))[1] for _, _, made in each_place)
        )
        for key in sorted(named, key=lambda key: (-scores[key], presence[key].person.name))
    ]


def _with_evidence(view: View, places: Sequence[Location], writer: CodeAuthor) -> CodeAuthor:
    shas = ((place.repo, largest_commit(view, place, writer.presence.person.id)) for place in places)
    return replace(writer, evidence=next((read_commit(view, repo, sha) for repo, sha in shas if sha), None))


def _lead(
    request: Request,
    places: Sequence[Location],
    shown: Sequence[CodeAuthor],
    angle: str,
    *,
    reviewing: bool,
    partly: bool,
) -> Prose:
    """With `partly`, some files of those places were not read, so a claim about lines covers only the rest."""
    what = locations_named(request.view, places, _OTHER_PLACES)
    if partly and (not shown or angle != OWNS):
        what = prose("what I could read of ", what)
    names = [bold(each.presence.person.name) for each in shown]
    if not shown:
        who = "who is still active" if reviewing else "whom I can name"
        return prose(
            f"Nobody {'else ' * (not request.view.is_plain or request.question.page > 0)}{who} has lines in ", what, "."
        )
    if reviewing:
        return prose("Ask ", listed(names, "or"), " to review a change to ", what, f"{request.leaving_out}.")
    if request.question.page:
        return prose(listed(names), " also worked on ", what, ".")
    first, among = shown[0], request.leaving_out or ("" if request.scope.everybody else ", of those that you named")
    if angle == OWNS:
        nearest = " knows " if not first.presence.gone else " is no longer active, but knew "
        return prose(names[0], nearest, what, f" best{among}, going by git.")
    part = "all" if first.lines == first.of else percent(first.lines, first.of)
    if 2 * first.lines <= first.of:
        return prose("Several people wrote ", what, " as it is today. ", names[0], f" has {part} of its lines{among}.")
    return prose(names[0], f" wrote {part} of ", what, f" as it is today{among}.")


def _beginning(view: View, place: Location) -> Prose:
    """Of a file, under its first name."""
    begun = commits_at_end(touching_location(view, place), 1, latest=False)
    if not begun or not begun[0].item.author:
        return ()
    day = day_name(day_of(begun[0].at, view.zone))
    first = prose(
        " made the first commit to ", locations_named(view, [place], 1), f", on {day} (", hash_link(begun[0].item)
    )
    return prose(bold(begun[0].item.author), first, ").")


def _declared(view: View, places: Sequence[Location], shown: Sequence[CodeAuthor]) -> list[Part]:
    """Only where CODEOWNERS says something else than git does."""
    owners = list(dict.fromkeys(owner for place in places for owner in owners_declared(view, place)))
    first = handles_of(view, shown[0].presence.person.id) if shown and owners else set()
    if all(owner.lower() in first for owner in owners):
        return []
    return [Paragraph(prose(bold("CODEOWNERS names "), first_of([*map(code, owners)], 2 * _OTHER_PLACES), "."))]


def _elsewhere(view: View, others: Sequence[Location]) -> list[Prose]:
    names = locations_named(view, others, _OTHER_PLACES)
    return [prose("Also called that: ", names, ".")] if others else []


def _method(angle: str) -> str:
    order = " Commits there count too, and so does being active lately." if angle == OWNS else ""
    return f"Lines by git blame, through renames and whitespace.{order}"


def _report(
    request: Request, view: View, places: Sequence[Location], shown: Sequence[CodeAuthor], angle: str
) -> Report:
    begun = commits_at_end(touching_location(view, places[0]), 1, latest=False) if angle == CREATED else []
    return {
        "people": [writer_report(request, each, [place.path for place in places]) for each in shown],
        "searched": places[0].path or None,
        "declared_owners": list(dict.fromkeys(owner for place in places for owner in owners_declared(view, place))),
        **({"created_by": begun[0].item.author} if begun else {}),
    }


def answer_experts(request: Request) -> Response:
    """Commits say who knows a topic. A name or a message that none of them mentions may still be in the code."""
    search = search_for(request)
    in_commits = search.matches and not search.partial and search.topic == request.scope.topic
    coded = None if in_commits or request.view.period else answer_from_code(request, any_word=False)
    return coded or answer_by_commits(request, search)
