"""Erasing the secrets that source code holds, so that no search can tell anything about them.

A secret is known by its label: a name such as PASSWORD or apiKey that comes before it in the statement.
"""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from profiles.authorship.literals import LONGEST_LINE, CodePiece, split_literals
from profiles.text import word_set

_ALWAYS_SECRET = re.compile(r"passw|passphr|passcode|secret|mnemonic|credential|apikey|kennwort")
_SECRET_PARTS = word_set("key keys token tokens pass pwd pw auth seed salt phrase pin creds")
_MAY_HOLD_A_LABEL = re.compile("|".join([_ALWAYS_SECRET.pattern, *sorted(_SECRET_PARTS)]))
_REPORTING = word_set(
    "raise throw error errors errorf exception panic bail die fail fatal fatalf abort warn warnf warning expect context"
    " message msg help hint usage prompt label title description"
)
"""A name that ends in one of these is followed by a message."""
# Names such as INVALID_PASSWORD and PASSWORD_TOO_SHORT hold a message about a secret.
_FIRST_COMPLAINTS = word_set("err invalid missing unknown")
_LATER_COMPLAINTS = _FIRST_COMPLAINTS | word_set("expired required too mismatch incorrect not")

_NAME = re.compile(r"\w+")
_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ASSIGNS = re.compile(r"""[\\"'\]]*+\s*+(?:=|:(?!:))""")
_QUOTE_FOLLOWS = re.compile(r"""\s++\\?["']""")
_BARE_ASSIGNMENT = re.compile(r"""\s*+(?:(?:export|set|-)\s++)?([\w.-]++)\s*+[:=](?=[^"'`(\[{|<]*+$)""")
_OPENS_A_BLOCK = re.compile(
    r"\s*+(?:(?:async|pub|export|\})\s++)*(?:def|fn|func|function|class|if|elif|else|for|while|with|match|case)\b"
)
_SIGN_OF_CODE = re.compile(r"""["'`(){}]|=\s""")
_HEREDOC = re.compile(r"""<<<?[-~]?\s?["']?([A-Z_]++)""")
_BEFORE_A_VALUE = tuple("=(:,+#@")
_CONTINUATIONS = ("=", "\\", "+", "=>")
_OPENS_A_VALUE = ("(", "[", ",", ":", "|", "= {", ": {", "={")


class _Expecting(Enum):
    """What the next literal is taken for."""

    ANYTHING = auto()
    SECRET = auto()
    MESSAGE = auto()


