"""Reading a title, in whatever style it was written, as a verb and its object.

A title that cannot be read with confidence is quoted, which is always grammatical and claims nothing.
"""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache

from profiles.narrative.grammar import head, is_sentence, lower_first, restore_article, sentence_case, with_article
from profiles.narrative.shortening import first_thought, masked
from profiles.narrative.tenses import PARTICLES, first_deed, verb_in
from profiles.narrative.titles import reverted_title
from profiles.narrative.words import Verb, is_unspaced, lexicon, release_in, singular
from profiles.work.units import Kind

WORK_ON = "work on"

_NEGATION = re.compile(
    r"(?:do ?n[o'’]?t|should ?n[o'’]?t|never|no longer) ((?:\w+ly |always )?)(\w+) (.+)", re.IGNORECASE
)
_PREAMBLE = re.compile(r"this (?:change|commit|patch|pr|cl|pull request) (?:will )?(?=\w)", re.IGNORECASE)
_SCOPED = re.compile(r"((?:[\w./+-]+ ){0,2}[\w./+-]+)(?::| -{1,2}| [–—]) (.+)")
_NO_PHRASE = re.compile(r": |[-=]>")
_COMMON_ADVERB = re.compile(r"[a-z]{4,}ly")
_WISH = re.compile(r"\b(?:should|now|must|can|will|we|I|no longer|needs?|supports|allows|accepts|works)\b")
_NOUN_ENDINGS = frozenset({"support", "bug", "issue", "example", "feature", "changes", "api", "ui"})
_TAKE_PREPOSITION = frozenset(
    {"account", "check", "look", "work", "refer", "point", "link", "default", "focus", "port", "deploy", "walk"}
)
_TAKE_GERUND = frozenset({"allow", "disallow", "avoid"})
_TAKE_ARTICLE = frozenset({"add", "fix", "implement", "introduce", "create", "raise", "throw", "provide", "extract"})
_COMPARATIVES = frozenset({"better", "faster", "more", "less", "fewer", "first", "simpler", "cleaner", "smarter"})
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
    """In its plain form, with any particle."""
    rest: str
    reading: Reading = Reading.SURE
    adverb: str = ""


@lru_cache(maxsize=5_000)
def read_title(title: str, kind: Kind) -> Clause:
    """ "Adds CSV export" gives "add" and "CSV export", as does "CSV export" if it is a feature."""
    if version := release_in(title):
        return Clause("prepare", f"release {version}")
    if reverted := reverted_title(title):
        return Clause("revert", f"“{reverted}”")
    if (scoped := _SCOPED.fullmatch(title)) and not _leading_verb(f"{scoped[1]} it"):
        inner = _read(scoped[2], kind)
        if inner.reading is Reading.SURE:
            return replace(inner, rest=f"{inner.rest} ({lower_first(scoped[1])})")
    return _read(title, kind)


def _read(title: str, kind: Kind) -> Clause:
    text = sentence_case(first_thought(title))
    if not is_unspaced(text):
        preamble = _PREAMBLE.match(text)
        if led := _verb_phrase(text[preamble.end() :] if preamble else text, kind):
            adverb, verb, rest = led
            return Clause(verb, _with_its_article(verb, _without_method(rest)), adverb=adverb)
        if guess := _deed(text) or _noun_phrase(text, kind):
            verb, rest = guess
            return Clause(verb, _with_its_article(verb, first_deed(rest)), Reading.GUESSED)
    return Clause(WORK_ON, text, Reading.QUOTED)


def _without_method(rest: str) -> str:
    """The "slow start" of "Fix slow start: load tiles later"."""
    at = masked(rest).find(": ")
    return rest[:at] if at > 0 and " " in rest[:at] and _leading_verb(rest[at + 2 :]) else rest


def _with_its_article(verb: str, rest: str) -> str:
    return restore_article(rest) if verb in _TAKE_ARTICLE else rest


def _verb_phrase(text: str, kind: Kind) -> tuple[str, str, str] | None:
    """An adverb or "", the verb's plain form with any particle, and the rest."""
    words = lexicon()
    if (negation := _NEGATION.fullmatch(text)) and (verb := words.verbs.get(negation[2].lower())):
        return "", "stop", f"{negation[1]}{verb.gerund} {negation[3]}"
    first, _, rest = text.partition(" ")
    lower = first.lower()
    if (lower in words.adverbs or _COMMON_ADVERB.fullmatch(lower)) and (
        led := _leading_verb(rest.removeprefix("also "))
    ):
        if led[1].startswith("support "):
            return "", "improve" if lower == "better" else "add", led[1]
        if lower == "better" and verb_in(led[0]).also_noun:
            return None
        return "" if lower in ("also", "now", "just", "actually") else lower, *led
    # After `fix:`, "Bound text not moving" and "Exporting a frame fails" describe the fault.
    known = words.verbs.get(lower)
    if kind is Kind.FIX and known and lower != known.base and known.base != "fix" and _describes_fault(rest):
        return None
    led = _leading_verb(text)
    return ("", *led) if led else None


