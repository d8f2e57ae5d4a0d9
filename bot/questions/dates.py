"""A small grammar of periods: a named one, one with an open end, or a range between two.

Except for `parse_period`, its input is lower-case words with single spaces.
"""

import re
from dataclasses import dataclass
from datetime import date

from bot.questions.named_periods import Calendar, named_period, the_as_this
from bot.questions.time_words import COUNT, DAY, MONTH, SEASONS, UNIT, YEAR, read_count, read_unit
from profiles.calendar_units import one_day, recent, rolling, whole_unit
from profiles.periods import ONE_DAY, Period, day_name

BEGINNING = date(1970, 1, 1)
_RECENT = "lately|recently|recent|of late|these days|nowadays|currently|right now|at the moment|recent (?:week|month)s"
_ALL_TIME = "(?:of )?all[ -]?time|ever|overall|all history|all years|forever|since (?:the )?(?:beginning|start|day one)"
_PREPOSITION = re.compile(
    r"(?:(?:back in|in|during|for|over|within|throughout|from|on|of|across|at|around) )?(?:the month of )?"
)
_LONGEST_TIMING = 200
"""No period takes more characters. A range is tried at each of its dashes, so a long text would be slow."""


@dataclass(frozen=True, slots=True)
class Timing:
    """What some words say about time. With no period it is all time, unless the words are impossible."""

    period: Period | None = None
    impossible: bool = False


def parse_period(text: str, today: date) -> Period | None:
    """Returns the period that all of the text names. It is None for all time, an impossible date or any other text."""
    words = text.lower().replace(",", " ").replace("’", "'").split()
    timing = read_timing(" ".join(words).strip("?!."), Calendar(today))
    return timing.period if timing else None


def last_month(today: date) -> Period:
    return whole_unit("month", today, back=1)


def read_timing(text: str, calendar: Calendar) -> Timing | None:
    """Returns what the text says about time, or None unless all of it is about time."""
    if len(text) > _LONGEST_TIMING:
        return None
    with_count = re.sub(r"^(?:in|for) a (?=\w+$)|^a (?=year$)", "1 ", text)  # "In a month" becomes "1 month".
    bare = _PREPOSITION.sub("", with_count, count=1)
    if re.fullmatch(_ALL_TIME, bare):
        return Timing()
    if re.fullmatch(_RECENT, text) or re.fullmatch(_RECENT, bare):
        return Timing(recent(calendar.today))
    try:
        period = named_period(bare, calendar) or _open_ended(bare, calendar) or _range(bare, calendar)
    except (ValueError, OverflowError):
        return Timing(impossible=True)
    if period is None:
        return None
    if period.start > period.end or not 1900 < period.start.year < 2200:
        return Timing(impossible=True)
    return Timing(period)


def is_yearless(text: str) -> bool:
    """Says whether the text is a day, a month, a quarter, a half or a season, or part of one, without its year."""
    bare = rf"(?:{DAY} )?{MONTH}(?: {DAY})?|[qh]\d|{'|'.join(SEASONS)}"
    return bool(re.fullmatch(rf"(?:(?:the )?(?:early|mid|late|(?:\w+ ){{1,3}}of) )?(?:the )?(?:{bare})", text))


def period_name(period: Period) -> str:
    """Returns the period's label without its preposition, such as "May 2025" for "in May 2025"."""
    return re.sub("^(?:in|on) ", "", period.label)


def _open_ended(text: str, calendar: Calendar) -> Period | None:
    """Reads a period with only one end given, such as "since May" or "before 2024"."""
    if match := re.fullmatch(r"(.+) (?:onwards?|(?:to|until|till|through) (?:now|today|date|present))", text):
        text = f"since {match[1].removeprefix('since ')}"
    match = re.fullmatch(r"(since|starting(?: in| from)?|after|before|prior to|until|till|up to|up until) (.+)", text)
    if not match:
        return None
    preposition = match[1]
    edge = _edge(match[2], calendar)
    if edge is None:
        return None
    name = period_name(edge)
    if preposition == "after":
        return Period(edge.end + ONE_DAY, calendar.today, f"after {name}")
    if preposition.startswith(("since", "starting")):
        if name.startswith(("the last", "from")):  # "Since the last 30 days" would be no English.
            name = day_name(edge.start)
        return Period(edge.start, calendar.today, f"since {name}")
    if preposition in ("before", "prior to"):
        return Period(BEGINNING, edge.start - ONE_DAY, f"before {name}")
    return Period(BEGINNING, edge.end, f"up to the end of {name}")


def _range(text: str, calendar: Calendar) -> Period | None:
    """Reads a period with both ends given, such as "March to May". Each joint is tried, since dates have dashes too."""
    joint = r" (?:to|until|till|through|thru) | ?(?:\.\.|[–—-]) ?" + ("| and " if text.startswith("between ") else "")
    text = re.sub("^(?:between|since) ", "", text)
    for match in re.finditer(joint, text):
        left, right = _with_shared_month(text[: match.start()], text[match.end() :])
        first = _edge(left, calendar)
        last = _edge("today" if right == "now" else right, calendar)
        if not first or not last:
            continue
        # A side without a year takes it from the other, so "November to February" crosses a new year.
        if is_yearless(right):
            last = _first_ending_from(first.start, right, calendar) or last
        elif is_yearless(left):
            first = named_period(left, Calendar(last.end)) or first
        return Period(first.start, last.end, f"from {period_name(first)} to {period_name(last)}")
    return None


def _with_shared_month(left: str, right: str) -> tuple[str, str]:
    """Returns both ends with the month that only one of them has, as in "3 to 9 May" and "May 3 to 9"."""
    if re.fullmatch(DAY, left) and (dated := re.fullmatch(rf"{DAY}( {MONTH}.*)", right)):
        return left + dated[2], right
    if re.fullmatch(DAY + YEAR, right) and (dated := re.match(rf"{MONTH} {DAY}$", left)):
        return left, f"{dated[1]} {right}"
    return left, right


def _first_ending_from(day: date, yearless: str, calendar: Calendar) -> Period | None:
    """Returns the period of that name in the day's year, or in the next if it was over by that day."""
    for year in (day.year, day.year + 1):
        period = named_period(f"{yearless} {year}", calendar)
        if period and period.end >= day:
            return period
    return None


def _edge(text: str, calendar: Calendar) -> Period | None:
    """Reads where a longer period begins or ends. There, "two weeks ago" and "the end of May" are single days."""
    if match := re.fullmatch(r"(?:the )?(start|beginning|end) of (.+)", text):
        whole = named_period(the_as_this(match[2]), calendar)
        if whole is None:
            return None
        return one_day(whole.end if match[1] == "end" else whole.start)
    if match := re.fullmatch(rf"(?:{COUNT} ?|a ){UNIT} (?:ago|back)", text):
        since_then = rolling(read_count(match[1]), read_unit(match[2]), calendar.today)
        return one_day(since_then.start - ONE_DAY)
    return named_period(text, calendar)
