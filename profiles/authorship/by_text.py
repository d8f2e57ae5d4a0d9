"""Guessing where a name is defined from the look of each line, in a file that is not parsed."""

import re
from collections.abc import Sequence

from profiles.authorship.literals import LONGEST_LINE, without_literals
from profiles.authorship.secrets import without_secrets
from profiles.authorship.symbols import CodeDefinition, Form
from profiles.text import word_set

_TYPE_WORDS = "class|struct|enum|trait|interface|object|record|protocol|extension|defmodule|module"
_KEYWORDS = f"{_TYPE_WORDS}|def|defp|fn|func|fun|function|sub|proc|type|typealias|define"
_STATEMENTS = r"(?:return|new|await|else|throw|yield|raise|assert|if|case|import|from|use|and|or|not|in|go|defer)\b"
_COMMENT = ("#!", "# ", "//", "*", "/*", "--", ">>>", '"', "'")
_TYPE = re.compile(rf"\s*+(?:[\w@]++\s++){{0,5}}?(?:{_TYPE_WORDS})\s++(?!class\b)(?:\w++\.)*+(\w++)")
_END_OF_BASE64 = re.compile(r"""\s*+[\w+/]++=++["'`,;)\\\s]*+""")
_PLAIN_TEXT = re.compile(r"[A-Za-z\s]+")
_PROSE_WORDS = word_set("an are as in is of or password the to use using with your")
_WHOLE_NAME = re.compile(r"[\w$]++(?:-[\w$]++)*")
_CONTINUES_A_HEADER = (")", "{", "where", "]", ">")


def find_by_text(name: str, lines: Sequence[str]) -> list[CodeDefinition]:
    """Returns the lines that look like a definition of the name. Its end and its owner are judged by indentation."""
    numbers = [number for number, line in enumerate(lines, 1) if name in line and _form_of(name, line)]
    if not numbers:
        return []
    # A line in the middle of a secret can look like a definition.
    erased = list(without_secrets(lines[: numbers[-1]]))
    owners = _owners(erased)
    definitions: list[CodeDefinition] = []
    for number in numbers:
        is_inside_the_last = bool(definitions) and number <= definitions[-1].last_line
        if is_inside_the_last:
            continue
        if form := _form_of(name, erased[number - 1]):
            last_line = _last_line(lines, number)
            definitions.append(CodeDefinition(number, number, last_line, form, owners[number - 1], by_text=True))
    return definitions


def _form_of(name: str, line: str) -> Form | None:
    """Returns what the line seems to define under that name, if anything."""
    if not _may_be_code(name, line):
        return None
    code = _code_of(name, line)
    word = re.escape(name)
    has_body = re.match(
        # `def name` or `class name`
        rf"(?:.*[\s#(])?(?:{_KEYWORDS})\s+(?:self\.)?{word}\b(?!\.)"
        # `name = function` or `name = () =>`
        rf"|\s*(?:\w+\s+)*{word}\s*[:=]\s*(?:async\s*)?(?:function\b|\(.*=>)"
        # `name() {`, and then `int name(`
        rf"|\s*+(?!{_STATEMENTS})(?:(?:[\w<>\[\],*&:]++\s++)+[*&]*+)?{word}\s*\([^;()]*\)[^;=()]*\{{\s*$"
        rf"|\s*+(?!{_STATEMENTS})(?:[\w<>\[\],*&]++\s++)+[*&]*+{word}\s*\([^;]*$",
        code,
    )
    if has_body:
        return Form.BODY
    is_value = re.match(rf"(?:(?:export|pub|const|let|var|val|static)\s+)*{word}\s*(?::[^=]+)?=(?!=)", code)
    return Form.VALUE if is_value else None


def _may_be_code(name: str, line: str) -> bool:
    """Says whether the line may be code, and not a comment, a sentence or part of a key.

    In a literal of several lines, any of those can look like a definition, as in `sign in with abc(xyz`.
    """
    if len(line) > LONGEST_LINE or _END_OF_BASE64.fullmatch(line) or line.lstrip().startswith(_COMMENT):
        return False
    before = without_literals(line).partition(name)[0]
    is_sentence = _PLAIN_TEXT.fullmatch(before) and not _PROSE_WORDS.isdisjoint(before.lower().split())
    return not is_sentence


def _code_of(name: str, line: str) -> str:
    """Empties the literals, and respells longer names such as `settle$all` so that no part looks like a name."""

    def respell(found: re.Match[str]) -> str:
        return found[0] if found[0] == name else found[0].replace("$", "_").replace("-", "_")

    return _WHOLE_NAME.sub(respell, without_literals(line))


def _owners(lines: Sequence[str]) -> list[str]:
    """Returns for each line the name of the type under which it is indented, or an empty one."""
    open_types: list[tuple[int, str]] = []
    owners = []
    for line in lines:
        if line.strip() and not line.lstrip().startswith(_CONTINUES_A_HEADER + _COMMENT):
            while open_types and open_types[-1][0] >= _indent(line):
                open_types.pop()
        owners.append(open_types[-1][1] if open_types else "")
        if found := _TYPE.match(line):
            open_types.append((_indent(line), found[1]))
    return owners


def _last_line(lines: Sequence[str], first_line: int) -> int:
    """Returns the last line of a definition: its closing bracket, or else the last line that is indented further."""
    depth = _indent(lines[first_line - 1])
    last_line = first_line
    for number in range(first_line + 1, len(lines) + 1):
        line = lines[number - 1]
        text = line.strip()
        if not text:
            continue
        if _indent(line) <= depth and not text.startswith(_CONTINUES_A_HEADER):
            closes_it = text.startswith(("}", "end")) and _indent(line) == depth
            return number if closes_it else last_line
        last_line = number
    return last_line


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
