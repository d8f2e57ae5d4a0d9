"""The words of whole messages, in any alphabet: how they are indexed, and how a typed text is looked up by them.

`profiles.search.terms` serves topics, and reads only subjects and paths. This also keeps numbers and other scripts.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import Stemmer

from profiles.search.terms import FILLER
from profiles.search.topics import Forms
from profiles.text import UNSPACED_SCRIPTS, word_set

MOST_SOUGHT = 24
_LONGEST_WORD = 40
_LONGEST_PIECE = 200

# Everything in ASCII that neither is part of a word nor joins two, as in `read_into`, `SHOP-12`, `1.2` and `C++`.
_SEPARATORS = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) not in "_-.+#")
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_VERSION = r"[vV]?(?P<version>\d{1,20}+(?:\.\d{1,20}+)++)"
_LANGUAGE = r"(?P<language>[CcFf](?:\+\+|#)(?!\w))"
_JOINT_BEFORE_WORD = r"[-_]{1,2}(?![vV]?\d{1,20}\.\d)"
_ASCII_UNIT = re.compile(rf"{_VERSION}|{_LANGUAGE}|[A-Za-z0-9]++(?:{_JOINT_BEFORE_WORD}[A-Za-z0-9]++)*")
# Python counts no vowel sign of Hebrew, Arabic or the Indic scripts as a letter.
_LETTER = rf"(?:[^\W_{UNSPACED_SCRIPTS}]|[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff])"
_ANY_UNIT = (
    rf"(?P<unspaced>[{UNSPACED_SCRIPTS}]+)|{_VERSION}|{_LANGUAGE}|{_LETTER}(?:(?:{_JOINT_BEFORE_WORD})?{_LETTER})*+"
)
_JOINT = re.compile(r"[-_]+")
_HUMP = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
_HASH = re.compile(r"[0-9a-f]{7,}")
_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_CYRILLIC = re.compile(r"[а-я]")

_QUESTION_WORDS = word_set("""
    why what when where which who whom whose how explain warum wieso weshalb wann wer wie pourquoi quand comment qui
    porque cuando quando почему зачем когда кто как что 왜 언제 누가 어떻게
""")
_GRAMMAR = FILLER | word_set("""
    i me my we us our you your he him his she her they them their there here these those am were been being do does
    did done have has had can could will would shall should may might must but than then no nor any some about
    someone somebody something anything please also just really ever very away s t d ll re ve don doesn didn isn aren
    wasn weren haven hasn won wouldn shouldn couldn cannot
    der die das den dem des ein eine und ist wir haben wurde wurden von zu mit für nicht le la les un une et est nous
    avons du de que qu pour dans pas el los las del una y en se por qué para con os um uma foi não nós em da
    и в на мы не с из по для был была было это ли
""")
"""These are in most sentences, and say nothing about a change."""
_ASKING = word_set("""
    reason reasons rationale decide decided decision happen happened change changed changes commit commits pr tell
    know show find go went get got make made use used using need needed instead rather anymore more longer still now
    up out off back over after before while each every own itself work
