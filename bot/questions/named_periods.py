"""Reads a period that has a name of its own, such as "last week", "Q3 2025" or "the first half of March".

The input is lower-case words with single spaces. A date that cannot exist raises ValueError or OverflowError.
"""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bot.questions.time_words import (
    COUNT,
    DAY,
    MONTH,
    MONTHS,
    ORDINALS,
    SEASONS,
    UNIT,
    WEEKDAYS,
    YEAR,
    read_count,
    read_unit,
)
from profiles.calendar_units import (
    DAYS_IN,
    MONTHS_IN,
    a_year_before,
    days_between,
    months_from,
    one_day,
    rolling,
    share_of,
    whole_unit,
)
from profiles.periods import ONE_DAY, Period, month_of, months_period, period_before, shift_month

_OTHER_NAMES = {"weekly": "last week", "monthly": "last month", "quarterly": "last quarter", "annual": "this year"}
_OTHER_NAMES |= {"christmas": "dec 25", "new year": "jan 1", "new years": "jan 1", "the new year": "jan 1"}
_OTHER_RELATIVE_NAMES = {"this sprint": "last sprint", "ytd": "this year", "mtd": "this month", "qtd": "this quarter"}
_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_THIRDS = {"early": 0, "start of": 0, "beginning of": 0, "mid": 1, "middle of": 1, "late": 2, "end of": 2}
_LAST = "(?:last|past|previous|prior|prev|recent|trailing)"
_NTH = "first|second|third|fourth|last|final|latter|[1-4](?:st|nd|rd|th)"


@dataclass(frozen=True, slots=True)
class Calendar:
    """What relative words count from."""

    today: date
    other: Period | None = None
    """What "the month before" is before: the previous question's period, or the other one of a comparison."""


def named_period(text: str, calendar: Calendar) -> Period | None:
    """Returns the one run of days that all of the text names, or None."""
    text = _OTHER_NAMES.get(text, text)
    return (
        _beside_other_period(text, calendar)
        or _relative(text, calendar.today)
        or _dated(text.removeprefix("the "), calendar.today)
        or _part_of_period(text, calendar)
    )


def the_as_this(text: str) -> str:
    """Returns "this year" for the "the year" in "the end of the year", and likewise for other units."""
    return re.sub(f"^the (?={UNIT}$)", "this ", text)


def _beside_other_period(text: str, calendar: Calendar) -> Period | None:
    """Reads a period that counts from the calendar's other one, such as "the month before" or "a year earlier"."""
    unit = "(day|week|month|quarter|half|year|period|one)"
    earlier = rf"{unit} (?:before|earlier|prior)(?: that| it| to that)?|(?:previous|prior|preceding) {unit}|before that"
    later = rf"{unit} (?:after|later)(?: that| it)?|(?:next|following) {unit}|after that"
    last_year = r"(?:same (?:\w+ )?|this time )(?:last year|a year ago|the year before)"
    match = re.fullmatch(rf"(?:the |a )?(?:(?P<earlier>{earlier})|{later}|{last_year})", text)
    if not match:
        return None
    can_count_from_today = text.startswith(("same", "the same", "next"))
    if calendar.other is None and not can_count_from_today:
        return None
    other = calendar.other or one_day(calendar.today)
    if "same" in text or "this time" in text or text == "a year earlier":
        return a_year_before(other)
    unit_named = next((word for word in text.split() if word in ("day", "week", *MONTHS_IN)), None)
    if match["earlier"]:
        return _unit_before(other, unit_named)
    return _unit_after(other, unit_named, calendar.today)


def _unit_before(period: Period, unit: str | None) -> Period:
    if unit is None:
        return period_before(period)
    if unit == "day":
        return one_day(period.start - ONE_DAY)
    return whole_unit(unit, period.start, back=1)


def _unit_after(period: Period, unit: str | None, today: date) -> Period:
    if unit is None:
        return days_between(period.end + ONE_DAY, today)
    if unit == "day":
        return one_day(period.end + ONE_DAY)
    return whole_unit(unit, period.end, back=-1)


def _part_of_period(text: str, calendar: Calendar) -> Period | None:
    """Reads a period such as "the week of May 5", "the last two months of 2025" or "late June"."""
    if match := re.fullmatch(r"(?:the )?week (?:of|commencing|starting|beginning|ending) (.+)", text):
        day = named_period(match[1], calendar)
        return whole_unit("week", day.start, back=0) if day else None
    if match := re.fullmatch(rf"(?:the )?({_NTH}) (?:{COUNT} )?{UNIT} (?:of|in) (.+)", text):
        whole = _whole_period(match[4], calendar)
        return _nth_units(whole, match[1], read_count(match[2]), read_unit(match[3])) if whole else None
    if match := re.fullmatch(r"(?:the )?(early|mid|late|(?:start|beginning|middle|end) of)[ -](.+)", text):
        whole = _whole_period(match[2], calendar)
        return share_of(whole, _THIRDS[match[1]], 3) if whole else None
    return None


