"""A small grammar of periods. Its input is lower-case words with single spaces."""

import calendar
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from profiles.periods import MONTH_NAMES, Period, day_name, month_name, month_of, shift_month

RECENT_DAYS = 90
BEGINNING = date(1970, 1, 1)
MONTHS = {form: n for n, name in enumerate(MONTH_NAMES, 1) for form in (name.lower(), name[:3].lower())} | {"sept": 9}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_COUNTING = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: n for n, word in enumerate(_COUNTING.split(), 1)}
NUMBERS |= {word: n * 10 for n, word in enumerate(_TENS.split(), 2)}
NUMBERS |= {"couple": 2, "few": 3, "several": 3, "dozen": 12, "hundred": 100}
ORDINALS = {word: n for n, word in enumerate(("first", "second", "third", "fourth", "fifth", "sixth"), 1)}
VERSION = r"(?:[a-z][\w-]*?[-/_])?(?:v\d[\w.+-]*|\d+\.\d[\w.+-]*)"

_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "sprint": 14}
_MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12}
_SHORT_UNITS = {"d": "day", "w": "week", "wk": "week", "m": "month", "mo": "month", "y": "year", "yr": "year"}
_UNIT = f"({'|'.join((*_DAYS_IN, *_MONTHS_IN, *_SHORT_UNITS))})s?"
_COUNT = rf"(?:a )?(\d{{1,6}}|(?:{'|'.join(NUMBERS)})(?:[ -](?:{'|'.join(NUMBERS)}))?)(?: of)?"
_MONTH = f"({'|'.join(MONTHS)})"
_YEAR = r"(?:[ /-]?(?:of |in )?((?:19|20)\d\d|'\d\d|(?:last|this) year))?"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_LAST = "(?:last|past|previous|prior|prev|recent|trailing)"
_RECENT = "lately|recently|recent|of late|these days|nowadays|currently|right now|at the moment|recent (?:week|month)s"
_ALL_TIME = "(?:of )?all[ -]?time|ever|overall|all history|all years|forever|since (?:the )?(?:beginning|start|day one)"
_LEAD = re.compile(r"(?:(?:back in|in|during|for|over|within|throughout|from|on|of|across) )?(?:the month of )?")

TagDay = Callable[[str], date | None]


@dataclass(frozen=True, slots=True)
class Timing:
    """What some words say about time. With no period it is all time, unless the words are impossible."""

    period: Period | None = None
    impossible: bool = False


def parse_period(text: str, today: date) -> Period | None:
    """The period of a text that is nothing else; None for all time, an impossible date, or any other text."""
    timing = read_timing(" ".join(text.lower().replace(",", " ").replace("’", "'").split()).strip("?!."), today)
    return timing.period if timing else None


def recent(today: date) -> Period:
    return _rolling(RECENT_DAYS, "day", today)


def last_month(today: date) -> Period:
    return _calendar("month", today, back=1)


def read_timing(text: str, today: date, tag_day: TagDay = lambda tag: None) -> Timing | None:
    """None unless all of the text is about time."""
    bare = _LEAD.sub("", text, count=1)
    if re.fullmatch(_ALL_TIME, bare):
        return Timing()
    if re.fullmatch(_RECENT, text) or re.fullmatch(_RECENT, bare):
        return Timing(recent(today))
    try:
        period = _point(bare, today) or _open_ended(bare, today, tag_day) or _range(bare, today, tag_day)
    except (ValueError, OverflowError):
        return Timing(impossible=True)
    if period is None:
        return None
    return Timing(period) if period.start <= period.end and 1900 < period.start.year < 2200 else Timing(impossible=True)


def _open_ended(text: str, today: date, tag_day: TagDay) -> Period | None:
    if match := re.fullmatch(r"(.+) (?:onwards?|(?:to|until|till|through) (?:now|today|date|present))", text):
        text = f"since {match[1].removeprefix('since ')}"
    match = re.fullmatch(r"(since|starting(?: in| from)?|after|before|prior to|until|till|up to|up until) (.+)", text)
    if not match or not (point := _point(match[2], today) or _tag(match[2], tag_day)):
        return None
    name, day = _name(point), timedelta(days=1)
    if match[1] == "after":
        return Period(point.end + day, today, f"after {name}")
    if match[1].startswith("s"):
        return Period(point.start, today, f"since {day_name(point.start) if 'the last' in name else name}")
    if match[1] in ("before", "prior to"):
        return Period(BEGINNING, point.start - day, f"before {name}")
    return Period(BEGINNING, point.end, f"up to the end of {name}")


