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
    """Whether it says what the author did. "Send" and "reject" say what the program does."""


@dataclass(frozen=True, slots=True)
class Lexicon:
    """The word lists of `words.toml`, and those that are made from them."""

    verbs: dict[str, Verb]
    """By every form: "add", "adds", "added" and "adding"."""
    joints: frozenset[str]
    """Prepositions and conjunctions."""
    determiners: frozenset[str]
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
    """Reads the word lists, once."""
    data = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
    lists = {name: frozenset(text.split()) for name, text in data.items() if isinstance(text, str)}
    verbs: dict[str, Verb] = {}
    for base in sorted(lists["verbs"] | lists["noun_verbs"]):
        stem = _stem(base, base in lists["doubling"])
        past = data["irregular"].get(base, _regular_past(base, stem))
        verb = Verb(base, past, base in lists["noun_verbs"], base in lists["authoring"])
        verbs |= dict.fromkeys((base, _third_person(base), past, f"{stem}ing"), verb)
    joints = lists["prepositions"] | lists["conjunctions"]
    plain_verbs = {form for form, verb in verbs.items() if not verb.also_noun}
    filler = joints.union(*(lists[name] for name in ("adverbs", "determiners", "finite", "filler")))
    filler |= {form for form, verb in verbs.items() if verb.base in filler}
    return Lexicon(
        verbs=verbs,
        joints=joints,
        determiners=lists["determiners"],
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


def _regular_past(base: str, stem: str) -> str:
    if _CONSONANT_Y.search(base):
        return f"{base[:-1]}ied"
    return f"{stem.removesuffix('e')}ed"


def _third_person(base: str) -> str:
    if _CONSONANT_Y.search(base):
        return f"{base[:-1]}ies"
    if base.endswith(("s", "x", "ch", "sh", "o")):
        return f"{base}es"
    return f"{base}s"


def _stem(base: str, doubles: bool) -> str:
    """Returns the verb as it is spelt before "ing"."""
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
    """Returns the form under which a word is compared, or "" if it could be in any title."""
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
    """Counts the words that say what was changed. "wip", "Address review comments" and "Fix the tests" have none."""
    if is_unspaced(title):
        return (len(title) - 1) // 2
    lower = title.lower()
    if _BOILERPLATE.match(lower):
        return 1 if release_in(title) else 0
    found = _WORD.findall(lower)
    if found and found[0] in lexicon().empty:
        del found[0]  # The opening verb says nothing of what was changed.
    return sum(map(_says_something, found))


def is_telling(title: str) -> bool:
    """Says whether a reader would learn something from a title. "Fix issue 815" is specific, but only to a tracker."""
    telling_words = substance(title)
    if telling_words == 0:
        return False
    return telling_words > 2 or substance(_NUMBERED.sub("", title).strip()) > 0


def release_in(title: str) -> str | None:
    """Returns the version, if the title is no more than "Release 1.3.0" or "v1.3.0"."""
    match = _RELEASE.fullmatch(title)
    return match[1] if match else None


def terms(text: str) -> frozenset[str]:
    """Returns the text's distinctive words, in the form under which they are compared."""
    return frozenset(filter(None, map(distinctive, _TERM.findall(text))))


@lru_cache(maxsize=50_000)
def _says_something(word: str) -> bool:
    filler = lexicon().filler
    parts = [word] if word in filler else re.split(r"[.-]", word)
    return any(
        (len(part) > 1 or part.isdigit()) and part not in filler and singular(part) not in filler for part in parts
    )


def is_unspaced(text: str) -> bool:
    """Says whether the text has Chinese, Japanese or Thai script, which puts no spaces between words."""
    return not text.isascii() and _UNSPACED.search(text) is not None
