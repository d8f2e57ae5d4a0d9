"""The languages that are parsed. Each has a tree-sitter wheel, which is imported when a file first needs it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from profiles.authorship.symbols import CodeDefinition
from profiles.authorship.unread import Failure
from profiles.history.files import language_of
from profiles.text import word_set


@dataclass(frozen=True, slots=True)
class Grammar:
    wheel: str
    """The name of the wheel's module, without `tree_sitter_`."""
    tags: tuple[str, ...]
    """The wheels whose tag queries find its definitions. `queries/` has a file for each, with what they miss."""
    leads: frozenset[str] = frozenset()
    """The words and signs that can come just before a name where it is defined, or none if almost any can.

    A file in which the name follows none of them, and starts no line, is not worth parsing.
    """
    function: str = "language"
    """The wheel's function that returns the grammar."""


class Parsed(NamedTuple):
    definitions: list[CodeDefinition]
    has_errors: bool
    """Whether the parser had to skip something, and so may have taken a literal for code."""


class ParserFailed(Exception):
    """A file took too long to parse, or stopped the parser."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.detail)
        self.failure = failure


Parse = Callable[[Grammar, str, bytes], Parsed]
"""Finds the definitions of a name in a file's source, or raises ParserFailed."""

_SCRIPT_LEADS = word_set(
    "function class const let var type interface enum namespace module async get set static public private protected"
    " readonly abstract override declare accessor * . { , # ; } )"
)
_TYPESCRIPT_TAGS = ("javascript", "typescript")
_CPP = Grammar("cpp", ("c", "cpp"))
RUST = Grammar("rust", ("rust",), word_set("fn struct enum union type trait mod const static mut pub ! ) { , #"))

_BY_LANGUAGE = {
    "Python": Grammar("python", ("python",), word_set("def class type")),
    "JavaScript": Grammar("javascript", ("javascript",), _SCRIPT_LEADS),
    "TypeScript": Grammar("typescript", _TYPESCRIPT_TAGS, _SCRIPT_LEADS, "language_typescript"),
    "Go": Grammar("go", ("go",), word_set("func type var const ) { ,")),
    "Rust": RUST,
    "Java": Grammar("java", ("java",)),
    "C": Grammar("c", ("c",)),
    "C++": _CPP,
    "C#": Grammar("c_sharp", ("c_sharp",)),
    "Ruby": Grammar("ruby", ("ruby",), word_set("def class module alias . : ;")),
}
_BY_EXTENSION = {
    "tsx": Grammar("typescript", _TYPESCRIPT_TAGS, _SCRIPT_LEADS, "language_tsx"),
    "h": _CPP,  # A header may be in either language, and this grammar reads both.
    "erb": None,  # It counts as Ruby, but is a template.
}


def grammar_for(path: str) -> Grammar | None:
    """Returns the grammar of a file, or None if its language is not parsed."""
    extension = path.rpartition(".")[2].lower()
    if extension in _BY_EXTENSION:
        return _BY_EXTENSION[extension]
    return _BY_LANGUAGE.get(language_of(path) or "")
