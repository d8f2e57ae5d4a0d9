"""The few sentences of a message that are shown beside its title."""

import re
from collections.abc import Iterator, Sequence

from profiles.messages.cleaning import OMITTED
from profiles.search.words import SoughtWord, index_words

LENGTH = 200
_LEAD_IN = 40
_LONGEST_WORD = 40
_FOLDED = re.compile(r"```.*?(?:```|\Z)|<details>.*?(?:</details>|\Z)", re.DOTALL)
# A heading, a template's quoted instruction, a checklist, a table, a picture or a rule.
_NO_PROSE = re.compile(r"#{1,6} |>|[-*] +\[.\]|\||!\[|<img |[-=_*]{3}")
_SENTENCE_END = re.compile(r"(?<=[.!?]) |(?<=[。！？])")
_PIECE = re.compile(r"\S{1,20}")


def excerpt_of(texts: Sequence[str], sought: Sequence[SoughtWord] = ()) -> str:
    """Returns the part of the texts that has most of the sought words, or else the start of the first one's prose."""
    if sought:
        passages = [_best_passage(text, sought) for text in texts]
        found, passage = max(passages, key=lambda each: each[0], default=(0, ""))
        if found:
            return passage
    for text in texts:
        if prose := " ".join(_prose(text)):
            return _shortened(prose)
    return ""


def _prose(text: str) -> Iterator[str]:
    """Yields each paragraph of ordinary prose on one line."""
    for paragraph in _FOLDED.sub("", text).split("\n\n"):
        lines = paragraph.strip().split("\n")
        while lines and lines[0].startswith("#") and _NO_PROSE.match(lines[0]):
            del lines[0]
        if lines and lines[0] and not _NO_PROSE.match(lines[0]):
            yield " ".join(" ".join(lines).split())


def _best_passage(text: str, sought: Sequence[SoughtWord]) -> tuple[int, str]:
    """Returns how many of the words the best passage has, and that passage. Prose wins over code and checklists."""
    in_prose = _best_in(list(_prose(text)), sought)
    if in_prose[0]:
        return in_prose
    return _best_in([" ".join(text.split())], sought)


def _best_in(paragraphs: Sequence[str], sought: Sequence[SoughtWord]) -> tuple[int, str]:
    """Returns how many of the words the best passage has, and that passage. Each starts at a sentence with one."""
    sentences = []
    for paragraph in paragraphs:
        sentences += [sentence for sentence in _SENTENCE_END.split(paragraph) if sentence]
    best = (0, "")
    for at, sentence in enumerate(sentences):
        if not _count_sought(sentence, sought):
            continue
        passage = _shortened(" ".join([_from_first_word(sentence, sought), *sentences[at + 1 : at + 8]]))
        found = _count_sought(passage, sought)
        if found > best[0]:
            best = (found, passage)
    return best


def _count_sought(text: str, sought: Sequence[SoughtWord]) -> int:
    """Returns how many of the sought words the text has, in any of their forms."""
    words = set(index_words(text).split())
    return sum(any(words.issuperset(form) for form in word.forms) for word in sought)


def _from_first_word(sentence: str, sought: Sequence[SoughtWord]) -> str:
    """Returns a long sentence from shortly before the first sought word in it."""
    if len(sentence) <= LENGTH:
        return sentence
    for piece in _PIECE.finditer(sentence):
        if _count_sought(sentence[piece.start() : piece.end() + _LONGEST_WORD], sought):
            start = piece.start() - _LEAD_IN
            if start <= 0:
                return sentence
            space = sentence.find(" ", start, piece.start())
            return OMITTED + sentence[max(start, space + 1) :]
    return sentence


def _shortened(text: str) -> str:
    if len(text) <= LENGTH:
        return text
    end = text.rfind(" ", LENGTH - _LEAD_IN, LENGTH)
    return text[: end if end > 0 else LENGTH].rstrip(",;:") + OMITTED
