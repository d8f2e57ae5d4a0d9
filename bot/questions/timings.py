"""From the periods that a question names to the one that it means: lists, exceptions, and a year for a month."""

import re
from dataclasses import dataclass, replace
from datetime import date

from bot.questions.context import Context
from bot.questions.dates import BEGINNING, Timing, is_yearless, parse_period, period_name, read_timing
from bot.questions.lookups import period_words
from bot.questions.marks import Mark
from bot.questions.named_periods import Calendar
from bot.questions.sentence import joined_up
from profiles.calendar_units import a_year_before, recent, whole_unit
from profiles.periods import Period, combined, period_before
from profiles.prose import listed, plain

_VAGUE = re.compile(r"recent|late(?:ly)?$|ever|overall|current(?:ly)?$|now|these days|moment|[a-z]ly$|annual")
_EARLIER = re.compile(r"before|previous|prior|earlier|used to|usual")
_LONG_AGO = Period(date(2001, 2, 3), date(2001, 2, 4), "")
"""An arbitrary period. Words whose meaning changes when they count from it are relative to another period."""
_FAR_FUTURE = Calendar(date(2100, 12, 31))
"""A calendar for telling whether words are a date at all, whenever they are asked."""
_MOST_DAYS_IN = {"week": 7, "month": 31, "quarter": 92, "half": 184}


@dataclass(frozen=True, slots=True)
class Times:
    """What a whole question says about time."""

    named: bool = False
    """Whether the question says anything about time. If so and there is no period, it says all time."""
    period: Period | None = None
    before: Period | None = None
    """The earlier period of a comparison."""
    impossible: str = ""
    """The words for a date that cannot exist, if there are any."""
    unread: tuple[str, ...] = ()
    """Words about time that give no days."""


def read_times(marks: list[Mark], text: str, calendar: Calendar, inherited: Period | None) -> Times:
    """Returns the one period that the marks add up to. `inherited` is that of the question that this follows up."""
    timings = _read_with_shared_year(marks, text, calendar, inherited)
    for mark, timing in timings:
        if timing and timing.impossible:
            return Times(impossible=mark.typed)
    unread = tuple(mark.typed for mark, timing in timings if not timing)
    known = [(mark, timing.period) for mark, timing in timings if timing]
    # "Recently" and "ever" give way to anything more exact.
    exact = [(mark, period) for mark, period in known if not _is_vague(mark)]
    known = exact or known[:1]
    wanted = [period for mark, period in known if period and not mark.negated]
    unwanted = [period for mark, period in known if period and mark.negated]
    if not unwanted and len(wanted) < 2:
        return Times(named=bool(known), period=wanted[0] if wanted else None, unread=unread)
    if not wanted:
        wanted = [inherited or Period(BEGINNING, calendar.today, "at any time")]
    period = _one_period(wanted, unwanted)
    if period is None:
        return Times(impossible=marks[-1].typed)
    return Times(named=True, period=period, unread=unread)


def read_comparison(marks: list[Mark], text: str, calendar: Calendar, outline: str, inherited: Period | None) -> Times:
    """Returns the two periods to compare. If only one is named, the other is mostly the one before it.

    Each is read by itself, so "H1 against H2 2025" is about this year's H1.
    """
    unnamed = inherited or recent(calendar.today)
    is_only_mark = len(marks) == 1
    periods: list[Period] = []
    unread = []
    for mark in marks:
        words = _words(mark, text)
        other = periods[-1] if periods else unnamed
        timing = read_timing(words, replace(calendar, other=other))
        if timing is None:
            unread.append(mark.typed)
        elif timing.impossible:
            return Times(impossible=mark.typed)
        elif is_only_mark and not _EARLIER.search(outline) and (ends := _ends_of_range(words, calendar)):
            periods += ends
        elif timing.period and (len(periods) < 2 or mark.listed):
            periods.append(timing.period)
            if is_only_mark and read_timing(words, replace(calendar, other=_LONG_AGO)) != timing:
                periods.append(other)  # "The month before" is compared with what it comes before.
        elif not _is_vague(mark):
            unread.append(mark.typed)
    if len(periods) == 1 and (implied := _implied_period(marks[0], periods[0], calendar, inherited)):
        periods.append(implied)
    periods = sorted(periods, key=lambda period: period.end) or [unnamed]
    if len(periods) == 1:
        is_yearly = re.search(r"year (?:over|on) year|yoy", outline)
        earlier = a_year_before(periods[0]) if is_yearly else _counterpart_before(periods[0], calendar)
        periods.insert(0, earlier)
    unread += [period_name(period) for period in periods[1:-1]]
    return Times(named=True, period=periods[-1], before=periods[0], unread=tuple(unread))


def calendar_for(context: Context) -> Calendar:
    """Returns the calendar in which "the month before" counts from the previous question's period."""
    previous = context.continued
    return Calendar(context.today, previous.period if previous else None)


def _is_vague(mark: Mark) -> bool:
    return bool(_VAGUE.search(mark.tokens[0].word))


