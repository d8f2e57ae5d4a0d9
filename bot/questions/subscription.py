"""The words after `subscribe`. Every one must be understood, since a guess would be posted for months."""

import re
from dataclasses import dataclass, field, replace
from datetime import time

from bot.questions.context import Context
from bot.questions.lookups import is_path
from bot.questions.mentions import locate_path
from bot.questions.people import MAX_NAME_WORDS, find_people, surely_names
from bot.questions.question import Problem, Question
from bot.questions.vocabulary import kind_named
from profiles.digests.coverage import matches
from profiles.digests.schedule import WEEKDAYS, Schedule
from profiles.digests.zones import zone_named, zone_to_suggest
from profiles.errors import BylinesError
from profiles.scope import EVERYTHING, WHO, Aspect, Scope

_WORD = re.compile(r'<[^<>]*>|"[^"]+"|[,;]|[^\s,;]+')
_GROUP = re.compile(r"<!subteam\^(\w+)(?:\|[^<>]*)?>")
EXAMPLE = "Try something like “subscribe acme/* for Ann, about caching, weekly on Friday at 14:30 Europe/Berlin”."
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
    rf"|people|work|team|time|zone|timezone|(?:every|each)(?= (?:{'|'.join(day[:3].lower() for day in WEEKDAYS)}))",
}
_PATTERNS = {kind: re.compile(f"(?:{phrase}) ") for kind, phrase in _PHRASES.items()}
_NEEDS_MORE = re.compile(r"\b(?:work|people|team|repo\w*|(?:time|zone|for|by|of|to|from|in|on|and|the|a|only|just)$)\b")
"""Filler that, with nothing named beside it, is a repository that is not known or a sentence that broke off."""
_CLEARS = {
    "all repos": {Aspect.REPOS},
    "everybody": WHO,
    "all paths": {Aspect.PATHS},
    "all topics": {Aspect.TOPIC},
    "all kinds": {Aspect.KINDS},
    "everything": set(Aspect),
}


@dataclass(slots=True)
class SubscriptionRequest:
    """What the words say. Whatever they leave unsaid stays as the subscription has it."""

    scope: Scope = EVERYTHING
    patterns: tuple[str, ...] = ()
    """Of repositories' names."""
    cleared: set[Aspect] = field(default_factory=set)
    timing: dict[str, object] = field(default_factory=dict)
    """Fields of the Schedule, and "how often"."""

    def schedule(self, old: Schedule) -> Schedule:
        said = dict(self.timing)
        often = said.pop("how often", None)
        weekday = old.weekday if often is None else (old.weekday or 0) if often == "weekly" else None
        return replace(old, **{"weekday": weekday, **said})  # type: ignore[arg-type]


def read_subscription(text: str, context: Context) -> SubscriptionRequest:
    reader = WordReader(context, split_words(text))
    said = reader.read_all()
    loose = _NEEDS_MORE.search(" ".join(reader.done))
    named = said.scope != EVERYTHING or said.patterns or said.cleared
    if loose and not (named or (loose[0] in ("time", "zone") and "zone" in said.timing)):
        raise BylinesError(f"I don’t know what “{loose[0]}” stands for here. {EXAMPLE}")
    if reader.leaving_out and not reader.said.scope.without:
        raise BylinesError("Except what? Name a repository, a person, a team, a path or a kind of work.")
    return reader.said


def split_words(text: str) -> list[str]:
    """Splits the text into words, commas, mentions and quotations."""
    return [word.strip('`"') for word in _WORD.findall(text) if word.strip('`"')]


