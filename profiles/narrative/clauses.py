"""Reading a title, in whatever style it was written, as a verb and its object.

A title that cannot be read with confidence is quoted, which is always grammatical and claims nothing.
"""

import re
from dataclasses import dataclass

from profiles.narrative.shortening import first_thought, masked, shorten
from profiles.narrative.words import Verb, is_unspaced, lexicon, singular
from profiles.work import Kind

_NEGATION = re.compile(r"(?:do ?n[o'’]?t|never|no longer) (\w+)( .+)", re.IGNORECASE)
_NEXT_VERB = re.compile(r"(, and |,? and |, | & | \+ |, then )(also )?([A-Za-z]+)(?= (\S+))")
_INFINITIVE = re.compile(r"\b(?:to|that|which|when|if|can|should|not|let|so) ([a-z]+)")
_ORDINARY_ENDING = re.compile(r"[a-z]{3,}(?:tion|sion|ing|ble|ed|ment|ive|ous|ful|less|ial|cal|nal|ent|ter|tic)s?")
_COMMON_ADVERB = re.compile(r"[a-z]{4,}ly")
_WISH = re.compile(r"\b(?:should|now|must|can|will|we|I|no longer|needs?|supports|allows|accepts|works)\b")
_NOUN_ENDINGS = frozenset({"support", "bug", "issue", "example", "feature", "changes", "api", "ui"})
_OPENING_PARTICLES = frozenset({"up", "out", "off", "back", "down"})
_TAKE_PREPOSITION = frozenset({"check", "look", "work", "refer", "point", "link", "default", "focus", "alert", "port"})
_FOR_NOUNS = {Kind.FEATURE: "add", Kind.FIX: "fix"}


@dataclass(frozen=True, slots=True)
class Clause:
    verb: str
    rest: str
    quoted: bool = False


def read_title(title: str, kind: Kind, limit: int, *, gerund: bool = False) -> Clause:
    """In the past tense ("added", "CSV export") or as a gerund ("adding", "CSV export")."""
    text = _sentence_case(first_thought(title))
    if not is_unspaced(text) and (found := _find_verb(text, kind)):
        adverb, verb, rest = found
        inflected = f"{adverb} {_inflect(verb, gerund)}".lstrip()
        return Clause(inflected, shorten(_agree(rest, gerund), limit))
    return Clause("working on" if gerund else "worked on", shorten(text, limit), quoted=True)


def _find_verb(text: str, kind: Kind) -> tuple[str, str, str] | None:
    """An adverb or "", the verb's plain form with any particle, and the rest."""
    words = lexicon()
    if (negation := _NEGATION.fullmatch(text)) and (verb := words.verbs.get(negation[1].lower())):
        return "", "stop", verb.gerund + _agree(negation[2], gerund=True)
    first, _, rest = text.partition(" ")
    lower = first.lower()
    if (lower in words.adverbs or _COMMON_ADVERB.fullmatch(lower)) and (led := _leading_verb(rest)):
        return "" if lower in ("also", "now", "just", "actually") else lower, *led
    found = _leading_verb(text) or _deed(text) or _noun_phrase(text, kind)
    return ("", *found) if found else None


def _leading_verb(text: str) -> tuple[str, str] | None:
    words = lexicon()
    first, _, rest = text.partition(" ")
    lower = first.lower().rstrip(":")
    second, _, after = rest.partition(" ")
    second = second.lower()
    if not rest or second in words.finite:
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
        return "add", f"support {rest}" if second in words.prepositions else _support_for(rest)
    if second in _OPENING_PARTICLES and after:
        return f"{again}{verb.base} {second}", after
    return again + verb.base, rest


def _support_for(rest: str) -> str:
    first, _, after = rest.partition(" ")
    verb = lexicon().verbs.get(first)
    doing = verb and after and not verb.also_noun and first == verb.base
    return f"support for {verb.gerund} {after}" if verb and doing else f"support for {rest}"


