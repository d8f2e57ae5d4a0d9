"""Whom a sentence credits with each commit that it cites."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

_AFTER_A_CITATION = re.compile(r"[ ,()–—-]{0,6}(?:(?:by|from|thanks to|thanks) @?)?")
_ENDS_A_CREDIT = re.compile(r"(?:[).,;]| and | with |$| \(| on | in )")
_HE_OR_SHE = re.compile(r"(?:He|She|His|Her)\b")
_DEED = re.compile(
    r"\b(?:I|[Yy]ou)(?:['’]ve| have| had| also| then| later| first){0,2} (?P<verb>[a-z]{2,20}ed|built|rebuilt|wrote"
    r"|rewrote|written|made|led|took|taught|cut|split|set|put|brought|sped|drove|began|kept|gave|did)\b"
    r"|\b(?:[Mm]y|[Yy]our) (?:commits?|changes?|fix(?:es)?|work)\b"
)
_ASSISTANTS_DEEDS = ("asked", "checked", "counted", "included", "listed", "looked", "mentioned", "need", "searched")


class PersonMention(NamedTuple):
    """Some words of a sentence that stand for a person."""

    start: int
    end: int
    people: frozenset[int]
    """Everybody whom they could mean. It is empty for a name that nobody has."""


class Cite(NamedTuple):
    """Where a sentence cites a commit, and who had a part in that commit."""

    start: int
    end: int
    sha: str
    people: frozenset[int]


FindMentions = Callable[[str], Sequence[PersonMention]]


def speaker_mentions(sentence: str, speakers: frozenset[int]) -> list[PersonMention]:
    """Finds where "I" or "you" is said to have done something, as in a self-review."""
    deeds = (found for found in _DEED.finditer(sentence) if found["verb"] not in _ASSISTANTS_DEEDS)
    return [PersonMention(found.start(), found.end(), speakers) for found in deeds]


def takes_over_subject(sentence: str) -> bool:
    """Says whether the sentence is about whoever the one before it was about."""
    return _HE_OR_SHE.match(sentence) is not None


def miscredited(
    sentence: str, cites: Sequence[Cite], mentions: Sequence[PersonMention], subject: Sequence[PersonMention]
) -> Cite | None:
    """Returns the first commit that the sentence gives to somebody who had no part in it.

    A commit goes to the name right after it, as in "`1a2b3c4` by Ann". Failing that, it goes to the names since the
    commit before it, or to whoever got that one. With no name before it, it goes to the later ones, or to `subject`.
    """
    names_after = sorted(mentions)
    names_before: Sequence[PersonMention] = ()
    for cite in cites:
        since_last_cite = [mention for mention in names_after if mention.start < cite.end]
        if since_last_cite:
            names_before = since_last_cite
            names_after = names_after[len(since_last_cite) :]
        if names_after and _is_credit_after(sentence, cite, names_after[0]):
            if _any_had_a_part(cite, names_after[:1]):
                del names_after[0]
                continue
            if _says_by(sentence, cite, names_after[0]):
                return cite
        credited = names_before or names_after or subject
        if credited and not _any_had_a_part(cite, credited):
            return cite
    return None


def _is_credit_after(sentence: str, cite: Cite, mention: PersonMention) -> bool:
    """Says whether the name follows the citation as its credit, and does not begin the next claim."""
    if not _AFTER_A_CITATION.fullmatch(sentence, cite.end, mention.start):
        return False
    return _says_by(sentence, cite, mention) or bool(_ENDS_A_CREDIT.match(sentence, mention.end))


def _says_by(sentence: str, cite: Cite, mention: PersonMention) -> bool:
    return "by" in sentence[cite.end : mention.start]


def _any_had_a_part(cite: Cite, mentions: Sequence[PersonMention]) -> bool:
    return any(mention.people & cite.people for mention in mentions)
