"""Splits a question into tokens, with Slack's markup removed, shorthand spelt out and typos corrected."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import islice, pairwise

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
    """A subject of the work, or a path."""
    KIND = "kind"
    """A kind of work, such as fixes."""
    PERIOD = "period"
    IGNORED = "ignored"
    """A limit that git cannot honour."""


@dataclass(slots=True)
class Token:
    """A word, or several that were looked up as one."""

    typed: str
    """The text as typed, without the punctuation around it or a possessive's ending."""
    word: str
    """The text in lower case, with shorthand spelt out and a typo corrected."""
    start: int
    end: int
    ordinary: bool
    """Whether it is plain English as it was typed."""
    mistyped: bool = False
    capital: bool = False
    """Whether it is capitalised where plain English would not be."""
    quoted: bool = False
    possessive: bool = False
    stop: bool = False
    """Whether punctuation follows it, which ends a clause."""
    slack_id: str | None = None
    could_be: dict[Role, list[int]] = field(default_factory=dict)
    """The roles that looking it up has found for it, with the ids of the people, teams or repositories."""
    sure: Role | None = None
    """Its role, if it cannot be a plain word, as a mention or a full name cannot."""
    tags: TagPhrase | None = None
    """The range of tags that it names, if it is a period."""

    @property
    def strange(self) -> bool:
        """Whether it is neither plain English nor a typo of that, and so probably a name or a term."""
        return not (self.ordinary or self.mistyped)


def unwrap(text: str) -> str:
    """Returns the text as one line, without Slack's wrapping of links, its entities or the command's name."""
    text = "".join(" " if unicodedata.category(one) in ("Cc", "Cs") else one for one in text.translate(_TYPOGRAPHY))
    text = _LINK.sub(_as_typed, unicodedata.normalize("NFC", text))
    text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return re.sub(r"^(?:/[\w-]+|@bylines[:,]?)(?: |$)", "", " ".join(text.split()), flags=re.IGNORECASE)


def _as_typed(link: re.Match[str]) -> str:
    """Returns what was typed for a link. Slack makes one of whatever looks like a domain, as `README.md` does."""
    target = re.sub(r"^(?:https?://|tel:)", "", link[1].lower())
    label = link[2]
    if label and target.rstrip("/") == label.lower().rstrip("/"):
        return label
    return link[1]


def without_emphasis(text: str) -> str:
    """Returns the text without Slack's signs for bold, italics and strikethrough."""
    return _EMPHASIS.sub(r"\2", text)


def read_tokens(text: str, directory: Directory) -> list[Token]:
    """Returns a token for each word of the text. Nothing is looked up yet, except to keep names from correction."""
    tokens = []
    for match in islice(_TOKEN.finditer(text), MAX_TOKENS):
        token = _mention(match) if match[2] else _token(match)
        if token:
            tokens.append(token)
    _note_stops(tokens, text)
    _note_capitals(tokens, text)
    quotes = [match.span() for match in _QUOTED.finditer(text)]
    spelt_out = []
    for token in tokens:
        token.quoted = any(start <= token.start and token.end <= end for start, end in quotes)
        _correct_typo(token, directory)
        spelt_out += _spelt_out(token)
    return spelt_out


def joined_up(tokens: list[Token], text: str) -> Token:
    """Returns one token that spans these consecutive ones."""
    first, last = tokens[0], tokens[-1]
    return Token(
        typed=text[first.start : last.end],
        word=" ".join(token.word for token in tokens),
        start=first.start,
        end=last.end,
        ordinary=all(token.ordinary for token in tokens),
        capital=first.capital,
        quoted=first.quoted,
        possessive=last.possessive,
        stop=last.stop,
    )


def _note_stops(tokens: list[Token], text: str) -> None:
    """Notes which tokens end a clause. The full stop of an initial or an abbreviation ends none."""
    for token, following in pairwise(tokens):
        gap = text[token.end : following.start]
        if token.word in ("versus", "e.g") and gap.strip() == ".":
            token.stop = False
        elif len(token.typed) < 2:
            token.stop = bool(re.search(r"[,;?!:(—–]| - ", gap))
        else:
            token.stop = bool(re.search(r"[,;?!:(—–.)]| - ", gap))


