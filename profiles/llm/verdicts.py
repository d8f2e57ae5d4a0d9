"""Holding each sentence of a model's draft to the facts that it was given, and linking what passes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from profiles.llm.credit import Cite, FindMentions, PersonMention, miscredited, speaker_mentions, takes_over_subject
from profiles.llm.draft import HASH, DraftLine, LineRole, sentences_of
from profiles.llm.figures import numbers_claimed
from profiles.prose import Phrase, Prose, Span, code, plain, prose

_SHOWN_DIGITS = 8
_DENIAL = re.compile(r"\b(?:no|not|none|nothing|never|cannot|unknown)\b|n['’]t\b", re.IGNORECASE)
_REFERS_BACK = re.compile(r"(?:This|These|That|Those|It|Its)\b")


class GivenCommit(NamedTuple):
    """A commit that the model was told of."""

    sha: str
    url: str | None
    author: str
    people: frozenset[int] = frozenset()
    """Those who had a part in it."""


@dataclass(frozen=True, slots=True)
class Grounds:
    """All that a draft may state, cite and link."""

    commits: Sequence[GivenCommit]
    numbers: frozenset[str]
    """The numbers that it may state, in the form that `numbers_given` returns."""
    quoted_hashes: frozenset[str] = frozenset()
    """Hashes that a message mentions. They may be repeated, and get no link."""
    asked_hashes: frozenset[str] = frozenset()
    """Hashes that the asker typed. A draft may say that they are not known."""
    path_urls: Mapping[str, str] = field(default_factory=dict)
    find_mentions: FindMentions = lambda sentence: ()
    speakers: frozenset[int] | None = None
    """Whom "I" and "you" may stand for. With None, they are not checked."""
    must_cite: bool = False
    """Whether each sentence needs a commit."""


class Objection(NamedTuple):
    sentence: str
    reason: str
    """Why the sentence fails, written for the model. It may quote the sentence, so it goes in no log."""


@dataclass(frozen=True, slots=True)
class CheckedDraft:
    lines: Sequence[DraftLine]
    """What passed, with links."""
    cited: Sequence[str]
    """The whole hashes in those lines."""
    kept: int
    """The number of their sentences."""
    objections: Sequence[Objection]

    @property
    def is_enough(self) -> bool:
        """Says whether so much is left that it is still the answer that was written."""
        return self.kept > 0 and self.kept >= len(self.objections)


def check_draft(draft: Sequence[DraftLine], grounds: Grounds) -> CheckedDraft:
    """Drops each sentence that cites, credits or counts what the grounds do not bear out."""
    checker = _Checker(grounds, _list_lengths(draft))
    lines = [checker.check_line(line) for line in draft]
    return CheckedDraft(_without_empty_titles(draft, lines), list(checker.cited), checker.kept, checker.objections)


class _Checker:
    """Goes through a draft in order, since a sentence may take its subject from what came before it."""

    def __init__(self, grounds: Grounds, list_lengths: set[str]) -> None:
        self._grounds = grounds
        self._numbers = grounds.numbers | list_lengths
        self._named_in_title: Sequence[PersonMention] = ()
        """Whom the title of the present list names."""
        self._last_named: Sequence[PersonMention] = ()
        self.cited: dict[str, None] = {}
        self.objections: list[Objection] = []
        self.kept = 0

    def check_line(self, line: DraftLine) -> DraftLine:
        """Returns the line with only the sentences that pass, and with their links."""
        passed: list[Prose] = []
        follows_a_failure = False
        subject = self._named_in_title if line.role is LineRole.ITEM else ()
        for sentence in sentences_of(line.text):
            text = plain(sentence)
            mentions = self._mentions(text)
            reason = self._objection(sentence, mentions, self._last_named if takes_over_subject(text) else subject)
            if not reason and follows_a_failure and _REFERS_BACK.match(text):
                reason = "It refers to the sentence before it."
            follows_a_failure = bool(reason)
            if reason:
                self.objections.append(Objection(text.strip(), reason))
            else:
                passed.append(sentence if line.role is LineRole.CODE else self._linked(sentence))
            if mentions:
                self._last_named = mentions
                if line.role is LineRole.ITEM:
                    subject = mentions
        if not _is_title(line):
            self.kept += len(passed)
        if line.role is not LineRole.ITEM:
            self._named_in_title = self._subject_of_title(line)
        return replace(line, text=prose(*passed))

    def _subject_of_title(self, line: DraftLine) -> Sequence[PersonMention]:
        """Returns whom the list under the line is about, if the line is a title that names just one person."""
        if not _is_title(line):
            return ()
        mentions = self._mentions(plain(sentences_of(line.text)[-1]))
        different_people = {mention.people for mention in mentions}
        return mentions if len(different_people) == 1 else ()

    def _mentions(self, text: str) -> list[PersonMention]:
        mentions = list(self._grounds.find_mentions(text))
        if self._grounds.speakers is not None:
            mentions += speaker_mentions(text, self._grounds.speakers)
        return mentions

    def _objection(self, sentence: Prose, mentions: Sequence[PersonMention], subject: Sequence[PersonMention]) -> str:
        """Returns what is wrong with the sentence's commits, numbers or credits, or an empty text."""
        text = plain(sentence)
        hashes = list(_hashes_in(sentence))
        cites = []
        for start, end, written in hashes:
            if commit := self._commit(written):
                cites.append(Cite(start, end, commit.sha, commit.people))
            elif not self._may_be_repeated(written, text):
                return f"No result has the commit {written}."
        for written, number in numbers_claimed(text):
            if number not in self._numbers:
                return f"The number {written} is not in the question or in a result. Do not add up or round."
        if wrong := miscredited(text, cites, mentions, subject):
            author = next(commit.author for commit in self._grounds.commits if commit.sha == wrong.sha)
            return f"It reads as if {wrong.sha[:_SHOWN_DIGITS]} were somebody else's. Name its author, {author}."
        if self._grounds.must_cite and not hashes:
            return "It cites no commit."
        return ""

    def _commit(self, written: str) -> GivenCommit | None:
        return next((commit for commit in self._grounds.commits if commit.sha.startswith(written.lower())), None)

    def _may_be_repeated(self, written: str, sentence: str) -> bool:
        """Says whether a hash that is no given commit is allowed all the same.

        It may be a number, a hash that a message mentions, or one that the asker typed and the sentence denies knowing.
        """
        if written.isdecimal() and str(int(written)) in self._numbers:
            return True
        if any(quoted.startswith(written) for quoted in self._grounds.quoted_hashes):
            return True
        was_asked = any(asked.startswith(written.lower()) for asked in self._grounds.asked_hashes)
        return was_asked and _DENIAL.search(sentence) is not None

    def _linked(self, sentence: Prose) -> Prose:
        """Returns the sentence with its links. A commit that has no page gets its hash after the link's last word."""
        linked: list[Phrase] = []
        for url, spans in groupby(sentence, key=_commit_linked_to):
            for span in spans:
                linked.extend(self._linked_span(span))
            commit = self._commit(url) if url else None
            if commit and not commit.url:
                linked.append(prose(" (", code(commit.sha[:_SHOWN_DIGITS]), ")"))
        return prose(*linked)

    def _linked_span(self, span: Span) -> Iterator[Span]:
        """Yields the span in pieces, with links to the commits that it cites or to the path that it is."""
        if span.url and not HASH.fullmatch(span.text):
            commit = self._commit(span.url)
            yield replace(span, url=commit.url if commit else None)
            if commit:
                self.cited[commit.sha] = None
            return
        if span.code and span.text in self._grounds.path_urls:
            yield replace(span, url=self._grounds.path_urls[span.text])
            return
        start = 0
        for found in HASH.finditer(span.text):
            if commit := self._commit(found[0]):
                self.cited[commit.sha] = None
                yield replace(span, text=span.text[start : found.start()], url=None)
                yield code(commit.sha[:_SHOWN_DIGITS], commit.url)
                start = found.end()
        yield replace(span, text=span.text[start:], url=None)


