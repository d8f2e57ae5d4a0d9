"""Reading a title, in whatever style it was written, as a verb and its object.

A title that cannot be read with confidence is quoted, which is always grammatical and claims nothing.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import takewhile

from profiles.narrative.shortening import first_thought, masked, shorten
from profiles.narrative.words import Verb, is_ordinary, is_unspaced, lexicon, singular, substance
from profiles.work import Kind

WORKED_ON = "worked on"

_NEGATION = re.compile(r"(?:do ?n[o'’]?t|never|no longer) (\w+) (.+)", re.IGNORECASE)
_NEXT_VERB = re.compile(r"(, then |,? and |,? but |, | & | \+ )(?:also )?([A-Za-z]+)(?= (\S+))")
_INFINITIVE = re.compile(r"\b(?:to|that|which|when|if|can|should|not|let|so) ([a-z]+)")
_COMMON_ADVERB = re.compile(r"[a-z]{4,}ly")
_WISH = re.compile(r"\b(?:should|now|must|can|will|we|I|no longer|needs?|supports|allows|accepts|works)\b")
_NOUN_ENDINGS = frozenset({"support", "bug", "issue", "example", "feature", "changes", "api", "ui"})
_OPENING_PARTICLES = frozenset({"up", "out", "off", "back", "down"})
_TAKE_PREPOSITION = frozenset({"check", "look", "work", "refer", "point", "link", "default", "focus", "port", "deploy"})
_TAKE_GERUND = frozenset({"allow", "disallow", "avoid"})
_COMPARATIVES = frozenset({"better", "faster", "more", "less", "fewer", "first", "simpler", "cleaner", "smarter"})
_CHANGE_BEHAVIOUR = frozenset({Kind.FEATURE, Kind.FIX, Kind.PERFORMANCE, Kind.CI})
_FOR_NOUNS = {Kind.FEATURE: "add", Kind.FIX: "fix"}


class Reading(IntEnum):
    """How far a clause can be trusted to read well."""

    QUOTED = 0
    GUESSED = 1
    """The title had no verb, so its kind gave one."""
    SURE = 2


@dataclass(frozen=True, slots=True)
class Clause:
    verb: str
    rest: str
    reading: Reading = Reading.SURE


def read_title(title: str, kind: Kind, limit: int, *, gerund: bool = False, brief: bool = False) -> Clause:
    """In the past tense ("added", "CSV export") or as a gerund ("adding", "CSV export").

    `brief` keeps only the first deed of "Add a and drop b", for a clause that goes into a list.
    """
    text = _sentence_case(first_thought(title))
    if not is_unspaced(text):
        if led := _verb_phrase(text, kind):
            return _conjugated(*led, kind, limit, gerund=gerund, brief=brief)
        if guess := _deed(text) or _noun_phrase(text, kind):
            verb, rest = guess
            rest = shorten(_restore_article(verb, _first_deed(rest)), limit)
            return Clause(_inflect(verb, gerund), rest, Reading.GUESSED)
    return Clause(_inflect("work on", gerund), shorten(text, limit), Reading.QUOTED)


def _conjugated(adverb: str, verb: str, rest: str, kind: Kind, limit: int, *, gerund: bool, brief: bool) -> Clause:
    rest = _restore_article(verb, _first_deed(rest) if brief else rest)
    verb = "add" if verb == "include" and gerund else verb  # Gerunds follow "included".
    if verb == "stop" and rest.partition(" ")[0].endswith("ing"):
        return Clause("no longer" if gerund else "stopped", shorten(_agree(rest, gerund=True), limit))
    by_author = kind not in _CHANGE_BEHAVIOUR or _verb_in(verb).authoring
    if gerund or by_author:
        return Clause(f"{adverb} {_inflect(verb, gerund)}".lstrip(), shorten(_agree(rest, gerund), limit))
    doing = f"{adverb} {_inflect(verb, gerund=True)} {shorten(_agree(rest, gerund=True), limit)}"
    return Clause(WORKED_ON, doing.lstrip())


def _verb_phrase(text: str, kind: Kind) -> tuple[str, str, str] | None:
    """An adverb or "", the verb's plain form with any particle, and the rest."""
    words = lexicon()
    if (negation := _NEGATION.fullmatch(text)) and (verb := words.verbs.get(negation[1].lower())):
        return "", "stop", f"{verb.gerund} {negation[2]}"
    first, _, rest = text.partition(" ")
    lower = first.lower()
    if (lower in words.adverbs or _COMMON_ADVERB.fullmatch(lower)) and (led := _leading_verb(rest)):
        if led[1].startswith("support "):
            return "", "improve" if lower == "better" else "add", led[1]
        if lower == "better" and _verb_in(led[0]).also_noun:
            return None
        return "" if lower in ("also", "now", "just", "actually") else lower, *led
    # After `fix:`, "Bound text not moving" and "Exporting a frame fails" describe the fault.
    known = words.verbs.get(lower)
    if kind is Kind.FIX and known and lower != known.base and known.base != "fix" and _describes_fault(rest):
        return None
    led = _leading_verb(text)
    return ("", *led) if led else None


