"""Deciding which of the names found in a sentence are meant, now that the kind of question is known."""

import re

from bot.questions.repos import mark_unknown_repo
from bot.questions.sentence import Mark, Role, Sentence
from bot.questions.topics import find_topic

EXCEPT = (
    r"(?:besides|except(?: for)?|other than|excluding|exclude|apart from|aside from|not(?: counting| including)?"
    r"|without|instead of|but|skip|leave out|minus|ignore|ignoring|already (?:asked|tried))"
)
_EXCLUDED = re.compile(
    rf" {EXCEPT}(?: (?:P|me|myself|and|or|nor))* _ "
    r"| _ (?:is|was) (?:out|away|off|ooo|busy|sick|gone|unavailable"
    r"|not (?:around|here|available|\w+ing)|on (?:\w+ )?(?:leave|holiday|vacation|pto)) "
    r"| _ (?:out|away|ooo|on leave|left|did not know|does not know|had no) | (?:asked|tried|pinged) _ "
)


def take_excluded(sentence: Sentence) -> list[Mark]:
    """The people after "besides", "not" and the like, in a list that may have commas."""
    found: list[Mark] = []
    if not re.search(rf"\b(?:who|whom|any|some|else|expert|{EXCEPT})", sentence.outline()):
        return found
    for span in sentence.spans(Role.PERSON):
        listed = found and found[-1].last == span.first and span.ids
        if listed or _EXCLUDED.search(sentence.around(span.first, span.last)):
            found.append(span)
    return found


def choose_people(sentence: Sentence, *, self_meant: bool) -> list[Mark]:
    """The likeliest person, and a second if the two are named as a pair. The others become words again."""
    spans = sentence.spans(Role.PERSON)
    likely = [span for span in spans if not self_meant or ((span.sure or span.ids) and _is_proper(sentence, span))]
    ranked = sorted(likely, key=lambda span: (not span.sure, not _is_proper(sentence, span), not span.ids))
    if ranked and not ranked[0].ids and not ranked[0].sure and sentence.spans(Role.REPO):
        ranked = []
    # In "does mark know ruby" the subject comes first, however plain its name.
    subject = next((span for span in ranked if _is_subject(sentence, span)), None)
    chosen = [subject] if subject else ranked[:1]
    for other in ranked:
        if len(chosen) == 1 and other is not chosen[0] and _is_partner(sentence, chosen[0], other):
            chosen.append(other)
    for span in spans:
        if span not in chosen:
            sentence.unmark(span)
    return sorted(chosen, key=lambda span: span.first)


def is_whole_name(span: Mark) -> bool:
    return "@" in span.typed or (bool(span.ids) and span.last - span.first > 1)


def _is_proper(sentence: Sentence, span: Mark) -> bool:
    tokens = sentence.tokens[span.first : span.last]
    paired = re.search(r" (?:and|with) _ | _ and ", sentence.around(span.first, span.last))
    return is_whole_name(span) or any(one.capital or (span.ids and (one.strange or paired)) for one in tokens)


def _is_subject(sentence: Sentence, span: Mark) -> bool:
    return span.sure and bool(re.search(r" (?:does|did|has|is|can) _ (?!\$)", sentence.around(span.first, span.last)))


def _is_partner(sentence: Sentence, one: Mark, other: Mark) -> bool:
    first, second = sorted((one, other), key=lambda span: span.first)
    between = sentence.outline(first.last, second.first)
    token = sentence.tokens[other.first]
    if is_whole_name(other) or between.endswith("than"):
        return True
    if between in ("and", "or", "versus"):
        return not ((token.ordinary or not other.ids) and re.search("experience|skill", sentence.outline()))
    return between.endswith(("with", "to")) and bool(other.ids) and (token.strange or "collab" in between)


def choose_topic(sentence: Sentence, *, led: bool = False) -> str | None:
    """The topic, which takes back the words that only looked like a repository or a period."""
    for span in sentence.spans(Role.PERIOD):
        if not span.sure and not (span.last == len(sentence.tokens) and sentence.tokens[span.first].word == "for"):
            sentence.unmark(span)
    repos = sentence.spans(Role.REPO)
    for span in repos:
        if span.sure:
            continue
        plain = all(token.ordinary or token.quoted for token in sentence.tokens[span.first : span.last])
        around = sentence.around(span.first, span.last)
        placed = sentence.tokens[span.last - 1].possessive or re.search(
            r" (?:for|of|on) (?:the )?_ (?:\$|T|do|does|is) ", around
        )
        if any(other.sure for other in repos) or (plain and not placed and find_topic(sentence, led=led)):
            sentence.unmark(span)
    topic = find_topic(sentence, led=led)
    if topic and not sentence.spans(Role.REPO) and (unknown := mark_unknown_repo(sentence, "in")):
        shorter = find_topic(sentence, led=True)
        is_path = re.search(r"\.\w{1,4}$|/$|/.*/|_", unknown.typed) and "://" not in unknown.typed
        called = re.search(r" repo(?:sitory)? ", sentence.around(unknown.first, unknown.last))
        if not is_path and (called or (shorter and f"{shorter} in " in sentence.text)):
            return shorter
        sentence.unmark(unknown)
    return topic
