"""A question as words."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise

from bot.questions.directory import Directory
from bot.questions.tag_phrases import TagPhrase
from bot.questions.vocabulary import CUES, FILLER, SHORTHAND, corrected, is_ordinary

MAX_TOKENS = 120

_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"', "…": " ", "？": "?", "\u200b": None})
_LINK = re.compile(r"<(?:mailto:)?((?![@#!])[^<>|\s][^<>|\s:@.]*+[:@.][^<>|\s]++)(?:\|([^<>]*))?>")
_EMPHASIS = re.compile(r"(?<![^\s(])([*_~])(?![\s*_~./])([^*~]{1,200}?)(?<![\s*_~/])\1(?![^\s?!.,)'])")
_TOKEN = re.compile(
    r"<(@|!subteam\^)(\w+)(?:\|@?([^<>]*))?>(?:'?s\b)?|<[#!][^<>]*>|(?<!\S):[a-z_+][\w+-]*:|tl;dr|https?://[^\s,;<>`\"]+[^\s,;?!.<>`\"]"
    r"|non(?=-\w)|[^\s,;?!\"`<>—]+",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"(?<!`)`++[^`]++`+|\"[^\"]+\"|(?<!\S)'(?!\d\d\b)[^']+'(?!\w)")
# It runs from after the opening signs to the last character that is no closing sign. The brackets of "run()" stay.
_CORE = re.compile(r"(?:[('\[]|-(?=[^\W\d]))*((?:.*(?:[^.:'\])]|(?<=\()\)))?)")


class Role(StrEnum):
    """What words do in a question."""

    ASKING = "asking"
    """The asking itself, politeness and chatter."""
    PERSON = "person"
    ME = "me"
    AWAY = "away"
    """Somebody to leave out because they are away, or were asked already."""
    TEAM = "team"
    REPO = "repo"
    TOPIC = "topic"
    """Or a path."""
    KIND = "kind"
    PERIOD = "period"
    IGNORED = "ignored"
    """A limit that git cannot honour."""


@dataclass(slots=True)
class Token:
    """A word, or several that were looked up as one."""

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
    could_be: dict[Role, list[int]] = field(default_factory=dict)
    """What looking it up has found, with the ids of people, teams and repositories."""
    sure: Role | None = None
    """What it is, where it could be no plain word."""
    tags: TagPhrase | None = None
    """The range of tags that it names, if it is a period."""

    @property
    def strange(self) -> bool:
        return not (self.ordinary or self.mistyped)


def unwrap(text: str) -> str:
    """One line of text without Slack's wrapping of links, its entities, or the name of the slash command."""
    text = "".join(" " if unicodedata.category(one) in ("Cc", "Cs") else one for one in text.translate(_TYPOGRAPHY))
    text = _LINK.sub(_as_typed, unicodedata.normalize("NFC", text))
    text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return re.sub(r"^(?:/[\w-]+|@bylines[:,]?)(?: |$)", "", " ".join(text.split()), flags=re.IGNORECASE)


def _as_typed(link: re.Match[str]) -> str:
    """Slack makes a link of whatever looks like a domain or a telephone number, as `README.md` does."""
    target, label = re.sub(r"^(?:https?://|tel:)", "", link[1].lower()), link[2] or ""
    return label if label and target.rstrip("/") == label.lower().rstrip("/") else link[1]


def without_emphasis(text: str) -> str:
    return _EMPHASIS.sub(r"\2", text)


def read_tokens(text: str, directory: Directory) -> list[Token]:
    quotes = [match.span() for match in _QUOTED.finditer(text)]
    found = (_mention(match) if match[2] else _token(match) for match in list(_TOKEN.finditer(text))[:MAX_TOKENS])
    tokens = [token for token in found if token]
    for token, following in pairwise(tokens):
        gap = text[token.end : following.start]
        token.stop = bool(re.search(r"[,;?!:(—–]| - " if len(token.typed) < 2 else r"[,;?!:(—–.)]| - ", gap))
        token.stop = token.stop and not (token.word in ("versus", "e.g") and gap.strip() == ".")
    titled = sum(token.ordinary and token.typed[0].isupper() for token in tokens) > max(2, len(tokens) / 2)
    for index, token in enumerate(tokens):
        token.quoted = any(start <= token.start and token.end <= end for start, end in quotes)
        opens = index == 0 or (tokens[index - 1].stop and text[tokens[index - 1].end] != ",")
        token.capital = token.typed.istitle() and not (opens or titled or token.word.split()[0] == "i")
        named = directory.knows(token.typed) or directory.repos_named(token.typed) or directory.teams_named(token.typed)
        if not (token.ordinary or token.quoted or token.possessive or token.slack_id or named):
            right = corrected(token.word)
            token.word = right if not token.capital or right in CUES else token.word
            token.mistyped = token.word != token.typed.lower()
    return [part for token in tokens for part in _spelt_out(token)]


def joined_up(tokens: list[Token], text: str) -> Token:
    first, last = tokens[0], tokens[-1]
    typed, word = text[first.start : last.end], " ".join(token.word for token in tokens)
    whole = Token(typed, word, first.start, last.end, all(token.ordinary for token in tokens))
    return replace(whole, capital=first.capital, quoted=first.quoted, possessive=last.possessive, stop=last.stop)


def _spelt_out(token: Token) -> list[Token]:
    *first, last = token.word.split()
    return [*(replace(token, word=word, stop=False, could_be={}) for word in first), replace(token, word=last)]


def _mention(match: re.Match[str]) -> Token:
    typed = f"@{match[3]}" if match[3] else f"<{match[1]}{match[2]}>"
    role = Role.PERSON if match[1] == "@" else Role.TEAM
    return Token(typed, "@", *match.span(), False, possessive=match[0][-1] != ">", slack_id=match[2], sure=role)


def _token(match: re.Match[str]) -> Token | None:
    core = _CORE.match(match[0])
    if not core or match[0][0] in "<:" or not (core[1] in ("&", "+") or any(one.isalnum() for one in core[1])):
        return None
    first, end = _with_own_brackets(match[0], *core.span(1))
    typed, start = match[0][first:end], match.start() + first
    lower = typed.lower()
    if word := SHORTHAND.get(lower) or ("'" in lower and SHORTHAND.get(lower.replace("'", ""))):
        return Token(typed, word, start, start + len(typed), ordinary=True)
    if lower.endswith("in") and len(lower) > 3 and not is_ordinary(lower) and f"{lower}g" in FILLER | CUES:
        return Token(typed, f"{lower}g", start, start + len(typed), ordinary=True)
    if lower.startswith(("self-", "thank-", "shout-")):
        return Token(typed, lower.replace("-", " ", 1), start, start + len(typed), ordinary=True)
    possessive = len(lower) > 2 and lower.endswith("'s")
    if possessive:
        typed, lower = typed[:-2], lower[:-2]
    if re.fullmatch(r"'\d\d\W*", match[0]):
        lower = f"'{lower}"
    return Token(typed, lower, start, start + len(typed), is_ordinary(lower), possessive=possessive)


def _with_own_brackets(word: str, start: int, end: int) -> tuple[int, int]:
    """Widens a word's core to the brackets that pair with one inside it, as in `app/[id]` and `(*App).Start`."""
    for opening, closing in ("[]", "()"):
        unclosed = word.count(opening, start, end) - word.count(closing, start, end)
        if unclosed > 0 and word.startswith(closing * unclosed, end):
            end += unclosed
        elif unclosed < 0 and word.endswith(opening * -unclosed, 0, start):
            start += unclosed
    return start, end
