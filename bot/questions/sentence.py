"""A question as words, some of which turn out to be people, repositories and periods."""

import re
import unicodedata
from dataclasses import dataclass, field
from enum import StrEnum

from bot.questions.cues import pattern
from bot.questions.directory import Directory
from bot.questions.vocabulary import CUES, FILLER, SHORTHAND, corrected, is_ordinary

MAX_TOKENS = 120
_NEIGHBOURS = 5
_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"', "…": " ", "？": "?", "\u200b": None})
_LINK = re.compile(r"<(?:mailto:)?((?![@#!])[^<>|\s]+[:@.][^<>|\s]+)(?:\|[^<>]*)?>")
_EMPHASIS = re.compile(r"(?<![^\s(])([*_~])(?![\s*_~./])([^*~]{1,200}?)(?<![\s*_~/])\1(?![^\s?!.,)'])")
_TOKEN = re.compile(
    r"<@(\w+)(?:\|([^<>]*))?>(?:'?s\b)?|<[#!][^<>]*>|(?<!\S):[a-z_+][\w+-]*:|tl;dr|[^\s,;?!\"`<>]+", re.I
)
_QUOTED = re.compile(r"`+[^`]+`+|\"[^\"]+\"|(?<!\S)'[^']+'(?!\w)")
_CORE = re.compile(r"[('\[]*(.*?)(?:(?<!\()\)|[.:'\]])*")


class Role(StrEnum):
    """The values stand for their words in a sentence's outline, where all else is in lower case."""

    PERSON = "P"
    REPO = "R"
    PERIOD = "T"


@dataclass(slots=True)
class Token:
    typed: str
    """Without the punctuation around it, or a possessive's ending."""
    word: str
    """In lower case, with shorthand spelt out and a typo corrected."""
    start: int
    end: int
    ordinary: bool
    """Plain English as it was typed."""
    mistyped: bool = False
    capital: bool = False
    """Capitalised where plain English would not be."""
    quoted: bool = False
    possessive: bool = False
    stop: bool = False
    """Punctuation follows."""
    slack_id: str | None = None
    span: "Mark | None" = None

    @property
    def strange(self) -> bool:
        return not (self.ordinary or self.mistyped)


@dataclass(slots=True, eq=False)
class Mark:
    """The tokens from `first` up to `last` name one thing."""

    role: Role
    first: int
    last: int
    typed: str
    ids: list[int] = field(default_factory=list)
    """Everything that it could be: none if it is unknown, several if it is ambiguous."""
    sure: bool = True
    """False where the words might as well be plain English or a topic."""


@dataclass(slots=True)
class Sentence:
    text: str
    tokens: list[Token]

    def typed(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[last - 1].end]

    def free(self, first: int, last: int) -> bool:
        return first >= 0 and last <= len(self.tokens) and not any(token.span for token in self.tokens[first:last])

    def mark(self, role: Role, first: int, last: int, ids: list[int], *, sure: bool = True) -> Mark:
        span = Mark(role, first, last, self.typed(first, last), ids, sure)
        for token in self.tokens[first:last]:
            token.span = span
        return span

    def unmark(self, span: Mark) -> None:
        for token in self.tokens[span.first : span.last]:
            token.span = None

    def spans(self, role: Role) -> list[Mark]:
        return list(dict.fromkeys(token.span for token in self.tokens if token.span and token.span.role is role))

    def outline(self, first: int = 0, last: int = MAX_TOKENS) -> str:
        """Such as "what did P do in R T"."""
        return " ".join(
            token.span.role if token.span else token.word
            for index, token in enumerate(self.tokens[first:last], first)
            if not token.span or index in (first, token.span.first)
        )

    def around(self, first: int, last: int) -> str:
        """The outline near some tokens, with "_" in their place, "^" for a clause's start and "$" for its end."""
        left, right = self.outline(max(first - _NEIGHBOURS, 0), first), self.outline(last, last + _NEIGHBOURS)
        opens = first == 0 or self.tokens[first - 1].stop
        closes = last == len(self.tokens) or self.tokens[last - 1].stop
        return f" {'^' if opens else left} _ {'$' if closes else right} "


