"""Work items as linked phrases: which make good examples, one on a line, and several in a sentence."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from profiles.narrative.clauses import Reading, read_title
from profiles.narrative.frames import Told, Voice, clause_of, imperative, tell
from profiles.narrative.grammar import sentence_case
from profiles.narrative.shortening import first_thought, shorten
from profiles.narrative.tenses import verb_in
from profiles.narrative.words import is_telling, is_unspaced, lexicon, terms
from profiles.prose import Phrase, Prose, Span, code, joined, listed, plain, prose
from profiles.work.units import Kind, WorkItem

HEADLINE_LENGTH = 100
CLAUSE_LENGTH = 72

_SHARES_OBJECTS = re.compile(r"(?:add|fix|implement|introduc)(?:ed|ing)|work(?:ed)? on")
_SHARES_PLAIN_OBJECTS = re.compile(r"(?:updat|remov|improv|prepar|refactor)(?:ed|ing)")
_SHARES_PURPOSES = re.compile(r"(.*(?:fix|change|CI|tests|docs|support)) (to|for)")
_FLUENCY = {Reading.SURE: 1.0, Reading.GUESSED: 0.65, Reading.QUOTED: 0.3}
_SPECIFICITY = (0.35, 0.65, 0.9, 1.0)
"""By the number of words in the title that could not be in any other."""
_BUILDING = frozenset({"add", "implement", "introduce", "enable", "integrate", "allow", "let", "create", "build"})
_VERSION = re.compile(r"\bv?\d+(?:\.\d+)+")
_CANNOT_OPEN = re.compile(r"`|[a-z]+[A-Z\d_.]")
_BACKTICKED = re.compile(r"`+([^`]+)`+")
_SYMBOL = re.compile(r"[/=+#&(<>_?*]|\.\w")
_IDENTIFIER = re.compile(r"\b\w*(?:[a-z]{2}[A-Z][a-z]|[a-z]_[a-z])\w*")
_TANGLED = re.compile(r", | (?:and|or|for|to|in|on|of|with|from|by|when|that|via) ")
_COMPOUND = re.compile(r", | (?:and|or|when|that|if|where|so) ")


def headline(item: WorkItem) -> Prose:
    """One line for a list, linked as a whole. A bare symptom gains "Fix", and a name in lower case "Add"."""
    clause = clause_of(item)
    if not is_telling(item.title) and clause.verb == "make":
        text = clause.rest
    elif clause.reading is not Reading.SURE and clause.verb != "fix":
        text = shorten(sentence_case(first_thought(item.title)), HEADLINE_LENGTH)
        if item.kind is Kind.FIX and "fix" not in text.lower():
            text = f"Fix: {text}"
        elif clause.verb == "add" and _CANNOT_OPEN.match(text):
            text = f"Add {text}"
    elif clause.verb == "prepare" and clause.rest.startswith("release "):
        text = clause.rest
    else:
        text = imperative(clause, HEADLINE_LENGTH)
    return capitalised(_linked(text, item.url))


def deeds(items: Sequence[WorkItem], voice: Voice = Voice.PAST) -> Prose:
    """A list such as "added a and b, and fixed c", each object a link."""
    limit = (HEADLINE_LENGTH, (HEADLINE_LENGTH + CLAUSE_LENGTH) // 2, CLAUSE_LENGTH)[min(len(items), 3) - 1]
    by_lead: dict[str, list[Prose]] = {}
    for item in items:
        told = tell(item, voice, limit, brief=len(items) > 1)
        by_lead.setdefault(told.lead, []).append(_object(told, item.url))
    add = "added" if voice is Voice.PAST else "adding"
    if add in by_lead and len(by_lead.get(f"{add} support for", ())) == 1:
        by_lead[add].append(prose("support for ", *by_lead.pop(f"{add} support for")))
    return series([phrase for lead, objects in by_lead.items() for phrase in _sharing(lead, objects, len(by_lead))])


def _object(told: Told, url: str | None) -> Prose:
    linked = _linked(told.text, url)
    return prose("“", linked, "”") if told.quoted else linked


def _sharing(lead: str, objects: list[Prose], leads: int) -> list[Prose]:
    """The lead is said once where that stays clear: not in "moved a to b and c to d", nor inside another list."""
    if len(objects) > 1 and (purpose := _SHARES_PURPOSES.fullmatch(lead)):
        several = purpose[1].replace("a fix", "fixes").replace("a performance change", "performance changes")
        return [prose(several, " ", series([prose(purpose[2], " ", each) for each in objects]))]
    if _SHARES_PLAIN_OBJECTS.fullmatch(lead) and not any(_TANGLED.search(plain(each)) for each in objects):
        return [prose(lead, " ", series(objects))]
    if len(objects) > 1 and _SHARES_OBJECTS.fullmatch(lead):
        # What is tangled goes last, where nothing can be mistaken for part of it.
        objects = sorted(objects, key=lambda each: _tangle(plain(each)))
        texts = [plain(each) for each in objects]
        unclear = _COMPOUND if leads == 1 else _TANGLED
        parted_by_commas = leads == 1 and len(objects) > 2
        if parted_by_commas or not any(map(unclear.search, texts[:-1])):
            return [prose(lead, " ", series(objects))]
    return [prose(f"{lead} ".lstrip(), each) for each in objects]


def _tangle(text: str) -> tuple[bool, bool, bool]:
    return text.startswith("support for"), _COMPOUND.search(text) is not None, _TANGLED.search(text) is not None


def series(phrases: Sequence[Phrase]) -> Prose:
    """A list that stays readable when its members have an "and" or a comma of their own."""
    texts = [plain(prose(phrase)) for phrase in phrases]
    if len(phrases) > 2 and any(", " in text for text in texts):
        return prose(joined(phrases[:-1], "; "), "; and ", phrases[-1])
    long = any(_TANGLED.search(text) or text.count(" ") > 4 for text in texts[:-1])
    if long or (len(texts) > 1 and " and " in texts[-1]):
        return prose(joined(phrases[:-1], ", "), ", and ", phrases[-1])
    return listed(phrases)


def heaviest(items: Iterable[WorkItem]) -> list[WorkItem]:
    return sorted(items, key=lambda item: (-item.weight, item.month, item.sha))


def best_told(items: Iterable[WorkItem], count: int) -> list[WorkItem]:
    """Of the heaviest items, which come first, those that make the best sentences. Vague titles are left out."""
    candidates = islice((item for item in items if is_telling(item.title)), 2 * count + 4)
    return unrepeated(sorted(candidates, key=merit, reverse=True), count)


def merit(item: WorkItem) -> float:
    """Its weight, less for a title that reads badly."""
    return item.weight * _fluency(item.title, item.kind)


def is_rough(item: WorkItem) -> bool:
    """Whether its title has to be quoted, or was a note to its author."""
    hedged = not lexicon().hedges.isdisjoint(_gist(item.title)[0])
    return hedged or read_title(item.title, item.kind).reading is Reading.QUOTED


def unrepeated(items: Iterable[WorkItem], count: int) -> list[WorkItem]:
    """The first few that do not say nearly the same thing. One on the same subject as an earlier one waits."""
    candidates = [(item, _gist(item.title)) for item in islice(items, 5 * count + 10)]
    uses = Counter(name for _, (_, _, names) in candidates for name in names)
    everywhere = {name for name, used in uses.items() if used > max(2, len(candidates) / 2)}
    fresh: list[WorkItem] = []
    waiting: list[WorkItem] = []
    seen: list[_Gist] = []
    for item, (words, topics, names) in candidates:
        if any(words <= other or _overlap(words, other) >= 0.7 for other, _, _ in seen):
            continue
        akin = any(_overlap(topics, other) >= 0.5 or (names & theirs) - everywhere for _, other, theirs in seen)
        (waiting if akin else fresh).append(item)
        seen.append((words, topics, names))
        if len(fresh) == count:
            break
    return [*fresh, *waiting][:count]


_Gist = tuple[frozenset[str], frozenset[str], frozenset[str]]


@lru_cache(maxsize=5_000)
def _gist(title: str) -> _Gist:
    """A title's words, its distinctive ones, and the names from code among them."""
    return frozenset(_VERSION.sub("", title.lower()).split()), terms(title), frozenset(_IDENTIFIER.findall(title))


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / (len(one | other) or 1)


