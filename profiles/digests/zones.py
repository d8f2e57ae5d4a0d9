"""Time zones as people type them."""

import re
from functools import cache
from zoneinfo import available_timezones

_ABBREVIATIONS = {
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
_ABBREVIATION_OR_OFFSET = re.compile(r"[A-Z]{1,4}T|(?i:utc|gmt)?[+-]\d[\d:]*")


def zone_named(word: str) -> str | None:
    """Returns the zone with a name such as Europe/Berlin or UTC, in any case.

    It takes no abbreviation such as EST, because those ignore summer time or mean several places.
    """
    wanted = word.strip("()").lower()
    return _zones().get(wanted) if "/" in wanted or wanted in ("utc", "gmt") else None


def zone_to_suggest(word: str) -> str | None:
    """Returns a zone to suggest for an abbreviation, an offset or a city, or None if the word looks like no zone."""
    word = word.strip("()")
    for zone, abbreviations in _ABBREVIATIONS.items():
        if word.lower() in abbreviations.split():
            return zone
    for key, zone in _zones().items():
        if key.endswith(f"/{word.lower()}"):
            return zone
    if _ABBREVIATION_OR_OFFSET.fullmatch(word):
        return "Europe/Berlin"  # Which zone is meant is not known, so this only shows the form of a name.
    return None


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(available_timezones())}