def without_secrets(lines: Iterable[str]) -> Iterator[str]:
    """Yields each line with its secrets erased. A line of ordinary length that has none is unchanged."""
    closing = ""  # What will end the secret literal of several lines that is open, if one is.
    depth = None  # Lines that are indented further than this belong to a secret's statement.
    goes_on = False  # Whether the next line belongs to a secret's statement, however it is indented.
    for line in lines:
        if closing:
            if closing in line:
                closing = ""
            yield ""
            continue
        if len(line) > LONGEST_LINE:  # It is not searched, but its ends say whether a secret goes on.
            line = line[: LONGEST_LINE // 2] + line[-LONGEST_LINE // 2 :]
        indent = len(line) - len(line.lstrip())
        if depth is not None and line.strip() and indent <= depth:
            depth = None
        inside = goes_on or depth is not None
        if not inside and not _MAY_HOLD_A_LABEL.search(line.lower()):
            yield line
            continue
        pieces = split_literals(line)
        erased, expecting = _erase(pieces, _Expecting.SECRET if inside else _Expecting.ANYTHING)
        goes_on = False
        if expecting is _Expecting.MESSAGE:
            depth = None
        elif expecting is _Expecting.SECRET and not _OPENS_A_BLOCK.match(line):
            closing = _end_of_literal(line, pieces)
            goes_on = line.rstrip().endswith(_CONTINUATIONS) or _ends_with_quoted_label(pieces)
            if depth is None and (goes_on or line.rstrip().endswith(_OPENS_A_VALUE)):
                depth = indent
        is_bare_text = inside and not _SIGN_OF_CODE.search(line)
        yield "" if is_bare_text else _without_bare_value(erased)


def is_reporting_line(line: str) -> bool:
    """Says whether the code of a line raises an error, or names a message."""
    for piece in split_literals(line):
        if not piece.is_literal and any(_is_reporting(name) for name in _NAME.findall(piece.text)):
            return True
    return False


def _erase(pieces: list[CodePiece], expecting: _Expecting) -> tuple[str, _Expecting]:
    """Returns the line without its secret literals, and what a further literal would be."""
    kept: list[str] = []
    for piece in pieces:
        if not piece.is_literal:
            expecting = _after_code(piece.text, expecting)
        elif expecting is _Expecting.SECRET:
            if _is_one_name(piece.text) and _is_reporting(piece.text) and len(kept) < 2:
                expecting = _Expecting.MESSAGE  # The key of an entry such as "message": "...".
            piece = piece._replace(text="")
        elif _is_one_name(piece.text) and _is_label(piece.text):
            expecting = _Expecting.SECRET
        elif expecting is _Expecting.ANYTHING:
            piece = piece._replace(text=_up_to_label(piece.text))
        kept.append(str(piece))
    return "".join(kept), expecting


def _after_code(code: str, expecting: _Expecting) -> _Expecting:
    """Returns what a literal is taken for after this code. The last label or reporting name in the code decides."""
    for name in _NAME.finditer(code):
        # In `PASSWORD = context.get(...)` the name is an object, and reports nothing. Go's `errors.New` does.
        is_object = code.startswith(".", name.end()) and name[0] != "errors"
        if _is_reporting(name[0]) and not is_object:
            expecting = _Expecting.MESSAGE
        elif _is_label(name[0]):
            # Code is full of variables called key and token.
            is_everyday = name[0] in _SECRET_PARTS
            if not is_everyday or _ASSIGNS.match(code, name.end()):
                expecting = _Expecting.SECRET
    return expecting


def _up_to_label(text: str) -> str:
    """Cuts a literal that holds an assignment of its own, as in "host=db password=correct horse"."""
    for name in _NAME.finditer(text):
        value_follows = _ASSIGNS.match(text, name.end()) or _QUOTE_FOLLOWS.match(text, name.end())
        if value_follows and _is_label(name[0]):
            return text[: name.end()]
    return text


def _without_bare_value(line: str) -> str:
    """Cuts a line that assigns without quotes, as shell and YAML do."""
    assignment = _BARE_ASSIGNMENT.match(line)
    return assignment[0] if assignment and _is_label(assignment[1]) else line


def _end_of_literal(line: str, pieces: list[CodePiece]) -> str:
    """Returns what closes the literal or here-document that the line leaves open, or nothing."""
    if heredoc := _HEREDOC.search(line):
        return heredoc[1]
    if not pieces or not pieces[-1].is_literal or pieces[-1].closing:
        return ""
    # A quote that follows anything else is more likely the end of a docstring.
    before = "".join(map(str, pieces[:-1])).rstrip()
    if before and not before.endswith(_BEFORE_A_VALUE):
        return ""
    return pieces[-1].opening.lstrip("bflruBFLRU")


def _ends_with_quoted_label(pieces: list[CodePiece]) -> bool:
    """Tells whether a line is such as `"PASSWORD",`, after which a default may follow."""
    texts = [piece.text.strip() for piece in pieces if piece.text.strip()]
    return len(texts) >= 2 and texts[-1] == "," and pieces[-2].is_literal and _is_label(texts[-2])


def _is_one_name(text: str) -> bool:
    return len(text.split()) == 1


def _is_reporting(name: str) -> bool:
    """Says whether a message follows the name, as it does `raise` and `ValueError`."""
    parts = _parts(name)
    return bool(parts) and parts[-1] in _REPORTING


def _is_label(name: str) -> bool:
    """Says whether the name is that of a secret, and not that of a message about one."""
    parts = _parts(name)
    if not parts or _is_reporting(name):
        return False
    if parts[0] in _FIRST_COMPLAINTS or not _LATER_COMPLAINTS.isdisjoint(parts[1:]):
        return False
    return bool(_ALWAYS_SECRET.search(name.lower())) or not _SECRET_PARTS.isdisjoint(parts)


def _parts(name: str) -> list[str]:
    """Splits a name such as `apiKey` or `API_KEY` into its words, in lower case."""
    return [part.lower() for part in _NAME_PART.findall(name)]
