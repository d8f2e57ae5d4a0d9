"""The word lists of `words.toml`, and the inflections that follow from them."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

_WORD = re.compile(r"\w+(?:['’.+-]\w+)*\+*")
_TERM = re.compile(r"[^\W_]+")
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
# What editors and export tools write when the author wrote nothing.
_BOILERPLATE = re.compile(
    r"(?:internal (?:change|update|fix)e?s?|no public description|add files via upload|auto[- ]?commit)$"
    r"|automated code change$|(?:parent|tree) [\da-f]{40}|deploy\w* to \S+ from .*[\da-f]{40}"
    r"|\w++ import of the project|project import generated|[a-z_]++=\S+$|https?://\S+$"
    r"|merge (?:branch|remote|pull|commit|tag)|(?:patch[ -]?\d*|dev|develop|no description)$"
    # A bare number or hash, and the version that opens a round of development.
    r"|[\W\d]+$|(?:reverts? (?:commit )?)?(?=[a-f]*\d)[\da-f]{7,}$"
    r"|(?:\w++:? ){0,3}v?\d+(?:\.\d+)+[.-]?(?:dev|snapshot)\d*$|(?:start|begin) (?:version )?v?\d+(?:\.\d+)+$"
    r"|(?:\w++ ){0,2}dev(?:elopment)? version$"
)
_RELEASE = re.compile(
    r"(?:(?:prepare|prepared|prep|preparing|cut|tag)(?: for)? )?(?:(?:patch )?release[sd]?:? )?(?:version )?"
    r"(v?\d+(?:\.\d+)+(?:[.-]?(?:rc|a|b|alpha|beta|post)\.?\d*)?)(?: release)?",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?<!\S)(?:\w*#|(?i:gh)-)?\d+(?!\S)")
_DESCRIBING = re.compile(r"[a-z]{3,}(?:ed|ly|[ai]ble|ual|ous|ful)")
_ONE_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")


@dataclass(frozen=True, slots=True)
class Verb:
    base: str
    past: str
    also_noun: bool
    authoring: bool
    """It says what the author did, where "send" or "reject" says what the program does."""


@dataclass(frozen=True, slots=True)
class Lexicon:
    verbs: dict[str, Verb]
    """By every form: "add", "adds", "added" and "adding"."""
    adverbs: frozenset[str]
    joints: frozenset[str]
    """Prepositions and conjunctions."""
    determiners: frozenset[str]
    finite: frozenset[str]
    filler: frozenset[str]
    """Grammar, and words such as "fix" and "minor": a title of these alone says nothing."""
    empty: frozenset[str]
    """Filler and plain verbs, which name no topic."""
    general: frozenset[str]
    nouns: frozenset[str]
    names: dict[str, str]
    """By their lower case."""
    also_words: frozenset[str]
    hedges: frozenset[str]
    broad: frozenset[str]
    layers: frozenset[str]
    no_names: frozenset[str]
    no_parts: frozenset[str]


@cache
def lexicon() -> Lexicon:
    data = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
    lists = {name: frozenset(text.split()) for name, text in data.items() if isinstance(text, str)}
    verbs: dict[str, Verb] = {}
    for base in sorted(lists["verbs"] | lists["noun_verbs"]):
        stem = _stem(base, base in lists["doubling"])
        softened = base[:-1] + "i" if _CONSONANT_Y.search(base) else None
        past = data["irregular"].get(base, f"{softened or stem.removesuffix('e')}ed")
        present = f"{softened or base}es" if softened or base.endswith(("s", "x", "ch", "sh", "o")) else f"{base}s"
        verb = Verb(base, past, base in lists["noun_verbs"], base in lists["authoring"])
        verbs |= dict.fromkeys((base, present, past, f"{stem}ing"), verb)
    joints = lists["prepositions"] | lists["conjunctions"]
    plain_verbs = {form for form, verb in verbs.items() if not verb.also_noun}
    filler = joints.union(*(lists[name] for name in ("adverbs", "determiners", "finite", "filler")))
    filler |= {form for form, verb in verbs.items() if verb.base in filler}
    return Lexicon(
        verbs=verbs,
        adverbs=lists["adverbs"],
        joints=joints,
        determiners=lists["determiners"],
        finite=lists["finite"],
        filler=filler,
        empty=filler | plain_verbs,
        names={name.lower(): name for name in lists["names"]},
        general=lists["general"],
        nouns=lists["nouns"],
        also_words=lists["also_words"],
        hedges=lists["hedges"],
        broad=lists["broad"],
        layers=lists["layers"],
        no_names=lists["no_names"],
        no_parts=lists["no_parts"],
    )


def _stem(base: str, doubles: bool) -> str:
    if doubles or _ONE_SHORT_SYLLABLE.fullmatch(base):
        return base + base[-1]
    return base if base.endswith("ee") else base.removesuffix("e")


def singular(word: str) -> str:
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "sis")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "shes", "tches")) else word[:-1]


@lru_cache(maxsize=50_000)
def distinctive(word: str) -> str:
    """The form under which a word is compared, or "" if it could be in any title."""
    words = lexicon()
    lower = word.lower()
    key = singular(lower)
    if len(key) < 2 or key[0].isdigit() or lower in words.empty or lower in words.general:
        return ""
    return "" if key in words.empty or key in words.general else key


def plural(noun: str) -> str:
    return f"{noun[:-1]}ies" if _CONSONANT_Y.search(noun) else f"{noun}s"


@lru_cache(maxsize=50_000)
def is_noun(word: str) -> bool:
    """Says whether a name could end in the word. "Migration" and "sharding" can, and "migrate" and "shared" cannot."""
    if not word.islower():
        return True
    verb = lexicon().verbs.get(word)
    if verb and not word.endswith("ing"):
        return verb.also_noun and (word == verb.base or word != verb.past)
    return not _DESCRIBING.fullmatch(word)


@lru_cache(maxsize=5_000)
def substance(title: str) -> int:
    """How many words say what was changed: none in "wip", "Address review comments" or "Fix the tests"."""
    if is_unspaced(title):
        return (len(title) - 1) // 2
    lower = title.lower()
    if _BOILERPLATE.match(lower):
        return 1 if release_in(title) else 0
    found = _WORD.findall(lower)
    opens_with_verb = bool(found) and found[0] in lexicon().empty
    return sum(map(_says_something, found[opens_with_verb:]))


def is_telling(title: str) -> bool:
    """Whether a reader would learn something from it. "Fix issue 815" is specific, but only to a tracker."""
    said = substance(title)
    return said > 2 or (said > 0 and substance(_NUMBERED.sub("", title).strip()) > 0)


def release_in(title: str) -> str | None:
    """The version, if the title is no more than "Release 1.3.0" or "v1.3.0"."""
    match = _RELEASE.fullmatch(title)
    return match[1] if match else None


def terms(text: str) -> frozenset[str]:
    """Its distinctive words, in the form under which they are compared."""
    return frozenset(filter(None, map(distinctive, _TERM.findall(text))))


@lru_cache(maxsize=50_000)
def _says_something(word: str) -> bool:
    filler = lexicon().filler
    parts = [word] if word in filler else re.split(r"[.-]", word)
    return any(
        (len(part) > 1 or part.isdigit()) and part not in filler and singular(part) not in filler for part in parts
    )


def is_unspaced(text: str) -> bool:
    """Whether it has Chinese, Japanese or Thai script, which puts no spaces between words."""
    return not text.isascii() and _UNSPACED.search(text) is not None
