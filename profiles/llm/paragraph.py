"""Checking the paragraph that a model wrote about numbered changes, storing what passes, and linking it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from profiles.llm.claims import name_beyond, outcome_beyond, telling_stems, verdict_in, work_beyond
from profiles.llm.draft import DraftLine, LineRole, read_draft, sentences_of
from profiles.llm.figures import numbers_given
from profiles.llm.prompt import CheckedReply, Prompt
from profiles.llm.summary import SummaryRequest, ToldChange
from profiles.llm.verdicts import GivenCommit, Grounds, Objection, check_draft
from profiles.prose import Prose, Span, code, joined, plain, prose
from profiles.work.units import WorkItem

_NUMBERS = r"\[\d{1,3}(?:, ?\d{1,3}){0,20}\]"
_CITATION = re.compile(rf" ?(?<!\w){_NUMBERS}(?:,? ?{_NUMBERS}){{0,20}}|(?:{_NUMBERS}){{1,20}}(?=\.?\s?$)")
"""In `items[1] is read`, the brackets are part of the code."""
_AFTER_THE_STOP = re.compile(rf"\.((?: ?{_NUMBERS}){{1,20}})\.?(?= |$)")
_FIRST_PERSON = re.compile(r"\b(?:I(?![/.])|[Ww]e|[Mm]y|[Oo]ur|[Yy]our?)\b")
_REFERS_BACK = re.compile(r"(?:This|These|That|Those|It|Its|They)\b")
_LONGEST_SENTENCE = 400
_MOST_CITED = 6
_ENOUGH_CHANGES = 3
_WORDS_OF_A_COPY = 3
_SHOWN_DIGITS = 8


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence that passed. Its links are made when it is shown."""

    words: Prose
    """The sentence without its citations and its full stop."""
    shas: tuple[str, ...]


