"""Telling where a name is defined, from lines of code in any common language."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from profiles.history.files import FileRole, role_of
from profiles.search.terms import stems

_NAME = re.compile(r"(?:([\w$]+)(?:::|\.|#|->))*([A-Za-z_$][\w$]*)!?(?:\(.*\))?")
_SURELY_CODE = re.compile(r"[a-z\d][A-Z]|\w_|_\w|::|\(|\w[.#]\w")
_KEYWORDS = "def|defp|fn|func|fun|function\\*?|class|struct|enum|trait|interface|type|object|record|macro_rules!|define"
_COMMENT = ("#!", "# ", "//", "*", "/*", "--", ">>>", '"', "'")
_STATEMENTS = r"(?:return|new|await|else|throw|yield|raise|assert|if|case|import|from|use|and|or|not|in|go|defer)\b"


class Symbol(NamedTuple):
    name: str
    owner: str
    """`Router` of `Router.handle`, or empty."""


class Hit(NamedTuple):
    repo: int
    path: str
    line: int
    """From 1."""
    text: str


def symbol_in(topic: str, *, surely: bool) -> Symbol | None:
    """With `surely`, only what cannot be a mere word."""
    found = _NAME.fullmatch(topic)
    return Symbol(found[2], found[1] or "") if found and (_SURELY_CODE.search(topic) or not surely) else None


def definitions(symbol: Symbol, hits: Sequence[Hit]) -> list[Hit]:
    """The main one first: in the product, of the owner that was named, public, and in a file that is named for it."""
    name = re.escape(symbol.name)
    defines = re.compile(
        rf"(?:.*[\s#(])?(?:{_KEYWORDS})\s+(?:\([^()]*\)\s*|self\.)?{name}\b(?!\.)"
        rf"|(?:(?:export|pub|const|let|var|val|static)\s+)*{name}\s*(?::[^=]+)?=(?!=)"
        rf"|\s*(?:\w+\s+)*{name}\s*[:=]\s*(?:async\s*)?(?:function\b|\(.*=>|\($)"
        rf"|\s*+(?!{_STATEMENTS})(?:(?:[\w<>\[\],*&:]++\s++)+[*&]*+)?(?:\w++::)*{name}\s*\([^;()]*\)[^;=()]*\{{\s*$"
        rf"|\s*+(?!{_STATEMENTS})(?:[\w<>\[\],*&]++\s++)+[*&]*+(?:\w++::)?{name}\s*\([^;]*$"
    )

    def standing(hit: Hit) -> tuple[object, ...]:
        stem = stems(hit.path.rpartition("/")[2].partition(".")[0])
        owned = set(stems(symbol.owner)) & {*stems(hit.path), *stems(hit.text)}
        public = bool(re.match(r"\s*(?:pub|export|public)\s", hit.text))
        free = not re.search(r"\bself\b|func \(", hit.text)
        named_for_it = bool(stem) and set(stem) <= set(stems(symbol.name))
        return (*_in_product(hit), not owned, not public, not free, not named_for_it, _indent(hit.text), hit.path)

    return sorted((hit for hit in hits if _is_code(hit) and defines.match(hit.text)), key=standing)


def definition_lines(lines: Sequence[str], line: int) -> range:
    """From 0. A definition goes on while its lines are indented further, and ends with its closing bracket."""
    depth, end = _indent(lines[line - 1]), line
    for at in range(line, len(lines)):
        text = lines[at].strip()
        if text and _indent(lines[at]) <= depth and not text.startswith((")", "{", "where", "]", ">")):
            return range(line - 1, at + 1 if text.startswith(("}", "end")) and _indent(lines[at]) == depth else end)
        end = at + 1 if text else end
    return range(line - 1, end)


def _is_code(hit: Hit) -> bool:
    return role_of(hit.path) in (FileRole.CODE, FileRole.TEST) and not hit.text.lstrip().startswith(_COMMENT)


def _in_product(hit: Hit) -> tuple[bool, bool]:
    return role_of(hit.path) is not FileRole.CODE, bool(
        re.search(r"(?:^|/)(?:examples?|bench\w*|mocks?)[/.]", hit.path)
    )


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
