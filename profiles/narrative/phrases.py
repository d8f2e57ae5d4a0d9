"""Work items as linked phrases: one on a line, or several in a sentence."""

import re
from collections.abc import Iterable, Sequence

from profiles.narrative.clauses import Clause, is_ordinary, read_title
from profiles.narrative.words import lexicon, substance
from profiles.prose import Phrase, Prose, Span, code, joined, listed, plain, prose
from profiles.work import Kind, WorkItem

HEADLINE_LENGTH = 100
CLAUSE_LENGTH = 72

_BACKTICKED = re.compile(r"`+([^`]+)`+")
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
    """One line for a list, linked as a whole."""
    clause = _clause(item, HEADLINE_LENGTH, gerund=False)
    as_written = clause.quoted or clause.verb == "worked on"
    return capitalised(_linked(clause.rest if as_written else f"{clause.verb} {clause.rest}", item.url))


def deeds(items: Sequence[WorkItem], *, gerund: bool = False, limit: int = CLAUSE_LENGTH) -> Prose:
    """ "added a and b, and fixed c": each verb once, and each object a link."""
    by_verb: dict[str, list[Prose]] = {}
    for item in items:
        clause = _clause(item, limit, gerund)
        linked = _linked(clause.rest, item.url)
        # "moved a to b and c to d" is hard to follow, and "made a faster and b" is wrong.
        shares_verb = clause.quoted or clause.verb.startswith(("add", "fix", "implement", "work", "introduc"))
        key = clause.verb if shares_verb else f"{clause.verb}\n{len(by_verb)}"
        by_verb.setdefault(key, []).append(prose("“", linked, "”") if clause.quoted else linked)
    return series([prose(key.partition("\n")[0], " ", series(objects)) for key, objects in by_verb.items()])


def series(phrases: Sequence[Phrase]) -> Prose:
    """A list that stays readable when its members have an "and" or a comma of their own."""
    texts = [plain(prose(phrase)) for phrase in phrases]
    if len(phrases) > 2 and any(", " in text for text in texts):
        return prose(joined(phrases[:-1], "; "), "; and ", phrases[-1])
    if len(phrases) > 1 and any(" and " in text or ", " in text or len(text) > 45 for text in texts):
        return prose(joined(phrases[:-1], ", "), ", and ", phrases[-1])
    return listed(phrases)


def heaviest(items: Iterable[WorkItem]) -> list[WorkItem]:
    return sorted(items, key=lambda item: (-item.weight, item.month, item.sha))


def worth_naming(items: Iterable[WorkItem], count: int) -> list[WorkItem]:
    """The first few whose titles say something, and not the same thing."""
    chosen: dict[str, WorkItem] = {}
    for item in items:
        if len(chosen) >= count:
            break
        if substance(item.title):
            chosen.setdefault(read_title(item.title, item.kind, CLAUSE_LENGTH).rest.lower(), item)
    return list(chosen.values())


def capitalised(text: Prose) -> Prose:
    """Start with a capital, unless the first word is code, whose case matters."""
    if not text or text[0].code or not text[0].text.partition(" ")[0].replace("-", "").isalpha():
        return text
    first = text[0]
    if not first.text.partition(" ")[0].islower():
        return text
    return (Span(first.text[0].upper() + first.text[1:], first.url), *text[1:])


def paragraph(sentences: Iterable[Prose]) -> Prose:
    return joined([prose(s, "" if plain(s).endswith((".", "…")) else ".") for s in sentences if s], " ")


def _clause(item: WorkItem, limit: int, gerund: bool) -> Clause:
    clause = read_title(item.title, item.kind, limit, gerund=gerund)
    if substance(item.title):
        return _without_stray_capital(clause)
    # "Fix typos" is vague but true; "wip" needs other words.
    if clause.quoted or item.title.partition(" ")[0].lower() not in lexicon().verbs:
        clause = Clause("making" if gerund else "made", _UNNAMED[item.kind])
    placed = not item.area or lexicon().prepositions.intersection(clause.rest.split()) or item.area in clause.rest
    return clause if placed or "." in clause.rest else Clause(clause.verb, f"{clause.rest} in `{item.area}`")


def _without_stray_capital(clause: Clause) -> Clause:
    first, _, rest = clause.rest.partition(" ")
    if not clause.quoted and first.lower() in lexicon().empty and is_ordinary(first):
        return Clause(clause.verb, f"{first.lower()} {rest}".rstrip())
    return clause


def _linked(text: str, url: str | None) -> Prose:
    parts = _BACKTICKED.split(text)
    return prose(*(code(p.strip(), url) if at % 2 else Span(p.replace("`", ""), url) for at, p in enumerate(parts)))
