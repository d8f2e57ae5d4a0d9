"""Splitting a list whose items were saved with nothing between them, as in "PyTorchPythonunit testing".

Spaces survive only inside items, so every boundary lies within a run of non-space characters. Each run is cut in the
way that leaves the fewest and the best known pieces.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from identify.extensions import EXTENSIONS

from profiles.skills.vocabulary import load_vocabulary
from profiles.text import word_set

_LONGEST_PIECE = 40
_LONGEST_START = 200
_LANGUAGES = frozenset(tag for tags in EXTENSIONS.values() for tag in tags) | word_set("""
    assembly batchfile cobol coffeescript dockerfile glsl jinja2 jupyter latex llvm matlab mlir notebook opencl plpgsql
    protobuf restructuredtext starlark systemverilog tablegen typescript webassembly wgsl
""")
# Between two lower-case letters only the words can show a boundary: one that ends items, then one that begins them.
_ENDINGS = word_set("""
    algorithms analysis analytics api apis architecture assurance cli computing control databases design frameworks
    hooks inference infrastructure interface languages libraries maintenance mathematics models networks operations
    optimization patterns performance pipelines quality review science security services statistics structures
    systems tests theory tools vision workflows
""")
_BEGINNINGS = word_set("""
    algorithm api async asynchronous audio back backend benchmarking bug build cloud code command compiler computer
    concurrency configuration containerization continuous cross data database debugging deep dependency deployment
    distributed documentation embedded end error event file front frontend full functional image infrastructure
    integration kernel library linear logging low machine memory mobile model multithreading natural network neural
    numerical object package parallel performance project quantization refactoring reinforcement release responsive
    scientific scripting security shell software state system technical template tensor test testing type unit user
    version video web
""")
_ACTIVITY = re.compile(r"[a-z]{3}(ing|tion|ment)$")
_INFLECTION = re.compile(r"[aei]?(al|ar|at|ed|er|is|iz|ly|ship|less|ness)|s$")
_WORD = re.compile(r"[\w+#]+")
_RUN = re.compile(r"(?:[^ (]|\([^()]*\)|\()+")
_HUMP = re.compile(
    r"(?<=\w[a-z0-9])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z][A-Za-z])|(?<=[)+#])(?=[A-Za-z])"
    r"|(?<=[a-z]ing|tion|ment)(?=[a-z]{4})"
)

# What a piece costs. Two unknown words beat one with a hump in it, but a scrap such as the "Py" of "PyFoo" does not.
# A hump is a place inside a piece that looks like a boundary, such as a capital after a small letter.
_KNOWN = 1
_UNKNOWN = 3
_PER_HUMP = 4
_SCRAP = 8


def split_glued(line: str, prose: str) -> list[str]:
    """Returns the items of a line. `prose` is ordinary text on the same subject, whose words count as known."""
    used = frozenset(_WORD.findall(prose.lower()))
    items: list[list[str]] = [[]]
    for run in _RUN.findall(line):
        first, *others = _pieces(run, used)
        items[-1].append(first)
        items += ([other] for other in others)
    return [" ".join(words) for words in items if words]


def without_repeats(items: Iterable[str]) -> tuple[str, ...]:
    """Keeps one of the items that differ only in case or are synonyms.

    That is the first, unless it is all in lower case and a later one has capitals.
    """
    kept: dict[str, str] = {}
    for item in items:
        subject = item.lower().removesuffix(" programming").removesuffix(" development")
        key = subject if subject in _LANGUAGES else (load_vocabulary().lookup(item) or item).lower()
        if key not in kept or (kept[key].islower() and not item.islower()):
            kept[key] = item
    return tuple(kept.values())


def _pieces(run: str, used: frozenset[str]) -> list[str]:
    """Cuts a run of characters into the pieces that cost least in all. It never cuts inside brackets."""
    cheapest: dict[int, tuple[int, int]] = {0: (0, 0)}  # By offset: the cost up to there, and the cut before it.
    open_brackets = 0
    for end, character in enumerate(run, 1):
        if character == "(":
            open_brackets += 1
        elif character == ")":
            open_brackets -= 1
        is_last = end == len(run)
        if open_brackets > 0 and not is_last:
            continue
        starts = list(range(max(1, end - _LONGEST_PIECE), end))
        if end <= _LONGEST_START or is_last:
            starts.append(0)  # Only the first piece may be longer than the others.
        options = []
        for start in starts:
            if start not in cheapest:
                continue
            piece = run[start:end]
            if is_last or _can_cut(piece, run[end : end + _LONGEST_PIECE], used):
                cost = cheapest[start][0] + _cost(piece, used, whole=len(piece) == len(run))
                options.append((cost, start))
        if options:
            cheapest[end] = min(options)
    cuts = [len(run)]
    while cuts[-1]:
        cuts.append(cheapest[cuts[-1]][1])
    return [run[start:end] for start, end in pairwise(reversed(cuts))]


def _can_cut(piece: str, rest: str, used: frozenset[str]) -> bool:
    """Says whether one item could end with the piece, and the next begin with the rest."""
    if not rest[0].isalnum() and not rest.startswith(".NET"):
        return False
    if piece[-1] in ")+#":
        return True
    if not piece[-1].isalnum():
        return False
    if not rest[0].islower():
        return rest[0].isupper() or _begins_item(rest, used)
    if _ACTIVITY.search(piece) and len(rest) > 3 and not _INFLECTION.match(rest):
        return True
    return _ends_item(piece) and _begins_item(rest, used)


def _ends_item(piece: str) -> bool:
    """Says whether the piece is a word that ends items, a known term, an activity or an abbreviation."""
    if piece.lower() in _ENDINGS or _is_term(piece) or _ACTIVITY.search(piece):
        return True
    return piece.isupper() and len(piece) > 2


def _begins_item(rest: str, used: frozenset[str]) -> bool:
    """Says whether the text starts with a word that begins items, a known term, or a long word of the prose."""
    heads = (rest[:length] for length in range(3, len(rest) + 1))
    return any(head in _BEGINNINGS or _is_term(head) or (len(head) > 4 and head in used) for head in heads)


@lru_cache(maxsize=4096)
def _is_term(piece: str) -> bool:
    if piece == "CC++":  # The vocabulary ignores punctuation, and would take these two for "C/C++".
        return False
    return piece.lower() in _LANGUAGES or load_vocabulary().lookup(piece) is not None


def _cost(piece: str, used: frozenset[str], whole: bool) -> int:
    """Says how unlikely the piece is as a word. With `whole` it is all of its run, and so is no scrap of a cut."""
    word = piece.lower()
    if word in _ENDINGS or word in _BEGINNINGS or _is_term(piece) or (word in used and len(word) > 3):
        return _KNOWN
    if not whole and len(piece) < (3 if piece.isupper() else 4):
        return _SCRAP
    # Few single words are this long, and few abbreviations.
    overlong = max(0, len(piece) - (4 if piece.isupper() else 11))
    return _UNKNOWN + _PER_HUMP * len(_HUMP.findall(piece)) + overlong
