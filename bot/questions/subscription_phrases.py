"""The fixed phrases of a subscription, such as "weekly", "at 14:30" and "all repos"."""

import re
from datetime import time
from typing import NamedTuple

from profiles.digests.schedule import WEEKDAYS
from profiles.errors import BylinesError

_LONGEST_PHRASE = 8
_SHORT_WEEKDAYS = [day[:3].lower() for day in WEEKDAYS]
_ORDINALS = {"first": 1, "second": 2, "third": 3, "last": 31}
_PHRASES = {
    "time": r"(?:at )?(?:(?P<named>noon|midday|midnight)|(?P<hour>\d{1,2})(?:[:.](?P<minute>\d\d))?"
    r"(?: ?(?P<half>[ap])\.?m\.?| o'clock)?)",
    "weekday": r"(?P<name>mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|(?:|s|nes|rs|ur)days?)?",
    "day": r"(?:(?:on (?:the )?(?:day )?|day )(?P<number>\d+)|\b(?P<nth>\d+)(?:st|nd|rd|th)"
    rf"|(?P<word>{'|'.join(_ORDINALS)})(?= (?:day |of |at |, |$)))(?: day)?(?: of (?:the|each|every) month)?",
    "weekly": r"weekly(?: digests?)?|(?:every|each|once a|per) week",
    "monthly": r"monthly(?: digests?)?|(?:every|each|once a|per) month",
    "all repos": r"all (?:the )?repos(?:itories)?",
    "everybody": r"every(?:body|one)|all (?:the )?(?:people|teams)",
    "all paths": r"all (?:the )?(?:folders|paths|files)",
    "all topics": r"all (?:the )?topics",
    "all kinds": r"all (?:the )?kinds(?: of work)?",
    "everything": r"everything",
    "all": r"all",
    "own team": r"(?:my|our) team",
    "topic": r"about|(?:the )?topic",
    "except": r"except|without|excluding|but not",
    "filler": r"(?:the|this|my|our) (?:digests?|channel)|us|here"
    r"|[,;&]|and|for|by|of|to|from|in|on|the|a|only|just|digests?|updates?|repos?|repositor(?:y|ies)"
    rf"|people|work|team|time|zone|timezone|(?:every|each)(?= (?:{'|'.join(_SHORT_WEEKDAYS)}))",
}
_PATTERNS = {meaning: re.compile(f"(?:{phrase}) ") for meaning, phrase in _PHRASES.items()}


class FixedPhrase(NamedTuple):
    """One of the fixed phrases, as it was found in the words."""

    meaning: str
    """Its key in `_PHRASES`."""
    match: re.Match[str]

    @property
    def length(self) -> int:
        """How many words it has. The match has a space after each."""
        return self.match[0].count(" ")


def phrase_opening(words: list[str]) -> FixedPhrase | None:
    """Returns the fixed phrase that the words begin with, if any."""
    text = " ".join(words[:_LONGEST_PHRASE]).lower() + " "
    for meaning, pattern in _PATTERNS.items():
        match = pattern.match(text)
        # A bare number is not a time: "subscribe 15" could as well be a day.
        if match and not (meaning == "time" and match[0].strip().isdigit()):
            return FixedPhrase(meaning, match)
    return None


def weekday_number(match: re.Match[str]) -> int:
    """Returns the weekday that the phrase gives, with Monday as 0."""
    return _SHORT_WEEKDAYS.index(match["name"])


def time_of_day(match: re.Match[str]) -> time:
    """Returns the time of day that the phrase gives, and raises if no clock shows it."""
    if match["named"]:
        return time(0 if match["named"] == "midnight" else 12)
    hour = int(match["hour"])
    minute = int(match["minute"] or 0)
    possible_hours = range(1, 13) if match["half"] else range(24)
    if minute > 59 or hour not in possible_hours:
        raise BylinesError(f"“{match[0].strip()}” is no time of day. Try “at 14:30” or “at 2pm”.")
    if match["half"] == "a":
        return time(hour % 12, minute)
    if match["half"] == "p":
        return time(hour % 12 + 12, minute)
    return time(hour, minute)


def day_of_month(match: re.Match[str]) -> int:
    """Returns the day that the phrase gives, and raises if no month has it. The last day is the 31st."""
    day = _ORDINALS.get(match["word"]) or int(match["number"] or match["nth"])
    if not 1 <= day <= 31:
        raise BylinesError(f"No month has a day {day}. Choose one from the 1st to the 31st.")
    return day
