"""Words that suggest a kind of work, for finding a change whose estimated kind is another."""

from collections.abc import Iterable
from functools import cache

from profiles.search.terms import words_in
from profiles.work.units import Kind

_ENDINGS = ("", "s", "es", "ed", "ing", "ly", "ation", "ations")
_HINTS = {
    Kind.PERFORMANCE: (
        "perf, performance, faster, fast path, slow, slower, slowdown, speed, speedup, latency, throughput, "
        "contention, parallel, "
        "optimize, optimise, efficient, inefficient, overhead, bottleneck, quadratic, parallelize, memoize, "
        "memory usage, memory leak, preallocate, fewer allocate, reduce allocate, avoid allocate, zero copy"
    ),
    Kind.FIX: "fix, bug, crash, panic, regression, broken, deadlock, race, leak, incorrect, wrong",
    Kind.FEATURE: "implement, introduce, add support, add option, add ability",
    Kind.REFACTOR: "refactor, rework, restructure, simplify, rename, cleanup, clean up, deduplicate",
    Kind.DOCS: "docs, documentation, readme, tutorial",
    Kind.TEST: "test, coverage, flaky, fuzz",
    Kind.BUILD: "build, makefile, dependency, packaging",
    Kind.CI: "ci, github actions",
    Kind.STYLE: "lint, formatting, whitespace",
    Kind.REVERT: "revert, undo, roll back, back out",
}


def hints_of(kinds: Iterable[Kind]) -> list[str]:
    """Returns the phrases of which any one in a title suggests one of the kinds."""
    phrases = []
    for kind in kinds:
        if kind in _HINTS:
            phrases += _HINTS[kind].split(", ")
    return phrases


def suggests(title: str, phrases: Iterable[str]) -> bool:
    """Says whether the title has all the words of a phrase. Stems are too loose: "contents" is not "contention"."""
    words = {word.lower() for word in words_in(title)}
    return any(all(_forms_of(word) & words for word in phrase.split()) for phrase in phrases)


@cache
def _forms_of(word: str) -> frozenset[str]:
    return frozenset(root + ending for root in (word, word.removesuffix("e")) for ending in _ENDINGS)
