"""The sentence of a commit's or a pull request's body that best says why it was made."""

import re
from collections.abc import Iterator
from itertools import islice

from profiles.narrative.titles import clean_title
from profiles.narrative.words import lexicon, substance, terms
from profiles.text import one_line

LONGEST = 220
_READ = 3_000
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|```.*?(?:```|\Z)|<details>.*?(?:</details>|\Z)", re.DOTALL)
_LINK = re.compile(r"\[(?<!!.)([^][]{1,200})\]\([^()\s]{1,500}\)")
_CODE = re.compile(r"`[^`@]{1,40}`")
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
    # How it was tested, and a sentence that cannot be read without the one before.
    r"|^(?:(?:i|we)(?:['’]ve| have)? (?:also |manually )?)?(?:tested|verified|ran|checked|confirmed)\b"
    r"|^(?:also|additionally|and|but|so|instead|however|otherwise|then|they|these|those|that|as a result)\b"
)
_CAUSE = re.compile(
    r"(?i)\b(?:because|so that|so (?:we|it|the|they|you|users?)|in order to|due to|otherwise|work.?around|previously"
    r"|to (?:allow|avoid|enable|ensure|prevent|reduce|improve|make|support|keep|let|hide|save)"
    r"|no longer|allows|allowing"
    r"|enables|prevents|avoids|lets|makes it|caus(?:es?|ed|ing)|reduces|improves|leads to|results in|useful"
    # What was wrong before is a cause too.
    r"|currently|used to|until now|before this|without this|could not|couldn['’]t|did not|didn['’]t|was not|wasn['’]t"
    r"|fail(?:s|ed) (?:to|with|when|if|on)|would (?:fail|crash|panic|hang|break)|led to|resulted in"
    r"|needed (?:for|to|by))\b"
)
_LEAST_WORDS = 5
_MOST_PASSAGES = 8
_MOST_SENTENCES = 3


def reason_in(body: str, title: str) -> str:
    """Returns the first sentence that gives a cause, or else the first that adds to the title, or nothing.

    A squashed branch lists every step, and a step's own words are not about the whole. So an item that opens with a
    deed is no reason, and past the first item a sentence must share a word with the title.
    """
    fallback = ""
    steps = 0
    for is_bullet, text in islice(_passages(body), _MOST_PASSAGES):
        steps += is_bullet
        is_step = steps > 1
        verb = lexicon().verbs.get(text.partition(" ")[0].lower())
        if is_bullet and verb and verb.authoring:
            continue
        for place, sentence in enumerate(_sentences(clean_title(text) if is_bullet else text)):
            if gives_cause(sentence):
                if _adds_to(title, sentence, caused=True, is_step=is_step):
                    return sentence
            elif not (fallback or place or is_bullet) and _adds_to(title, sentence, caused=False, is_step=is_step):
                fallback = sentence
    return fallback


def _adds_to(title: str, sentence: str, *, caused: bool, is_step: bool) -> bool:
    """Says whether the sentence is whole, is about the title's subject, and says more than the title."""
    if sentence.count(" ") + 1 < _LEAST_WORDS or len(sentence) > LONGEST:
        return False
    known = terms(title)
    own = terms(sentence)
    new_terms = len(own - known)
    is_new = new_terms > 1 or (caused and (new_terms > 0 or not gives_cause(title)))
    is_relevant = bool(own & known) or (not is_step and (caused or len(own) > 3))
    return is_relevant and is_new and substance(sentence) + caused > 2 and _is_whole(sentence)


def gives_cause(sentence: str) -> bool:
    """Says whether the sentence tells why, or to what effect, and not only what."""
    return _CAUSE.search(sentence) is not None


def _passages(body: str) -> Iterator[tuple[bool, str]]:
    """Yields each paragraph and each list item on one line, after whether it is a list item."""
    lines: list[str] = []
    is_bullet = skipping = False
    for line in (*_HIDDEN.sub("", body[:_READ]).splitlines(), ""):
        text = line.lstrip()
        if not text:
            if lines:
                yield is_bullet, " ".join(lines)
            lines = []
            skipping = False
            continue
        goes_on = lines and (line[0] == " " or (line[0].islower() and not lines[-1].endswith(".")))
        is_no_prose = not goes_on and _NO_PROSE.match(line)
        bullet = None if is_no_prose else _BULLET.match(text)
        if lines and (bullet or is_no_prose):
            yield is_bullet, " ".join(lines)
            lines = []
        if line[0] == "#" and _AFTER_THE_POINT.match(line):
            return
        if is_no_prose:
            # A quotation or a checkbox goes on in the lines that it was wrapped into.
            skipping = line.startswith((">", "- [", "* ["))
        elif bullet or not skipping:
            is_bullet = bool(bullet) or (is_bullet and bool(lines))
            skipping = False
            lines.append(text[bullet.end() if bullet else 0 :].strip())


def _sentences(text: str) -> Iterator[str]:
    """Yields a passage's first few sentences, without markup and without their full stops."""
    text = (_LINK.sub(r"\1", text) if "](" in text else text).replace("**", "")
    if label := _LABEL.match(text):
        text = text[label.end() :]
    for _ in range(_MOST_SENTENCES):
        end = _SENTENCE_END.search(text)
        yield one_line(text[: end.end()] if end else text, 2 * LONGEST).removesuffix(".")
        if not end:
            return
        text = text[end.end() :]


def _is_whole(sentence: str) -> bool:
    """Says whether the sentence is finished, and can be read without what stands around it."""
    if sentence.count("`") % 2 or sentence.count("(") != sentence.count(")"):
        return False
    last_word = sentence.rpartition(" ")[2]
    if last_word in lexicon().joints or last_word in lexicon().determiners or last_word in ("is", "are"):
        return False
    if sentence.endswith((":", ",", "?", "…", "..")):
        return False
    return not _NOT_A_REASON.search(_CODE.sub("code", sentence))
