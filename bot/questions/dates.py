"""A small grammar of periods. Its input is lower-case words with single spaces."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from profiles.calendar_units import (
    DAYS_IN,
    MONTHS_IN,
    a_year_before,
    days_between,
    months_from,
    one_day,
    recent,
    rolling,
    share_of,
    whole_unit,
)
from profiles.periods import (
    MONTH_NAMES,
    ONE_DAY,
    Period,
    day_name,
    month_of,
    months_period,
    period_before,
    shift_month,
)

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

_SHORT_UNITS = {"d": "day", "w": "week", "wk": "week", "m": "month", "mo": "month", "y": "year", "yr": "year"}
_UNIT = f"({'|'.join((*DAYS_IN, *MONTHS_IN, *_SHORT_UNITS))})s?"
_COUNT = rf"(?:a )?(\d{{1,6}}|(?:{'|'.join(NUMBERS)})(?:[ -](?:{'|'.join(NUMBERS)}))?)(?: of)?"
_MONTH = f"({'|'.join(MONTHS)})"
_YEAR = r"(?:[ /-]?(?:of |in )?((?:19|20)\d\d|'\d\d|(?:last|this) year))?"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_LAST = "(?:last|past|previous|prior|prev|recent|trailing)"
_RECENT = "lately|recently|recent|of late|these days|nowadays|currently|right now|at the moment|recent (?:week|month)s"
_ALL_TIME = "(?:of )?all[ -]?time|ever|overall|all history|all years|forever|since (?:the )?(?:beginning|start|day one)"
_LEAD = re.compile(
    r"(?:(?:back in|in|during|for|over|within|throughout|from|on|of|across|at|around) )?(?:the month of )?"
)

_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
"""By their first month, as they are north of the equator."""
_OTHER_NAMES = {"weekly": "last week", "monthly": "last month", "quarterly": "last quarter", "annual": "this year"}
_OTHER_NAMES |= {"christmas": "dec 25", "new year": "jan 1", "new years": "jan 1", "the new year": "jan 1"}
_LONGEST_TIMING = 200
"""No period takes more characters. A range is tried at each of its dashes, so a long text would be slow."""
_NTH = "first|second|third|fourth|last|final|latter|[1-4](?:st|nd|rd|th)"


@dataclass(frozen=True, slots=True)
class Calendar:
    """What relative words count from."""

    today: date
    other: Period | None = None
    """What "the month before" is before: the previous question's period, or the other one of a comparison."""


@dataclass(frozen=True, slots=True)
class Timing:
    """What some words say about time. With no period it is all time, unless the words are impossible."""

    period: Period | None = None
    impossible: bool = False


def parse_period(text: str, today: date) -> Period | None:
    """The period of a text that is nothing else; None for all time, an impossible date, or any other text."""
    timing = read_timing(
        " ".join(text.lower().replace(",", " ").replace("’", "'").split()).strip("?!."), Calendar(today)
    )
    return timing.period if timing else None


def last_month(today: date) -> Period:
    return whole_unit("month", today, back=1)


def read_timing(text: str, calendar: Calendar) -> Timing | None:
    """None unless all of the text is about time."""
    if len(text) > _LONGEST_TIMING:
        return None
    bare = _LEAD.sub("", re.sub(r"^(?:in|for) a (?=\w+$)|^a (?=year$)", "1 ", text), count=1)
    if re.fullmatch(_ALL_TIME, bare):
        return Timing()
    if re.fullmatch(_RECENT, text) or re.fullmatch(_RECENT, bare):
        return Timing(recent(calendar.today))
    try:
        period = _point(bare, calendar) or _open_ended(bare, calendar) or _range(bare, calendar)
    except (ValueError, OverflowError):
        return Timing(impossible=True)
    if period is None:
        return None
    return Timing(period) if period.start <= period.end and 1900 < period.start.year < 2200 else Timing(impossible=True)