def _whole_period(text: str, calendar: Calendar) -> Period | None:
    """Returns the period to take a part of. The first half of this year does not depend on how much has passed."""
    text = the_as_this(text)
    period = named_period(text, calendar)
    unit = text.removeprefix("this ")
    if period and text.startswith("this ") and unit in ("week", *MONTHS_IN):
        return whole_unit(unit, calendar.today, back=0)
    return period


def _nth_units(whole: Period, place: str, count: int, unit: str) -> Period | None:
    """Returns a part such as the second month or the last two weeks. A place without a number counts from the end."""
    nth = int(place[0]) if place[0].isdigit() else ORDINALS.get(place)
    if unit == "half":
        return share_of(whole, 0 if nth == 1 else 1, 2)
    months = count * MONTHS_IN.get(unit, 0)
    if months * 28 > (whole.end - whole.start).days:
        return None  # The part must fit into the whole. "Last year in March" is a year and a month.
    if unit in MONTHS_IN:
        if nth:
            return months_period(shift_month(month_of(whole.start), (nth - 1) * months), months)
        return months_period(shift_month(month_of(whole.end), 1 - months), months)
    days = timedelta(days=count * DAYS_IN[unit])
    start = whole.start + (nth - 1) * days if nth else whole.end + ONE_DAY - days
    return days_between(start, min(start + days - ONE_DAY, whole.end))


def _relative(text: str, today: date) -> Period | None:
    """Reads a period that counts from today."""
    if day := _relative_day(text, today):
        return one_day(day)
    text = _OTHER_RELATIVE_NAMES.get(text, text)
    text = re.sub(r"^(?:the |this )?(\w+)[ -]to[ -]date$", r"this \1", text)
    text = re.sub(r"^the (?=year$|month$|quarter$|week$|half$)", "this ", text.replace("half year", "half"))
    text = re.sub(r"^(?:so far|earlier) | so far$", "", text)
    return _calendar_unit(text, today) or _counted_back(text, today) or _latest_month_or_season(text, today)


def _relative_day(text: str, today: date) -> date | None:
    """Reads a day such as "yesterday" or "last Friday". On a Friday, "Friday" is today and "last Friday" is not."""
    if text in _DAYS_FROM_TODAY:
        return today + timedelta(days=_DAYS_FROM_TODAY[text])
    weekday = text.removeprefix("last ")
    if weekday not in WEEKDAYS:
        return None
    days_back = (today.weekday() - WEEKDAYS.index(weekday)) % 7
    if days_back == 0 and text.startswith("last "):
        days_back = 7
    return today - timedelta(days=days_back)


def _calendar_unit(text: str, today: date) -> Period | None:
    """Reads a period such as "this week", "last month" or "the year before last"."""
    if match := re.fullmatch(r"(?:the )?(week|month|quarter|half|year) before last", text):
        return whole_unit(match[1], today, back=2)
    match = re.fullmatch(r"(?:the )?(this|current|last|previous|prev|prior) (week|month|quarter|half|year)", text)
    if not match:
        return None
    which, unit = match.groups()
    if which in ("this", "current"):
        period = whole_unit(unit, today, back=0)
        return replace(period, end=today, label=f"{period.label} so far")
    if text.startswith("the last") and unit != "quarter":
        return None  # "The last month" is counted back from today.
    return whole_unit(unit, today, back=1)


def _counted_back(text: str, today: date) -> Period | None:
    """Reads a period such as "the past three weeks", "two months ago" or "90 days"."""
    if match := re.fullmatch(rf"(?:the |this |these )?{_LAST} (?:{COUNT} ?)?{UNIT}", text):
        is_bare_plural = not match[1] and text.endswith("s")  # "The past months" are a few.
        count = 3 if is_bare_plural else read_count(match[1])
        return rolling(count, read_unit(match[2]), today)
    if match := re.fullmatch(rf"(?:{COUNT} ?|a ){UNIT} (?:ago|back)", text):
        count = read_count(match[1])
        unit = read_unit(match[2])
        if unit in MONTHS_IN or unit == "week":
            return whole_unit(unit, today, back=count)
        return one_day(today - timedelta(days=count * DAYS_IN[unit]))
    if match := re.fullmatch(rf"{COUNT} ?((?:day|week|month|year)s?|d)", text):
        return rolling(read_count(match[1]), read_unit(match[2].removesuffix("s")), today)
    return None


