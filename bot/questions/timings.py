"""Finding the period in a sentence, among people called April and topics such as "H1 tags"."""

import re
from datetime import date
from itertools import pairwise

from bot.questions.context import Context
from bot.questions.cues import says
from bot.questions.dates import MONTHS, NUMBERS, ORDINALS, VERSION, WEEKDAYS, Timing, read_timing
from bot.questions.followups import continued
from bot.questions.people import in_person_slot
from bot.questions.sentence import Mark, Role, Sentence, Token
from bot.questions.vocabulary import FILLER

MAX_WORDS = 12
_TIME_WORDS = {*MONTHS, *NUMBERS, *ORDINALS, *WEEKDAYS} | set(
    """a across after ago all and at back before beginning between current currently date day days during earlier end
    ever far for forever fortnight from half history in last late lately moment month months mtd now nowadays of on
    onward onwards over overall past present prev previous prior qtd quarter quarters recent recently release right
    since so sprint sprints start starting tag the these this through throughout thru till time to today trailing until
    up version week weeks within year years yesterday ytd alltime""".split()  # noqa: SIM905
)
_LEADS = ("in", "during", "since", "before", "after", "until", "between", "over", "from", "last", "this", "past", "the")
_NOT_A_PERIOD = re.compile(
    r" \^ _ (?:i|we|you) | (?:i|we|you|who|that|it|which|P|R) _ (?:know|be|have|help|need|want) "
    r"|(?:1:1|meeting|review|call|sync|chat|interview|due|meet)(?: is| with)?(?: P| \S+){0,3} _ "
)
_VERB_BEFORE = {
    "back": r" (?:roll|push|sen)\w* _ ",
    "up": r" (?:been|get|got|gotten|(?:is|was|are|were|am) (?:the )?\S+) _ ",
}
"""In "rolled back in May" and "been up to last week", the first words belong to the verb."""


def mark_periods(sentence: Sentence, context: Context) -> None:
    for first in range(len(sentence.tokens)):
        reach = first
        while reach - first < MAX_WORDS and sentence.free(reach, reach + 1) and _is_timely(sentence, reach):
            reach += 1
        for last in range(reach, first, -1):
            words = _words(sentence.tokens[first:last])
            # Tags are looked up later, once the repositories are known.
            if read_timing(words, context.today, lambda tag: context.today) is None:
                continue
            if _is_meant(sentence, first, last, context):
                sure = words.startswith(tuple(f"{lead} " for lead in _LEADS)) or not re.search(r"\d", words)
                sentence.mark(Role.PERIOD, first, last, [], sure=sure and words not in MONTHS)
            break


def mark_unknown_period(sentence: Sentence) -> None:
    """What follows "since" is a period even if it is not understood: it may be a tag, and is never all time."""
    for index, token in enumerate(sentence.tokens):
        if token.word != "since" or not sentence.free(index, index + 2) or token.stop:
            continue
        if index == 0 and sentence.tokens[1].word.split()[0] in ("i", "we", "you"):
            continue
        last = index + 2
        while last - index < 5 and sentence.free(last, last + 1) and not sentence.tokens[last - 1].stop:
            if sentence.tokens[last].word in ("in", "on", "for", "please"):
                break
            last += 1
        if not re.search(r"\b(?:join|start|began|arriv|came|hired)", sentence.outline(index, last)):
            sentence.mark(Role.PERIOD, index, last, [])


def timing_of(sentence: Sentence, repos: tuple[int, ...], context: Context) -> tuple[Timing, str] | None:
    """The sentence's period and its words. "Recently" and "ever" give way to anything more exact."""
    found = [(_read(sentence, span, repos, context), span.typed) for span in sentence.spans(Role.PERIOD)]
    vague = re.compile("recent|late|ever|overall|current|now|these days|moment", re.IGNORECASE)
    return min(found, key=lambda one: (not one[0].impossible, bool(vague.search(one[1]))), default=None)