def is_yearless(text: str) -> bool:
    bare = rf"(?:{_DAY} )?{_MONTH}(?: {_DAY})?|[qh]\d|{'|'.join(_SEASONS)}"
    return bool(re.fullmatch(rf"(?:(?:the )?(?:early|mid|late|(?:\w+ ){{1,3}}of) )?(?:the )?(?:{bare})", text))


def period_name(period: Period) -> str:
    return re.sub("^(?:in|on) ", "", period.label)


def _open_ended(text: str, calendar: Calendar) -> Period | None:
    if match := re.fullmatch(r"(.+) (?:onwards?|(?:to|until|till|through) (?:now|today|date|present))", text):
        text = f"since {match[1].removeprefix('since ')}"
    match = re.fullmatch(r"(since|starting(?: in| from)?|after|before|prior to|until|till|up to|up until) (.+)", text)
    if not match or not (point := _edge(match[2], calendar)):
        return None
    name, today = period_name(point), calendar.today
    if match[1] == "after":
        return Period(point.end + ONE_DAY, today, f"after {name}")
    if match[1].startswith("s"):
        return Period(point.start, today, f"since {day_name(point.start) if re.match('the last|from', name) else name}")
    if match[1] in ("before", "prior to"):
        return Period(BEGINNING, point.start - ONE_DAY, f"before {name}")
    return Period(BEGINNING, point.end, f"up to the end of {name}")


def _range(text: str, calendar: Calendar) -> Period | None:
    joint = r" (?:to|until|till|through|thru) | ?(?:\.\.|[–—-]) ?" + ("| and " if text.startswith("between ") else "")
    text = re.sub("^(?:between|since) ", "", text)
    for match in re.finditer(joint, text):
        left, right = text[: match.start()], text[match.end() :]
        if re.fullmatch(_DAY, left) and (rest := re.fullmatch(rf"{_DAY}( {_MONTH}.*)", right)):
            left += rest[2]
        elif re.fullmatch(_DAY + _YEAR, right) and (rest := re.match(rf"{_MONTH} {_DAY}$", left)):
            right = f"{rest[1]} {right}"
        first, last = _edge(left, calendar), _edge("today" if right == "now" else right, calendar)
        if not first or not last:
            continue
        # A side without a year takes it from the other, so "November to February" crosses a new year.
        if is_yearless(left) and not is_yearless(right):
            first = _point(left, Calendar(last.end)) or first
        elif is_yearless(right):
            years = (_point(f"{right} {first.start.year + later}", calendar) for later in (0, 1))
            last = next((one for one in years if one and one.end >= first.start), last)
        return Period(first.start, last.end, f"from {period_name(first)} to {period_name(last)}")
    return None


def _edge(text: str, calendar: Calendar) -> Period | None:
    """Where a longer period begins or ends. There, "two weeks ago" and "the end of May" are days."""
    if match := re.fullmatch(r"(?:the )?(start|beginning|end) of (.+)", text):
        whole = _point(re.sub(f"^the (?={_UNIT}$)", "this ", match[2]), calendar)
        return whole and one_day(whole.end if match[1] == "end" else whole.start)
    if match := re.fullmatch(rf"(?:{_COUNT} ?|a ){_UNIT} (?:ago|back)", text):
        return one_day(rolling(_number(match[1] or "1"), _long(match[2]), calendar.today).start - ONE_DAY)
    return _point(text, calendar)


def _point(text: str, calendar: Calendar) -> Period | None:
    """One run of days that has a name."""
    text, today = _OTHER_NAMES.get(text, text), calendar.today
    return (
        _beside(text, calendar)
        or _relative(text, today)
        or _dated(text.removeprefix("the "), today)
        or _part(text, calendar)
    )


