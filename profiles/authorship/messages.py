"""Finding the line of code that writes a message.

The message and the code are both read as whole tokens. A token is a word, or else a value: a number, a path, a key or a
placeholder. What a value says is thrown away before anything is compared, so a search tells nothing about it.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from profiles.authorship.literals import LONGEST_LINE, CodePiece, split_literals
from profiles.authorship.secrets import is_reporting_line, without_secrets
from profiles.text import word_set

VALUE = ""
Fragment = tuple[str, ...]
"""Words in lower case, with VALUE in the place of each value."""

_LEAST_WORDS = 3
_MOST_FRAGMENTS = 8
_LONGEST_WORD = 40
_AROUND_A_MESSAGE = 2
_COMMENT = ("#!", "# ", "//", "*", "/*", "--", ">>>")

_SPACE = re.compile(r"\s|\\[nrt]|</?[A-Za-z][^<>]*+>")
_PLACEHOLDER = re.compile(r"\{[^{}]*+\}")
_WORD = re.compile(r"[a-z_'\-\x80-\U0010ffff]+")
_BEFORE_A_WORD = "([\"'`“‘„«¿¡*>\\"
_AFTER_A_WORD = ".,:;!?)]\"'`”’“»…*\\"
# What is added around a message, and the sentences within it, begin and end at these.
_CLAUSE_END = re.compile(r"[:;.!?](?=\s)|(?<!\S)[(\[]|[)\]](?!\S)")
_PLAIN_WORDS = re.compile(r"[a-z0-9 ]+")
_SENTENCE_WORDS = word_set(
    "a an and are as at be been by can cannot could did do does error expected failed for from has have if in invalid"
    " is it missing must no not of on only or should that the this to too unable unexpected unknown was when with"
)


class Overlap(NamedTuple):
    """How much of a message a line holds. More is better."""

    words: int
    """How many of the message's words the line has."""
    values: int
    """How many of the message's values stand where the line has one too."""


def fragments_of(message: str) -> list[Fragment]:
    """Returns the whole message, and the longest stretches of it that the source may hold by themselves."""
    found = []
    for text in (message, *_CLAUSE_END.split(message)):
        found.append(_tokens(text))
        for piece in split_literals(text):
            if not piece.is_literal:  # What is quoted in a message is most often a value.
                found.append(_tokens(piece.text))
                found += _runs_of_words(_tokens(piece.text))
    usable = {fragment for fragment in found if len(fragment) >= _LEAST_WORDS and len(_words(fragment)) >= 2}
    return sorted(usable, key=lambda each: (-len(_words(each)), -len(each), each))[:_MOST_FRAGMENTS]


def find_message(fragments: Sequence[Fragment], text: str) -> dict[int, Overlap]:
    """Returns the lines of a file that hold one of the fragments, by their numbers from 1."""
    candidates = _candidate_lines(_fold(text), fragments)
    if not candidates:
        return {}
    lines = text.split("\n")[: max(candidates)]
    # Erasing secrets takes longest, and can only take hits away.
    if not any(_overlap(fragments, _tokens_of(split_literals(lines[number - 1]))) for number in candidates):
        return {}
    found = {}
    for number, (line, erased) in enumerate(zip(lines, without_secrets(lines), strict=True), 1):
        if number not in candidates:
            continue
        tokens = _searchable_tokens(line, erased, fragments)
        if overlap := _overlap(fragments, tokens):
            found[number] = overlap
    return found


def message_lines(line: int) -> range:
    """Returns the lines, from 0, whose authors count for a message."""
    return range(max(line - 1 - _AROUND_A_MESSAGE, 0), line + _AROUND_A_MESSAGE)


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", text).casefold().replace("’", "'")


def _tokens(text: str) -> Fragment:
    """Splits a text into words in lower case, with VALUE for whatever is not a word."""
    tokens = []
    for spelt in _SPACE.split(_fold(text)):
        token = spelt.lstrip(_BEFORE_A_WORD).rstrip(_AFTER_A_WORD)
        if not any(letter.isalnum() or letter == "{" for letter in token):
            continue
        is_word = len(token) <= _LONGEST_WORD and _WORD.fullmatch(token)
        tokens.append(token if is_word else VALUE)
    return tuple(tokens)


def _words(fragment: Fragment) -> list[str]:
    return [token for token in fragment if token != VALUE]


def _spaced(words: Sequence[str]) -> str:
    return f" {' '.join(words)} "


def _runs_of_words(fragment: Fragment) -> list[Fragment]:
    """Splits a fragment at its values."""
    runs: list[list[str]] = [[]]
    for token in fragment:
        if token == VALUE:
            runs.append([])
        else:
            runs[-1].append(token)
    return [tuple(run) for run in runs]


