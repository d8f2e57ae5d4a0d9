"""Wording one work item, so that a reader can tell what was built from what was fixed."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from profiles.narrative.clauses import WORK_ON, Clause, Reading, read_title
from profiles.narrative.shortening import shorten
from profiles.narrative.tenses import Form, agree, first_deed, inflect, verb_in
from profiles.narrative.words import is_boilerplate, is_telling, lexicon
from profiles.work.units import Kind, WorkItem

_BEFORE_FAULT = frozenset({"fix", "fix up", "resolve", "solve", "address"})
_MENDING = _BEFORE_FAULT | {"correct", "repair", "work around", "unbreak", "revert"}
_EXPLAINING = frozenset({"cover", "explain", "describe", "mention", "clarify", "check", "assert", "skip", "call"})
_NAMES_ITS_KIND = re.compile(r"\b(?:tests?|testing|doc\w*|readme|guide|comments?|CI)\b", re.IGNORECASE)
_PURPOSES = {
    Kind.PERFORMANCE: "make a performance change to",
    Kind.CI: "change CI to",
    Kind.TEST: "update the tests to",
    Kind.DOCS: "update the docs to",
}
_UNNAMED = {
    Kind.FEATURE: "an addition",
    Kind.FIX: "a fix",
    Kind.REFACTOR: "a refactoring",
    Kind.PERFORMANCE: "a performance change",
    Kind.DOCS: "a documentation change",
    Kind.TEST: "a test change",
    Kind.BUILD: "a build change",
    Kind.CI: "a CI change",
    Kind.STYLE: "a style change",
    Kind.REVERT: "a revert",
    Kind.CHORE: "a maintenance change",
}


class Voice(Enum):
    """Where in a sentence the item stands."""

    PAST = auto()
    """After a name: "added coupons", "made a fix to keep empty carts"."""
    INCLUDED = auto()
    """After "included": "adding coupons", "a fix to keep empty carts"."""
    MENDED = auto()
    """After "fixes dealt with": "stale totals", "keeping empty carts"."""


@dataclass(frozen=True, slots=True)
class Told:
    lead: str
    """Items with the same lead may share it."""
    text: str
    """The part that is linked."""
    quoted: bool = False


def clause_of(item: WorkItem) -> Clause:
    """ "Fix typos" is vague but true, and gains its folder; "wip" needs other words."""
    clause = read_title(item.title, item.kind)
    if is_telling(item.title):
        return clause
    if clause.reading is not Reading.SURE or is_boilerplate(item.title) or not clause.rest.strip("# ")[:1].isalpha():
        clause = Clause("make", _UNNAMED[item.kind], Reading.GUESSED)
    placed = "." in clause.rest or item.area in clause.rest or lexicon().prepositions.intersection(clause.rest.split())
    return clause if placed else replace(clause, rest=f"{clause.rest} in `{item.area}`")


def tell(item: WorkItem, voice: Voice, limit: int, *, brief: bool) -> Told:
    """`brief` keeps only the first deed of "Add a and drop b", for an item that goes into a list."""
    clause = clause_of(item)
    if brief and clause.reading is Reading.SURE:
        clause = replace(clause, rest=first_deed(clause.rest))
    if clause.verb == WORK_ON:
        return Told(_lead_for_noun(item.kind, voice), shorten(clause.rest, limit), clause.reading is Reading.QUOTED)
    if voice is Voice.MENDED:
        bare = clause.verb in _BEFORE_FAULT
        return Told("", shorten(first_deed(clause.rest), limit)) if bare else _whole("", clause, Form.GERUND, limit)
    form = Form.PAST if voice is Voice.PAST else Form.GERUND
    if purpose := _purpose(clause, item.kind):
        noun = purpose.partition(" ")[2]
        lead = noun if voice is Voice.INCLUDED and noun.startswith("a ") else inflect(purpose, form)
        return _whole(lead, clause, Form.PLAIN, limit)
    by_program = not verb_in(clause.verb).authoring and "support" not in clause.rest
    if voice is Voice.PAST and item.kind is Kind.FEATURE and by_program:
        return _whole("added support for", clause, Form.GERUND, limit)
    if clause.verb == "add" and clause.rest.startswith("support for ") and not clause.adverb:
        supported = _rest(clause, form).removeprefix("support for ")
        return Told(inflect("add support for", form), shorten(supported, limit))
    return Told(_verb(clause, form), shorten(_rest(clause, form), limit))


def names_fault(item: WorkItem) -> bool:
    """Whether a fix's title says what was wrong, where others say what is done now."""
    return clause_of(item).verb in (*_BEFORE_FAULT, WORK_ON)


def imperative(clause: Clause, limit: int) -> str:
    return _whole("", clause, Form.PLAIN, limit).text


def _lead_for_noun(kind: Kind, voice: Voice) -> str:
    if voice is Voice.MENDED:
        return ""
    if kind is Kind.FIX:
        return "made a fix for" if voice is Voice.PAST else "a fix for"
    return "worked on" if voice is Voice.PAST else "work on"


def _purpose(clause: Clause, kind: Kind) -> str | None:
    """What to put before a title that says what the program now does, and not what its author did."""
    if clause.reading is not Reading.SURE or clause.verb == "prepare":
        return None
    if kind is Kind.FIX:
        if clause.verb in _MENDING or (clause.verb in ("add", "update") and _NAMES_ITS_KIND.search(clause.rest)):
            return None
        return "write a fix to" if clause.verb == "make" else "make a fix to"
    explains = clause.verb in _EXPLAINING and kind is not Kind.PERFORMANCE
    by_author = verb_in(clause.verb).authoring and not explains
    return None if by_author or (kind is not Kind.CI and _NAMES_ITS_KIND.search(clause.rest)) else _PURPOSES.get(kind)


def _whole(lead: str, clause: Clause, form: Form, limit: int) -> Told:
    return Told(lead, f"{_verb(clause, form)} {shorten(_rest(clause, form), limit)}")


def _verb(clause: Clause, form: Form) -> str:
    if form is Form.GERUND and clause.verb == "include":
        return "adding"  # Gerunds follow "included".
    if form is Form.GERUND and clause.verb in ("begin", "start") and clause.rest.partition(" ")[0].endswith("ing"):
        return "making a start on"
    if form is Form.GERUND and _stops_doing(clause):
        return "no longer"
    return f"{clause.adverb} {inflect(clause.verb, form)}".lstrip()


def _rest(clause: Clause, form: Form) -> str:
    return agree(clause.rest, Form.GERUND if _stops_doing(clause) else form)


def _stops_doing(clause: Clause) -> bool:
    return clause.verb == "stop" and clause.rest.partition(" ")[0].endswith(("ing", "ly"))