def _beside(text: str, calendar: Calendar) -> Period | None:
    """Next to the calendar's other period."""
    unit = "(day|week|month|quarter|half|year|period|one)"
    earlier = rf"{unit} (?:before|earlier|prior)(?: that| it| to that)?|(?:previous|prior|preceding) {unit}|before that"
    later = rf"{unit} (?:after|later)(?: that| it)?|(?:next|following) {unit}|after that"
    last_year = r"(?:same (?:\w+ )?|this time )(?:last year|a year ago|the year before)"
    match = re.fullmatch(rf"(?:the |a )?(?:({earlier})|({later})|({last_year}))", text)
    if not match or not ((other := calendar.other) or text.startswith(("same", "the same", "next"))):
        return None
    other = other or one_day(calendar.today)
    name = next((word for word in text.split() if word in ("day", "week", *MONTHS_IN)), None)
    if "same" in text or "this time" in text or text == "a year earlier":
        return a_year_before(other)
    if name is None:
        return period_before(other) if match[1] else days_between(other.end + ONE_DAY, calendar.today)
    anchor, back = (other.start, 1) if match[1] else (other.end, -1)
    return one_day(anchor - back * ONE_DAY) if name == "day" else whole_unit(name, anchor, back)


def _part(text: str, calendar: Calendar) -> Period | None:
    """Such as "the first half of March", "the last two months of 2025" and "late June"."""
    if match := re.fullmatch(r"(?:the )?week (?:of|commencing|starting|beginning|ending) (.+)", text):
        day = _point(match[1], calendar)
        return day and whole_unit("week", day.start, 0)
    counted = re.fullmatch(rf"(?:the )?({_NTH}) (?:{_COUNT} )?{_UNIT} (?:of|in) (.+)", text)
    third = re.fullmatch(r"(?:the )?(early|mid|late|(?:start|beginning|middle|end) of)[ -](.+)", text)
    match = counted or third
    rest = re.sub(f"^the (?={_UNIT}$)", "this ", match[match.lastindex or 0]) if match else ""
    if not match or not (whole := _point(rest, calendar)):
        return None
    if rest.startswith("this "):  # The first half of this year does not depend on how much of it has passed.
        whole = whole_unit(rest[5:], calendar.today, 0) if rest[5:] in ("week", *MONTHS_IN) else whole
    if third and not counted:
        return share_of(
            whole, {"e": 0, "s": 0, "b": 0, "m": 1, "l": 2}[third[1][0]] + 2 * third[1].startswith("end"), 3
        )
    place, count, unit = match[1], _number(match[2] or "1"), _long(match[3])
    nth = ORDINALS.get(place) or (int(place[0]) if place[0].isdigit() else None)
    if unit == "half":
        return share_of(whole, min(nth or 2, 2) - 1, 2)
    if count * MONTHS_IN.get(unit, 0) * 28 > (whole.end - whole.start).days:
        return None  # "Last year in March" is a year and a month.
    if unit in MONTHS_IN:
        length = count * MONTHS_IN[unit]
        first = (
            shift_month(month_of(whole.start), (nth - 1) * length)
            if nth
            else shift_month(month_of(whole.end), 1 - length)
        )
        return months_period(first, length)
    days = timedelta(days=count * DAYS_IN[unit])
    start = whole.start + (nth - 1) * days if nth else whole.end + ONE_DAY - days
    return days_between(start, min(start + days - ONE_DAY, whole.end))