def _describes_fault(text: str) -> bool:
    return is_sentence(text) or "not" in head(text)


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
    if second in PARTICLES and after:
        return f"{again}{verb.base} {second}", after
    if verb.base == "fix" and is_sentence(rest) and not _WISH.search(rest):
        return "fix", f"an issue where {lower_first(rest.removeprefix('that '))}"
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
    if second in words.determiners or second in PARTICLES:
        return True
    if form in words.participles:
        return False
    if not verb.also_noun or form == verb.past != verb.base:
        return True
    if second in words.joints:
        placed = verb.base in _TAKE_PREPOSITION and second in ("if", "on", "to", "for", "through")
        return form == verb.base and (placed or second in ("that", "whether", "how", "why", "what"))
    opening = head(rest) or [second]
    names_a_thing = " " not in rest or second in _NOUN_ENDINGS or opening[-1] in _NOUN_ENDINGS
    if names_a_thing or singular(opening[-1]) in words.deeds or _describes_fault(rest):
        return False
    return form != verb.gerund


def _deed(text: str) -> tuple[str, str] | None:
    """ "Parser cleanup" and "Small fixes to the parser" name the deed with a noun."""
    words = lexicon()
    if is_sentence(text):
        return None
    parts = text.split(" ")
    if len(parts) > 4 and parts[-1].lower() in ("fix", "bugfix") and parts[-2].lower() not in words.joints:
        return "fix", lower_first(" ".join(parts[:-1]))
    for at, part in enumerate(parts[:4]):
        if part.lower() in words.joints or part.endswith(","):
            return None
        deed = words.deeds.get(singular(part.lower()))
        if not deed or not at:
            continue
        before, after = lower_first(" ".join(parts[:at])), parts[at + 1 :]
        if after and after[0] not in words.prepositions:
            return None
        if (
            at < 3
            and part.endswith("s")
            and deed in ("fix", "improve", "update", "tweak", "optimize", "correct", "enhance")
        ):
            return "make", lower_first(text)
        if not after and deed != "fix":
            return deed, before
        return ("work on", lower_first(text)) if deed != "fix" else ("make", with_article(lower_first(text)))
    return None


def _noun_phrase(text: str, kind: Kind) -> tuple[str, str] | None:
    words = lexicon()
    parts = text.lower().split(" ")
    first, last = parts[0], parts[-1]
    if any(first in each for each in (words.joints, words.finite, words.adverbs, ("no", "not", "this", "it"))):
        return None
    if not (text[:1].isalnum() or text[:1] in "`_") or _NO_PHRASE.search(masked(text)):
        return None
    if is_sentence(text):
        symptom = kind is Kind.FIX and not _WISH.search(text)
        return ("fix", f"an issue where {lower_first(text)}") if symptom else None
    if (verb := words.verbs.get(last)) and last == verb.past != verb.base and len(parts) > 1:
        plain = len(head(text)) == len(parts) and "not" not in parts
        if plain:
            return verb.base, lower_first(text.rpartition(" ")[0])
    if first in _COMPARATIVES or singular(last) in words.deeds:
        return "work on", lower_first(text)
    if _has_hidden_verb(text):
        return None
    if singular(first) == "typo":
        return "fix", lower_first(text)
    adds = kind in (Kind.TEST, Kind.DOCS) and first in ("tests", "new", "docs", "documentation")
    return "add" if adds else _FOR_NOUNS.get(kind, "work on"), lower_first(text)


def _has_hidden_verb(text: str) -> bool:
    """Whether a verb is in it after all, as in "Parser add option" and "Frobnify the input"."""
    words = lexicon()
    opening = head(text) or [""]
    if re.fullmatch(r"[a-z]{3,}(?:ify|ize|ified|ized)", opening[0]) or "instead of" in text:
        return True
    if opening[0] not in words.determiners and not {"the", "a", "an", "all"}.isdisjoint(opening[1:]):
        return True
    verbs = ((word, words.verbs.get(word)) for word in opening[1:-1])
    return any(verb and not verb.also_noun and word not in (verb.gerund, verb.past) for word, verb in verbs)