def _range(text: str, today: date, tag_day: TagDay) -> Period | None:
    joint = r" (?:to|until|till|through|thru) | ?(?:\.\.|[–—-]) ?" + ("| and " if text.startswith("between ") else "")
    text = re.sub("^(?:between|since) ", "", text)
    for match in re.finditer(joint, text):
        left, right = text[: match.start()], text[match.end() :]
        if re.fullmatch(_DAY, left) and (rest := re.fullmatch(rf"{_DAY}( {_MONTH}.*)", right)):
            left += rest[2]
        elif re.fullmatch(_DAY + _YEAR, right) and (rest := re.match(rf"{_MONTH} {_DAY}$", left)):
            right = f"{rest[1]} {right}"
        first, last = (_point(side, today) or _tag(side, tag_day) for side in (left, right))
        if not first or not last:
            continue
        # A side without a year takes it from the other, so "November to February" crosses a new year.
        if _yearless(left) and not _yearless(right):
            first = _point(left, last.end) or first
        elif _yearless(right):
            years = (_point(f"{right} {first.start.year + later}", today) for later in (0, 1))
            last = next((one for one in years if one and one.end >= first.start), last)
        return Period(first.start, last.end, f"from {_name(first)} to {_name(last)}")
    return None


def _yearless(text: str) -> bool:
    return bool(re.fullmatch(rf"(?:{_DAY} )?{_MONTH}(?: {_DAY})?|[qh]\d", text))


def _name(period: Period) -> str:
    return re.sub("^(?:in|on) ", "", period.label)


def _tag(text: str, tag_day: TagDay) -> Period | None:
    match = re.fullmatch(rf"(?:the )?(?:(?:release|version) )?({VERSION})(?: release| tag)?|(?:the )?tag (\S+)", text)
    if not match:
        return None
    tag = match[1] or match[2]
    if not (day := tag_day(tag)):
        raise ValueError(tag)
    return Period(day, day, tag)


def _point(text: str, today: date) -> Period | None:
    """One stretch of time that has a name."""
    if match := re.fullmatch(r"(?:the )?(start|beginning|end) of (.+)", text):
        whole = _point(match[2].replace("the ", "this "), today)
        return whole and _day(whole.end if match[1] == "end" else whole.start)
    return _relative(text, today) or _dated(text.removeprefix("the "), today)


def _relative(text: str, today: date) -> Period | None:
    if text in ("today", "yesterday"):
        return _day(today - timedelta(days=text == "yesterday"))
    if (weekday := text.removeprefix("last ")) in WEEKDAYS:
        back = (today.weekday() - WEEKDAYS.index(weekday)) % 7
        return _day(today - timedelta(days=back or (7 if weekday != text else 0)))
    text = {"this sprint": "last sprint", "ytd": "this year", "mtd": "this month", "qtd": "this quarter"}.get(
        text, text
    )
    text = re.sub(r"^(?:the |this )?(\w+)[ -]to[ -]date$", r"this \1", text).replace("half year", "half")
    text = re.sub(r"^(?:so far|earlier) | so far$", "", text)
    if match := re.fullmatch(r"(?:the )?(this|current|last|previous|prev|prior) (week|month|quarter|half|year)", text):
        if match[1] in ("this", "current"):
            return replace(period := _calendar(match[2], today, 0), end=today, label=f"{period.label} so far")
        if not text.startswith("the last") or match[2] == "quarter":
            return _calendar(match[2], today, back=1)
    if match := re.fullmatch(rf"(?:the |this |these )?{_LAST} (?:{_COUNT} ?)?{_UNIT}", text):
        return _rolling(_number(match[1] or ("3" if text.endswith("s") else "1")), match[2], today)
    if match := re.fullmatch(rf"(?:{_COUNT} ?|a ){_UNIT} ago", text):
        count, unit = _number(match[1] or "1"), _SHORT_UNITS.get(match[2], match[2])
        if unit in _MONTHS_IN or unit == "week":
            return _calendar(unit, today, count)
        return _day(today - timedelta(days=count * _DAYS_IN[unit]))
    if match := re.fullmatch(rf"{_COUNT} ?((?:day|week|month|year)s|d)", text):
        return _rolling(_number(match[1]), match[2].removesuffix("s"), today)
    if match := re.fullmatch(rf"(last|this|this past) {_MONTH}", text):
        return _dated(match[2], today if match[1] == "this" else last_month(today).end)
    return None