def _relative(text: str, today: date) -> Period | None:
    if text in ("today", "yesterday", "tomorrow"):
        return one_day(today + timedelta(days={"yesterday": -1, "tomorrow": 1}.get(text, 0)))
    if (weekday := text.removeprefix("last ")) in WEEKDAYS:
        back = (today.weekday() - WEEKDAYS.index(weekday)) % 7
        return one_day(today - timedelta(days=back or (7 if weekday != text else 0)))
    short = {"this sprint": "last sprint", "ytd": "this year", "mtd": "this month", "qtd": "this quarter"}
    text = re.sub(r"^(?:the |this )?(\w+)[ -]to[ -]date$", r"this \1", short.get(text, text))
    text = re.sub(r"^the (?=year$|month$|quarter$|week$|half$)", "this ", text.replace("half year", "half"))
    text = re.sub(r"^(?:so far|earlier) | so far$", "", text)
    if match := re.fullmatch(r"(?:the )?(week|month|quarter|half|year) before last", text):
        return whole_unit(match[1], today, back=2)
    if match := re.fullmatch(r"(?:the )?(this|current|last|previous|prev|prior) (week|month|quarter|half|year)", text):
        if match[1] in ("this", "current"):
            return replace(period := whole_unit(match[2], today, 0), end=today, label=f"{period.label} so far")
        if not text.startswith("the last") or match[2] == "quarter":
            return whole_unit(match[2], today, back=1)
    if match := re.fullmatch(rf"(?:the |this |these )?{_LAST} (?:{_COUNT} ?)?{_UNIT}", text):
        return rolling(_number(match[1] or ("3" if text.endswith("s") else "1")), _long(match[2]), today)
    if match := re.fullmatch(rf"(?:{_COUNT} ?|a ){_UNIT} (?:ago|back)", text):
        count, unit = _number(match[1] or "1"), _long(match[2])
        if unit in MONTHS_IN or unit == "week":
            return whole_unit(unit, today, count)
        return one_day(today - timedelta(days=count * DAYS_IN[unit]))
    if match := re.fullmatch(rf"{_COUNT} ?((?:day|week|month|year)s?|d)", text):
        return rolling(_number(match[1]), _long(match[2].removesuffix("s")), today)
    if match := re.fullmatch(rf"(last|this|this past) ({'|'.join((*MONTHS, *_SEASONS))})", text):
        latest = _dated(match[2], today)
        over = match[1] == "this" or (latest and latest.end < today)
        return latest if over or not latest else _dated(match[2], latest.start - ONE_DAY)
    return None


def _dated(text: str, today: date) -> Period | None:
    if match := re.fullmatch(r"(?:year |all of )?((?:19|20)\d\d|'\d\d)(?: so far)?", text):
        return months_from(_year(match[1], 1, 1, today), 1, 12)
    if match := re.fullmatch(r"(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?", text):
        year, month = int(match[1]), int(match[2])
        return one_day(date(year, month, int(match[3]))) if match[3] else months_from(year, month, 1)
    if match := re.fullmatch(rf"week (\d\d?)(?!\d){_YEAR}", text):
        has_come = int(match[1]) <= today.isocalendar().week
        year = _year(match[2], 1, 1, today) if match[2] else today.isocalendar().year - (not has_come)
        return whole_unit("week", date.fromisocalendar(year, int(match[1]), 1), 0)
    if match := re.fullmatch(r"(\d\d?)/(\d{4})", text):
        return months_from(int(match[2]), int(match[1]), 1)
    if match := re.fullmatch(r"(\d\d?)[/.](\d\d?)[/.](\d{4})", text):
        month, day = sorted((int(match[1]), int(match[2])))
        if day <= 12 and day != month:
            raise ValueError("day and month could be either way round")
        return one_day(date(int(match[3]), month, day))
    text = re.sub(r"^(\d{4})[ -]?([qh]\d|[a-z]{3,9})$", r"\2 \1", text)
    if match := re.match(r"(first|second|third|fourth|\d)(?:st|nd|rd|th)? (q|h)(?:uarter|alf)(?: of the year)?", text):
        text = f"{match[2]}{ORDINALS.get(match[1], match[1])}{text[match.end() :]}"
    if match := re.fullmatch(rf"([qh])(\d){_YEAR}", text):
        length = 3 if match[1] == "q" else 6
        month = (int(match[2]) - 1) * length + 1
        return months_from(_year(match[3], month, 1, today), month, length)
    if match := re.fullmatch(f"({'|'.join(_SEASONS)}){_YEAR}", text):
        return months_from(_year(match[2], _SEASONS[match[1]], 1, today), _SEASONS[match[1]], 3)
    if match := re.fullmatch(_MONTH + _YEAR, text):
        return months_from(_year(match[2], MONTHS[match[1]], 1, today), MONTHS[match[1]], 1)
    if match := re.fullmatch(rf"(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} (?:the )?{_DAY}(?!\d)){_YEAR}", text):
        month, day = MONTHS[match[2] or match[3]], int(match[1] or match[4])
        return one_day(date(_year(match[5], month, day, today), month, day))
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


def _long(unit: str) -> str:
    return _SHORT_UNITS.get(unit, unit)