def _read(sentence: Sentence, span: Mark, repos: tuple[int, ...], context: Context) -> Timing:
    tokens = sentence.tokens[span.first : span.last]
    spelt = {token.word: token.typed for token in tokens}

    def tag_day(tag: str) -> date | None:
        tag = spelt.get(tag, tag)
        other = tag[1:] if tag[0] in "vV" else f"v{tag}"
        return context.tag_day(tag, repos) or context.tag_day(other, repos)

    words = _words(tokens)
    timing = read_timing(words, _counted_from(sentence, words, context), tag_day)
    if timing is None and len(names := [one for one in tokens[1:] if one.word not in (*FILLER, "release")]) == 1:
        timing = read_timing(f"since tag {names[0].word}", context.today, tag_day)
    return timing or Timing(impossible=True)


def _counted_from(sentence: Sentence, words: str, context: Context) -> date:
    """After a question about some earlier year, "and in April?" is that year's April."""
    previous, today = continued(context), context.today
    yearless = re.fullmatch(rf"(?:(?:in|for|during) )?(?:{'|'.join(MONTHS)}|[qh]\d)", words)
    if not (previous and (period := previous.period) and yearless and says(sentence.outline(), "<goes_on>|^T$")):
        return today
    earlier = period.start.year == period.end.year and (today - period.start).days > 366
    return date(period.end.year, 12, 31) if earlier else today


def _words(tokens: list[Token]) -> str:
    words = [re.sub(r"(?<=^month)s$|(?<=^week)s$|(?<=^year)s$|(?<=^quarter)s$", "", tokens[-1].word)]
    # "last months recap" has lost an apostrophe; "last 3 months" has not.
    if len(tokens) < 2 or tokens[-2].word not in ("last", "this", "previous"):
        words = [tokens[-1].word]
    text = " ".join([token.word for token in tokens[:-1]] + words)
    gaps = [after.start - before.end for before, after in pairwise(tokens)]
    dashed = [index for index, gap in enumerate(gaps) if gap == 3 and tokens[index].stop]
    if dashed:
        return f"{_words(tokens[: dashed[0] + 1])} to {_words(tokens[dashed[0] + 1 :])}"
    return text


def _is_timely(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    if token.quoted and len(sentence.tokens) > 1 and not re.fullmatch(VERSION, token.word):
        return False
    parts = re.split(r"[ –—-]|\.\.", token.word)
    tagged = index > 0 and sentence.tokens[index - 1].word == "tag"
    return tagged or any(one.isdigit() for one in token.word) or all(part in _TIME_WORDS for part in parts)


def _is_meant(sentence: Sentence, first: int, last: int, context: Context) -> bool:
    tokens = sentence.tokens[first:last]
    month, around = tokens[-1], sentence.around(first, last)
    if tokens[0].stop and tokens[0].word in _LEADS:
        return False
    if re.search(_VERB_BEFORE.get(tokens[0].word.split()[0], "(?!)"), around):
        return False
    doubtful = month.word in ("today", "may", *WEEKDAYS) and len(tokens) <= 2 and tokens[0].word not in _LEADS
    if doubtful and _NOT_A_PERIOD.search(around):
        return False
    if not context.directory.knows(tokens[0].typed if month.word.isdigit() else month.typed):
        return True
    if sentence.spans(Role.PERSON) or re.search(r"\b(?:digest|recap|roundup|newcomers|my)\b", sentence.outline()):
        return True
    if tokens[0].word in MONTHS and len(tokens) > 1:
        return True
    if month.word not in MONTHS or len(tokens) > 2 or tokens[0].word in _LEADS:
        return True
    # A month that is also somebody's name.
    if any(token.strange or (token.word in MONTHS and not token.span) for token in sentence.tokens[: last - 1]):
        return not re.search(r" and _ (?:ever )?(?:work|collab)", around)
    if context.previous and re.search(r" (?:and|about|same|for) _ \$", around):
        return True
    return not in_person_slot(sentence, last - 1, last)
