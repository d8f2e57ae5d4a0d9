"""The screen for who wrote, who owns and who should review a file, a folder or a repository."""

from bot.answers.code.wording import author_line, left_out_sentence, percent, places_named, with_caveat
from bot.answers.common.controls import ask, paging_buttons
from bot.answers.common.wording import first_of, footer, hash_link
from bot.answers.frame import Frame
from bot.questions.question import Question
from bot.render.reply import Bullets, Controls, Note, Paragraph, Part, Reply
from bot.tools.code.authors import Angle, AuthorsResult
from profiles.periods import day_name
from profiles.prose import Phrase, Prose, bold, code, joined, listed, prose

_PLACES_NAMED = 3
_OWNERS_NAMED = 6
_OTHERS_NAMED = 150


def show_authors(result: AuthorsResult, frame: Frame) -> Reply:
    """Shows the main authors. Asked who created the code, it leads with the first commit."""
    if frame.question.page and result.others:
        return _show_others(result, frame)
    lead = _lead(result, frame)
    parts: list[Part] = []
    if beginning := _beginning(result, frame):
        parts.append(Paragraph(lead))
        lead = beginning
    parts.append(Bullets(tuple(author_line(each, with_commits=True) for each in result.people)))
    if result.owners_differ:
        owners = first_of([code(owner) for owner in result.declared_owners], _OWNERS_NAMED)
        parts.append(Paragraph(prose(bold("CODEOWNERS names "), owners, ".")))
    parts.append(Note(_small_print(result, frame)))
    buttons = paging_buttons(frame, result.has_more, "Anyone else?")
    if result.history is not None:
        buttons.append(ask("Latest changes", Question("last_change", result.history)))
    parts.append(Controls(tuple(buttons)))
    return with_caveat(Reply(lead, tuple(parts), footer(frame)), result)


def _show_others(result: AuthorsResult, frame: Frame) -> Reply:
    """Names everybody else, with no figures and in no order of merit."""
    what = places_named(frame, result.found[:_PLACES_NAMED], len(result.found))
    names = first_of([person.name for person in result.others], None if frame.whole else _OTHERS_NAMED)
    lead = prose("These also worked on ", what, ", in alphabetical order: ", names, ".")
    return Reply(lead, (), footer(frame))


def _lead(result: AuthorsResult, frame: Frame) -> Prose:
    """Answers what was asked: who should review the code, who knows it best, or who wrote it."""
    what = places_named(frame, result.found[:_PLACES_NAMED], len(result.found))
    # Only a claim about lines is limited to the files that were read.
    is_about_lines = not result.people or not result.angle.by_standing
    if result.lacks_files and is_about_lines:
        what = prose("what I could read of ", what)
    if not result.people:
        nobody = "Nobody else" if result.among_some or frame.question.page else "Nobody"
        who = "who is still active" if result.angle is Angle.REVIEWS else "whom I can name"
        return prose(f"{nobody} {who} has lines in ", what, ".")
    names = [bold(each.name) for each in result.people]
    if result.angle is Angle.REVIEWS:
        return prose("Ask ", listed(names, "or"), " to review a change to ", what, f"{frame.leaving_out}.")
    among = frame.leaving_out
    if not among and not frame.scope.everybody:
        among = ", of those that you named"
    first = result.people[0]
    if result.angle is Angle.OWNS:
        knows = " is no longer active, but knew " if first.gone else " knows "
        return prose(names[0], knows, what, f" best{among}, going by git.")
    part = "all" if first.lines == first.of_lines else percent(first.lines, first.of_lines)
    if 2 * first.lines <= first.of_lines:
        return prose("Several people wrote ", what, " as it is today. ", names[0], f" has {part} of its lines{among}.")
    return prose(names[0], f" wrote {part} of ", what, f" as it is today{among}.")


def _beginning(result: AuthorsResult, frame: Frame) -> Prose:
    """Says who made the first commit to the code, or nothing where that was not asked or is not known."""
    change = result.first_change
    if not change or not result.created_by or frame.question.page:
        return ()
    place = places_named(frame, result.found[:1], 1)
    when = prose(f", on {day_name(change.date)} (", hash_link(change.item), ").")
    return prose(bold(result.created_by), " made the first commit to ", place, when)


def _small_print(result: AuthorsResult, frame: Frame) -> Prose:
    sentences: list[Phrase] = []
    if result.also_found:
        others = places_named(frame, result.also_found[:_PLACES_NAMED], result.also_found_count)
        sentences.append(prose("Also called that: ", others, "."))
    sentences.append("Lines by git blame, through renames and whitespace.")
    if result.angle.by_standing:
        sentences.append("Commits there count too, and so does being active lately.")
    if not result.only_files:
        sentences.append(left_out_sentence(result.left_out))
    return joined(sentences, " ")
