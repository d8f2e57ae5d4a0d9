"""The words after `subscribe`. Every one must be understood, since a guess would be posted for months."""

import re
from dataclasses import dataclass, field, replace
from datetime import time
from zoneinfo import available_timezones

from bot.questions.context import Context
from bot.questions.people import MAX_NAME_WORDS, find_people
from bot.questions.question import Problem, Question
from profiles.digests.coverage import matches
from profiles.digests.schedule import WEEKDAYS, Schedule
from profiles.errors import BylinesError

_WORD = re.compile(r"<[^>]*>|[,;]|[^\s,;]+")
_EXAMPLE = "Try something like “subscribe acme/* for Ann, weekly on Friday at 14:30 Europe/Berlin”."
_ORDINALS = {"first": 1, "second": 2, "third": 3, "last": 31}
_PHRASES = {
    "time": r"(?:at )?(?:(?P<named>noon|midday|midnight)|(?P<hour>\d{1,2})(?:[:.](?P<minute>\d\d))?"
    r"(?: ?(?P<half>[ap])\.?m\.?| o'clock)?)",
    "weekday": r"(?P<name>mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|(?:|s|nes|rs|ur)days?)?",
    "day": r"(?:(?:on (?:the )?(?:day )?|day )(?P<number>\d+)|(?P<nth>\d+)(?:st|nd|rd|th)"
    rf"|(?P<word>{'|'.join(_ORDINALS)})(?= (?:day |of |at |, |$)))(?: day)?(?: of (?:the|each|every) month)?",
    "weekly": r"weekly|(?:every|each|once a|per) week",
    "monthly": r"monthly|(?:every|each|once a|per) month",
    "everything": r"everything|all(?: (?:the )?repos(?:itories)?)?",
    "filler": r"[,;&]|and|for|by|of|to|from|in|on|the|a|only|just|digests?|repos?|repositor(?:y|ies)|people|work"
    rf"|time|zone|timezone|(?:every|each)(?= (?:{'|'.join(day[:3].lower() for day in WEEKDAYS)}))",
}
_PATTERNS = {kind: re.compile(f"(?:{phrase}) ") for kind, phrase in _PHRASES.items()}


@dataclass(frozen=True, slots=True)
class SubscriptionRequest:
    schedule: Schedule
    repos: tuple[int, ...]
    patterns: tuple[str, ...]
    people: tuple[int, ...]


def read_subscription(text: str, context: Context) -> SubscriptionRequest:
    reader = _Reader(context, [word.strip('`"') for word in _WORD.findall(text) if word.strip('`"')])
    while reader.words:
        del reader.words[: reader.read()]
    return SubscriptionRequest(reader.schedule(), tuple(reader.repos), tuple(reader.patterns), tuple(reader.people))