def review_summary(reply: str, request: SummaryRequest) -> CheckedReply:
    """Keeps each sentence that the changes which it cites bear out, up to the most that the summary may have."""
    kept: list[Sentence] = []
    objections: list[Objection] = []
    follows_a_kept_one = False
    for words, numbers in _cited_sentences(reply):
        if len(kept) == request.use.sentences:
            break
        text = plain(words)
        cited = _changes_told_of(text, numbers, request.changes)
        sentence = Sentence(_without_full_stop(words), tuple(change.sha for change in cited))
        if sentence in kept:
            continue
        reason = (
            _fault_of_form(text, numbers, cited)
            or _fault_of_citation(text, cited, request.changes)
            or _fault_of_fact(sentence, cited, request.prompt)
        )
        may_refer_back = follows_a_kept_one and _shares_a_change(sentence, kept[-1])
        if not reason and _REFERS_BACK.match(text) and not may_refer_back:
            reason = "It refers to another sentence."
        follows_a_kept_one = not reason
        if reason:
            objections.append(Objection(text, reason))
        else:
            kept.append(sentence)

    changes_told = len({sha for sentence in kept for sha in sentence.shas})
    tells_enough = changes_told >= min((len(request.changes) + 1) // 2, _ENOUGH_CHANGES)
    if tells_enough and len(kept) >= len(objections):
        return CheckedReply("\n".join(map(_as_stored, kept)), len(kept), objections)
    return CheckedReply(None, len(kept), objections or [Objection("", "It tells of too few of the changes.")])


def linked_summary(stored: str, items: Sequence[WorkItem]) -> Prose:
    """Returns a stored summary as a paragraph, in which each sentence ends with links to its changes."""
    urls = {item.sha: item.url for item in items}
    sentences: list[Prose] = []
    for line in stored.split("\n"):
        shas, _, words = line.partition(" ")
        spans = [Span(part, code=bool(at % 2)) for at, part in enumerate(words.split("`"))]
        links = [code(sha[:_SHOWN_DIGITS], urls.get(sha)) for sha in shas.split(",")]
        sentences.append(prose(*spans, " (", joined(links, ", "), ")."))
    return joined(sentences, " ")


def _as_stored(sentence: Sentence) -> str:
    """Returns its hashes, a space, and its words, in which backticks mark code."""
    words = ""
    for span in sentence.words:
        text = span.text.replace("`", "'")
        words += f"`{text}`" if span.code else text
    return f"{','.join(sentence.shas)} {words}"


def _cited_sentences(reply: str) -> Iterator[tuple[Prose, list[int]]]:
    """Gives each sentence without its citations, and their numbers. Those that open a line hold for all of the line."""
    for line in reply.splitlines():
        opening = _CITATION.match(line.lstrip("-*• "))
        if not opening:
            # Citations are asked for in front, but many models put them behind.
            line = _AFTER_THE_STOP.sub(r"\1.", line)
        for draft in read_draft(line):
            if draft.role is LineRole.HEADING or plain(draft.text).endswith(":"):
                continue
            for sentence in sentences_of(draft.text):
                citations = _citations_in(sentence)
                if not citations and opening:
                    citations = opening[0]
                if words := _without_citations(sentence):
                    yield words, [int(number) for number in re.findall(r"\d+", citations)]


def _citations_in(sentence: Prose) -> str:
    """Returns the sentence's citations as they are written. Brackets in code are none."""
    citations = []
    for span in sentence:
        if not span.code:
            citations += _CITATION.findall(span.text)
    return " ".join(citations)


def _without_citations(sentence: Prose) -> Prose:
    """Returns the sentence without its citations, its emphasis and the links that the model made."""
    spans = [Span(span.text if span.code else _CITATION.sub("", span.text), code=span.code) for span in sentence]
    spans = list(prose(*spans))
    if spans:
        spans[0] = replace(spans[0], text=spans[0].text.lstrip(" :-–"))
        spans[-1] = replace(spans[-1], text=spans[-1].text.rstrip())
    return prose(*spans)


def _without_full_stop(words: Prose) -> Prose:
    return prose(words[:-1], replace(words[-1], text=words[-1].text.rstrip(".。 ")))


def _changes_told_of(text: str, numbers: Sequence[int], changes: Sequence[ToldChange]) -> list[ToldChange]:
    """Returns the cited changes, without any that has no word in common with the sentence."""
    cited = [changes[number - 1] for number in dict.fromkeys(numbers) if 1 <= number <= len(changes)]
    telling = telling_stems(text)
    return [change for change in cited if telling & telling_stems(change.facts)]


def _shares_a_change(sentence: Sentence, other: Sentence) -> bool:
    return not set(sentence.shas).isdisjoint(other.shas)


def _fault_of_form(text: str, numbers: Sequence[int], cited: Sequence[ToldChange]) -> str:
    if not numbers:
        return "It has no number of a change."
    if not cited:
        return "It is not about the changes whose numbers it has."
    if len(text) > _LONGEST_SENTENCE or len(cited) > _MOST_CITED:
        return "It is too long, or tells of too many changes."
    if not text.rstrip('"”’)').endswith((".", "。")) or not text.isprintable():
        return "It is not a whole sentence."
    if _FIRST_PERSON.search(text):
        return "It speaks as the commit's author. Tell only of the work."
    return ""


def _fault_of_citation(text: str, cited: Sequence[ToldChange], changes: Sequence[ToldChange]) -> str:
    """Objects if another change accounts for more of the sentence. Small models number their lines 1, 2, 3."""
    telling = telling_stems(text)
    unexplained = telling - telling_stems("\n".join(change.facts for change in cited))
    explained = len(telling) - len(unexplained)
    if len(unexplained) <= explained:
        return ""
    for number, change in enumerate(changes, 1):
        if len(unexplained & telling_stems(change.facts)) > explained:
            return f"It tells of change {number}, and does not have that number."
    return ""


def _fault_of_fact(sentence: Sentence, cited: Sequence[ToldChange], prompt: Prompt) -> str:
    """Holds the sentence to its own changes alone, so that a figure or a benefit cannot be borrowed from another."""
    text = plain(sentence.words)
    facts = "\n".join(change.facts for change in cited)
    commits = [GivenCommit(change.sha, url=None, author="") for change in cited]
    with_hashes = DraftLine(LineRole.PARAGRAPH, prose(sentence.words, f" ({', '.join(sentence.shas)})."))
    checked = check_draft([with_hashes], Grounds(commits, frozenset(numbers_given(facts)), must_cite=True))
    if checked.objections:
        return "It has a figure or a hash that its changes do not have."
    if reason := verdict_in(text) or outcome_beyond(text, facts):
        return reason
    only_in_example = telling_stems(prompt.example[-1]) - telling_stems(facts)
    if len(telling_stems(text) & only_in_example) >= _WORDS_OF_A_COPY:
        return "It repeats the example."
    # One message may name a component, and another only describe it.
    return name_beyond(text, prompt.material) or work_beyond(text, facts)
