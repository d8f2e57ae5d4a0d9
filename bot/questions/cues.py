"""Weighing the cues of `cues.toml`, which say what kind of question an outline is."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from bot.questions.question import Intent, Problem

Scores = dict[Intent | Problem, float]
SUPPORT = 0.15
"""The strongest cue counts in full and the others this much, so that a long preamble does not outweigh the question."""
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ly", ""))


@dataclass(frozen=True, slots=True)
class _Cues:
    words: dict[str, int]
    phrases: list[tuple[int, str]]


def stems(word: str) -> set[str]:
    """The word, and all that it could be an inflection of."""
    found = [word.removesuffix(end) + back for end, back in _ENDINGS if word.endswith(end)]
    found += [stem[:-1] for stem in found if stem[-2:] == stem[-1:] * 2]
    return {word, *(stem for stem in found if len(stem) > 2 or stem == "pr")}


def weigh(outline: str, kinds: tuple[Intent | Problem, ...]) -> Scores:
    """The evidence for each of these kinds that has any."""
    words = {stem for word in outline.split() for stem in stems(word)}
    scores: Scores = {}
    for kind in kinds:
        cues = _cues()[kind]
        found = [cues.words[word] for word in words & cues.words.keys()]
        found += [weight for weight, phrase in cues.phrases if says(outline, phrase)]
        if found:
            scores[kind] = max(found) + SUPPORT * (sum(found) - max(found))
    return scores


def says(outline: str, phrase: str) -> bool:
    """Whether the outline has whole words that fit the phrase, which may use the terms of `terms.toml`."""
    return bool(_whole_words(phrase).search(outline))


@cache
def cue_words() -> frozenset[str]:
    """Every whole word that a cue or a term looks for."""
    phrases = [*_table("terms").values(), *(phrase for cues in _cues().values() for _, phrase in cues.phrases)]
    in_phrases = re.findall(r"(?<![^\s(|^])([a-z]{4,}?)(?:s\?)?(?![^\s)|$])", " ".join(phrases))
    return frozenset(in_phrases).union(*(cues.words for cues in _cues().values()))


@cache
def pattern(phrase: str) -> re.Pattern[str]:
    """A phrase with its terms and gaps spelt out."""
    return re.compile(_expanded(phrase))


def _expanded(phrase: str) -> str:
    phrase = "|".join(phrase.splitlines()).replace(" ~~ ", r"(?: \S+){0,6}? ").replace(" ~ ", r"(?: \S+){0,3}? ")
    return re.sub(r"<(\w+)>", lambda term: f"(?:{_expanded(_table('terms')[term[1]])})", phrase)


@cache
def _whole_words(phrase: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{_expanded(phrase)})(?:(?<= )|(?!\S))")


@cache
def _table(name: str) -> dict[str, Any]:
    return tomllib.loads(files("bot.questions").joinpath(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _cues() -> dict[str, _Cues]:
    return {
        kind: _Cues(
            {word: int(weight) for weight, words in table.get("words", {}).items() for word in words.split()},
            [(int(weight), lines) for weight, lines in table["phrases"].items()],
        )
        for kind, table in _table("cues").items()
    }
