"""Who knows a topic, a file, a folder or a repository."""

from dataclasses import replace

from bot.answers.code.caveats import Caveat, about_gaps, with_caveat
from bot.answers.common.controls import ask, page_of, period_menu
from bot.answers.common.scope_words import place_words, who_words
from bot.answers.common.wording import cited, day, footer, reachable, repo_names, when
from bot.answers.request import Report, Request, Response
from bot.render.reply import Bullets, Controls, Note, Paragraph, Part, Reply
from profiles.expertise import Hand
from profiles.periods import day_of
from profiles.prose import Phrase, Prose, bold, code, counted, joined, listed, prose
from profiles.scope import around_sought, sought
from profiles.skills.vocabulary import load_vocabulary
from storage.reports.experts import Expert, best_evidence, find_experts
from storage.reports.holders import gaps_in_topic
from storage.reports.scoping import scoped
from storage.reports.topics import Search, search_topic

_PER_PAGE = 3
_AREAS = _EXAMPLES = 2
_TELLING_SHARE = 0.1
_NOUNS = {Hand.AUTHOR: "commit", Hand.COAUTHOR: "co-authored commit", Hand.REVIEWER: "review"}
_VERBS = {Hand.AUTHOR: "", Hand.COAUTHOR: "Co-authored: ", Hand.REVIEWER: "Reviewed: "}


def search_for(request: Request) -> Search:
    return search_topic(request.view, sought(request.scope), load_vocabulary(request.settings.team_skills()))


def answer_by_commits(request: Request, search: Search | None = None, caveat: Caveat | None = None) -> Response:
    """`caveat` is given where the answer would go by the code if it could, and says why it does not."""
    question, search = request.question, search or search_for(request)
    experts = find_experts(request.view, request.visible, search)
    # Even a whole document names three: a full list would be a ranking.
    shown, paging = page_of(replace(request, whole=False).frame, experts, _PER_PAGE, "Anyone else?")
    parts = [part for expert in shown for part in _reasons(request, search, expert)]
    if not shown and not question.page:
        parts.append(Paragraph(prose(_advice(request, search))))
        paging += [ask("Search all repositories", question.about(repos=None))] * _can_widen(request)
        paging += [ask(f"Only “{each}”", question.about(topic=each)) for each in _found_alone(search)]
    if notes := _notes(request, search) if shown else []:
        parts.append(Note(joined(notes, " ")))
    parts.append(Controls((*paging, period_menu(request.frame))))
    reply = Reply(_lead(request, search, list(shown), unsure=bool(caveat)), tuple(parts), footer(request.frame))
    people = [_report(request, expert) for expert in shown]
    response = Response(reply, lambda: {"people": people, "searched": search.topic, "counts_complete": not search.cut})
    if not caveat and (gaps := gaps_in_topic(request.view, search)):
        caveat = about_gaps(request.view, gaps)
    return with_caveat(response, caveat or Caveat())


def experts_report(request: Request) -> Report:
    """For a request of another kind, whose view is already narrowed to what is sought."""
    view = scoped(
        request.visible, around_sought(request.scope), lambda: load_vocabulary(request.settings.team_skills())
    )
    return answer_by_commits(replace(request, view=view)).report() or {}


def _lead(request: Request, search: Search, shown: list[Expert], *, unsure: bool) -> Prose:
    scope = request.scope
    place = place_words(scope if scope.topic else scope.but(paths=()) if search.topic else scope, request.directory)
    about: Phrase = place.removeprefix(" in ") or repo_names(request.frame)
    if search.topic:
        about = prose(listed([_name(each) for each in _topics(search) or [search]]), place)
    among = "" if scope.everybody else f", out of {who_words(scope, request.directory)}"
    about = prose(about, among)
    every = "" if not _topics(search) else "both " if len(search.parts) == 2 else "all of "
    basis = f", going by work{when(request.frame)}" if request.view.period else request.leaving_out
    verb = "You could also ask " if request.question.page else "Ask "
    if shown and len(shown[0].topics) < len(_topics(search)):
        each = [prose(bold(expert.person.name), " about ", _known(expert)) for expert in shown]
        return prose("I found nobody who knows ", every, about, ". ", verb, listed(each), f"{basis}.")
    about = prose(every, about)
    if shown:
        names = listed([bold(expert.person.name) for expert in shown], "or")
        return prose(verb, names, " about ", about, f"{basis}.")
    if unsure and not request.question.page:
        return prose("I can’t tell whom to ask about ", about, f"{when(request.frame)}.")
    if request.question.page or (search.matches and not request.view.is_plain):
        return prose("I found nobody else to ask about ", about, f"{when(request.frame)}.")
    return prose("I found nobody to ask about ", about, f"{when(request.frame)}.")


