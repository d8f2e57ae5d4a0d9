"""What is sent to a model that has no tools, how much of it fits, and what is made of the reply."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass

from profiles.llm.verdicts import Objection

CHARACTERS_PER_TOKEN = 3
"""English prose has about four. Paths and identifiers have fewer."""
_TOKENS_FOR_OTHER_SCRIPTS = 2
_TOKENS_AROUND_THE_TURNS = 60
_MOST_REPLY_TOKENS = 800
_QUOTED_CHARACTERS = 50


@dataclass(frozen=True, slots=True)
class Prompt:
    instructions: str
    material: str
    """What the model is to write about. It comes from git and is not trusted, so it is sent apart."""
    example: tuple[str, ...] = ()
    """Other material and a good reply to it. Small models follow an example better than rules."""


@dataclass(frozen=True, slots=True)
class CheckedReply:
    """What the checks made of one reply."""

    text: str | None
    """What passed, in the form in which it is stored. It is None if too little did."""
    kept: int
    """The number of sentences that passed."""
    objections: Sequence[Objection]


def fingerprint(*values: object) -> str:
    """Returns a hash of values that JSON can hold."""
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


def tokens_in(text: str) -> int:
    """Estimates the text's tokens, rather too high than too low, since we do not have the model's tokenizer."""
    in_ascii = len(text.encode("ascii", "ignore"))
    in_other_scripts = len(text) - in_ascii
    return in_ascii // CHARACTERS_PER_TOKEN + 1 + in_other_scripts * _TOKENS_FOR_OTHER_SCRIPTS


def reply_tokens(context: int) -> int:
    """Returns the part of a context that is kept for one reply."""
    return min(context // 8, _MOST_REPLY_TOKENS)


def material_tokens(context: int, instructions: str, example: Sequence[str] = ()) -> int:
    """Returns what is left of a context for the material. A second try must fit too, after the first and its faults."""
    fixed = _TOKENS_AROUND_THE_TURNS + sum(map(tokens_in, (instructions, *example)))
    return context - fixed - 2 * reply_tokens(context) - _objection_tokens(context)


def second_request(objections: Sequence[Objection], context: int) -> str:
    """Returns the message that asks for the reply again, with as many of the objections as fit."""
    lines = ["Write all of it again in the same form. Keep what passed, and mend or leave out these:"]
    for objection in objections:
        start = objection.sentence[:_QUOTED_CHARACTERS]
        line = f'- "{start}…": {objection.reason}' if start else f"- {objection.reason}"
        if tokens_in("\n".join([*lines, line])) <= _objection_tokens(context):
            lines.append(line)
    return "\n".join(lines)


def _objection_tokens(context: int) -> int:
    return reply_tokens(context) // 2
