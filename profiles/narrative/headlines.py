"""One work item in words: a line for a list, or a deed for a sentence. The author's words are never rearranged."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from profiles.narrative.shortening import first_thought, masked, shorten
from profiles.narrative.titles import reverted_title
from profiles.narrative.words import is_telling, lexicon, release_in, substance, terms
from profiles.prose import Prose, Span, code, prose
from profiles.work.units import Kind, WorkItem

LINE_LENGTH = 100
DEED_LENGTH = 75

_BACKTICKED = re.compile(r"(?<!`)`++([^`]++)`+")
_CLAUSE = re.compile(r"\b(?:that|which|when|whenever|if|so|where|because|while|to|unless|after|before|since|who|how)\b")
_NEXT_DEED = re.compile(r"(?:,|&|\+|\band|\bbut|\bthen) (?:also )?([A-Za-z]+)(?= )")
_VERSION = re.compile(r"\bv?\d+(?:\.\d+)+")
_GO_TO = ("move", "switch", "upgrade", "migrate")
_KIND_NOUNS = {Kind.FEATURE: "a feature", Kind.FIX: "a fix", Kind.DOCS: "a documentation change", Kind.TEST: "tests"}


def headline(item: WorkItem) -> Prose:
    """Linked as a whole. The title of a fix may be only its symptom, so one that opens with no verb says "Fix:"."""
    text = capitalise(shorten(first_thought(item.title), LINE_LENGTH))
    if version := release_in(item.title):
        text = f"Release {version}"
    elif not substance(item.title):
        text = capitalise(_KIND_NOUNS.get(item.kind, "a change")) + (f" in {item.area}" if item.area else "")
    elif item.kind is Kind.FIX and text.partition(" ")[0].lower() not in lexicon().verbs and "fix" not in text.lower():
        text = f"Fix: {text}"
    scope = unsaid_scope(item)
    return linked(f"{text} [{scope}]" if scope else text, item.url)


def deed(item: WorkItem, limit: int = DEED_LENGTH) -> Prose | None:
    """As in "added gift cards". None unless the title opens with a verb that is surely what its author did."""
    if undone := reverted_title(item.title):
        return prose("reverted “", linked(shorten(undone, limit), item.url), "”")
    if version := release_in(item.title):
        return prose("prepared ", Span(f"release {version}", item.url))
    if not is_telling(item.title):
        return None
    verb, rest = _in_the_past(shorten(first_thought(item.title), limit))
    return prose(f"{verb} ", linked(rest, item.url)) if verb else None


def quoted(item: WorkItem, limit: int = DEED_LENGTH) -> Prose:
    """The title as it is, or its kind where the title says nothing."""
    if not is_telling(item.title):
        return prose(Span(_KIND_NOUNS.get(item.kind, "a change"), item.url))
    text = shorten(first_thought(item.title), limit).replace("“", "‘").replace("”", "’")
    return prose("the fix " * (item.kind is Kind.FIX and "fix" not in text.lower()), "“", linked(text, item.url), "”")


def reason(item: WorkItem) -> Prose:
    return prose("“", linked(item.why.replace("“", "‘").replace("”", "’"), None), "”") if item.why else ()


def unsaid_scope(item: WorkItem) -> str:
    """Its prefix, where the title alone would not say which part of the project it is about."""
    scope = item.scopes[0] if item.scopes else ""
    said = scope.lower() in item.title.lower() or scope.lower() in item.repo.lower().split("/")
    return "" if said or scope.lower() in lexicon().no_names or len(scope) > 24 or not scope[:1].isalpha() else scope


def unrepeated(items: Iterable[WorkItem], count: int) -> list[WorkItem]:
    """The first few that do not say nearly the same thing. One on the same subject as an earlier one waits."""
    fresh: list[WorkItem] = []
    waiting: list[WorkItem] = []
    for item in islice(items, 5 * count + 10):
        words, topics = _gist(item.title)
        seen = [_gist(other.title) for other in (*fresh, *waiting)]
        if not any(words <= other or _overlap(words, other) >= 0.7 for other, _ in seen):
            (waiting if any(_overlap(topics, other) >= 1 / 3 for _, other in seen) else fresh).append(item)
        if len(fresh) == count:
            break
    return [*fresh, *waiting][:count]


def capitalise(text: str) -> str:
    """Unless its first word is code, whose case matters."""
    first = text.partition(" ")[0].rstrip(",:")
    return text[0].upper() + text[1:] if first.islower() and first.replace("-", "").isalpha() else text


def linked(text: str, url: str | None) -> Prose:
    parts = _BACKTICKED.split(text)
    return prose(*(code(p.strip(), url) if at % 2 else Span(p.replace("`", ""), url) for at, p in enumerate(parts)))


@lru_cache(maxsize=5_000)
def _in_the_past(title: str) -> tuple[str, str]:
    """The verb and the rest, or nothing."""
    words = lexicon()
    first, _, rest = title.partition(" ")
    verb, following = words.verbs.get(first.lower()), rest.partition(" ")[0].lower()
    if (
        not verb
        or verb.base not in words.deeds
        or not rest
        or first.isupper()
        or not (rest[0].isalnum() or rest[0] in "`'\"._/-")
    ):
        return "", ""
    outline = masked(rest)
    main = _CLAUSE.split(outline)[0].lower()
    # In "Fixes for the parser" and "Update is slow" the word is a noun, and "and drop b" would need the past too.
    is_noun = following in words.joints and not (following == "to" and verb.base in _GO_TO)
    goes_on = any(word.lower() in words.verbs for word in _NEXT_DEED.findall(outline))
    has_punctuation = any(mark in outline for mark in (": ", " - ", ", ", "!", "?"))
    if is_noun or goes_on or has_punctuation or not words.finite.isdisjoint(main.split()):
        return "", ""
    # "Add button not working" is the symptom of a fault.
    if following in words.deeds if verb.base == "fix" else "not" in main.split():
        return "", ""
    lowered = rest[0].lower() + rest[1:] if following in words.empty or following in words.general else rest
    rest = lowered if rest.partition(" ")[0].istitle() and not rest.partition(" ")[2][:1].isupper() else rest
    if verb.base == "support":
        return ("added support for", rest) if not (following in words.deeds or following.endswith("ly")) else ("", "")
    return verb.past, rest


@lru_cache(maxsize=5_000)
def _gist(title: str) -> tuple[frozenset[str], frozenset[str]]:
    """A title's words, and its distinctive ones."""
    return frozenset(_VERSION.sub("", title.lower()).split()), terms(title)


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / (len(one | other) or 1)