def _dated(text: str, today: date) -> Period | None:
    if match := re.fullmatch(r"(?:year )?((?:19|20)\d\d)", text):
        return _months(int(match[1]), 1, 12)
    if match := re.fullmatch(r"(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?", text):
        year, month = int(match[1]), int(match[2])
        return _day(date(year, month, int(match[3]))) if match[3] else _months(year, month, 1)
    if match := re.fullmatch(r"(\d\d?)/(\d{4})", text):
        return _months(int(match[2]), int(match[1]), 1)
    if match := re.fullmatch(r"(\d\d?)[/.](\d\d?)[/.](\d{4})", text):
        month, day = sorted((int(match[1]), int(match[2])))
        if day <= 12 and day != month:
            raise ValueError("day and month could be either way round")
        return _day(date(int(match[3]), month, day))
    text = re.sub(r"^(\d{4})[ -]?([qh]\d|[a-z]{3,9})$", r"\2 \1", text)
    if match := re.match(r"(first|second|third|fourth|\d)(?:st|nd|rd|th)? (q|h)(?:uarter|alf)(?: of the year)?", text):
        text = f"{match[2]}{ORDINALS.get(match[1], match[1])}{text[match.end() :]}"
    if match := re.fullmatch(rf"([qh])(\d){_YEAR}", text):
        length = 3 if match[1] == "q" else 6
        month = (int(match[2]) - 1) * length + 1
        return _months(_year(match[3], month, 1, today), month, length)
    if match := re.fullmatch(_MONTH + _YEAR, text):
        return _months(_year(match[2], MONTHS[match[1]], 1, today), MONTHS[match[1]], 1)
    if match := re.fullmatch(rf"(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} (?:the )?{_DAY}(?!\d)){_YEAR}", text):
        month, day = MONTHS[match[2] or match[3]], int(match[1] or match[4])
        return _day(date(_year(match[5], month, day, today), month, day))
    return None


def _year(typed: str | None, month: int, day: int, today: date) -> int:
    """Without a year, the latest in which that day has come."""
    if not typed:
        return today.year - ((month, day) > (today.month, today.day))
    if typed.endswith("year"):
        return today.year - typed.startswith("last")
    return int(typed.replace("'", "20"))


def _number(typed: str) -> int:
    return int(typed) if typed.isdigit() else sum(NUMBERS[word] for word in re.split("[ -]", typed))


def _day(day: date) -> Period:
    return Period(day, day, f"on {day_name(day)}")


def _months(year: int, month: int, length: int) -> Period:
    start, last = date(year, month, 1), month + length - 1
    names = {1: month_name(month_of(start)), 3: f"Q{last // 3} {year}", 6: f"H{last // 6} {year}", 12: str(year)}
    return Period(start, date(year, last, calendar.monthrange(year, last)[1]), f"in {names[length]}")


def _calendar(unit: str, today: date, back: int) -> Period:
    """The whole week, month, quarter, half or year that is `back` before today's."""
    if unit == "week":
        monday = today - timedelta(days=today.weekday() + 7 * back)
        return Period(monday, monday + timedelta(days=6), f"in the week of {day_name(monday)}")
    length = _MONTHS_IN[unit]
    start = date.fromisoformat(f"{shift_month(month_of(today), -((today.month - 1) % length) - back * length)}-01")
    return _months(start.year, start.month, length)


def _rolling(count: int, unit: str, today: date) -> Period:
    """Ends today, which counts as one of the days."""
    unit = _SHORT_UNITS.get(unit, unit)
    if unit in _DAYS_IN:
        before = today - timedelta(days=count * _DAYS_IN[unit])
    else:
        month = _calendar("month", today, count * _MONTHS_IN[unit])
        before = month.start.replace(day=min(today.day, month.end.day))
    if unit in ("fortnight", "sprint"):
        count, unit = count * 2, "week"
    elif unit in ("quarter", "half") or (unit, count) == ("year", 1):
        count, unit = count * _MONTHS_IN[unit], "month"
    elif count == 1:
        count, unit = (today - before).days, "day"
    return Period(before + timedelta(days=1), today, f"in the last {count} {unit}s" if count > 1 else "today")
