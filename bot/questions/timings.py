"""From the periods that a question names to the one that it means: lists, exceptions, and a year for a month."""

import re
from dataclasses import dataclass, replace
from datetime import date

from bot.questions.context import Context
from bot.questions.dates import (
    BEGINNING,
    Calendar,
    Timing,
    is_yearless,
    parse_period,
    period_name,
    read_timing,
)
from bot.questions.lookups import period_words
from bot.questions.marks import Mark
from bot.questions.sentence import joined_up
from profiles.calendar_units import a_year_before, recent
from profiles.periods import Period, combined, period_before
from profiles.prose import listed, plain

_VAGUE = re.compile(r"recent|late(?:ly)?$|ever|overall|current(?:ly)?$|now|these days|moment|[a-z]ly$|annual")
_EARLIER = re.compile(r"before|previous|prior|earlier|used to|usual")
_LONG_AGO = Period(date(2001, 2, 3), date(2001, 2, 4), "")


@dataclass(frozen=True, slots=True)
class Times:
    named: bool = False
    """Whether the question says anything about time. If so and there is no period, it says all time."""
    period: Period | None = None
    before: Period | None = None
    impossible: str = ""
    unread: tuple[str, ...] = ()
    """Words about time that give no days."""


def read_times(marks: list[Mark], text: str, calendar: Calendar, inherited: Period | None) -> Times:
    """`inherited` is the period of the question that this one follows up."""
    read = _read_all(marks, text, calendar, inherited)
    if impossible := [mark.typed for mark, timing in read if timing and timing.impossible]:
        return Times(impossible=impossible[0])
    unread = tuple(mark.typed for mark, timing in read if not timing)
    known = [(mark, timing.period) for mark, timing in read if timing]
    # "Recently" and "ever" give way to anything more exact.
    known = [each for each in known if not _VAGUE.search(each[0].tokens[0].word)] or known[:1]
    wanted = [period for mark, period in known if period and not mark.negated]
    unwanted = [period for mark, period in known if period and mark.negated]
    if unwanted and not wanted:
        wanted = [inherited or Period(BEGINNING, calendar.today, "at any time")]
    if len(wanted) < 2 and not unwanted:
        return Times(bool(known), wanted[0] if wanted else None, unread=unread)
    # What is ruled out but was never in, as in "not March, April", needs no mention.
    unwanted = [one for one in unwanted if any(one.start <= other.end and other.start <= one.end for other in wanted)]
    label = _label(wanted) + (f" except {_label(unwanted).removeprefix('in ')}" if unwanted else "")
    period = combined(wanted, unwanted, label)
    return Times(True, period, unread=unread) if period else Times(impossible=marks[-1].typed)


def read_comparison(marks: list[Mark], text: str, calendar: Calendar, words: str, inherited: Period | None) -> Times:
    """Two periods, or one and the one before it. Each is read by itself, so "H1 against H2 2025" is this year's H1."""
    periods: list[Period] = []
    unread = []
    for mark in marks:
        other = periods[-1] if periods else inherited or recent(calendar.today)
        timing = read_timing(typed := _words(mark, text), replace(calendar, other=other))
        if timing and timing.impossible:
            return Times(impossible=mark.typed)
        if timing and len(marks) == 1 and not _EARLIER.search(words) and (ends := _ends(typed, calendar)):
            periods += ends
        elif timing and timing.period and (len(periods) < 2 or mark.listed):
            is_relative = not periods and read_timing(typed, replace(calendar, other=_LONG_AGO)) != timing
            periods += [timing.period, other] if is_relative and len(marks) == 1 else [timing.period]
        elif not (timing and _VAGUE.search(mark.tokens[0].word)):
            unread.append(mark.typed)
    if len(periods) == 1 and (current := _implied(marks[0], periods[0], calendar, inherited)):
        periods.append(current)
    periods = sorted(periods, key=lambda period: period.end) or [inherited or recent(calendar.today)]
    if len(periods) == 1:
        yearly = re.search(r"year (?:over|on) year|yoy", words)
        periods.insert(0, a_year_before(periods[0]) if yearly else _like_before(periods[0], calendar))
    return Times(True, periods[-1], periods[0], unread=(*unread, *map(period_name, periods[1:-1])))


def calendar_for(context: Context) -> Calendar:
    previous = context.continued
    return Calendar(context.today, previous.period if previous else None)