def _words_needed(fragment: Fragment) -> int:
    """Returns how many of a fragment's words a line must have.

    It need not have all, since a placeholder may have stood for a few, such as "bob" in "user bob does not exist".
    """
    words = len(_words(fragment))
    return max(min(words, _LEAST_WORDS), words - words // 4)


def _candidate_lines(folded: str, fragments: Sequence[Fragment]) -> set[int]:
    """Returns the numbers of the lines that have enough of some fragment's words, if only as parts of others."""
    in_file: dict[str, bool] = {}
    starts = set()
    for fragment in fragments:
        needed = _words_needed(fragment)
        words = _words_present(fragment, needed, folded, in_file)
        # A line with enough of the words has one of these, and long words are the rarest.
        for word in words[: max(len(words) - needed + 1, 0)]:
            for start, line in _lines_with(word, folded):
                if sum(each in line for each in words) >= needed and not line.lstrip().startswith(_COMMENT):
                    starts.add(start)
    return _line_numbers(folded, starts)


def _line_numbers(text: str, starts: set[int]) -> set[int]:
    """Returns the numbers, from 1, of the lines that start at those offsets."""
    numbers = set()
    number = 1
    counted_to = 0
    for start in sorted(starts):
        number += text.count("\n", counted_to, start)
        counted_to = start
        numbers.add(number)
    return numbers


def _words_present(fragment: Fragment, needed: int, text: str, known: dict[str, bool]) -> list[str]:
    """Returns the fragment's words that the text has, longest first, or none as soon as too few are left.

    `known` remembers each word that was looked for, since going through the text is most of a search's work.
    """
    words = sorted(_words(fragment), key=len, reverse=True)
    for word in tuple(words):
        if word not in known:
            known[word] = word in text
        if not known[word]:
            words.remove(word)
        if len(words) < needed:
            return []
    return words


def _lines_with(word: str, text: str) -> Iterator[tuple[int, str]]:
    """Yields each line of ordinary length that holds the word, after the offset of its start."""
    at = text.find(word)
    while at >= 0:
        start = text.rfind("\n", 0, at) + 1
        end = text.find("\n", at)
        if end < 0:
            end = len(text)
        if end - start <= LONGEST_LINE:
            yield start, text[start:end]
        at = text.find(word, end)


def _searchable_tokens(line: str, erased: str, fragments: Sequence[Fragment]) -> Fragment:
    """Returns the tokens of a line that a search may match. `erased` is the line without its secrets."""
    pieces = []
    for piece in split_literals(erased):
        if erased != line and not piece.is_literal:
            continue  # The code around a secret is no message.
        if _may_be_passphrase(piece) and not is_reporting_line(line) and tuple(piece.text.split()) not in fragments:
            continue  # Only somebody who knows all of it learns where it is.
        pieces.append(piece)
    return _tokens_of(pieces)


def _may_be_passphrase(piece: CodePiece) -> bool:
    """Tells whether a literal is plain words that make no sentence. A passphrase need not have a label."""
    if not (piece.is_literal and _PLAIN_WORDS.fullmatch(piece.text)):
        return False
    return _SENTENCE_WORDS.isdisjoint(piece.text.split())


def _tokens_of(pieces: Sequence[CodePiece]) -> Fragment:
    texts = (_PLACEHOLDER.sub("{}", piece.text) if piece.is_literal else piece.text for piece in pieces)
    return _tokens(" ".join(texts))


def _overlap(fragments: Sequence[Fragment], tokens: Fragment) -> Overlap | None:
    """Returns the best match of any fragment in a line's tokens."""
    found = []
    words = _spaced(_words(tokens))
    for fragment in fragments:
        same = _most_words_in_common(fragment, tokens)
        if same >= _words_needed(fragment):
            found.append(Overlap(same, fragment.count(VALUE)))
        if VALUE not in fragment and _spaced(fragment) in words:
            found.append(Overlap(len(fragment), 0))  # The asker left the values out.
    return max(found, default=None)


def _most_words_in_common(fragment: Fragment, tokens: Fragment) -> int:
    """Counts the words of the best stretch that fits the whole fragment. A value in the code fits any token.

    This is the shift-and search, which takes one step for each token: bit n of `fitting` says that the latest n + 1
    tokens fit the start of the fragment.
    """
    places = defaultdict[str, int](int)
    for place, token in enumerate(fragment):
        places[token] |= 1 << place
    places[VALUE] = (1 << len(fragment)) - 1
    words_before = [0, *accumulate(int(token != VALUE) for token in tokens)]
    fitting = most = 0
    for end, token in enumerate(tokens, 1):
        fitting = (fitting << 1 | 1) & places[token]
        if fitting >> (len(fragment) - 1):
            most = max(most, words_before[end] - words_before[end - len(fragment)])
    return most