@lru_cache(maxsize=5_000)
def _fluency(title: str, kind: Kind) -> float:
    """From 0 to 1: how well it would read in a sentence, and how much it would say."""
    clause = read_title(title, kind)
    words, topics, _ = _gist(title)
    flaws = (
        (len(clause.rest) > CLAUSE_LENGTH)
        + 1.5 * ("," in clause.rest)
        + (" and " in clause.rest)
        + 8 * len(words & lexicon().hedges)
        + 2 * _is_out_of_kind(clause.verb, kind)
        + len(_SYMBOL.findall(clause.rest)) / 2
    )
    specificity = 1 if is_unspaced(title) else _SPECIFICITY[min(len(topics), len(_SPECIFICITY) - 1)]
    return _FLUENCY[clause.reading] * specificity / (1 + flaws / 5)


def _is_out_of_kind(verb: str, kind: Kind) -> bool:
    """A feature that updates something, or a fix that does not say what was wrong, is a weak example of its kind."""
    if kind is Kind.FEATURE:
        return verb not in _BUILDING and verb_in(verb).authoring
    return kind is Kind.FIX and verb not in ("fix", "prevent", "stop", "avoid") and verb_in(verb).authoring


def capitalised(text: Prose) -> Prose:
    """Start with a capital, unless the first word is code, whose case matters."""
    if not text or text[0].code or not text[0].text.partition(" ")[0].replace("-", "").rstrip(",:").isalpha():
        return text
    first = text[0]
    if not first.text.partition(" ")[0].islower():
        return text
    return (Span(first.text[0].upper() + first.text[1:], first.url), *text[1:])


def paragraph(sentences: Iterable[Prose]) -> Prose:
    return joined([each if _has_stop(each[-1]) else prose(each, ".") for each in sentences if each], " ")


def _has_stop(span: Span) -> bool:
    return not span.code and span.text.endswith((".", "…", "!", "?"))


def _linked(text: str, url: str | None) -> Prose:
    parts = _BACKTICKED.split(text)
    return prose(*(code(p.strip(), url) if at % 2 else Span(p.replace("`", ""), url) for at, p in enumerate(parts)))