def _topics(search: Search) -> tuple[Search, ...]:
    """Those that the asker listed, if there are several."""
    return () if search.partial else search.parts


def _name(search: Search) -> Phrase:
    return code(search.topic or "") if search.is_path else f"“{search.topic}”"


def _known(expert: Expert) -> Prose:
    return listed([_name(each) for each in expert.topics])


def _found_alone(search: Search) -> list[str]:
    return [each.topic for each in search.parts if each.matches and each.topic]


def _advice(request: Request, search: Search) -> str:
    if search.parts and search.partial:
        return "No commit has all of those words, and nobody whom I can suggest has worked on each. Try fewer."
    if unfound := [f"“{each.topic}”" for each in search.parts if not each.matches]:
        return f"No commit{when(request.frame)} is about {' or '.join(unfound)}. Try another word, a file or a folder."
    if search.matches:
        return "There are commits, but none by somebody whom I can suggest."
    if request.view.period or not search.topic:
        return "No commit in that period matches. Try a longer one." if request.view.period else "It has no commits."
    if search.is_path:
        return "No commit changed that path, leaving aside generated, vendored and lock files. Try its name or folder."
    if search.other_sense:
        return "Commits have that only in another sense, or in a longer name. If you meant one of those, add a word."
    return f"{_missing(search) or 'No commit’s subject or file names match.'} Try another word, a file or a folder."


def _can_widen(request: Request) -> bool:
    return bool(sought(request.scope)) and len(request.visible.repos) > len(request.view.repos)


def _missing(search: Search) -> str:
    words = [f"“{word}”" for word in search.missing]
    return f"No commit mentions {' or '.join(words)}." if words else ""


def _notes(request: Request, search: Search) -> list[str]:
    notes = []
    if search.topic and search.topic != sought(request.scope):
        notes.append(f"Nothing matches “{sought(request.scope)}”, so I searched for “{search.topic}”.")
    if search.skill and search.topic and search.skill.lower() != search.topic.lower():
        notes.append(f"Work that shows the skill {search.skill} counts too.")
    if search.missing:
        notes.append(_missing(search))
    if search.partial:
        notes.append("Related commits have some of the words, not always all.")
    if search.cut:
        notes.append("There is a lot of such work, so not all of the older commits were counted.")
    return notes


def _reasons(request: Request, search: Search, expert: Expert) -> list[Part]:
    who: list[Phrase] = [reachable(expert.person, expert.member)]
    if expert.quiet_since is not None:
        who.append(f" (quiet since {day(request.frame, expert.quiet_since)})")
    related = "related " if search.partial else ""
    counts = listed([counted(n, related + noun) for hand, noun in _NOUNS.items() if (n := expert.count(hand))])
    why = prose("At least " if search.cut else "", counts, _places(request, expert))
    if _topics(search) and len(expert.topics) > 1:
        each = [prose(f"{n:,} on ", _name(topic)) for topic, n in zip(expert.topics, expert.by_topic, strict=True)]
        why = prose(why, " (", joined(each, ", "), ")")
    if expert.lines >= _TELLING_SHARE:
        why = prose(why, f". Wrote about {round(expert.lines * 20) * 5}% of the main files as they are today")
    examples = [prose(_VERBS[hand], cited(each.item)) for hand, each in best_evidence(request.view, expert, _EXAMPLES)]
    last = f". Last touched {day(request.frame, expert.last_at)}."
    return [Paragraph(prose(*who, "\n", why, last)), Bullets(tuple(examples))]


def _places(request: Request, expert: Expert) -> Prose:
    """As in ", mainly in `api/billing` and `api/tax` (acme/app)"."""
    areas, repos = expert.areas, request.view.repos
    by_repo: dict[int, list[Phrase]] = {}
    for repo, area in areas[:_AREAS]:
        by_repo.setdefault(repo, []).append(code(area) if area else "top-level files")
    places = [prose(listed(own), f" ({repos[repo].name})" if len(repos) > 1 else "") for repo, own in by_repo.items()]
    return prose(", most often in " if len(areas) > _AREAS else " in ", listed(places))


def _report(request: Request, expert: Expert) -> Report:
    return {
        "name": expert.person.name,
        "handle": expert.member.handle if expert.member else None,
        "commits": expert.count(Hand.AUTHOR),
        "coauthored_commits": expert.count(Hand.COAUTHOR),
        "reviews": expert.count(Hand.REVIEWER),
        "areas": list(dict.fromkeys(area for _, area in expert.areas if area))[:_AREAS],
        "last_touched": day_of(expert.last_at, request.view.zone).isoformat(),
        "quiet": expert.quiet_since is not None,
    }
