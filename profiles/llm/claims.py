"""Finding what a model's sentence says beyond the commits that it cites: praise, outcomes, names and other work.

Each function returns the objection, written for the model, or an empty text.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from profiles.llm.names import A_NAME
from profiles.llm.words import GRAMMAR, PLAIN_WORDS
from profiles.search.terms import stems, words_in


class _Claim(NamedTuple):
    """Words that make the same claim, separated by spaces. One that ends in * stands for all that start so."""

    words: str
    also_supported_by: str = ""
    """Other words by which a commit supports the claim, as "slow" does "faster"."""


_VERDICTS = """
    amazing* awesome brilliant* careless* commendabl* diligent* excellent* exemplary fantastic genius gifted impressive*
    incompetent incredibl* invaluable masterful* meticulous* phenomenal* prolific remarkabl* rockstar sloppy stellar
    superb* talent* tireless* skillful* skilful* skilled proficien* expertise spearhead* showcas* hardworking
"""
"""These judge a person, so no commit can bear them out."""
_PRONOUNS = "he him his himself she her hers herself"
_CLAIMS = (
    _Claim("fast faster quick* speed* sped accelerat* performan* efficien* optimi* latency throughput", "slow* perf"),
    _Claim("reliab* robust* resilien* stabl* stabili*", "flak* unreliab* unstable instability"),
    _Claim("secure* security harden*", "vulnerab* cve insecure attack* exploit*"),
    _Claim("safe* safety", "unsafe* unsound*"),
    _Claim("easy easi* ease* simpler simplif* convenien* intuitive* friendl* usability", "simple hard* ergonom*"),
    _Claim("clearer clarity clarif* readab* cleaner", "clear* clean* confus* unclear"),
    _Claim("improv* better enhanc* boost* strengthen* streamlin*"),
    _Claim("cheaper savings", "cost* save* saving cheap* expensive"),
    _Claim("accura* precis*", "inaccura* imprecis*"),
    _Claim("flexib* extensib*"),
    _Claim("scalab*", "scale* scaling"),
    _Claim("significant* substantial* dramatic* greatly vastly huge* massive* major extensive*"),
    _Claim("critical* crucial* essential* vital* pivotal important*"),
    _Claim("twice double* doubling half halv*", "2x"),
    _Claim("leader* mentor* champion* oversaw pioneer*"),
    _Claim("maintainer*", "maintain*"),
    _Claim("customer* revenue sales"),
    *map(_Claim, ("maintainab*", "comprehensive*", "seamless*", "smooth*", "elegant*", "innovat*", "powerful")),
    *map(_Claim, ("valuable", "quality", "experience", "productiv*", "thorough*", "effective*", "best")),
    *map(_Claim, ("great", "good", "poor*", "outstanding", "expert*", "tripl*", "tenfold", "percent*")),
    *map(_Claim, ("dozens", "hundreds", "thousands", "millions", "consisten*", "impact*", "outage*", "downtime")),
)
_TERM = re.compile(r"[@#]?\w++(?:[./:+-]{1,2}\w++){0,20}+")
_ORDINARY_TERM = re.compile(r"[a-z]++(?:[/-][a-z]++){0,20}|e\.g|i\.e")
_OPENING = re.compile(r"[A-Z][a-z]{0,30}+(?:-[a-z]{1,30}+)?(?<=ed|ly)|[A-Z][a-z]{1,30}ing")
_PLAIN_STEMS = frozenset(stems(" ".join(GRAMMAR | PLAIN_WORDS)))
_IRREGULAR_OPENINGS = """
    began broke brought built chose cut drew found gave kept laid let made put ran rebuilt rewrote sent set sped split
    swept taught threw took undid wrote
"""
_LEAST_SHARE = 0.25
"""A sentence may be in the model's own words, but one with less than this in common is about something else."""
_LED = re.compile(r"(?:^|\band )(?:led|drove|coordinated) (?!to\b)", re.IGNORECASE)


def verdict_in(sentence: str) -> str:
    """Objects to judging a person, and to guessing their gender."""
    words = _lower_words(sentence)
    if found := _first_of(words, _VERDICTS):
        return f'"{found}" judges a person.'
    if _LED.search(sentence):
        return "Git does not tell who led the work."
    if _first_of(words, _PRONOUNS) or A_NAME in sentence:
        return "It mentions a person. Tell only of the work."
    return ""


def outcome_beyond(sentence: str, facts: str) -> str:
    """Objects to praise or an effect, such as "faster" or "more reliable", of which the facts say nothing."""
    words = _lower_words(sentence)
    given = _lower_words(facts.replace("_", " "))
    for claim in _CLAIMS:
        found = _first_of(words, claim.words)
        if found and not _first_of(given, f"{claim.words} {claim.also_supported_by}"):
            return f'Its changes do not say "{found}".'
    return ""


def name_beyond(sentence: str, facts: str) -> str:
    """Objects to a proper name, an identifier or a path that the facts do not have."""
    given = facts.casefold()
    given_stems = set(stems(facts))
    for term in _TERM.finditer(sentence):
        written = term[0]
        if _ORDINARY_TERM.fullmatch(written) or written[0].isdigit() or _is_whole_word_in(written.casefold(), given):
            continue
        if _opens_a_sentence(sentence, term) and _is_usual_opening(written):
            continue
        # A word may be inflected, and words may be joined, as in "APIs" and "TLS-only".
        parts = re.split(r"[/-]", written)
        if not all(_ORDINARY_TERM.fullmatch(part) or _is_inflection_of(part, given_stems) for part in parts):
            return f'Its changes do not mention "{written}".'
    return ""


def work_beyond(sentence: str, facts: str) -> str:
    """Objects to a sentence that has little or nothing in common with the facts."""
    given = set(stems(facts))
    telling = telling_stems(sentence)
    if len(telling & given) < _LEAST_SHARE * len(telling):
        return "Most of it is not in the changes that it cites."
    return ""


def telling_stems(text: str) -> set[str]:
    """Returns the stems that say what some work was about, as grammar and plain verbs do not."""
    return set(stems(text)) - _PLAIN_STEMS


def _lower_words(text: str) -> list[str]:
    return [word.lower() for word in words_in(text)]


def _first_of(words: Iterable[str], listed: str) -> str:
    """Returns the first of the words that is in the list, or an empty text."""
    whole = listed.split()
    starts = tuple(each.removesuffix("*") for each in whole if each.endswith("*"))
    return next((word for word in words if word in whole or word.startswith(starts)), "")


def _is_whole_word_in(term: str, text: str) -> bool:
    return re.search(rf"(?<![a-z0-9]){re.escape(term)}(?![a-z0-9])", text) is not None


def _opens_a_sentence(sentence: str, term: re.Match[str]) -> bool:
    return term.start() == 0 or sentence.endswith((". ", ": "), 0, term.start())


def _is_usual_opening(word: str) -> bool:
    """Says whether the word has its capital only because a sentence starts with it."""
    if not word.isascii() or (not word[1:].islower() and len(word) > 1):
        return False
    return bool(_OPENING.fullmatch(word)) or not telling_stems(word) or word.lower() in _IRREGULAR_OPENINGS.split()


def _is_inflection_of(word: str, given_stems: set[str]) -> bool:
    if not (word.isascii() and word.isalnum()):
        return False
    whole = stems(word.removesuffix("s").lower()) + stems(word.lower())
    return not given_stems.isdisjoint(whole)