""")
"""In a question these belong to the asking. By themselves they may be what is sought."""
_UNSPACED_ASKING = re.compile(
    r"为什么|為什麼|为何|什么|什麼|怎么|如何|是否|我们|我們|哪个|请问|[的了吗呢是在把被要和与从]|[\u3040-\u309f]+"
)
_PARTICLE = re.compile(r"(?<=..)(?:했나요|했어요|했는지|하나요|합니다|했다|에서|으로|[은는이가을를에의로와과도])$")
_ASKS_UNSPACED = re.compile(r"为什么|為什麼|为何|怎么|なぜ|どうして")


@dataclass(frozen=True, slots=True)
class SoughtWord:
    typed: str
    forms: Forms
    """A commit has the word if it has every index word of any one of these."""


def index_words(text: str) -> str:
    """Returns the stems of the text's words in their order, with spaces between them.

    An identifier counts whole and in parts. Chinese, Japanese, Korean and Thai count by characters and their pairs.
    """
    pieces = text.encode(errors="replace").translate(_TO_SPACES).split()
    return " ".join(filter(None, map(_piece_words, pieces)))


def sought_words(text: str) -> list[SoughtWord]:
    """Returns the words of a typed text that say what is sought, each once."""
    units = list(_units(text))
    is_question = any(unit[0].lower() in _QUESTION_WORDS for unit in units)
    telling = [unit for unit in units if not _is_grammar(unit[0])]
    if is_question:
        telling = [unit for unit in telling if unit[0].lower() not in _ASKING] or telling
    words: dict[Forms, SoughtWord] = {}
    for unit in telling:
        for word in _sought_in(unit):
            words.setdefault(word.forms, word)
    return list(words.values())


def plain_words(text: str) -> list[str]:
    """Returns index words that any text has which holds this one, whatever its case and whatever stands around it."""
    words: list[str] = []
    for unit in _units(text):
        if unit.lastgroup == "unspaced":
            words += unit[0]
        elif unit.lastgroup is None:
            words += _stems(_JOINT.split(unit[0]))
    return words


def _is_grammar(word: str) -> bool:
    """Says whether the word is only grammar. In capitals, one such as OS, LA or DES is a name."""
    lower = word.lower()
    if lower in FILLER or lower in _QUESTION_WORDS:
        return True
    return lower in _GRAMMAR and not (word.isupper() and len(word) > 1)


def _sought_in(unit: re.Match[str]) -> list[SoughtWord]:
    """Returns what to look for, for one word, identifier, version or run of a script without spaces."""
    typed = unit[0]
    if unit.lastgroup == "unspaced":
        return _sought_unspaced(typed)
    if unit.lastgroup == "version":
        return [SoughtWord(typed, ((unit["version"],),))]
    if unit.lastgroup == "language":
        return [SoughtWord(typed, ((_language_word(typed),),))]
    atoms = _JOINT.split(typed)
    whole = tuple(_stems(["".join(atoms)]))
    if numbered := _numbered(atoms):
        # SHOP-12 is not "shop" here and "12" there.
        spellings = [tuple(numbered)] if len(atoms) == 2 else [whole]
    else:
        humps: list[str] = []
        for atom in atoms:
            humps += _humps(atom) or [atom]
        parts = tuple(_stems(humps))
        spellings = [whole, parts] if len(parts) > 1 else [whole]
    return [SoughtWord(typed, tuple(spellings))] if all(spellings) else []


def _sought_unspaced(run: str) -> list[SoughtWord]:
    """Returns pairs of characters to look for, in a script that does not mark where words end.

    The pairs do not overlap, so that they also find two words that a message has apart.
    """
    phrases = [phrase for phrase in _UNSPACED_ASKING.split(_PARTICLE.sub("", run)) if phrase]
    phrases = [phrase for phrase in phrases if len(phrase) > 1] or phrases
    if not phrases and not _ASKS_UNSPACED.search(run) and len(run) > 2:
        phrases = [run]
    pairs = []
    for phrase in phrases:
        pairs += [phrase[at : at + 2] for at in range(0, len(phrase) - 2, 2)]
        pairs.append(phrase[-2:])
    return [SoughtWord(pair, ((pair,),)) for pair in pairs]


@lru_cache(maxsize=100_000)
def _piece_words(piece: bytes) -> str:
    """Returns the index words of what stands between ASCII spaces or punctuation. That is mostly one known word."""
    piece = piece.strip(b".-_")
    text = piece.decode()
    if piece.isalpha() and (piece.islower() or piece.istitle()):
        return _stem(text.lower())
    return " ".join([word for unit in _units(text) for word in _unit_words(unit)])


def _units(text: str) -> Iterator[re.Match[str]]:
    """Yields each word, identifier, version, and run of a script that has no spaces."""
    if text.isascii():
        return _ASCII_UNIT.finditer(text)
    # This pattern is slow to compile, and many histories never need it.
    return re.finditer(_ANY_UNIT, unicodedata.normalize("NFKC", text))


def _unit_words(unit: re.Match[str]) -> Iterable[str]:
    text = unit[0]
    if unit.lastgroup == "unspaced":
        return [*text, *(one + other for one, other in pairwise(text))]
    if unit.lastgroup == "version":
        version = unit["version"][:_LONGEST_WORD]
        return dict.fromkeys((version, ".".join(version.split(".")[:2])))
    if unit.lastgroup == "language":
        return [_language_word(text)]
    atoms = _JOINT.split(text)
    forms = ["".join(atoms), *atoms]
    if not (text.islower() and forms[0].isalpha()):
        forms += [part for atom in atoms for part in _humps(atom)]
    return dict.fromkeys((*_stems(forms), *_numbered(atoms)))


def _humps(atom: str) -> list[str]:
    """Returns `Token` and `Cache` for `TokenCache`, and nothing for a hash or for a word in another alphabet."""
    if len(atom) > _LONGEST_PIECE or not atom.isascii() or _HASH.fullmatch(atom):
        return []
    return _HUMP.findall(atom)


def _numbered(atoms: list[str]) -> list[str]:
    """Returns a word for each name that a number follows, so that `SHA-256` is `sha256`."""
    words = []
    for name, number in pairwise(atoms):
        if number.isdigit() and name[0].isalpha() and name.isascii():
            joint = "." if name[-1].isdigit() else ""
            words.append(f"{name.lower()}{joint}{number}"[:_LONGEST_WORD])
    return words


def _language_word(name: str) -> str:
    return name.lower().replace("++", "pp").replace("#", "sharp")


def _stems(words: Iterable[str]) -> list[str]:
    return list(filter(None, map(_stem, words)))


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """Returns the word's stem, or an empty string for a word that is not indexed."""
    lower = word[:_LONGEST_WORD].casefold()
    language = "english"
    if not lower.isascii():
        lower = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", lower)))
        if _CYRILLIC.search(lower):
            language = "russian"
    if lower in FILLER:
        return ""
    # A stemmer keeps state, so threads cannot share one.
    return str(Stemmer.Stemmer(language, 0).stemWord(lower))
