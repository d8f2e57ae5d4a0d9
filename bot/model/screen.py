"""A model's answer as a screen, and what is said above a built-in answer that takes its place."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.model.turns import Turn
from bot.render.reply import Bullets, Heading, Note, Paragraph, Part, Reply, Verbatim
from bot.tools.result import Result
from jobs.llm.failures import ModelFault
from profiles.llm.draft import DraftLine, LineRole
from profiles.prose import Prose, counted, joined, listed, plain, prose

_MOST_NAMED = 4


class ModelReport(Result):
    """The JSON of an answer that a model wrote."""

    tools: list[str]
    """Those that it called, in order."""
    cited: list[str]
    """The whole hashes of the commits that it cites."""
    dropped: int
    """How many of its sentences failed the checks."""


def report_of(turn: Turn) -> ModelReport:
    return ModelReport(tools=[lookup.tool for lookup in turn.lookups], cited=turn.cited, dropped=turn.dropped)


def show_text(turn: Turn) -> Reply:
    """Returns only what the model wrote, as it would be pasted."""
    first, *rest = turn.lines
    if first.role is LineRole.HEADING:
        return Reply(tuple(replace(span, bold=True) for span in first.text), _parts(rest))
    if first.role is LineRole.PARAGRAPH:
        return Reply(_trimmed(first.text), _parts(rest))
    return Reply((), _parts(turn.lines))


def show_turn(turn: Turn) -> Reply:
    """Returns the answer with the line that says who wrote it, and from what."""
    remarks = [provenance(turn)]
    if turn.dropped:
        remarks.append(f"I took out {counted(turn.dropped, 'sentence')} that the commits don’t bear out.")
    if turn.leaves_out:
        remarks.append("It leaves out the restricted repositories that you can see, which I never send to a model.")
    return replace(show_text(turn), footer=joined(remarks, " "))


def provenance(turn: Turn) -> str:
    """Returns the sentence that says that a model wrote the answer, and what it looked up."""
    if not turn.looked_up:
        return "Written by a language model, which looked nothing up."
    named = turn.looked_up
    if len(named) > _MOST_NAMED:
        named = [*named[: _MOST_NAMED - 1], "more"]
    return f"Written by a language model, which looked up {plain(listed(named))}."


def in_place_of_the_model(reply: Reply, why: str) -> Reply:
    """Adds a line under the built-in answer's lead, which says why the model did not answer."""
    return replace(reply, parts=(Note(prose(f"{why}, so this is my built-in answer.")), *reply.parts))


def failure_words(fault: ModelFault) -> str:
    return f"The language model {fault.value}"


def _parts(lines: Sequence[DraftLine]) -> tuple[Part, ...]:
    parts: list[Part] = []
    for role, run in groupby(lines, key=lambda line: line.role):
        texts = [_trimmed(line.text) for line in run]
        if role is LineRole.ITEM:
            parts.append(Bullets(tuple(texts)))
        elif role is LineRole.PARAGRAPH:
            parts += map(Paragraph, texts)
        elif role is LineRole.HEADING:
            parts += [Heading(plain(text)) for text in texts]
        else:
            parts += [Verbatim(plain(text)) for text in texts]
    return tuple(parts)


def _trimmed(text: Prose) -> Prose:
    """Takes off the space that a dropped sentence has left at the end."""
    return prose(*text[:-1], replace(text[-1], text=text[-1].text.rstrip()))
