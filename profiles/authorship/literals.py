"""Splitting a line of code, in any common language, into its string literals and what lies between them."""

import re
from typing import NamedTuple

LONGEST_LINE = 1_000
"""Nobody types a line that is longer than this, so such a line is not searched."""

# A quote after a letter is an apostrophe, unless the letter is a prefix as in f"...". After & or < it is a lifetime.
# A literal that is not closed ends with its line, so no quote is scanned from twice.
_LITERAL = re.compile(
    r"(?<!\w)(?P<opening>(?i:[bflru]{0,2})(?P<quote>\"\"\"|'''|\"|`|(?<![&<])'))"
    r"(?P<text>(?:\\.|(?!(?P=quote)).)*)(?P<closing>(?P=quote)?)"
)


class CodePiece(NamedTuple):
    """A string literal, or the code between two literals."""

    text: str
    opening: str = ""
    """The quote, with any prefix. It is empty outside a literal."""
    closing: str = ""
    """The closing quote. It is empty outside a literal, and where the literal goes on in the next line."""

    @property
    def is_literal(self) -> bool:
        return bool(self.opening)

    def __str__(self) -> str:
        return self.opening + self.text + self.closing


def split_literals(line: str) -> list[CodePiece]:
    """Returns pieces that, joined, are the line again."""
    pieces = []
    end = 0
    for literal in _LITERAL.finditer(line):
        pieces.append(CodePiece(line[end : literal.start()]))
        pieces.append(CodePiece(literal["text"], literal["opening"], literal["closing"]))
        end = literal.end()
    pieces.append(CodePiece(line[end:]))
    return [piece for piece in pieces if piece.text or piece.is_literal]


def without_literals(line: str) -> str:
    """Empties every literal, and keeps its quotes."""
    return "".join(str(piece._replace(text="") if piece.is_literal else piece) for piece in split_literals(line))