def _describes_fault(text: str) -> bool:
    return _is_sentence(text) or "not" in _head(text)


def _head(text: str) -> list[str]:
    """The words before the first preposition or conjunction, in lower case."""
    joints = lexicon().joints
    return list(takewhile(lambda word: word not in joints, masked(text).lower().split()))


def _leading_verb(text: str) -> tuple[str, str] | None:
    words = lexicon()
    first, _, rest = text.partition(" ")
    lower = first.lower().rstrip(":")
    second, _, after = rest.partition(" ")
    second = second.lower()
    if not rest or (second in words.finite and second != "we"):
        return None
    if singular(lower) in words.deeds and second in ("for", "of", "to", "in", "on") and after:
        deed = words.deeds[singular(lower)]
        if not (deed in ("update", "upgrade", "refactor") and second == "to" and lower in words.deeds):
            return deed, f"issues in {after}" if (deed, second) == ("fix", "in") else after
    if lower in words.spellings and second not in ("for", "of"):
        return words.spellings[lower], rest
    again = "re-" if lower.startswith("re-") else ""
    verb = words.verbs.get(lower.removeprefix(again))
    if verb is None or not _acts_as_verb(verb, lower, second, rest):
        return None
    if verb.base == "support":
        return "add", f"support {rest}" if second in words.prepositions else f"support for {_as_object(rest)}"
    if second in _OPENING_PARTICLES and after:
        return f"{again}{verb.base} {second}", after
    if verb.base == "fix" and _is_sentence(rest) and not _WISH.search(rest):
        return "fix", f"an issue where {_lower_first(rest.removeprefix('that '))}"
    return again + verb.base, _as_object(rest) if verb.base in _TAKE_GERUND else rest


def _as_object(rest: str) -> str:
    """The "override the config" of "Allow override the config" as "overriding the config"."""
    first, _, after = rest.removeprefix("to ").partition(" ")
    verb = lexicon().verbs.get(first)
    if not verb or first != verb.base or not after or after.startswith(("of ", "for ", "to ", "in ")):
        return rest
    return f"{verb.gerund} {after}" if not verb.also_noun or rest.startswith("to ") else rest


def _acts_as_verb(verb: Verb, form: str, second: str, rest: str) -> bool:
    words = lexicon()
    if second == "of" or (verb.also_noun and second in ("added", "fixed", "updated", "removed")):
        return False
    if not verb.also_noun or (form == verb.past != verb.base) or second in words.determiners:
        return True
    if second in _OPENING_PARTICLES:
        return True
    if second in words.joints:
        return form == verb.base and verb.base in _TAKE_PREPOSITION and second in ("if", "on", "to", "that", "whether")
    head = _head(rest) or [second]
    names_a_thing = " " not in rest or second in _NOUN_ENDINGS or head[-1] in _NOUN_ENDINGS
    if names_a_thing or singular(head[-1]) in words.deeds or _describes_fault(rest):
        return False
    return form != verb.gerund


def _deed(text: str) -> tuple[str, str] | None:
    """ "Parser cleanup" and "Small fixes to the parser" name the deed with a noun."""
    words = lexicon()
    if _is_sentence(text):
        return None
    parts = text.split(" ")
    for at, part in enumerate(parts[:4]):
        if part.lower() in words.joints or part.endswith(","):
            return None
        deed = words.deeds.get(singular(part.lower()))
        if not deed or not at:
            continue
        before, after = _lower_first(" ".join(parts[:at])), parts[at + 1 :]
        if after and after[0] not in words.prepositions:
            return None
        if part.endswith("s") and deed in ("fix", "improve", "update", "tweak", "optimize", "correct", "enhance"):
            return "make", _lower_first(text)
        if not after and deed != "fix":
            return deed, before
        return ("work on", _lower_first(text)) if deed != "fix" else ("make", _with_article(_lower_first(text)))
    return None


def _noun_phrase(text: str, kind: Kind) -> tuple[str, str] | None:
    words = lexicon()
    parts = text.lower().split(" ")
    first, last = parts[0], parts[-1]
    if any(first in each for each in (words.joints, words.finite, words.adverbs, ("no", "not", "this", "it"))):
        return None
    if not (text[:1].isalnum() or text[:1] in "`_") or ": " in masked(text):
        return None
    if _is_sentence(text):
        symptom = kind is Kind.FIX and not _WISH.search(text)
        return ("fix", f"an issue where {_lower_first(text)}") if symptom else None
    if (verb := words.verbs.get(last)) and last == verb.past != verb.base and len(parts) > 1:
        plain = len(_head(text)) == len(parts) and "not" not in parts
        if plain:
            return verb.base, _lower_first(text.rpartition(" ")[0])
    if first in _COMPARATIVES or singular(last) in words.deeds:
        return "work on", _lower_first(text)
    if _has_hidden_verb(text):
        return None
    if singular(first) == "typo":
        return "fix", _lower_first(text)
    adds = kind in (Kind.TEST, Kind.DOCS) and first in ("tests", "new", "docs", "documentation")
    return "add" if adds else _FOR_NOUNS.get(kind, "work on"), _lower_first(text)


