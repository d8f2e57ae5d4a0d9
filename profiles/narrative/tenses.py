"""Putting the verbs of a title in one form."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from profiles.narrative.shortening import masked
from profiles.narrative.words import Verb, lexicon, substance

PARTICLES = frozenset({"up", "out", "off", "back", "down"})

_NEXT_VERB = re.compile(r"(, then |,? and |,? but |, | & | \+ )(?:also )?([A-Za-z]+)(?= (\S+))")
_INFINITIVE = re.compile(r"\b(?:to|that|which|when|if|can|should|not|let|so) ([a-z]+)")


class Form(Enum):
    PLAIN = auto()
    PAST = auto()
    GERUND = auto()


def verb_in(phrase: str) -> Verb:
    return lexicon().verbs[phrase.removeprefix("re-").partition(" ")[0]]


def inflect(phrase: str, form: Form) -> str:
    """From the plain form, with whatever follows it: "set up" gives "setting up"."""
    verb = verb_in(phrase)
    return phrase.replace(verb.base, {Form.PLAIN: verb.base, Form.PAST: verb.past, Form.GERUND: verb.gerund}[form], 1)


def first_deed(rest: str) -> str:
    """The "a" of "a and drop b"."""
    return next((rest[: match.start()] for match, _ in _later_verbs(rest) if substance(rest[: match.start()])), rest)


def agree(rest: str, form: Form) -> str:
    """Put the later verbs in the same form as the first."""
    if rest.startswith("and "):
        return agree(f" {rest}", form)[1:]
    for from_end, (match, verb) in enumerate(reversed(list(_later_verbs(rest)))):
        joint = match[1] if match[1].endswith(("and ", "but ")) or (from_end and match[1] == ", ") else " and "
        inflected = inflect("add support for" if verb.base == "support" else verb.base, form)
        rest = f"{rest[: match.start()]}{joint}{inflected}{rest[match.end() :]}"
    return rest


def _later_verbs(rest: str) -> Iterator[tuple[re.Match[str], Verb]]:
    """Where "a, add b and drop c" starts on another deed."""
    if not _NEXT_VERB.search(rest):
        return
    words = lexicon()
    outline = masked(rest)
    # After "to read", the "write" of "and write" is an infinitive too.
    stop = next((m.start() for m in _INFINITIVE.finditer(outline) if m[1] in words.verbs or m[1] == "be"), len(rest))
    for match in _NEXT_VERB.finditer(outline):
        lower, following = match[2].lower(), match[3].lower()
        verb = words.verbs.get(lower)
        if match.start() > stop or not verb or following in ("of", "for", "and", "in", "to"):
            continue
        surely_verb = not verb.also_noun or following in words.determiners or following in PARTICLES
        if surely_verb and lower != verb.gerund and not (lower == verb.past != verb.base and match[1] == ", "):
            yield match, verb
