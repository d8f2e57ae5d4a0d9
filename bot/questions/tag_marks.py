"""From the tags that a question names, or inherits from the one before, to the ranges that it asks about."""

import re
from dataclasses import dataclass

from bot.questions.context import Context
from bot.questions.dates import parse_period
from bot.questions.marks import Mark
from bot.questions.question import Question
from bot.questions.tag_phrases import TagPhrase
from profiles.history.tag_ranges import TagRange, TagWords, is_one_release
from profiles.periods import Period

_ONE_BEFORE = re.compile(r"(?:the )?(?:(?:one|period) before(?: that| it)?|previous (?:one|period)|before that)")


@dataclass(frozen=True, slots=True)
class NamedTags:
    """What a question says about tags, before they are looked up in a repository."""

    words: tuple[TagWords, ...] = ()
    """One range, or the two of a comparison."""
    days: Period | None = None
    """The days that also limit the range, where one of its ends is a date."""
    marks: tuple[Mark, ...] = ()
    """The marks that are about tags."""
    unused: tuple[str, ...] = ()
    """Those of them that no scope can hold: a second range, or one to leave out."""


def read_tag_marks(marks: list[Mark], context: Context, previous: Question | None, *, comparing: bool) -> NamedTags:
    """Returns the ranges of tags among the marks of periods. `previous` is the question that this one follows up."""
    phrases = _phrases(marks, previous)
    most_ranges = 2 if comparing else 1
    wanted = [mark for mark in phrases if not mark.negated][:most_ranges]
    unused = tuple(mark.typed for mark in phrases if mark not in wanted)
    if not wanted:
        return NamedTags(marks=tuple(phrases), unused=unused)
    first = phrases[wanted[0]]
    words = _compared([phrases[mark] for mark in wanted], context, previous) if comparing else (first.words,)
    return NamedTags(words, days=parse_period(first.days, context.today), marks=tuple(phrases), unused=unused)


def _phrases(marks: list[Mark], previous: Question | None) -> dict[Mark, TagPhrase]:
    """Returns the phrase of each mark that is about tags. After a release, so is "the one before"."""
    previous_start = previous.scope.after_tag if previous else None
    phrases: dict[Mark, TagPhrase] = {}
    for mark in marks:
        phrase = next((token.tags for token in mark.tokens if token.tags), None)
        goes_back = phrase.goes_back if phrase else _ONE_BEFORE.fullmatch(mark.typed.lower())
        if goes_back and (previous_start or phrases):
            phrase = TagPhrase(TagWords(up_to=previous_start or "", one_release=True), goes_back=True)
        if phrase:
            phrases[mark] = phrase
    return phrases


def inherited_words(previous: Question, context: Context) -> tuple[TagWords, ...]:
    """Returns the earlier question's range in words, so that it can be looked for in another repository."""
    scope = previous.scope
    if previous.tag_words or not scope.has_tags:
        return previous.tag_words
    for tags in context.history.tags(previous.repos).values():
        by_name = {tag.name: tag for tag in tags.tags}
        tag_range = TagRange(by_name.get(scope.after_tag or ""), by_name.get(scope.up_to_tag or ""))
        if is_one_release(tag_range, tags):
            return (TagWords(up_to=scope.up_to_tag or "", one_release=True),)
    return (TagWords(scope.after_tag or "", scope.up_to_tag or ""),)


def _compared(phrases: list[TagPhrase], context: Context, previous: Question | None) -> tuple[TagWords, ...]:
    """Returns the ranges to compare. If it returns only one, that is compared with the release before it."""
    words = tuple(phrase.words for phrase in phrases if not phrase.goes_back)
    if len(phrases) == 2 and words:
        return words
    if previous and previous.scope.has_tags and not previous.before:  # "How does that compare with v1.1?"
        return (*inherited_words(previous, context), *words)
    only = phrases[0].words
    if only.after and only.up_to:  # In "compare v1.1 to v1.2" the two ends are meant.
        return TagWords(up_to=only.after, one_release=True), TagWords(up_to=only.up_to, one_release=True)
    return (only,)
