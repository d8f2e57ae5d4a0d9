"""Cutting a title where a reader would pause."""

import re

from profiles.narrative.words import lexicon, substance

_LITERAL = re.compile(
    r"`[^`]*`|\"[^\"]*\"|(?<!\w)'[^']*'(?!\w)|\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]|\{[^{}]*\}|“[^“”]*”"
)
_SENTENCE_END = re.compile(
    r"(?<!\b[a-z])(?<!\bvs)(?<!\betc)(?<!\bincl)[.!?] |; |(?<! \w) [-–—]{1,2} (?!\d)| \| |[。；]"
)
_ASIDE = re.compile(r" \((?:[^()]|\([^()]*\))*(?:\)|$)")
# From the best place to cut to the worst.
_PAUSES = (
    re.compile(r": |,? (?:so|because|since|which|in order to|as well as|but|such as|such that|e\.g\.|i\.e\.) |，"),
    re.compile(
        r",? (?:when|if|while|where|unless|instead of|rather than|by(?= \w+ing)"
        r"|to(?= (?:avoid|prevent|allow|fix|support|enable|improve|reduce|make|ensure|match|help|keep|speed)))\b"
    ),
    re.compile(r",? (?:and|&|that|with|without|using|via|for|in|on|during|after|before|across|from) |, "),
)
_UNFINISHED = re.compile(r"\b(?:between|both) (?!.{0,300} and )|\b(?:when|if|where)(?: \S+){1,2}$")
_SHORTEST = 22


def first_thought(title: str) -> str:
    """The title's first sentence that says something: "Add maps" of "Minor fixes. Add maps. Tidy up"."""
    start = 0
    for end in _SENTENCE_END.finditer(masked(title)):
        sentence = title[start : end.start()].rstrip()
        if substance(sentence) and (" " in sentence or not end[0].isascii()):
            return sentence
        if end[0] in (". ", "; ") and substance(title[end.end() :]):
            start = end.end()
    text = title[start:]
    return _unbroken(text) if text.endswith("…") else text


def _unbroken(text: str) -> str:
    """Forges cut long titles in the middle of a word."""
    if text.count("(") > text.count(")") and " (" in text:
        return text.rpartition(" (")[0]
    whole_words = text.rpartition(" ")[0]
    return _at_pause(text, len(text)) or (whole_words if " " in whole_words and _can_end(whole_words) else text)


def shorten(text: str, limit: int) -> str:
    """Aims at `limit` characters, and never passes it by more than a third."""
    if len(text) <= limit:
        return text
    if "`" not in text or _ASIDE.sub("", text).count("`") % 2 == 0:
        text = _ASIDE.sub("", text)
    if len(text) <= limit:
        return text
    if shorter := _at_pause(text, limit):
        return shorter
    if len(text) <= limit * 4 // 3:
        return text  # A little too long reads better than broken off.
    cut = masked(text).rfind(" ", _SHORTEST, limit)
    return text[: cut if cut > 0 else limit - 1].rstrip(" ,:") + "…"


def masked(text: str) -> str:
    """The text at the same length, with whatever is in quotes, backticks or brackets blanked out."""
    return _LITERAL.sub(lambda match: "_" * len(match[0]), text)


def _at_pause(text: str, limit: int) -> str | None:
    outline = masked(text)
    for pause in _PAUSES:
        cuts = [m.start() for m in pause.finditer(outline) if _SHORTEST <= m.start() <= limit]
        if cuts := [cut for cut in cuts if _can_end(text[:cut])]:
            return text[: cuts[-1]].rstrip(" ,")
    return None


def _can_end(text: str) -> bool:
    words = lexicon()
    last = text.rpartition(" ")[2].lower()
    if (
        last in words.joints
        or last in words.determiners
        or last in words.finite
        or last in ("be", "not", "even", "only")
    ):
        return False
    return not (last in words.verbs and last.endswith("ed")) and not _UNFINISHED.search(text)
