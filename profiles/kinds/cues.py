"""Words pooled by what they suggest, so that what one project's history teaches carries to another's wording."""

from collections.abc import Sequence
from itertools import pairwise

from profiles.kinds.rules import forms

_WORDS = {
    "repair": "fix bug bugfix buggy workaround regression regress resolve solve mitigate repair erratum errata",
    "failure": """crash panic oops hang deadlock lockup leak overflow underflow overrun corrupt corruption race racy
        segfault npe break broken broke breakage fail failure oom stuck stall freeze dereference deref uninitialized
        infinite traceback splat nan vulnerability cve use-after-free out-of-bounds off-by-one nullpointerexception
        attributeerror typeerror keyerror valueerror runtimeerror importerror indexerror assertionerror""",
    "wrong": """wrong wrongly incorrect incorrectly invalid mismatch miss accidentally mistakenly erroneously forgot
        unexpected unexpectedly spurious stale bogus inconsistent properly proper correctly correct silently bad lost
        improper improperly inadvertently mistake malformed incompatible conflict undefined unintended twice""",
    "trouble": "error issue problem cause exception null trigger throw raise happen occur reproduce repro",
    "negation": "not don't doesn't didn't isn't wasn't aren't won't can't cannot never unable",
    "duty": "should shouldn't must otherwise but however even actually still",
    "condition": "when if before after during while unless only",
    "guard": """avoid prevent ensure guard handle check skip ignore preserve restore respect honor honour keep reject
        validate verify protect clamp escape sanitize normalize stop disable fallback retain tolerate stabilize""",
    "state": "reset clear initialize init free release close lock unlock flush wait set pass propagate return",
    "new": "add support implement introduce new feature",
    "enable": """allow enable expose provide option optional optionally ability able capability configurable extend
        integrate integration initial customize customizable opt-in offer permit enhance experimental""",
    "tidy": """refactor cleanup clean cleaner simplify simpler simplification rename move consolidate unify readability
        readable duplicate duplication helper extract reorganize inline factor reorder constify const static tidy
        clarity clearer consistency boilerplate wrapper macro cosmetic maintainability decouple reuse rework""",
    "exchange": "convert replace split migrate switch instead",
    "removal": "remove drop delete rid kill deprecate removal",
    "needless": "unused unneeded unnecessary redundant obsolete dead useless pointless superfluous leftover anymore",
    "groundwork": "prepare preparation preparatory upcoming subsequent future",
    "speed": "optimize optimization faster performance speed speedup overhead efficient throughput latency accelerate",
    "upkeep": "update upgrade bump version",
    "prose": "typo comment doc documentation docstring javadoc kernel-doc kerneldoc spelling description license",
    "checker": """warning lint style sparse smatch checkpatch coccinelle coccicheck compiler clang gcc whitespace
        indentation declaration prototype annotation""",
}
_PHRASES = {
    "failure": "use after, double free, null pointer, not work, doesn't work, root cause, data loss, call trace",
    "trouble": "leads to, lead to, leading to, results in, result in, resulting in, due to",
    "guard": "make sure",
    "enable": "possible to, users can, users to, support for, be used",
    "needless": "no longer, no need, not needed, not used, never used, not necessary, not required",
    "harmless": """no functional, no functionality, no behavior, no behaviour, no change, no changes, no impact,
        functional change, functional changes, easier to, more readable""",
}
_CUE_OF_WORD = {form: cue for cue, words in _WORDS.items() for form in forms(words)}
_CUE_OF_PAIR = {tuple(phrase.split()): cue for cue, phrases in _PHRASES.items() for phrase in phrases.split(",")}
TROUBLES = frozenset({"repair", "failure", "wrong", "trouble"})
"""The cues that say that something was amiss."""


def cues_in(words: Sequence[str]) -> list[str]:
    """Returns a cue for each distinct word, and each distinct pair of neighbouring words, that gives one."""
    of_words = [_CUE_OF_WORD[word] for word in _CUE_OF_WORD.keys() & words]
    of_pairs = [_CUE_OF_PAIR[pair] for pair in _CUE_OF_PAIR.keys() & pairwise(words)]
    return of_words + of_pairs
