"""Work items as linked phrases: one on a line, or several in a sentence."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from profiles.narrative.clauses import WORKED_ON, Clause, Reading, read_title
from profiles.narrative.shortening import first_thought, shorten
from profiles.narrative.words import lexicon, substance
from profiles.prose import Phrase, Prose, Span, code, joined, listed, plain, prose
from profiles.work import Kind, WorkItem

HEADLINE_LENGTH = 100
CLAUSE_LENGTH = 72

_SHARED_VERBS = ("add", "fix", "implement", "introduc", "work")
_FLUENCY = {Reading.SURE: 1.0, Reading.GUESSED: 0.7, Reading.QUOTED: 0.45}
_BACKTICKED = re.compile(r"`+([^`]+)`+")
_SYMBOL = re.compile(r"[/=+#&(<>]")
_TANGLED = re.compile(r", | (?:and|or|for|to|in|on|of|with|from|by|when|that|via) ")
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


def headline(item: WorkItem) -> Prose:
    """One line for a list, linked as a whole, in the author's own words. A bare symptom is marked as a fix."""
    clause = _clause(item, HEADLINE_LENGTH)
    text = shorten(first_thought(item.title), HEADLINE_LENGTH)
    if not substance(item.title) and clause.verb == "made":
        text = clause.rest
    elif item.kind is Kind.FIX and clause.reading is not Reading.SURE and "fix" not in text.lower():
        text = f"Fix: {text}"
    return capitalised(_linked(text, item.url))


def deeds(items: Sequence[WorkItem], *, gerund: bool = False) -> Prose:
    """A list such as "added a and b, and fixed c", each object a link."""
    limit = CLAUSE_LENGTH if len(items) > 1 else HEADLINE_LENGTH
    by_verb: dict[str, list[Prose]] = {}
    for item in items:
        clause = _clause(item, limit, gerund=gerund, brief=len(items) > 1)
        linked = _linked(clause.rest, item.url)
        quoted = clause.reading is Reading.QUOTED
        by_verb.setdefault(clause.verb, []).append(prose("“", linked, "”") if quoted else linked)
    phrases: list[Prose] = []
    for verb, objects in by_verb.items():
        if _can_share(verb, [plain(each) for each in objects], alone=len(by_verb) == 1):
            phrases.append(prose(verb, " ", series(objects)))
        else:
            phrases += [prose(verb, " ", each) for each in objects]
    return series(phrases)


def _can_share(verb: str, objects: list[str], alone: bool) -> bool:
    """Not in "moved a to b and c to d", nor in "added support for a and b", nor as a long list inside another."""
    if verb == WORKED_ON:
        return True
    if not verb.startswith(_SHARED_VERBS) or any(text.startswith("support for") for text in objects[:-1]):
        return False
    return alone or not (any(map(_TANGLED.search, objects[:-1])) or " and " in objects[-1])


def series(phrases: Sequence[Phrase]) -> Prose:
    """A list that stays readable when its members have an "and" or a comma of their own."""
    texts = [plain(prose(phrase)) for phrase in phrases]
    if len(phrases) > 2 and any(", " in text for text in texts):
        return prose(joined(phrases[:-1], "; "), "; and ", phrases[-1])
    if any(_TANGLED.search(text) for text in texts[:-1]) or (len(texts) > 1 and " and " in texts[-1]):
        return prose(joined(phrases[:-1], ", "), ", and ", phrases[-1])
    return listed(phrases)


def heaviest(items: Iterable[WorkItem]) -> list[WorkItem]:
    return sorted(items, key=lambda item: (-item.weight, item.month, item.sha))


def best_told(items: Sequence[WorkItem], count: int) -> list[WorkItem]:
    """Of the heaviest items, which come first, those that make the best sentences. Vague titles are left out."""
    candidates = islice((item for item in items if substance(item.title)), 2 * count + 3)
    return unrepeated(sorted(candidates, key=lambda item: -item.weight * _fluency(item)), count)


def unrepeated(items: Iterable[WorkItem], count: int) -> list[WorkItem]:
    """The first few that do not say nearly the same thing."""
    chosen: list[tuple[WorkItem, set[str]]] = []
    for item in items:
        words = set(item.title.lower().split())
        if all(len(words & other) < 0.7 * len(words | other) for _, other in chosen):
            chosen.append((item, words))
    return [item for item, _ in chosen[:count]]


def _fluency(item: WorkItem) -> float:
    clause = _clause(item, CLAUSE_LENGTH, brief=True)
    flaws = (
        ("…" in clause.rest) * 2
        + ("," in clause.rest)
        + (" and " in clause.rest)
        + len(_SYMBOL.findall(clause.rest)) / 2
    )
    return _FLUENCY[clause.reading] / (1 + flaws / 5)


def capitalised(text: Prose) -> Prose:
    """Start with a capital, unless the first word is code, whose case matters."""
    if not text or text[0].code or not text[0].text.partition(" ")[0].replace("-", "").isalpha():
        return text
    first = text[0]
    if not first.text.partition(" ")[0].islower():
        return text
    return (Span(first.text[0].upper() + first.text[1:], first.url), *text[1:])


def paragraph(sentences: Iterable[Prose]) -> Prose:
    return joined([each if _has_stop(each[-1]) else prose(each, ".") for each in sentences if each], " ")


def _has_stop(span: Span) -> bool:
    return not span.code and span.text.endswith((".", "…", "!", "?"))


def _clause(item: WorkItem, limit: int, *, gerund: bool = False, brief: bool = False) -> Clause:
    clause = read_title(item.title, item.kind, limit, gerund=gerund, brief=brief)
    if substance(item.title):
        return clause
    # "Fix typos" is vague but true; "wip" needs other words.
    if clause.reading is not Reading.SURE:
        clause = Clause("making" if gerund else "made", _UNNAMED[item.kind])
    placed = "." in clause.rest or item.area in clause.rest or lexicon().prepositions.intersection(clause.rest.split())
    return clause if placed else Clause(clause.verb, f"{clause.rest} in `{item.area}`")


def _linked(text: str, url: str | None) -> Prose:
    parts = _BACKTICKED.split(text)
    return prose(*(code(p.strip(), url) if at % 2 else Span(p.replace("`", ""), url) for at, p in enumerate(parts)))