def _is_sentence(text: str) -> bool:
    """Whether a finite verb comes before any word that opens a subordinate clause."""
    words = lexicon()
    for word in masked(text).lower().replace("’", "'").split():
        if word in words.finite:
            return True
        if word in words.joints and word not in words.prepositions and word not in ("and", "or"):
            break
    return False


def _has_hidden_verb(text: str) -> bool:
    """Whether a verb is in it after all, as in "Parser add option" and "Frobnify the input"."""
    words = lexicon()
    head = _head(text) or [""]
    if re.fullmatch(r"[a-z]{3,}(?:ify|ize|ified|ized)", head[0]) or "instead of" in text:
        return True
    if head[0] not in words.determiners and not {"the", "a", "an", "all"}.isdisjoint(head[1:]):
        return True
    verbs = ((word, words.verbs.get(word)) for word in head[1:-1])
    return any(verb and not verb.also_noun and word not in (verb.gerund, verb.past) for word, verb in verbs)


def _later_verbs(rest: str) -> Iterator[tuple[re.Match[str], Verb]]:
    """Where "a, add b and drop c" starts on another deed."""
    words = lexicon()
    outline = masked(rest)
    # After "to read", the "write" of "and write" is an infinitive too.
    stop = next((m.start() for m in _INFINITIVE.finditer(outline) if m[1] in words.verbs or m[1] == "be"), len(rest))
    for match in _NEXT_VERB.finditer(outline):
        lower, following = match[2].lower(), match[3].lower()
        verb = words.verbs.get(lower)
        if match.start() > stop or not verb or following in ("of", "for", "and", "in", "to"):
            continue
        surely_verb = not verb.also_noun or following in words.determiners or following in _OPENING_PARTICLES
        if surely_verb and lower != verb.gerund and not (lower == verb.past != verb.base and match[1] == ", "):
            yield match, verb


def _first_deed(rest: str) -> str:
    return next((rest[: match.start()] for match, _ in _later_verbs(rest) if substance(rest[: match.start()])), rest)


def _agree(rest: str, gerund: bool) -> str:
    """Put the later verbs in the same form as the first."""
    if rest.startswith("and "):
        return _agree(f" {rest}", gerund)[1:]
    for from_end, (match, verb) in enumerate(reversed(list(_later_verbs(rest)))):
        joint = match[1] if match[1].endswith(("and ", "but ")) or (from_end and match[1] == ", ") else " and "
        form = verb.gerund if gerund else verb.past
        if verb.base == "support":
            form = "adding support for" if gerund else "added support for"
        rest = f"{rest[: match.start()]}{joint}{form}{rest[match.end() :]}"
    return rest


def _verb_in(phrase: str) -> Verb:
    return lexicon().verbs[phrase.removeprefix("re-").partition(" ")[0]]


def _inflect(phrase: str, gerund: bool) -> str:
    verb = _verb_in(phrase)
    return phrase.replace(verb.base, verb.gerund if gerund else verb.past, 1)


def _restore_article(verb: str, rest: str) -> str:
    head = _head(rest)
    bare = verb in ("add", "fix") and len(head) == 1 and head[0] in lexicon().articled and rest.startswith(head[0])
    return _with_article(rest) if bare else rest


def _with_article(text: str) -> str:
    if text.partition(" ")[0] in lexicon().determiners:
        return text
    return f"{'an' if text[0].lower() in 'aeio' else 'a'} {text}"


def _lower_first(text: str) -> str:
    """Drop the capital that only marks the start of a title. A known name keeps it, as does half of a longer one."""
    words = lexicon()
    first, _, rest = text.partition(" ")
    word = first.rstrip(",").partition("-")[0]
    if not (word.istitle() and word.isalpha() and word.isascii()) or word.lower() in words.names:
        return text
    part_of_a_name = not first[1:].islower() or (rest[:1].isupper() and rest[1:2].islower())
    return text if part_of_a_name and not is_ordinary(word) else text[0].lower() + text[1:]


def _sentence_case(text: str) -> str:
    """Undo Title Case, as far as the words are known, and the stray capital of "Add Support"."""
    parts = text.split(" ")
    long = [part for part in parts if len(part) > 3 and part.isalpha()]
    title_case = len(long) >= 3 and all(part[0].isupper() for part in long)
    for at, part in enumerate(parts[1:], 1):
        if (title_case and is_ordinary(part)) or (at == 1 and part.istitle() and part.lower() in lexicon().empty):
            parts[at] = part if part.lower() in lexicon().names else part.lower()
    return " ".join(parts)
