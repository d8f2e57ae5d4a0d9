"""A Reply as one part after another, for Slack, Markdown and the terminal, which have no layout of their own."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.render.literal import cleaned
from bot.render.reply import (
    Bullets,
    Fact,
    Facts,
    FlatPart,
    Heading,
    Heatmap,
    Paragraph,
    Part,
    Reply,
    Section,
    Timeline,
    TimelineEntry,
)
from profiles.prose import Prose, bold, joined, prose


@dataclass(frozen=True, slots=True)
class FlatReply:
    """A cleaned reply in which no part holds another, so that it can be cut or divided between any two."""

    lead: Prose
    parts: tuple[FlatPart, ...] = ()
    footer: Prose = ()
    reserved: int = 0
    """How many characters of a message are kept free for what its sender adds, beyond the usual."""


def flattened(reply: Reply) -> FlatReply:
    """Cleans the reply, and writes out its sections, timelines and facts. Calendars are left out."""
    reply = cleaned(reply)
    return FlatReply(reply.lead, tuple(_flat_parts(reply.parts)), reply.footer)


def _flat_parts(parts: Iterable[Part]) -> list[FlatPart]:
    flat: list[FlatPart] = []
    for part in parts:
        match part:
            case Section():
                flat += _section_parts(part)
            case Timeline():
                for entry in part.entries:
                    flat += _entry_parts(entry)
            case Facts():
                flat.append(_facts_part(part))
            case Heatmap():
                pass
            case _:
                flat.append(part)
    return flat


def _section_parts(section: Section) -> list[FlatPart]:
    parts = _flat_parts(section.parts)
    if parts and section.title:
        return [Heading(section.title), *parts]
    return parts


def _entry_parts(entry: TimelineEntry) -> list[FlatPart]:
    """Writes an entry as a line with its title and counts, its story on the next line, and then its list."""
    opening = joined([bold(entry.title), *entry.counts], " · ")
    parts: list[FlatPart] = [Paragraph(_lines([opening, entry.story]))]
    if entry.items:
        parts.append(Bullets(entry.items))
    return parts


def _facts_part(facts: Facts) -> FlatPart:
    if facts.bulleted:
        return Bullets(tuple(_fact_item(fact) for fact in facts.items), facts.title)
    return Paragraph(_lines([prose(bold(facts.title)), *(_fact_line(fact) for fact in facts.items)]))


def _fact_item(fact: Fact) -> Prose:
    detail = f" ({fact.detail})" if fact.detail else ""
    return prose(bold(fact.label), f"{detail}: ", fact.text)


def _fact_line(fact: Fact) -> Prose:
    if fact.detail:
        return _fact_item(fact)
    return prose(bold(f"{fact.label}: "), fact.text)


def _lines(lines: Iterable[Prose]) -> Prose:
    return joined((line for line in lines if line), "\n")
