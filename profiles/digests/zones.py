"""Time zones as people type them."""

import re
from functools import cache
from zoneinfo import available_timezones

_MEANT = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Asia/Kolkata": "ist",
    "Asia/Singapore": "sgt",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}
_SHORT = re.compile(r"[A-Z]{1,4}T|(?i:utc|gmt)?[+-]\d[\d:]*")


def zone_named(word: str) -> str | None:
    """Not abbreviations such as EST, which ignore summer time or mean several places."""
    wanted = word.strip("()").lower()
    return _zones().get(wanted) if "/" in wanted or wanted in ("utc", "gmt") else None


def zone_to_suggest(word: str) -> str | None:
    """For an abbreviation, an offset or a city. None where the word looks like no zone at all."""
    wanted = word.strip("()").lower()
    usual = (zone for zone, words in _MEANT.items() if wanted in words.split())
    cities = (zone for key, zone in _zones().items() if key.endswith(f"/{wanted}"))
    return next(usual, None) or next(cities, None) or ("Europe/Berlin" if _SHORT.fullmatch(word.strip("()")) else None)


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(available_timezones())}
