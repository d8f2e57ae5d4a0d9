"""The first real sentence of a commit's or a pull request's body, which often says why it was made."""

import re
from collections.abc import Iterator

from profiles.narrative.titles import clean_title
from profiles.narrative.words import lexicon, substance, terms
from profiles.text import one_line

LONGEST = 220
_READ = 3_000
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|```.*?(?:```|\Z)|<details>.*?(?:</details>|\Z)", re.DOTALL)
_LINK = re.compile(r"\[(?<!!.)([^][]{1,200})\]\([^()\s]{1,500}\)")
_BULLET = re.compile(r"(?:[-*+•]|\d{1,2}[.)]) +")
_LABEL = re.compile(r"(?i:\**(?:summary|motivation|description|context|problem|why|background|tl;?dr|what)\**:\**) *")
# A heading, a quoted instruction, a checklist, a table, a picture, a rule, a trailer or an indented listing.
_NO_PROSE = re.compile(
    r"#+ |>|[-*] +\[.\]|\||<|!\[|[-=_*]{2,}\s*$|[A-Za-z]+(?:-[A-Za-z]+)+:|[A-Z_]{3,}=|\s{4}|\t|\$ "
    r"|(?i:(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|see|related(?: to)?|cc)\b:? *(?:issue )?(?:\S*#|http|@|b/))"
)
_AFTER_THE_POINT = re.compile(r"(?i)#+ *(?:check ?list|before submitting|who can review|test(?:s|ing| plan)?\b)")
_SENTENCE_END = re.compile(r"[.!?](?= +[A-Z`\"(]|$)(?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)(?<!\betc.)(?<!\bcf.)")
_NOT_A_REASON = re.compile(
    r"(?i)https?://|\w@\w|(?<!\w)@\w|\b[\da-f]{12,}\b|[{}|]|\w\([\"']|<\w+[ >/]"
    r"|^(?:please|thanks?|hi|hello|note|todo)\b"
    r"|^(?:this reverts|cherry.picked|merge |generated with|as (?:the )?title|signed|co-authored|apply sugg|address)"
    r"|^(?:copybara|imported from|reviewed|differential|test plan)|\byour (?:pr|change|pull)"
    r"|\b(?:below|following|above)\b"
)
_CAUSE = re.compile(
    r"(?i)\b(?:because|so that|so (?:we|it|the|they|you|users?)|in order to|due to|otherwise|work.?around|previously"
    r"|to (?:allow|avoid|enable|ensure|prevent|reduce|improve|make|support|keep|let|hide|save)"
    r"|no longer|allows|allowing"
    r"|enables|prevents|avoids|lets|makes it|caus(?:es|ed|ing)|reduces|improves|leads to|results in|useful)\b"
)
_LEAST_WORDS = 5


def reason_in(body: str, title: str) -> str:
    """Empty where the body says no more than the title.

    A squashed branch lists every step, and a step's own words are not about the whole. So past the first item of a
    list, a sentence must share a word with the title, and an item must also give a cause.
    """
    steps = 0
    for is_bullet, text in _passages(body):
        steps += is_bullet
        sentence = _first_sentence(clean_title(text) if is_bullet else text)
        if sentence.count(" ") + 1 < _LEAST_WORDS or len(sentence) > LONGEST:
            continue
        caused = gives_cause(sentence)
        if is_bullet and not caused:
            continue
        known, own = terms(title), terms(sentence)
        is_new = len(own - known) > 1 or (caused and (bool(own - known) or not gives_cause(title)))
        relevant = bool(own & known) or (steps < 2 and (caused or len(own) > 3))
        if relevant and is_new and substance(sentence) + caused > 2 and _is_whole(sentence):
            return sentence
    return ""


def gives_cause(sentence: str) -> bool:
    """Whether it says why, or to what effect, as against only what."""
    return _CAUSE.search(sentence) is not None


def _passages(body: str) -> Iterator[tuple[bool, str]]:
    """Each paragraph and each list item on one line, and whether it is a list item."""
    lines: list[str] = []
    is_bullet = skipping = False
    for line in (*_HIDDEN.sub("", body[:_READ]).splitlines(), ""):
        if not (text := line.lstrip()):
            if lines:
                yield is_bullet, " ".join(lines)
            lines, skipping = [], False
            continue
        goes_on = lines and (line[0] == " " or (line[0].islower() and not lines[-1].endswith(".")))
        other = not goes_on and _NO_PROSE.match(line)
        bullet = None if other else _BULLET.match(text)
        if lines and (bullet or other):
            yield is_bullet, " ".join(lines)
            lines = []
        if line[0] == "#" and _AFTER_THE_POINT.match(line):
            return
        if other:
            # A quotation or a checkbox goes on in the lines that it was wrapped into.
            skipping = line.startswith((">", "- [", "* ["))
        elif bullet or not skipping:
            is_bullet, skipping = bool(bullet) or (is_bullet and bool(lines)), False
            lines.append(text[bullet.end() if bullet else 0 :].strip())


def _first_sentence(text: str) -> str:
    text = (_LINK.sub(r"\1", text) if "](" in text else text).replace("**", "")
    text = text[label.end() :] if (label := _LABEL.match(text)) else text
    end = _SENTENCE_END.search(text)
    return one_line(text[: end.end()] if end else text, 2 * LONGEST).removesuffix(".")


def _is_whole(sentence: str) -> bool:
    balanced = sentence.count("`") % 2 == 0 and sentence.count("(") == sentence.count(")")
    last = sentence.rpartition(" ")[2]
    balanced = balanced and not (last in lexicon().joints or last in lexicon().determiners or last in ("is", "are"))
    return balanced and not sentence.endswith((":", ",", "?", "…", "..")) and not _NOT_A_REASON.search(sentence)
