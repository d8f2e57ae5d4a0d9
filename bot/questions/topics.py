"""Picking the topic out of a question, as it was typed."""

import re

from bot.questions.sentence import Role, Sentence, Token
from bot.questions.vocabulary import FILLER, GRAMMAR

MAX_LENGTH = 200
_STRONG_LEAD = re.compile(
    r"\b(?:about|on|with|regarding|concerning|knows?|owns?|understands?|maintains|wrote|built|touched|experts?"
    r"|handles|P do)$"
)
_WEAK_LEAD = re.compile(r"\b(?:in|for|of|to|at|into|around|after|review|used?|uses|explain|changed|written|write)$")
_JOINERS = ("and", "of", "or", "to", "in", "on", "for", "the", "with")
_ARTICLES = ("the", "our", "a", "an", "my", "this", "that", "some", "any", "how", "all")
_NOUNS = set(
    """review reviews bug issue issues change changes chat contact point pair team teams deep people person new top
    developer dev make help look side start work area topic subject question answer pick ping strong quick part hand
    repo repository touch turn one""".split()  # noqa: SIM905
)
"""Words of asking that can also be part of a topic: "code review", "floating point", "deep learning"."""
_PADDING = re.compile(
    r"(?:code|module|file|folder|directory|dir|logic|area|stuff|things?|works?|side|parts?|bits?|questions?|issues?"
    r"|problems?|bugs?|changes?|prs?|team|persons?|people|help|internals|skills?|inside|most|best|first|dev|developer)"
)
_NEVER_ALONE = re.compile(
    r"(?:\d+|1:1|mins?|minutes?|hours?|name|names|three|two|few|list|active|joined|started|hire|code|prs?|time|org"
    r"|projects?|matter|write|writes|commits?|committed|skills?|skillset|tech|stack|languages?|technologies|strengths?"
    r"|main|use|programming|set|frameworks?|tools?|technical|background|strongest|primary|usually|often|enough|far"
    r"|real|domain|loop|tag|handle|fix|debug|made|spent|long|week|days?|first|call|message|email|mail|go|send|run"
    r"|hit|yell|nag|pester|blame|grab|broken)"
)


def find_topic(sentence: Sentence, *, led: bool = False) -> str | None:
    """The likeliest run of words that are not part of the asking. If `led`, only one after "about", "knows" etc."""
    tokens = sentence.tokens
    if quoted := [index for index, token in enumerate(tokens) if token.quoted and not token.span]:
        last = next((index for index in range(quoted[0], len(tokens)) if index not in quoted), len(tokens))
        return sentence.typed(quoted[0], last)[:MAX_LENGTH]
    runs = [(_score(sentence, first, last), first, last) for first, last in _runs(sentence)]
    score, first, last = max(runs, key=lambda run: run[0], default=(0, 0, 0))
    if score >= (3 if led else 1):
        return sentence.typed(*_trimmed(sentence, first, last))[:MAX_LENGTH]
    # "who knows about reviews", "who knows R": the topic is a word of asking, or looks like shorthand.
    for last in range(len(tokens), 1, -1):
        token = tokens[last - 1]
        if not token.span and re.search(r"(?:about|knows?|owns|experts|on|with|in)$", _lead(sentence, last - 1)):
            closing = last == len(tokens) or token.stop or tokens[last].word in ("in", "please")
            label = sentence.spans(Role.REPO) and token.word in ("repo", "repository", "team")
            if closing and not label and (token.mistyped or token.typed.lower() in (*_NOUNS, "r", "go", "ownership")):
                return token.typed
    return None


def _lead(sentence: Sentence, first: int) -> str:
    while first > 0 and sentence.tokens[first - 1].word in _ARTICLES:
        first -= 1
    return "" if first == 0 else sentence.outline(max(first - 2, 0), first)


def _is_content(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    if token.span:
        return False
    if token.mistyped and token.word in FILLER:
        before = sentence.tokens[index - 1]
        follows = _STRONG_LEAD.search(_lead(sentence, index)) or (before.word not in FILLER and not before.span)
        return index > 0 and bool(follows) and token.word not in (*GRAMMAR, "knows", "please")
    return any(word not in FILLER for word in token.word.split())


def _runs(sentence: Sentence) -> list[tuple[int, int]]:
    """Stretches of content words, which may have a joining word inside, as in "drag and drop"."""
    runs: list[tuple[int, int]] = []
    for index in range(len(sentence.tokens)):
        if not _is_content(sentence, index):
            continue
        if runs and _joins(sentence, *runs[-1], index):
            runs[-1] = (runs[-1][0], index + 1)
        else:
            runs.append((index, index + 1))
    return runs


def _joins(sentence: Sentence, first: int, last: int, index: int) -> bool:
    between = sentence.tokens[last:index]
    if any(token.stop for token in sentence.tokens[last - 1 : index]) or any(token.span for token in between):
        return False
    if not between:
        return True
    if _is_padding(sentence.tokens[first:last]) or _is_padding(sentence.tokens[index : index + 1]):
        return False
    if len(between) == 1 and between[0].word in _NOUNS:
        return True
    led = _STRONG_LEAD.search(lead := _lead(sentence, first)) or _WEAK_LEAD.search(lead)
    return bool(led) and len(between) <= 2 and all(token.word in _JOINERS for token in between)


def _is_padding(tokens: list[Token]) -> bool:
    return all(_NEVER_ALONE.fullmatch(token.word) for token in tokens)


def _score(sentence: Sentence, first: int, last: int) -> int:
    tokens, lead = sentence.tokens[first:last], _lead(sentence, first)
    if _is_padding(tokens):
        return 0
    while first > 0 and sentence.tokens[first - 1].word in _NOUNS and not _WEAK_LEAD.search(lead):
        first -= 1
        lead = _lead(sentence, first)
    placed = 4 if _STRONG_LEAD.search(lead) else 2 if _WEAK_LEAD.search(lead) else 0
    return 1 + placed + any(token.strange for token in tokens) + any("/" in token.typed for token in tokens) * 2


def _trimmed(sentence: Sentence, first: int, last: int) -> tuple[int, int]:
    tokens = sentence.tokens
    noun_before = first > 1 and tokens[first - 1].word in _NOUNS and sentence.free(first - 1, first)
    if noun_before and _STRONG_LEAD.search(_lead(sentence, first - 1)) and not tokens[first - 1].stop:
        first -= 1
    noun_after = sentence.free(last, last + 1) and tokens[last].word in _NOUNS and not tokens[last - 1].stop
    if noun_after and (last + 1 == len(tokens) or tokens[last].stop or tokens[last + 1].word == "in"):
        last += tokens[last].word not in ("repo", "repository") and not _PADDING.fullmatch(tokens[last].word)
    while last - first > 1 and _PADDING.fullmatch(tokens[last - 1].word):
        last -= 1
    while last - first > 1 and re.fullmatch("file|folder|directory|write|writes|use|fix|debug", tokens[first].word):
        if tokens[first + 1].ordinary and tokens[first].word in ("file", "folder", "directory", "write"):
            break
        first += 1
    return first, last