def _one_period(wanted: list[Period], unwanted: list[Period]) -> Period | None:
    """Returns the wanted days without the unwanted ones, or None if no day is left."""
    # What is ruled out but was never in, as in "not March, April", needs no mention.
    unwanted = [one for one in unwanted if any(one.start <= other.end and other.start <= one.end for other in wanted)]
    label = _label(wanted)
    if unwanted:
        label += f" except {_label(unwanted).removeprefix('in ')}"
    return combined(wanted, unwanted, label)


def _implied_period(mark: Mark, named: Period, calendar: Calendar, inherited: Period | None) -> Period | None:
    """Returns the period that the only named one is compared with. In "more than last year", that is this year."""
    if inherited and inherited != named:
        return inherited
    if not re.search(r"\b(?:than|versus|to|with|against|from|on)(?: in| the| his| her| their)?$", mark.lead):
        return None
    current = _current_counterpart(named, calendar)
    return current if current and current.start > named.end else None


def _current_counterpart(period: Period, calendar: Calendar) -> Period | None:
    """Returns this week, month, quarter, half or year: the shortest of them that could hold the period."""
    length = (period.end - period.start).days
    unit = next((unit for unit, days in _MOST_DAYS_IN.items() if length < days), "year")
    return parse_period(f"this {unit}", calendar.today)


def _ends_of_range(words: str, calendar: Calendar) -> list[Period]:
    """Returns the two ends of "from 2021 to 2024" or "since 2021", between which a change shows, or else nothing."""
    match = re.fullmatch(r"(?:from |between |since )?(.+?) (?:to|and) (.+)|since (\d{4})", words, re.DOTALL)
    if not match:
        return []
    first = parse_period(match[1] or match[3], calendar.today)
    if not first or (first.end - first.start).days < 6:
        return []
    last = None
    if match[2] not in (None, "now", "today"):
        last = parse_period(match[2], calendar.today)
    if last is None:
        last = _current_counterpart(first, calendar)
    return [first, last] if last and last.start > first.end else []


def _counterpart_before(period: Period, calendar: Calendar) -> Period:
    """Returns the period before this one. For "this quarter so far", that is the whole of last quarter."""
    for unit in ("week", "month", "quarter", "half", "year"):
        if period == parse_period(f"this {unit}", calendar.today):
            return whole_unit(unit, calendar.today, back=1)
    return period_before(period)


def _read_with_shared_year(
    marks: list[Mark], text: str, calendar: Calendar, inherited: Period | None
) -> list[tuple[Mark, Timing | None]]:
    """Reads each mark. One without a year takes it from its list, from a year in the question, or from the last one."""
    words = {mark: _words(mark, text) for mark in marks}
    timings = {mark: read_timing(words[mark], calendar) for mark in marks}
    yearless = [mark for mark in marks if is_yearless(words[mark])]
    year_mark, year = _only_year(timings) if yearless else (None, None)
    if year is None and inherited and _is_within_a_past_year(inherited, calendar.today):
        year = inherited.end.year
    latest_day = date(year, 12, 31) if year else calendar.today
    # In "March and April 2024" the year comes last, so the marks are read backwards.
    count_from = latest_day
    for mark in reversed(marks):
        if mark in yearless:
            timings[mark] = read_timing(words[mark], replace(calendar, today=count_from))
        timing = timings[mark]
        if not mark.listed:
            count_from = latest_day
        elif mark.lead and timing and timing.period:
            count_from = min(date(timing.period.end.year, 12, 31), latest_day)
    # A year that only dates the other marks is no period itself. In "2024 except March" it is one.
    if year_mark and not all(mark.negated for mark in yearless):
        del timings[year_mark]
    return list(timings.items())


def _only_year(timings: dict[Mark, Timing | None]) -> tuple[Mark, int] | tuple[None, None]:
    """Returns the mark that names a whole year, with that year, if there is just one and it stands by itself."""
    years = []
    for mark, timing in timings.items():
        if timing and timing.period and re.fullmatch(r"in \d{4}(?: so far)?", timing.period.label):
            years.append((mark, timing.period.end.year))
    if len(years) != 1:
        return None, None
    [(mark, year)] = years
    if mark.listed or mark.negated:
        return None, None
    return mark, year


def _is_within_a_past_year(period: Period, today: date) -> bool:
    """Says whether the period lies in one calendar year, and began more than a year ago."""
    return period.start.year == period.end.year and (today - period.start).days > 366


def _words(mark: Mark, text: str) -> str:
    """Returns the mark's words for `read_timing`. Of "since the offsite in March", only "since" and the date stay."""
    words = period_words(joined_up(mark.tokens, text))
    if not words.startswith("since ") or read_timing(words, _FAR_FUTURE):
        return words
    each_word = words.split()
    for at in range(2, len(each_word)):
        without_event = f"since {' '.join(each_word[at:])}"
        if read_timing(without_event, _FAR_FUTURE):
            return without_event
    return words


def _label(periods: list[Period]) -> str:
    """Returns one label for the periods, such as "in March and May 2025"."""
    periods = sorted(periods, key=lambda period: period.start)
    if not all(period.label.startswith("in ") for period in periods):
        return plain(listed([period.label for period in periods]))
    names = [period_name(period) for period in periods]
    year = f" {periods[-1].end.year}"
    if all(name.endswith(year) for name in names):
        names[:-1] = [name.removesuffix(year) for name in names[:-1]]
    return f"in {plain(listed(names))}"