def _acts_as_verb(verb: Verb, form: str, second: str, rest: str) -> bool:
    words = lexicon()
    if second == "of":
        return False
    if not verb.also_noun or (form == verb.past != verb.base) or second in words.determiners:
        return True
    if second in words.joints:
        return form == verb.base and verb.base in _TAKE_PREPOSITION and second in ("if", "on", "to", "that", "whether")
    last = rest.rpartition(" ")[2].lower()
    names_a_thing = " " not in rest or second in _NOUN_ENDINGS or last in _NOUN_ENDINGS or singular(last) in words.deeds
    return form != verb.gerund and not names_a_thing and not _is_sentence(rest)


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
    first = text.partition(" ")[0].lower()
    if first in words.joints or first in words.finite or first in words.adverbs or ": " in masked(text):
        return None
    if not (text[:1].isalnum() or text[:1] in "`_") or first in ("no", "not", "this", "it"):
        return None
    if _is_sentence(text):
        symptom = kind is Kind.FIX and not _WISH.search(text)
        return ("fix", f"an issue where {_lower_first(text)}") if symptom else None
    last = text.rpartition(" ")[2].lower()
    if (verb := words.verbs.get(last)) and last == verb.past != verb.base and " " in text:
        before = text.rpartition(" ")[0]
        return None if words.joints.intersection(before.split()) else (verb.base, _lower_first(before))
    if _has_hidden_verb(text):
        return None
    if first in ("better", "faster", "more", "less", "fewer", "initial", "first", "simpler", "cleaner"):
        return "work on", _lower_first(text)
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
    """ "Parser add option" and "Sympify the input" are no noun phrases, though no known verb leads them."""
    words = lexicon()
    parts = masked(text).lower().split()
    if len(parts) > 1 and parts[1] in ("the", "a", "an", "all") and parts[0] not in words.determiners:
        return True
    if re.fullmatch(r"[a-z]{3,}(?:ify|ize|ified|ized)", parts[0]):
        return True
    for at, part in enumerate(parts[1:-1], 1):
        if part in words.joints:
            break
        verb = words.verbs.get(part)
        if verb and not verb.also_noun and part != verb.gerund and parts[at + 1] not in words.joints:
            return True
    return False


def _agree(rest: str, gerund: bool) -> str:
    """Put the later verbs of "Fix a, add b and drop c" in the same form as the first."""
    words = lexicon()
    if rest.startswith("and "):
        return _agree(f" {rest}", gerund)[1:]
    outline = masked(rest)
    # After "to read", the "write" of "and write" is an infinitive too.
    stop = next((m.start() for m in _INFINITIVE.finditer(outline) if m[1] in words.verbs or m[1] == "be"), len(rest))
    for match in reversed(list(_NEXT_VERB.finditer(outline))):
        lower, following = match[3].lower(), match[4].lower()
        verb = words.verbs.get(lower)
        if match.start() > stop or not verb or lower == verb.gerund or following in ("of", "for", "and", "in", "to"):
            continue
        if not verb.also_noun or following in words.determiners:
            joint = " and " if match[1] in (" & ", " + ") else match[1]
            if joint == ", " and " and " not in rest[match.end() :]:
                joint = " and "
            rest = f"{rest[: match.start()]}{joint}{verb.gerund if gerund else verb.past}{rest[match.end() :]}"
    return rest


def _inflect(phrase: str, gerund: bool) -> str:
    again = "re-" if phrase.startswith("re-") else ""
    base, space, particle = phrase.removeprefix(again).partition(" ")
    verb = lexicon().verbs[base]
    return f"{again}{verb.gerund if gerund else verb.past}{space}{particle}"


def _with_article(text: str) -> str:
    if text.partition(" ")[0] in lexicon().determiners:
        return text
    return f"{'an' if text[0].lower() in 'aeio' else 'a'} {text}"


def is_ordinary(word: str) -> bool:
    """Whether a capitalised word is surely no name. With no dictionary at hand, a doubtful one keeps its capital."""
    words = lexicon()
    lower = word.lower()
    if word != lower.capitalize() or lower in ("python", "readme"):
        return False
    known = (words.empty, words.general, words.verbs, words.deeds)
    return any(lower in each or singular(lower) in each for each in known) or bool(_ORDINARY_ENDING.fullmatch(lower))


def _lower_first(text: str) -> str:
    first, _, rest = text.partition(" ")
    part_of_a_name = rest[:1].isupper() and rest[1:2].islower() and first.lower() not in lexicon().empty
    return text[0].lower() + text[1:] if is_ordinary(first.partition("-")[0]) and not part_of_a_name else text


def _sentence_case(text: str) -> str:
    """Undo Title Case, as far as the words are known."""
    parts = text.split(" ")
    long = [part for part in parts if len(part) > 3 and part.isalpha()]
    if len(long) < 3 or not all(part[0].isupper() for part in long):
        return text
    minor = lexicon().empty
    return " ".join([parts[0], *(p.lower() if p.istitle() and p.lower() in minor else p for p in parts[1:])])