def _implied(mark: Mark, named: Period, calendar: Calendar, inherited: Period | None) -> Period | None:
    """In "more than last year" the period that is named is the earlier one, and the other is this year."""
    if inherited and inherited != named:
        return inherited
    if not re.search(r"\b(?:than|versus|to|with|against|from|on)(?: in| the| his| her| their)?$", mark.lead):
        return None
    current = _current_like(named, calendar)
    return current if current and current.start > named.end else None


def _current_like(period: Period, calendar: Calendar) -> Period | None:
    lengths = {"week": 7, "month": 31, "quarter": 92, "half": 184}
    unit = next((unit for unit, days in lengths.items() if (period.end - period.start).days < days), "year")
    return parse_period(f"this {unit}", calendar.today)


def _ends(words: str, calendar: Calendar) -> list[Period]:
    """What changed "from 2021 to 2024" or "since 2021" shows between the two ends."""
    match = re.fullmatch(r"(?:from |between |since )?(.+?) (?:to|and) (.+)|since (\d{4})", words, re.DOTALL)
    first = match and parse_period(match[1] or match[3], calendar.today)
    if not match or not first or (first.end - first.start).days < 6:
        return []
    last = parse_period(match[2], calendar.today) if match[2] not in (None, "now", "today") else None
    last = last or _current_like(first, calendar)
    return [first, last] if last and last.start > first.end else []


def _like_before(period: Period, calendar: Calendar) -> Period:
    """What comes before "this quarter so far" is last quarter."""
    for unit in ("week", "month", "quarter", "half", "year"):
        this, last = (read_timing(f"{which} {unit}", Calendar(calendar.today)) for which in ("this", "last"))
        if this and this.period == period and last and last.period:
            return last.period
    return period_before(period)


def _read_all(
    marks: list[Mark], text: str, calendar: Calendar, inherited: Period | None
) -> list[tuple[Mark, Timing | None]]:
    """A month or a quarter with no year takes it from the list, from another mark, or from the question before."""
    words = {mark: _words(mark, text) for mark in marks}
    plainly = {mark: read_timing(words[mark], calendar) for mark in marks}
    yearless = [mark for mark in marks if is_yearless(words[mark])]
    years = [
        m
        for m, timing in plainly.items()
        if timing and timing.period and re.fullmatch(r"in \d{4}(?: so far)?", timing.period.label)
    ]
    year = years[0] if yearless and len(years) == 1 and not years[0].listed and not years[0].negated else None
    anchor = calendar.today
    if year and (timing := plainly[year]) and timing.period:
        anchor = date(timing.period.end.year, 12, 31)
    elif inherited and inherited.start.year == inherited.end.year and (calendar.today - inherited.start).days > 366:
        anchor = date(inherited.end.year, 12, 31)
    keeps_year = year and all(mark.negated for mark in yearless)
    read: list[tuple[Mark, Timing | None]] = []
    following = anchor
    for mark in reversed(marks):
        timing = read_timing(words[mark], replace(calendar, today=following)) if mark in yearless else plainly[mark]
        shares = mark.listed and timing and timing.period and mark.lead
        following = (
            min(date(timing.period.end.year, 12, 31), anchor)
            if shares and timing and timing.period
            else following
            if mark.listed
            else anchor
        )
        read += [] if mark is year and not keeps_year else [(mark, timing)]
    return read[::-1]


def _words(mark: Mark, text: str) -> str:
    words = period_words(joined_up(mark.tokens, text))
    if words.startswith("since ") and not read_timing(words, Calendar(date.max.replace(year=2100))):
        # An event with its date, as in "since the offsite in March".
        rest = words.split()
        dated = (f"since {' '.join(rest[at:])}" for at in range(2, len(rest)))
        return next((each for each in dated if read_timing(each, Calendar(date.max.replace(year=2100)))), words)
    return words


def _label(periods: list[Period]) -> str:
    periods = sorted(periods, key=lambda period: period.start)
    if not all(period.label.startswith("in ") for period in periods):
        return plain(listed([period.label for period in periods]))
    names, year = [period_name(period) for period in periods], f" {periods[-1].end.year}"
    if all(name.endswith(year) for name in names):
        names = [*(name.removesuffix(year) for name in names[:-1]), names[-1]]
    return f"in {plain(listed(names))}"
