"""The words of which periods are made, with the patterns that the grammar of periods builds on."""

import re

from profiles.calendar_units import DAYS_IN, MONTHS_IN
from profiles.periods import MONTH_NAMES

MONTHS = {form: n for n, name in enumerate(MONTH_NAMES, 1) for form in (name.lower(), name[:3].lower())} | {"sept": 9}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
"""The first month of each season, north of the equator."""
_COUNTING = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: n for n, word in enumerate(_COUNTING.split(), 1)}
NUMBERS |= {word: n * 10 for n, word in enumerate(_TENS.split(), 2)}
NUMBERS |= {"couple": 2, "few": 3, "several": 3, "dozen": 12, "hundred": 100}
ORDINALS = {word: n for n, word in enumerate(("first", "second", "third", "fourth", "fifth", "sixth"), 1)}
_SHORT_UNITS = {"d": "day", "w": "week", "wk": "week", "m": "month", "mo": "month", "y": "year", "yr": "year"}

# Each of these patterns has one group.
UNIT = f"({'|'.join((*DAYS_IN, *MONTHS_IN, *_SHORT_UNITS))})s?"
COUNT = rf"(?:a )?(\d{{1,6}}|(?:{'|'.join(NUMBERS)})(?:[ -](?:{'|'.join(NUMBERS)}))?)(?: of)?"
MONTH = f"({'|'.join(MONTHS)})"
YEAR = r"(?:[ /-]?(?:of |in )?((?:19|20)\d\d|'\d\d|(?:last|this) year))?"
DAY = r"(\d\d?)(?:st|nd|rd|th)?"


def read_count(typed: str | None) -> int:
    """Returns the number that `COUNT` matched, such as "21" or "twenty-one". A count that was left out is one."""
    if not typed:
        return 1
    if typed.isdigit():
        return int(typed)
    return sum(NUMBERS[word] for word in re.split("[ -]", typed))


def read_unit(typed: str) -> str:
    """Returns the full name of the unit that `UNIT` matched, such as "week" for "wk"."""
    return _SHORT_UNITS.get(typed, typed)