def unwrap(text: str) -> str:
    """One line of text without Slack's wrapping of links, its entities, or the name of the slash command."""
    text = "".join(" " if unicodedata.category(one) in ("Cc", "Cs") else one for one in text.translate(_TYPOGRAPHY))
    text = _LINK.sub(r"\1", unicodedata.normalize("NFC", text))
    text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return re.sub(r"^(?:/[\w-]+|@bylines[:,]?)(?: |$)", "", " ".join(text.split()), flags=re.IGNORECASE)


def without_emphasis(text: str) -> str:
    return _EMPHASIS.sub(r"\2", text)


def without_pleasantries(text: str) -> str:
    """A greeting may be all of the text, and leaves nothing; thanks alone stay."""
    text = pattern(r"(?i)^(?:<opening>(?:[\s,.:;!?—–-]*\s|[,.:;!?]+|$))+").sub("", text)
    while closing := pattern(r"(?i)(?<=\S)[,.!?]* <closing>[^\w`\"']*$").search(text):
        text = text[: closing.start()]
    return text


def read_sentence(text: str, directory: Directory) -> Sentence:
    quotes = [match.span() for match in _QUOTED.finditer(text)]
    tokens: list[Token] = []
    for match in list(_TOKEN.finditer(text))[:MAX_TOKENS]:
        if token := _mention(match) if match[1] else _token(match):
            token.quoted = any(start <= token.start and token.end <= end for start, end in quotes)
            tokens.append(token)
    titled = sum(token.ordinary and token.typed[0].isupper() for token in tokens) > max(2, len(tokens) / 2)
    for index, token in enumerate(tokens):
        gap = text[token.end : tokens[index + 1].start] if index + 1 < len(tokens) else ""
        token.stop = bool(re.search(r"[,;?!:(—–]| - " if len(token.typed) < 2 else r"[,;?!:(—–.)]| - ", gap))
        opens = index == 0 or tokens[index - 1].stop
        token.capital = token.typed.istitle() and not (opens or titled or token.word.split()[0] == "i")
        if not (token.ordinary or token.quoted or token.capital or token.possessive or directory.knows(token.typed)):
            token.word = corrected(token.word)
            token.mistyped = token.word != token.typed.lower() and not token.slack_id
    return Sentence(text, tokens)


def _mention(match: re.Match[str]) -> Token:
    typed = f"@{match[2]}" if match[2] else f"<@{match[1]}>"
    return Token(typed, "@", *match.span(), ordinary=False, possessive=match[0][-1] != ">", slack_id=match[1])


def _token(match: re.Match[str]) -> Token | None:
    core = _CORE.fullmatch(match[0])
    if not core or match[0][0] in "<:" or not (core[1] in ("&", "+") or any(one.isalnum() for one in core[1])):
        return None
    typed, start = core[1], match.start() + core.start(1)
    lower = typed.lower()
    if word := SHORTHAND.get(lower) or ("'" in lower and SHORTHAND.get(lower.replace("'", ""))):
        return Token(typed, word, start, start + len(typed), ordinary=True)
    if lower.endswith("in") and len(lower) > 3 and not is_ordinary(lower) and f"{lower}g" in FILLER | CUES:
        return Token(typed, f"{lower}g", start, start + len(typed), ordinary=True)
    if lower.startswith("self-"):
        return Token(typed, lower.replace("-", " "), start, start + len(typed), ordinary=True)
    possessive = len(lower) > 2 and lower.endswith("'s")
    if possessive:
        typed, lower = typed[:-2], lower[:-2]
    if re.fullmatch(r"'\d\d\W*", match[0]):
        lower = f"'{lower}"
    return Token(typed, lower, start, start + len(typed), is_ordinary(lower), possessive=possessive)
