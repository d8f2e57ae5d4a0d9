"""Finding the definitions of a name in one file, with tree-sitter and the grammar's tag queries."""

import importlib
import re
from functools import cache
from importlib.resources import files

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from profiles.authorship.grammars import RUST, Grammar, Parsed
from profiles.authorship.symbols import CodeDefinition
from profiles.authorship.syntax import definition_at, text_of

_DEEPEST_MACRO = 3
_HOLDS_ITEMS = ("source_file", "mod_item", "impl_item", "trait_item", "declaration_list", "expression_statement")
_NOT_A_LINE_BREAK = re.compile(rb"[^\n]")


def find_by_parsing(grammar: Grammar, name: str, source: bytes) -> Parsed:
    """Returns the definitions of the name. Nothing here bounds the time that it takes."""
    language, query = _load(grammar)
    by_offset: dict[int, CodeDefinition] = {}
    has_errors = False
    # Rust is parsed again each time that macros have been opened, since they may hold further macros.
    for _ in range(_DEEPEST_MACRO + 1):
        root = Parser(language).parse(source).root_node
        has_errors = has_errors or root.has_error
        by_offset = _definitions(query, root, name) | by_offset
        opened = _with_macros_opened(root, source, name) if grammar == RUST else source
        if opened == source:
            break
        source = opened
    # `typedef struct a {} a;` and `const a = function a() {}` define their name once.
    by_end = {}
    for offset in sorted(by_offset, reverse=True):
        definition = by_offset[offset]
        by_end[definition.last_line, definition.form] = definition
    return Parsed(sorted(by_end.values(), key=lambda each: each.line), has_errors)


@cache
def _load(grammar: Grammar) -> tuple[Language, Query]:
    """Returns the language, and the query whose matches have a `name` and a `definition.KIND`."""
    language = Language(getattr(importlib.import_module(f"tree_sitter_{grammar.wheel}"), grammar.function)())
    sources = [(files(f"tree_sitter_{wheel}") / "queries" / "tags.scm").read_bytes() for wheel in grammar.tags]
    sources += [(files("profiles.authorship") / "queries" / f"{wheel}.scm").read_bytes() for wheel in grammar.tags]
    source = b"\n".join(sources)
    query = Query(language, source.decode())
    # The tag queries also find every call, and gather the comments above each definition.
    query.disable_capture("doc")
    for pattern in range(query.pattern_count):
        text = source[query.start_byte_for_pattern(pattern) : query.end_byte_for_pattern(pattern)]
        if b"@definition." not in text:
            query.disable_pattern(pattern)
    return language, query


def _definitions(query: Query, root: Node, name: str) -> dict[int, CodeDefinition]:
    """Returns the definitions by the offset of their name. Where several patterns match, the last one holds."""
    matches = QueryCursor(query).matches(root)
    found = {}
    for _, captures in sorted(matches, key=lambda match: match[0]):
        # JavaScript's private names start with #, and Ruby's may end with ? or !.
        names = [node for node in captures.get("name", []) if text_of(node).strip("#?!") == name]
        if not names:
            continue
        tag = next(tag for tag in captures if tag.startswith("definition."))
        if definition := definition_at(root, captures[tag][0], names[0], tag.removeprefix("definition.")):
            found[names[0].start_byte] = definition
    return found


def _with_macros_opened(root: Node, source: bytes, name: str) -> bytes:
    """Blanks the `wrapper! {` and `}` around Rust items that hold the name, as a macro's arguments are not parsed."""
    opened = bytearray(source)
    wanted = name.encode()
    pending = [root]
    while pending:
        node = pending.pop()
        if node.type in _HOLDS_ITEMS:
            pending += node.children
        elif node.type == "macro_invocation":
            start, end = node.children[-1].byte_range
            if source.startswith(b"{", start) and source.find(wanted, start, end) >= 0:
                opened[node.start_byte : start + 1] = _NOT_A_LINE_BREAK.sub(b" ", source[node.start_byte : start + 1])
                opened[end - 1 : end] = b" "
    return bytes(opened)
