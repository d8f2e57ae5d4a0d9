"""A name that is sought in the code, and the definitions that fit it."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from profiles.history.files import FileRole, role_of
from profiles.search.terms import stems

_LONGEST_NAME = 300
_NAME = re.compile(r"(?P<qualifiers>(?:[\w$]++(?:::|\.#?|#|->))*+)(?P<name>(?!\d)[\w$]++)[!?]?(?:\(.*\))?")
_RECEIVER = re.compile(r"\((?:\w++ )?\*?([\w.]++)\)[. ]")
_TYPE_ARGUMENTS = re.compile(r"(?<=\w)(?:::)?(?:<[\w', ]*+>|\[[\w, ]++\](?=[.)]))")
_WORD = re.compile(r"[\w$]+")
_SURELY_CODE = re.compile(r"[a-z\d][A-Z]|\w_|_\w|::|\(|\w[.#]\w")
_SAMPLE = re.compile(r"(?:^|/)(?:examples?|bench(?:es|marks?)?|mocks?)[/.]")


class Symbol(NamedTuple):
    """A name that is sought, with whatever qualifies it."""

    name: str
    owner: str
    """The qualifier next to the name, such as `Router` in `Router.handle`. It may be empty."""
    outer: tuple[str, ...] = ()
    """The qualifiers before the owner, such as `web` in `web.Router.handle`."""


class Form(Enum):
    """What a definition gives its name to. Of two namesakes, the earlier form is more likely meant."""

    BODY = auto()
    """A function, a type, a macro or a module, with its body."""
    VALUE = auto()
    """A constant or a variable, outside any function."""
    DECLARATION = auto()
    """Something whose body is elsewhere, as with a prototype."""
    FIELD = auto()
    LOCAL = auto()
    """A function or a type inside a function."""


class CodeDefinition(NamedTuple):
    """A place in a file where a name is defined. Lines are counted from 1."""

    line: int
    """The line that has the name."""
    first_line: int
    last_line: int
    form: Form
    owner: str = ""
    """The type or the function that it is directly in."""
    modules: tuple[str, ...] = ()
    """The other names that it is inside, such as namespaces, outer classes and its package."""
    by_text: bool = False
    """Whether it was found without a parser."""


class Hit(NamedTuple):
    """A line that a search of the code found."""

    repo: int
    path: str
    line: int
    """The line's number, from 1."""
    text: str
    """The line, without its literals."""
    definition: CodeDefinition | None = None
    """What the line defines. It is None if a message was sought."""


def symbol_in(topic: str, *, surely: bool) -> Symbol | None:
    """Parses a name such as `Router::new` or `(*Router).Handle`. With `surely`, a plain word is not taken for one."""
    if len(topic) > _LONGEST_NAME or (surely and not _SURELY_CODE.search(topic)):
        return None
    spelt = _RECEIVER.sub(r"\1.", _TYPE_ARGUMENTS.sub("", topic))
    found = _NAME.fullmatch(spelt)
    if found is None:
        return None
    qualifiers = [word for word in _WORD.findall(found["qualifiers"]) if word not in ("prototype", "crate")]
    return Symbol(found["name"], qualifiers[-1] if qualifiers else "", tuple(qualifiers[:-1]))


def is_plain_word(name: str) -> bool:
    """Says whether a name could as well be a word of a sentence."""
    return name.isalpha() and name.islower()


def fits(symbol: Symbol, path: str, definition: CodeDefinition) -> bool:
    """Says whether a definition of the symbol's name belongs to the type or the module that the symbol names."""
    if not symbol.owner:
        return definition.form is not Form.FIELD or not is_plain_word(symbol.name)
    if definition.owner:
        return definition.owner == symbol.owner
    if symbol.owner in definition.modules:
        return True
    # A name with a capital is a type's, and a file that is called after a type holds other things too.
    return not symbol.owner[0].isupper() and symbol.owner in _names_in(path)


def in_order(symbol: Symbol, hits: Sequence[Hit]) -> list[Hit]:
    """Puts the main definition first: in the module that was named, in the product, with a body, and public."""
    return sorted(hits, key=lambda hit: _sort_key(symbol, hit))


def is_sample(path: str) -> bool:
    """Says whether a file is an example, a benchmark or a mock."""
    return _SAMPLE.search(path) is not None


def _sort_key(symbol: Symbol, hit: Hit) -> tuple[object, ...]:
    """Returns a key by which the likeliest definition sorts first. Each part counts against the hit."""
    definition = hit.definition
    assert definition is not None  # Only a message has none.
    surroundings = {*definition.modules, *_names_in(hit.path)}
    is_test = role_of(hit.path) is not FileRole.CODE or "tests" in definition.modules
    is_public = hit.text.lstrip().startswith(("pub ", "export ", "public "))
    file_words = set(stems(hit.path.rpartition("/")[2].partition(".")[0]))
    is_named_for_it = bool(file_words) and file_words <= set(stems(f"{symbol.owner} {symbol.name}"))
    return (
        len(set(symbol.outer) - surroundings),
        is_test,
        is_sample(hit.path),
        definition.by_text and definition.form is not Form.BODY,
        definition.form is Form.LOCAL,
        definition.owner != symbol.owner,
        definition.form.value,
        not is_public,
        not is_named_for_it,
        hit.path,
        hit.repo,
        hit.line,
    )


def _names_in(path: str) -> list[str]:
    """Returns the modules that a path stands for: its folders, and its file without the extension."""
    return [name.partition(".")[0].replace("-", "_") for name in path.split("/")]
