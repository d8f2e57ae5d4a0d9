"""The screen for who wrote a function, a class or an error message."""

from bot.answers.code.wording import author_line, places_named, with_caveat
from bot.answers.common.wording import footer
from bot.answers.frame import Frame
from bot.render.reply import Bullets, Paragraph, Reply
from bot.tools.code.author import BlamedAuthor
from bot.tools.code.definitions import DefinitionResult
from profiles.prose import Prose, bold, code, prose

_OTHER_PLACES = 4
_LONGEST_QUOTED = 80


def show_definition(result: DefinitionResult, frame: Frame) -> Reply:
    """Shows the authors of the main place, and lists the other places."""
    parts = (
        Bullets(tuple(author_line(each, with_commits=False) for each in result.people)),
        Paragraph(_stand_in(result)),
        Paragraph(_other_places(result, frame)),
    )
    return with_caveat(Reply(_lead(result, frame), parts, footer(frame)), result)


def _lead(result: DefinitionResult, frame: Frame) -> Prose:
    place = places_named(frame, result.places[:1], 1)
    wrote = prose("Nobody whom I can name wrote ")
    if result.people:
        wrote = prose(bold(result.people[0].name), " wrote ", _portion(result.people[0]))
    if result.found_as == "definition":
        return prose(wrote, code(result.searched), ", at ", place, ".")
    what = f"“{result.searched}”" if len(result.searched) <= _LONGEST_QUOTED else "That message"
    return prose(what, " comes from ", place, ". ", wrote, "the lines around it.")


def _portion(author: BlamedAuthor) -> str:
    """Returns the words between "wrote" and the code, such as "most of ". They are empty for all of it."""
    if author.lines == author.of_lines:
        return ""
    return "most of " if 2 * author.lines > author.of_lines else "the largest part of "


def _stand_in(result: DefinitionResult) -> Prose:
    person = result.stand_in
    if person is None:
        return ()
    return prose("Of those who are still active, ", bold(person.name), f" wrote most in its {person.wrote_most_of}.")


def _other_places(result: DefinitionResult, frame: Frame) -> Prose:
    main, *others = result.places
    if not others:
        return ()
    return prose("It is also at ", places_named(frame, others[:_OTHER_PLACES], result.place_count - 1, main.repo), ".")