@dataclass
class _Reader:
    context: Context
    words: list[str]
    said: dict[str, object] = field(default_factory=dict)
    """Fields of the Schedule, and "how often"."""
    repos: dict[int, None] = field(default_factory=dict)
    patterns: dict[str, None] = field(default_factory=dict)
    people: dict[int, None] = field(default_factory=dict)

    def read(self) -> int:
        """Takes in what the words begin with, and gives how many that was."""
        directory, word = self.context.directory, self.words[0]
        for length in range(min(MAX_NAME_WORDS, len(self.words)), 1, -1):
            name = self.words[:length]
            if all(any(map(str.isalnum, part)) for part in name) and directory.with_full_name(" ".join(name)):
                return self._person(length)
        if phrase := self._phrase(0):
            self._take(*phrase)
            return phrase[1][0].count(" ")
        if "*" in word:
            if not any(matches(word, repo.name) for repo in directory.repos.values()):
                raise BylinesError(f"No repository matches “{word}”. Say “repos” to see the ones that I track.")
            self.patterns[word] = None
        elif repos := directory.repos_named(word) if word[0] not in "@<" else None:
            if len(repos) > 1:
                names = " or ".join(directory.repos[repo].name for repo in repos[:5])
                raise BylinesError(f"“{word}” could be {names}. Give the whole name.")
            self.repos[repos[0]] = None
        elif zone := _zone(word):
            self._say("zone", zone)
        else:
            return self._person(self._name_length())
        return 1

    def schedule(self) -> Schedule:
        said = dict(self.said)
        weekly = said.pop("how often", None) == "weekly"
        return replace(Schedule(weekday=0 if weekly else None), **said)  # type: ignore[arg-type]

    def _phrase(self, start: int) -> tuple[str, re.Match[str]] | None:
        rest = " ".join(self.words[start : start + 8]).lower() + " "
        for kind, pattern in _PATTERNS.items():
            # A bare number is not a time: "subscribe 15" could as well be a day.
            if (match := pattern.match(rest)) and not (kind == "time" and match[0].strip().isdigit()):
                return kind, match
        return None

    def _take(self, kind: str, match: re.Match[str]) -> None:
        if kind == "time":
            self._say("at", _time(match))
        elif kind == "weekday":
            self._say("weekday", [day[:3].lower() for day in WEEKDAYS].index(match["name"]))
            self._say("how often", "weekly")
        elif kind == "day":
            day = _ORDINALS.get(match["word"]) or int(match["number"] or match["nth"])
            if not 1 <= day <= 31:
                raise BylinesError(f"No month has a day {day}. Choose one from the 1st to the 31st.")
            self._say("day", day)
            self._say("how often", "monthly")
        elif kind in ("weekly", "monthly"):
            self._say("how often", kind)
        elif kind == "everything":
            self.patterns["*"] = None

    def _say(self, what: str, value: object) -> None:
        if self.said.setdefault(what, value) != value:
            raise BylinesError("A channel has one schedule: monthly on a date or weekly on a weekday, at one time.")

    def _name_length(self) -> int:
        """A name goes on while its words could be nothing else, so that an unknown "Ann Sample" is not the only Ann."""
        length = 1
        while length < len(self.words) and self.words[0][0] not in "@<" and not self._phrase(length):
            word = self.words[length]
            if word[0] in "@<" or "*" in word or "/" in word or self.context.directory.repos_named(word) or _zone(word):
                break
            length += 1
        return length

    def _person(self, length: int) -> int:
        typed = " ".join(self.words[:length])
        found = find_people(typed, self.context)
        if isinstance(found, Question):
            raise BylinesError(self._doubt(typed, found))
        self.people |= dict.fromkeys(found)
        return length

    def _doubt(self, typed: str, doubt: Question) -> str:
        directory, options = self.context.directory, [choice.label for choice in doubt.choices[:5]]
        if doubt.problem is Problem.AMBIGUOUS_PERSON:
            return f"“{typed}” could be {' or '.join(options)}. Give the whole name or an @mention."
        if doubt.problem is Problem.UNKNOWN_ASKER or typed.startswith("<@"):
            return f"I know of no commits by {doubt.argument or 'you'}. Give the name that git has."
        options += [directory.repos[repo].name for repo in directory.nearest_repos(typed)]
        cure = f"Did you mean {' or '.join(options)}?" if options else _EXAMPLE
        return f"I don’t know “{typed}” as a repository, a person, a time or a time zone. {cure}"


def _time(match: re.Match[str]) -> time:
    if match["named"]:
        return time(0 if match["named"] == "midnight" else 12)
    hour, minute, half = int(match["hour"]), int(match["minute"] or 0), match["half"]
    if minute > 59 or hour not in (range(1, 13) if half else range(24)):
        raise BylinesError(f"“{match[0].strip()}” is no time of day. Try “at 14:30” or “at 2pm”.")
    return time(hour % 12 + (12 if half == "p" else 0) if half else hour, minute)


def _zone(word: str) -> str | None:
    """Not abbreviations such as EST, which ignore summer time or mean several places."""
    wanted = word.strip("()").lower()
    if "/" not in wanted and wanted not in ("utc", "gmt"):
        return None
    return next((zone for zone in available_timezones() if zone.lower() == wanted), None)