def _commit_linked_to(span: Span) -> str | None:
    """Returns what the model gave as the target of a link, unless the link's text is itself a hash."""
    return None if HASH.fullmatch(span.text) else span.url


def _hashes_in(sentence: Prose) -> Iterator[tuple[int, int, str]]:
    """Gives the start and the end of each citation, and its hash as it was written."""
    offset = 0
    for span in sentence:
        for found in HASH.finditer(span.text):
            yield offset + found.start(), offset + found.end(), found[0]
        if span.url and not span.url.startswith(span.text):
            yield offset, offset + len(span.text), span.url
        offset += len(span.text)


def _list_lengths(draft: Sequence[DraftLine]) -> set[str]:
    """Returns the numbers up to the length of the draft's longest list. It may state them, as in "these five"."""
    numbers = set()
    length = 0
    for line in draft:
        if line.role is LineRole.ITEM:
            length += 1
            numbers.add(str(length))
        else:
            length = 0
    return numbers


def _is_title(line: DraftLine) -> bool:
    """Says whether the line only introduces what follows it."""
    if line.role is not LineRole.PARAGRAPH:
        return line.role is LineRole.HEADING
    return plain(line.text).rstrip().endswith(":") or all(span.bold for span in line.text)


def _without_empty_titles(draft: Sequence[DraftLine], checked: Sequence[DraftLine]) -> list[DraftLine]:
    """Leaves out the lines that lost all their sentences, and the titles that lost all that was under them."""
    kept: list[DraftLine] = []
    # The lines are read backwards, so that what is under a title is known when it is reached.
    survivals_below: list[bool] = []
    for written, line in zip(reversed(draft), reversed(checked), strict=True):
        survives = bool(plain(line.text).strip())
        if _is_title(written):
            if survivals_below and not any(survivals_below):
                survives = False
            survivals_below = []
        else:
            survivals_below.append(survives)
        if survives:
            kept.append(line)
    return kept[::-1]