def _latest_month_or_season(text: str, today: date) -> Period | None:
    """Reads "this June" and "last summer". With "last", it must be over."""
    match = re.fullmatch(rf"(last|this|this past) ({'|'.join((*MONTHS, *SEASONS))})", text)
    if not match:
        return None
    which, name = match.groups()
    latest = _dated(name, today)
    if latest and which != "this" and latest.end >= today:
        return _dated(name, latest.start - ONE_DAY)
    return latest


def _dated(text: str, today: date) -> Period | None:
    """Reads a period that the calendar names. Without a year, it is the latest one that has begun."""
    return _dated_in_numbers(text, today) or _dated_in_words(text, today)


def _dated_in_numbers(text: str, today: date) -> Period | None:
    """Reads a period such as "2025", "2025-03", "week 12" or "31/01/2025"."""
    if match := re.fullmatch(r"(?:year |all of )?((?:19|20)\d\d|'\d\d)(?: so far)?", text):
        return months_from(_year(match[1], 1, 1, today), 1, 12)
    if match := re.fullmatch(r"(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?", text):
        year, month = int(match[1]), int(match[2])
        if match[3]:
            return one_day(date(year, month, int(match[3])))
        return months_from(year, month, 1)
    if match := re.fullmatch(rf"week (\d\d?)(?!\d){YEAR}", text):
        return _numbered_week(int(match[1]), match[2], today)
    if match := re.fullmatch(r"(\d\d?)/(\d{4})", text):
        return months_from(int(match[2]), int(match[1]), 1)
    if match := re.fullmatch(r"(\d\d?)[/.](\d\d?)[/.](\d{4})", text):
        month, day = sorted((int(match[1]), int(match[2])))
        if day <= 12 and day != month:
            raise ValueError("day and month could be either way round")
        return one_day(date(int(match[3]), month, day))
    return None


def _numbered_week(week: int, typed_year: str | None, today: date) -> Period:
    year, this_week, _ = today.isocalendar()
    if typed_year:
        year = _year(typed_year, 1, 1, today)
    elif week > this_week:
        year -= 1
    return whole_unit("week", date.fromisocalendar(year, week, 1), back=0)


def _dated_in_words(text: str, today: date) -> Period | None:
    """Reads a period such as "Q3", "the second half of 2025", "summer", "May 2024" or "5 June"."""
    text = re.sub(r"^(\d{4})[ -]?([qh]\d|[a-z]{3,9})$", r"\2 \1", text)  # "2025 Q3" becomes "Q3 2025".
    if match := re.match(r"(first|second|third|fourth|\d)(?:st|nd|rd|th)? (q|h)(?:uarter|alf)(?: of the year)?", text):
        number = ORDINALS.get(match[1], match[1])
        text = f"{match[2]}{number}{text[match.end() :]}"  # "Third quarter" becomes "Q3".
    if match := re.fullmatch(rf"([qh])(\d){YEAR}", text):
        length = 3 if match[1] == "q" else 6
        first_month = (int(match[2]) - 1) * length + 1
        return _months(match[3], first_month, length, today)
    if match := re.fullmatch(f"({'|'.join(SEASONS)}){YEAR}", text):
        return _months(match[2], SEASONS[match[1]], 3, today)
    if match := re.fullmatch(MONTH + YEAR, text):
        return _months(match[2], MONTHS[match[1]], 1, today)
    if match := re.fullmatch(rf"(?:{DAY} (?:of )?{MONTH}|{MONTH} (?:the )?{DAY}(?!\d)){YEAR}", text):
        month = MONTHS[match[2] or match[3]]
        day = int(match[1] or match[4])
        return one_day(date(_year(match[5], month, day, today), month, day))
    return None


def _months(typed_year: str | None, first_month: int, length: int, today: date) -> Period:
    return months_from(_year(typed_year, first_month, 1, today), first_month, length)


def _year(typed: str | None, month: int, day: int, today: date) -> int:
    """Returns the year that was typed, or else the latest one in which that day has come."""
    if not typed:
        has_come = (month, day) <= (today.month, today.day)
        return today.year if has_come else today.year - 1
    if typed == "this year":
        return today.year
    if typed == "last year":
        return today.year - 1
    return int(typed.replace("'", "20"))
