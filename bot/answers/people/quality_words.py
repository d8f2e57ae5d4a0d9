"""Telling a question that names the quality signals from one that only sounds like a judgement."""

import re

# These are a typed question's argument. A button's question has an empty one.
NAMED = "quality named"
UNNAMED = "quality not named"

_QUALITY = re.compile(
    r"\b(?:quality|signals?|correctness|maintainab\w+|craftsmanship|reliab\w+|solid|buggy"
    r"|test(?:s|ed|ing)?|revert\w*|roll(?:ed|s)? ?backs?|back(?:ed)? out|undone|redo(?:ne|ing)?|rework\w*|rewritten"
    r"|(?:hold(?:s|ing)?|held) up|aged?|sticks?|stuck|stay(?:s|ed)? (?:in|shipped)|cleaned up"
    r"|follow[ -]?up (?:fix|patch)\w*|patch(?:ed|ing)?|ai|llms?|assistants?|copilot|claude|cursor|chatgpt|codex)\b"
)


def quality_named(words: str) -> str:
    """Returns the question's argument, which says whether its words name a signal or what one measures."""
    return NAMED if _QUALITY.search(words) else UNNAMED


def signals_wanted(words: str) -> str:
    """Returns a profile's argument, which says whether its document has the quality signals too."""
    return NAMED if re.search(r"\b(?:quality|signals)\b", words) else ""