def _note_capitals(tokens: list[Token], text: str) -> None:
    """Notes the capitals that suggest a name. One that opens a sentence does not, nor any In A Text Like This."""
    capitalised = sum(token.ordinary and token.typed[0].isupper() for token in tokens)
    if capitalised > max(2, len(tokens) / 2):
        return
    for before, token in pairwise(tokens):
        opens_a_sentence = before.stop and text[before.end] != ","
        token.capital = token.typed.istitle() and not opens_a_sentence and token.word.split()[0] != "i"


def _correct_typo(token: Token, directory: Directory) -> None:
    """Corrects the token's word, unless it may be meant as it was typed."""
    if token.ordinary or token.quoted or token.possessive or token.slack_id:
        return
    if directory.knows(token.typed) or directory.repos_named(token.typed) or directory.teams_named(token.typed):
        return
    correction = corrected(token.word)
    if not token.capital or correction in CUES:
        token.word = correction
    token.mistyped = token.word != token.typed.lower()


def _spelt_out(token: Token) -> list[Token]:
    """Returns a token for each word that shorthand stands for. They all keep the shorthand's place in the text."""
    *leading, last = token.word.split()
    parts = [replace(token, word=word, stop=False, could_be={}) for word in leading]
    return [*parts, replace(token, word=last)]


def _mention(match: re.Match[str]) -> Token:
    """Returns the token for Slack's mention of a member or a user group."""
    sign, slack_id, label = match.groups()
    return Token(
        typed=f"@{label}" if label else f"<{sign}{slack_id}>",
        word="@",
        start=match.start(),
        end=match.end(),
        ordinary=False,
        possessive=not match[0].endswith(">"),
        slack_id=slack_id,
        sure=Role.PERSON if sign == "@" else Role.TEAM,
    )


def _token(match: re.Match[str]) -> Token | None:
    """Returns the token for a word, or None for an emoji, a channel or mere signs."""
    core = _CORE.match(match[0])
    if not core or match[0].startswith(("<", ":")):
        return None
    if core[1] not in ("&", "+") and not any(character.isalnum() for character in core[1]):
        return None
    first, end = _with_own_brackets(match[0], *core.span(1))
    typed = match[0][first:end]
    start = match.start() + first
    lower = typed.lower()
    if written_out := _in_full(lower):
        return Token(typed, written_out, start, start + len(typed), ordinary=True)
    possessive = len(lower) > 2 and lower.endswith("'s")
    if possessive:
        typed = typed[:-2]
        lower = lower[:-2]
    if re.fullmatch(r"'\d\d\W*", match[0]):  # A year, as in '24.
        lower = f"'{lower}"
    return Token(typed, lower, start, start + len(typed), is_ordinary(lower), possessive=possessive)


def _in_full(word: str) -> str | None:
    """Returns the plain words for shorthand such as "what's", "workin" or "self-review", and None for other words."""
    for spelling in (word, word.replace("'", "")):
        if spelling in SHORTHAND:
            return SHORTHAND[spelling]
    if word.endswith("in") and len(word) > 3 and not is_ordinary(word) and f"{word}g" in FILLER | CUES:
        return f"{word}g"
    if word.startswith(("self-", "thank-", "shout-")):
        return word.replace("-", " ", 1)
    return None


def _with_own_brackets(word: str, start: int, end: int) -> tuple[int, int]:
    """Widens a word's core to the brackets that pair with one inside it, as in `app/[id]` and `(*App).Start`."""
    for opening, closing in ("[]", "()"):
        unclosed = word.count(opening, start, end) - word.count(closing, start, end)
        if unclosed > 0 and word.startswith(closing * unclosed, end):
            end += unclosed
        elif unclosed < 0 and word.endswith(opening * -unclosed, 0, start):
            start += unclosed
    return start, end
