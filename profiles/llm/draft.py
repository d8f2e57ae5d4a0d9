"""Reading what a model wrote as lines of literal text. Nothing in it stays markup, a link or a mention."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from profiles.prose import Prose, Span, plain, prose

HASH = re.compile(r"(?<![\w/#-])(?<!\w\.)(?![a-f]{7}\b)[0-9a-f]{7,64}(?![\w/-])", re.IGNORECASE)
"""The start of a commit's hash. Seven letters with no digit are taken for a word, such as "defaced"."""
_THINKING = re.compile(r"\A.*?</think>", re.DOTALL)
"""Some chat templates open the tag themselves, so the reply only closes it."""
_MENTION = re.compile(r" ?<[!@#][^<>\s]{1,100}>")
_SLACK_LINK = re.compile(r"<([a-z]{3,10}:[^<>|\s]{1,1000})(?:\|([^<>\n]{0,300}))?>")
_URL = re.compile(r" ?\(?(?<![\w.+-])(?:[a-z][a-z0-9+.-]{1,20}://|www\.|mailto:)[^\s<>]*+", re.IGNORECASE)
_HASH_IN_URL = re.compile(r"/commits?/([0-9a-f]{7,64})\b")
_ROUND_BULLET = re.compile(r"^([ \t]{0,8})[•◦] ", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.!?。][\"”’)]{0,2}(?: +|\n)(?![a-z(])|\n")
_ABBREVIATIONS = ("e.g.", "i.e.", "vs.", "etc.", "approx.", "no.")


class LineRole(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    ITEM = "item"
    CODE = "code"


@dataclass(frozen=True, slots=True)
class DraftLine:
    """A paragraph, a heading, a list's item or a box of code.

    Until it has been linked, a span's `url` is the hash that the model linked those words to.
    """

    role: LineRole
    text: Prose


def read_draft(reply: str) -> list[DraftLine]:
    """Reads a reply in Markdown. Nested lists and quotes are flattened."""
    text = _MENTION.sub("", _THINKING.sub("", reply))
    text = _SLACK_LINK.sub(lambda link: f"[{link[2]}]({link[1]})" if link[2] else link[1], text)
    tokens = _parser().parse(_ROUND_BULLET.sub(r"\1- ", text))
    if len(tokens) == 1 and tokens[0].type == "fence" and tokens[0].info in ("", "markdown", "md", "text"):
        tokens = _parser().parse(tokens[0].content)  # Models like to put a whole document in a box.
    return [line for line in _lines(tokens) if plain(line.text).strip()]


def sentences_of(text: Prose) -> list[Prose]:
    """Splits a line into sentences, which keep the space after them. A link or a piece of code is never split."""
    sentences: list[Prose] = []
    current: list[Span] = []
    for at, span in enumerate(text):
        is_before_a_hash = at + 1 < len(text) and HASH.fullmatch(text[at + 1].text) is not None
        start = 0
        for end in _sentence_ends(span, is_before_a_hash=is_before_a_hash):
            sentences.append(prose(*current, replace(span, text=span.text[start:end])))
            current = []
            start = end
        current.append(replace(span, text=span.text[start:]))
    sentences.append(prose(*current))
    return [sentence for sentence in sentences if sentence]


def _sentence_ends(span: Span, *, is_before_a_hash: bool) -> Iterator[int]:
    """Yields the position after each sentence that ends in the span."""
    if span.code or span.url or span.bold:
        return
    # A hash after a full stop still belongs to the sentence, just as an opening bracket does.
    text = span.text + "(" if is_before_a_hash else span.text
    for end in _SENTENCE_END.finditer(text):
        if not text[: end.start() + 1].lower().endswith(_ABBREVIATIONS):
            yield end.end()


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).disable(["code", "autolink", "lheading"])


def _lines(tokens: Sequence[Token]) -> Iterator[DraftLine]:
    list_depth = 0
    for at, token in enumerate(tokens):
        if token.type in ("list_item_open", "list_item_close"):
            list_depth += token.nesting
        elif token.type == "fence":
            yield DraftLine(LineRole.CODE, prose(_without_urls(token.content.rstrip("\n"))))
        elif token.type == "inline":
            if tokens[at - 1].type == "heading_open":
                yield DraftLine(LineRole.HEADING, _spans(token))
            elif list_depth:
                yield DraftLine(LineRole.ITEM, _spans(token))
            else:
                yield DraftLine(LineRole.PARAGRAPH, _spans(token))


def _spans(inline: Token) -> Prose:
    spans: list[Span] = []
    bold = False
    target = None
    for token in inline.children or ():
        if token.type in ("strong_open", "strong_close"):
            bold = token.type == "strong_open"
        elif token.type == "link_open":
            target = _hash_behind(str(token.attrGet("href")))
        elif token.type == "link_close":
            target = None
        elif token.type in ("softbreak", "hardbreak"):
            spans.append(Span("\n"))
        elif token.type == "code_inline":
            spans.append(Span(_without_urls(token.content).strip(), target, code=True))
        elif token.type == "text":
            spans.append(Span(_without_urls(token.content), target, bold=bold))
    return prose(*spans)


def _hash_behind(target: str) -> str | None:
    """Returns the hash that a link's target is or holds. Any other target is dropped."""
    if re.fullmatch(r"[0-9a-f]{7,64}", target):
        return target
    in_url = _HASH_IN_URL.search(target)
    return in_url[1] if in_url else None


def _without_urls(text: str) -> str:
    """Takes out every address. That of a commit leaves its hash, which is then checked like any other."""

    def replacement(url: re.Match[str]) -> str:
        address = url[0].rstrip(".,;:!?")
        ending = url[0][len(address) :]
        if address.endswith(")") and not address.lstrip().startswith("("):
            ending = ")" + ending
        sha = _hash_behind(address)
        return f" ({sha}){ending}" if sha else ending

    return _URL.sub(replacement, text)