@dataclass
class WordReader:
    """Reads the words from left to right, and raises at the first that it does not understand."""

    context: Context
    words: list[str]
    said: SubscriptionRequest = field(default_factory=SubscriptionRequest)
    leaving_out: bool = False
    done: list[str] = field(default_factory=list)
    said_all: bool = False

    def read_all(self) -> SubscriptionRequest:
        """Takes in every word, and returns what they say."""
        while self.words:
            length = self.read()
            self.done += " ".join(self.words[:length]).lower().split()
            del self.words[:length]
        # "All" means everything only by itself. In "all fixes" it belongs to the fixes.
        if self.said_all and self.said.scope.but(without=None) == EVERYTHING and not self.said.patterns:
            self.said.cleared |= set(Aspect)
        return self.said

    def read(self) -> int:
        """Takes in what the words begin with, and gives how many that was."""
        directory, word = self.context.directory, self.words[0]
        phrase, repos = self._phrase(0), directory.repos_named(word) if word[0] not in "@<" else []
        for length in range(min(MAX_NAME_WORDS, len(self.words)), 0, -1):
            name = self.words[:length]
            if (
                length > 1
                and all(any(map(str.isalnum, part)) for part in name)
                and directory.with_full_name(" ".join(name))
            ):
                return self._person(length)
            is_team = "team" in map(str.lower, name) or not (phrase or repos)
            if is_team and "," not in name and (teams := directory.teams_named(" ".join(name))):
                return self._team(teams, " ".join(name), length)
        if phrase and (not repos or phrase[1][0].count(" ") > 1):
            return self._take(*phrase)
        if phrase and phrase[0] != "filler" and "/" in (whole := directory.repos[repos[0]].name):
            raise BylinesError(f"“{word}” could be the repository {whole}. Give its whole name, or use other words.")
        if group := _GROUP.fullmatch(word):
            return self._team(directory.teams_named(group[1]), "that user group", 1)
        if len(repos) > 1:
            names = " or ".join(directory.repos[repo].name for repo in repos[:5])
            raise BylinesError(f"“{word}” could be {names}. Give the whole name.")
        if "*" in word and not self.leaving_out and any(matches(word, repo.name) for repo in directory.repos.values()):
            self.said.patterns += (word,)
        elif repos and "/blob/" not in word and "/tree/" not in word:
            self._add(Aspect.REPOS, *repos)
        elif zone := zone_named(word):
            self._say("zone", zone)
        elif (
            is_path(word)
            and (place := locate_path(word, self.context))
            and self.context.history.has_path(place[1], place[0])
        ):
            self._add(Aspect.PATHS, place[1])
            self._add(Aspect.REPOS, *(() if self.leaving_out else place[0]))
        elif word.endswith("/") and "://" not in word:
            raise BylinesError(f"No repository has the folder “{word}”.")
        elif "*" in word:
            raise BylinesError(f"No repository matches “{word}”. Say “repos” to see the ones that I track.")
        elif (kind := kind_named(word.lower())) and not directory.is_name(word):
            self._add(Aspect.KINDS, kind)
        else:
            return self._person(self._name_length(0))
        return 1

    def _phrase(self, start: int) -> tuple[str, re.Match[str]] | None:
        rest = " ".join(self.words[start : start + 8]).lower() + " "
        for kind, pattern in _PATTERNS.items():
            # A bare number is not a time: "subscribe 15" could as well be a day.
            if (match := pattern.match(rest)) and not (kind == "time" and match[0].strip().isdigit()):
                return kind, match
        return None

    def _take(self, kind: str, match: re.Match[str]) -> int:
        length = match[0].count(" ")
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
        elif kind in _CLEARS:
            self.said.cleared |= _CLEARS[kind]
        elif kind == "all":
            self.said_all = True
        elif kind == "own team":
            self._team(self.context.history.own_teams(), "“my team”", length)
        elif kind == "topic":
            return length + self._topic(length)
        self.leaving_out |= kind == "except"
        return length

    def _add(self, aspect: Aspect, *values: object) -> None:
        scope = self.said.scope
        old = getattr(scope.left_out if self.leaving_out else scope, aspect) or ()
        change = (
            {aspect.value: values[0] if aspect is Aspect.TOPIC else tuple(dict.fromkeys((*old, *values)))}
            if values
            else {}
        )
        self.said.scope = scope.leaving_out(**change) if self.leaving_out else scope.but(**change)

    def _say(self, what: str, value: object) -> None:
        if self.said.timing.setdefault(what, value) != value:
            raise BylinesError("A channel has one schedule: monthly on a date or weekly on a weekday, at one time.")

    def _name_length(self, start: int) -> int:
        """A name goes on while its words could be nothing else, so that an unknown "Ann Sample" is not the only Ann."""
        end = start + 1
        while self.words[start][0] not in "@<" and end < len(self.words) and not self._phrase(end):
            word, directory = self.words[end], self.context.directory
            if word[0] in "@<" or "*" in word or "/" in word or directory.repos_named(word) or zone_named(word):
                break
            end += 1
        return end - start

    def _topic(self, start: int) -> int:
        length = self._name_length(start) if start < len(self.words) else 0
        topic = " ".join(self.words[start : start + length])
        if not (topic and self.context.history.mentions(topic)):
            raise BylinesError(
                f"No commit mentions “{topic}”. Try another word." if topic else "About what? Name the topic."
            )
        self._add(Aspect.TOPIC, topic)
        return length

    def _team(self, teams: list[int], typed: str, length: int) -> int:
        if len(teams) != 1:
            names = " or ".join(self.context.directory.teams[team].name for team in teams[:5])
            raise BylinesError(
                f"{typed} could be {names}. Name one."
                if teams
                else f"I know no team for {typed}. Say “teams” to see or make one."
            )
        self._add(Aspect.TEAMS, *teams)
        return length

    def _person(self, length: int) -> int:
        typed = " ".join(self.words[:length])
        found, word = find_people(typed, self.context), self.words[0]
        expected = bool({"for", "by", "from", "of"} & set(self.done)) or self.leaving_out
        may_be_zone = isinstance(found, Question) or ("at" in self.said.timing and length == 1 and not expected)
        if may_be_zone and (zone := zone_to_suggest(word)) and ("at" in self.said.timing or word.isupper()):
            raise BylinesError(f"I can’t go by “{word}” as a time zone. Give a region and a city, such as {zone}.")
        if isinstance(found, Question):
            raise BylinesError(self._doubt(typed, found))
        if not surely_names(typed, name := self.context.directory.people[found[0]].name, expected=expected):
            raise BylinesError(f"I know no repository or team called “{typed}”. If you mean {name}, @mention them.")
        self._add(Aspect.PEOPLE, *found)
        return length

    def _doubt(self, typed: str, doubt: Question) -> str:
        directory, options = self.context.directory, [choice.label for choice in doubt.choices[:5]]
        if doubt.problem is Problem.AMBIGUOUS_PERSON:
            return f"“{typed}” could be {' or '.join(options)}. Give the whole name or an @mention."
        if doubt.problem is Problem.UNKNOWN_ASKER or typed.startswith("<@"):
            return f"I know of no commits by {doubt.argument or 'you'}. Give the name that git has."
        if "://" in typed:
            return f"I track no repository at “{typed}”. Say “repos” to see the ones that I track."
        # A person is suggested only for a slip in their name. Names that merely look alike are strangers'.
        options = [directory.people[person].name for person in directory.mistyped(typed)]
        if not typed.startswith("@"):
            options += [directory.repos[repo].name for repo in directory.nearest_repos(typed)]
        cure = f"Did you mean {' or '.join(options)}?" if options else EXAMPLE
        return f"I don’t know “{typed}” as a repository, a person, a team, a path, a time or a time zone. {cure}"


def _time(match: re.Match[str]) -> time:
    if match["named"]:
        return time(0 if match["named"] == "midnight" else 12)
    hour, minute, half = int(match["hour"]), int(match["minute"] or 0), match["half"]
    if minute > 59 or hour not in (range(1, 13) if half else range(24)):
        raise BylinesError(f"“{match[0].strip()}” is no time of day. Try “at 14:30” or “at 2pm”.")
    return time(hour % 12 + (12 if half == "p" else 0) if half else hour, minute)
