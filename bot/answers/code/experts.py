"""The screen for who knows a topic, a file, a folder or a repository."""

from bot.answers.code.wording import contact, with_caveat
from bot.answers.common.controls import ask, paging_buttons, period_menu
from bot.answers.common.scope_words import place_words, who_words
from bot.answers.common.wording import cited, footer, repo_names, when
from bot.answers.frame import Frame
from bot.render.reply import Bullets, Button, Controls, Note, Paragraph, Part, Reply
from bot.tools.code.experts import AREAS_NAMED, Expert, ExpertsResult, Topic, about_missing
from profiles.periods import day_name
from profiles.prose import Phrase, Prose, bold, code, counted, joined, listed, prose
from profiles.scope import sought

_VERBS = {"author": "", "coauthor": "Co-authored: ", "reviewer": "Reviewed: "}
_TRY_AGAIN = "Try another word, a file or a folder."


def show_experts(result: ExpertsResult, frame: Frame) -> Reply:
    """Shows one page of the people to ask, each with their reasons, or else how to ask better."""
    parts: list[Part] = []
    for expert in result.people:
        examples = tuple(prose(_VERBS[each.role], cited(each.item)) for each in expert.evidence)
        parts += [Paragraph(_reasons(result, frame, expert)), Bullets(examples)]
    buttons = paging_buttons(frame, result.has_more, "Anyone else?")
    if not result.people and not frame.question.page:
        parts.append(Paragraph(prose(_advice(result, frame))))
        buttons += _other_searches(result, frame)
    if result.people and result.notes:
        parts.append(Note(joined(result.notes, " ")))
    parts.append(Controls((*buttons, period_menu(frame))))
    return with_caveat(Reply(_lead(result, frame), tuple(parts), footer(frame)), result)


def _lead(result: ExpertsResult, frame: Frame) -> Prose:
    """Says whom to ask, or that nobody was found."""
    topics = _listed_topics(result)
    is_later_page = frame.question.page > 0
    about = _subject(result, frame)
    if topics:
        about = prose("both " if len(topics) == 2 else "all of ", about)
    if not result.people:
        return prose(_nobody_words(result, is_later_page=is_later_page), about, f"{when(frame)}.")
    basis = f", going by work{when(frame)}" if frame.period else frame.leaving_out
    verb = "You could also ask " if is_later_page else "Ask "
    if len(result.people[0].topics) < len(topics):
        each = [prose(bold(expert.name), " about ", _topics_known_by(expert)) for expert in result.people]
        return prose("I found nobody who knows ", about, ". ", verb, listed(each), f"{basis}.")
    names = listed([bold(expert.name) for expert in result.people], "or")
    return prose(verb, names, " about ", about, f"{basis}.")


def _nobody_words(result: ExpertsResult, *, is_later_page: bool) -> str:
    """Returns the start of the sentence that names nobody."""
    if result.is_second_best and not is_later_page:
        return "I can’t tell whom to ask about "
    if is_later_page or (result.found and result.among_some):
        return "I found nobody else to ask about "
    return "I found nobody to ask about "


def _subject(result: ExpertsResult, frame: Frame) -> Prose:
    """Returns words such as "“caching” in acme/app, out of the payments team"."""
    scope = frame.scope
    among = "" if scope.everybody else f", out of {who_words(scope, frame.directory)}"
    if not result.searched:
        place = place_words(scope, frame.directory).removeprefix(" in ")
        return prose(place or repo_names(frame), among)
    names = [_name(each) for each in _listed_topics(result)]
    if not names:
        names = [_quoted(result.searched, is_path=result.is_path)]
    around = scope if scope.topic else scope.but(paths=())
    return prose(listed(names), place_words(around, frame.directory), among)


def _listed_topics(result: ExpertsResult) -> list[Topic]:
    """Returns the topics that the asker listed, if there are several."""
    return [] if result.partial else result.topics


def _quoted(topic: str, *, is_path: bool) -> Phrase:
    return code(topic) if is_path else f"“{topic}”"


def _name(topic: Topic) -> Phrase:
    return _quoted(topic.topic, is_path=topic.is_path)


def _topics_known_by(expert: Expert) -> Prose:
    return listed([_name(each) for each in expert.topics])


def _advice(result: ExpertsResult, frame: Frame) -> str:
    """Says why nobody was found, and what to try instead."""
    if result.topics and result.partial:
        return "No commit has all of those words, and nobody whom I can suggest has worked on each. Try fewer."
    if unfound := [f"“{each.topic}”" for each in result.topics if not each.found]:
        return f"No commit{when(frame)} is about {' or '.join(unfound)}. {_TRY_AGAIN}"
    if result.found:
        return "There are commits, but none by somebody whom I can suggest."
    if frame.period:
        return "No commit in that period matches. Try a longer one."
    if not result.searched:
        return "It has no commits."
    if result.is_path:
        return "No commit changed that path, leaving aside generated, vendored and lock files. Try its name or folder."
    if result.other_sense:
        return "Commits have that only in another sense, or in a longer name. If you meant one of those, add a word."
    if result.missing_words:
        return f"{about_missing(result.missing_words)} {_TRY_AGAIN}"
    return f"No commit’s message or file names match. {_TRY_AGAIN}"


def _other_searches(result: ExpertsResult, frame: Frame) -> list[Button]:
    """Returns buttons that search all repositories, or for one of several topics."""
    question = frame.question
    buttons = []
    if sought(frame.scope) and len(frame.directory.repos) > len(frame.repos):
        buttons.append(ask("Search all repositories", question.about(repos=None)))
    for each in result.topics:
        if each.found and each.topic:
            buttons.append(ask(f"Only “{each.topic}”", question.about(topic=each.topic)))
    return buttons


def _reasons(result: ExpertsResult, frame: Frame, expert: Expert) -> Prose:
    """Names the expert, and says how much work they have done on the topic, where and when."""
    related = "related " if result.partial else ""
    figures = {"commit": expert.commits, "co-authored commit": expert.coauthored_commits, "review": expert.reviews}
    counts = listed([counted(count, related + noun) for noun, count in figures.items() if count])
    why = prose("At least " if result.cut else "", counts, _places(frame, expert))
    if len(expert.topics) > 1:
        each = [prose(f"{topic.changes:,} on ", _name(topic)) for topic in expert.topics]
        why = prose(why, " (", joined(each, ", "), ")")
    if expert.percent_of_main_files:
        why = prose(why, f". Wrote about {expert.percent_of_main_files}% of the main files as they are today")
    return prose(contact(expert), "\n", why, f". Last touched {day_name(expert.last_touched)}.")


def _places(frame: Frame, expert: Expert) -> Prose:
    """Returns words such as ", most often in `api/billing` and `api/tax` (acme/app)"."""
    by_repo: dict[str, list[Phrase]] = {}
    for repo, area in expert.repo_areas[:AREAS_NAMED]:
        by_repo.setdefault(repo, []).append(code(area) if area else "top-level files")
    places = [prose(listed(own), f" ({repo})" if len(frame.repos) > 1 else "") for repo, own in by_repo.items()]
    return prose(", most often in " if len(expert.repo_areas) > AREAS_NAMED else " in ", listed(places))
