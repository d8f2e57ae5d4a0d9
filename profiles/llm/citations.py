"""Holding each sentence of a model's summary to the items that it cites."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from profiles.llm.checks import check_text, is_number, stem, word_lists, words_of
from profiles.llm.prompt import Prompt, Rejected
from profiles.narrative.words import lexicon
from profiles.prose import Prose, Span, code, joined, prose
from profiles.search.terms import stems
from profiles.work.units import WorkItem

_LONGEST = 400
_LEAST_SHARE = 1 / 3
"""Of a sentence's telling words, in what it cites. The rest may be the model's own."""
_CITATION = r"\[\d{1,3}(?:, ?\d{1,3})*\]"
_CITATIONS = re.compile(rf" ?(?<![\w`]){_CITATION}(?:,? ?{_CITATION})*|{_CITATION}(?:{_CITATION})*(?=\.?$)")
_AFTER_THE_STOP = re.compile(rf"\.((?: ?{_CITATION})+)\.?(?= |$)")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.) (?![a-z])")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}\.) ")
_LEANS_BACK = re.compile(r"(?:This|These|That|Those|It|Its)\b")
_NEGATIONS = frozenset(("never", "failed", "broke"))


class Sentence(NamedTuple):
    text: str
    """Without its citations."""
    cited: tuple[int, ...]
    """Counted from 1."""
    fault: str = ""
    """Why it is dropped."""


def judged(reply: str, prompt: Prompt) -> list[Sentence]:
    """Every sentence of the reply. A citation that has no word in common with its sentence is struck out."""
    sentences: list[Sentence] = []
    accepted: set[str] = set()
    borrowed = _stems(prompt.example[1]) - _stems(prompt.material) if prompt.example else set()
    for text, numbers in _sentences(reply):
        given = [number for number in numbers if 1 <= number <= len(prompt.sources)]
        cited = tuple(number for number in given if _telling(text) & _stems(prompt.sources[number - 1]))
        try:
            if not cited:
                raise Rejected("it cites other work than it tells of" if numbers else "it cites nothing")
            _check(text, " ".join(prompt.sources[number - 1] for number in cited))
            if len(_telling(text) & borrowed) > 1:
                raise Rejected("it tells of the example")
            if _LEANS_BACK.match(text) and (not sentences or sentences[-1].fault):
                raise Rejected("it refers to a sentence that was dropped")
            if text in accepted:
                raise Rejected("it is a repetition")
        except Rejected as rejection:
            sentences.append(Sentence(text, cited, str(rejection)))
        else:
            sentences.append(Sentence(text, cited))
            accepted.add(text)
    return sentences


def checked_summary(reply: str, prompt: Prompt, most: int) -> str:
    """The first `most` sentences that pass, a line each. Raises Rejected where the built-in prose would say more."""
    sentences = judged(reply, prompt)
    kept = [sentence for sentence in sentences if not sentence.fault][:most]
    if not kept:
        raise Rejected(sentences[0].fault if sentences else "it is empty")
    if 3 * len({number for sentence in kept for number in sentence.cited}) < len(prompt.items):
        raise Rejected("too little of it is left")
    return "\n".join(f"{','.join(map(str, sentence.cited))} {sentence.text}" for sentence in kept)


def linked_summary(text: str, items: Sequence[WorkItem], name: str = "") -> Prose:
    """Of what `checked_summary` gave. As in the built-in prose, a name leads in a span of its own, if it can."""
    sentences: list[Prose] = []
    for line in text.split("\n"):
        numbers, _, words = line.partition(" ")
        if name and not sentences and _is_past(words.partition(" ")[0].lower()):
            lead, words = name, f" {words[0].lower()}{words[1:]}"
        else:
            lead = ""
        spans = [Span(part, code=bool(at % 2)) for at, part in enumerate(words.removesuffix(".").split("`"))]
        links = [code(item.sha[:7], item.url) for item in (items[int(number) - 1] for number in numbers.split(","))]
        sentences.append(prose(lead, *spans, " (", joined(links, ", "), ")."))
    return joined(sentences, " ")


def _sentences(reply: str) -> Iterator[tuple[str, list[int]]]:
    for line in reply.splitlines():
        tidy = _BULLET.sub("", " ".join(line.split()))
        # Citations are asked for in front, but many models put them behind.
        tidy = tidy if tidy.startswith("[") else _AFTER_THE_STOP.sub(r" \1.", tidy).replace("  ", " ")
        for sentence in filter(None, _SENTENCE_BREAK.split(tidy)):
            numbers = re.findall(r"\d+", " ".join(_CITATIONS.findall(sentence)))
            yield _CITATIONS.sub("", sentence).strip(), sorted(set(map(int, numbers)))


def _check(text: str, facts: str) -> None:
    check_text(text, facts, _LONGEST)
    words, known = words_of(text), _stems(facts)
    fact_words = words_of(facts)
    pairs = {pair for at in range(len(fact_words)) for pair in _with_neighbours(fact_words, at)}
    # "Node 20" does not allow "20 fixes".
    if any(is_number(word) and pairs.isdisjoint(_with_neighbours(words, at)) for at, word in enumerate(words)):
        raise Rejected("it has a number that is not in the facts")
    if any((stem(w) in word_lists().claims or w.lower() in _NEGATIONS) and stem(w) not in known for w in words):
        raise Rejected("it has praise or an outcome that is not in the facts")
    telling = _telling(text)
    if len(telling & known) < _LEAST_SHARE * len(telling):
        raise Rejected("it tells mostly of something that is not in the facts")


def _with_neighbours(words: list[str], at: int) -> Iterator[tuple[str, str]]:
    """Articles and prepositions are skipped, as a rewrite adds and drops them."""
    own = stem(words[at]) or words[at].lower()
    if before := next(filter(None, map(stem, reversed(words[:at]))), None):
        yield before, own
    if after := next(filter(None, map(stem, words[at + 1 :])), None):
        yield own, after


def _stems(facts: str) -> set[str]:
    return {*stems(facts), *map(stem, words_of(facts))}


def _telling(text: str) -> set[str]:
    """The stems that say what the work was about, as grammar and plain verbs do not."""
    own = {stem(word) for word in words_of(text) if word.lower() not in lexicon().empty}
    return own - word_lists().connectives - {""}


def _is_past(word: str) -> bool:
    verb = lexicon().verbs.get(word)
    return verb.past == word if verb else word.isalpha() and word.endswith("ed")
