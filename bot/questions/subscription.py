"""Reads the words after `subscribe`. Every one must be understood, since a guess would be posted for months."""

import re
from dataclasses import dataclass, field, replace

from bot.questions.context import Context
from bot.questions.lookups import is_path
from bot.questions.mentions import locate_path
from bot.questions.people import MAX_NAME_WORDS, find_people, surely_names
from bot.questions.question import Problem, Question
from bot.questions.subscription_phrases import FixedPhrase, day_of_month, phrase_opening, time_of_day, weekday_number
from bot.questions.vocabulary import kind_named
from profiles.digests.coverage import matches
from profiles.digests.schedule import Schedule
from profiles.digests.zones import zone_named, zone_to_suggest
from profiles.errors import BylinesError
from profiles.scope import EVERYTHING, WHO, Aspect, Scope

_WORD = re.compile(r'<[^<>]*>|"[^"]+"|[,;]|[^\s,;]+')
_GROUP = re.compile(r"<!subteam\^(\w+)(?:\|[^<>]*)?>")
EXAMPLE = "Try something like “subscribe acme/* for Ann, about caching, weekly on Friday at 14:30 Europe/Berlin”."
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
"""The parts of a subscription from which each phrase takes every limit."""


@dataclass(slots=True)
class SubscriptionRequest:
    """What the words say. Whatever they leave unsaid stays as the subscription has it."""

    scope: Scope = EVERYTHING
    patterns: tuple[str, ...] = ()
    """Patterns of repositories' names, such as "acme/*"."""
    cleared: set[Aspect] = field(default_factory=set)
    """The parts that are no longer to be limited, as the repositories are after "all repos"."""
    timing: dict[str, object] = field(default_factory=dict)
    """The fields of a `Schedule` that were given, by name, and "how often", which is "weekly" or "monthly"."""

    def schedule(self, old: Schedule) -> Schedule:
        """Returns the old schedule with the requested changes. A weekly one with no weekday is on Mondays."""
        changes = dict(self.timing)
        how_often = changes.pop("how often", None)
        if how_often == "weekly":
            changes.setdefault("weekday", old.weekday or 0)
        elif how_often == "monthly":
            changes.setdefault("weekday", None)
        return replace(old, **changes)  # type: ignore[arg-type]


def read_subscription(text: str, context: Context) -> SubscriptionRequest:
    """Returns what the words ask for. It raises BylinesError, with advice, if any of them is not understood."""
    reader = WordReader(context, split_words(text))
    request = reader.read_all()
    names_something = request.scope != EVERYTHING or request.patterns or request.cleared
    dangling = _NEEDS_MORE.search(" ".join(reader.words_read))
    if dangling and not names_something:
        belongs_to_zone = dangling[0] in ("time", "zone") and "zone" in request.timing
        if not belongs_to_zone:
            raise BylinesError(f"I don’t know what “{dangling[0]}” stands for here. {EXAMPLE}")
    if reader.leaving_out and not request.scope.without:
        raise BylinesError("Except what? Name a repository, a person, a team, a path or a kind of work.")
    return request


def split_words(text: str) -> list[str]:
    """Splits the text into words, commas, mentions and quotations."""
    return [word.strip('`"') for word in _WORD.findall(text) if word.strip('`"')]


@dataclass
class WordReader:
    """Reads the words from left to right, and raises at the first that it does not understand."""

    context: Context
    words: list[str]
    """The words that are still to be read."""
    request: SubscriptionRequest = field(default_factory=SubscriptionRequest)
    leaving_out: bool = False
    """Whether a word such as "except" has been read, so that what is named from here on is left out."""
    words_read: list[str] = field(default_factory=list)
    has_bare_all: bool = False

    def read_all(self) -> SubscriptionRequest:
        """Takes in every word, and returns what they say."""
        while self.words:
            length = self.read_next()
            self.words_read += " ".join(self.words[:length]).lower().split()
            del self.words[:length]
        # "All" means everything only by itself. In "all fixes" it belongs to the fixes.
        if self.has_bare_all and self.request.scope.but(without=None) == EVERYTHING and not self.request.patterns:
            self.request.cleared |= set(Aspect)
        return self.request

    def read_next(self) -> int:
        """Takes in what the remaining words begin with, and returns how many words that was."""
        directory = self.context.directory
        word = self.words[0]
        phrase = self._phrase(0)
        repos = [] if word.startswith(("@", "<")) else directory.repos_named(word)
        if length := self._read_full_name_or_team(has_other_meaning=bool(phrase or repos)):
            return length
        if phrase and (not repos or phrase.length > 1):
            return self._read_phrase(phrase)
        if phrase and phrase.meaning != "filler":
            whole = directory.repos[repos[0]].name
            if "/" in whole:
                raise BylinesError(
                    f"“{word}” could be the repository {whole}. Give its whole name, or use other words."
                )
        if group := _GROUP.fullmatch(word):
            self._add_team(directory.teams_named(group[1]), "that user group")
            return 1
        if self._read_single_word(word, repos):
            return 1
        return self._read_person(self._name_length(0))

    def _read_full_name_or_team(self, *, has_other_meaning: bool) -> int:
        """Takes in the longest full name or team that the words begin with, and returns its length, or else 0.

        If the first word `has_other_meaning`, a team counts only with the word "team" in its name.
        """
        directory = self.context.directory
        for length in range(min(MAX_NAME_WORDS, len(self.words)), 0, -1):
            words = self.words[:length]
            name = " ".join(words)
            has_no_signs = all(any(map(str.isalnum, word)) for word in words)
            if length > 1 and has_no_signs and directory.with_full_name(name):
                return self._read_person(length)
            may_be_a_team = "team" in map(str.lower, words) or not has_other_meaning
            if may_be_a_team and "," not in words and (teams := directory.teams_named(name)):
                self._add_team(teams, name)
                return length
        return 0

    def _read_single_word(self, word: str, repos: list[int]) -> bool:
        """Takes in a pattern, a repository, a time zone, a path or a kind of work, and says whether it was one."""
        directory = self.context.directory
        if len(repos) > 1:
            names = " or ".join(directory.repos[repo].name for repo in repos[:5])
            raise BylinesError(f"“{word}” could be {names}. Give the whole name.")
        if "*" in word and not self.leaving_out and any(matches(word, repo.name) for repo in directory.repos.values()):
            self.request.patterns += (word,)
        elif repos and "/blob/" not in word and "/tree/" not in word:
            self._add(Aspect.REPOS, *repos)
        elif zone := zone_named(word):
            self._set_timing("zone", zone)
        elif place := self._known_path(word):
            its_repos, path = place
            self._add(Aspect.PATHS, path)
            if its_repos and not self.leaving_out:
                self._add(Aspect.REPOS, *its_repos)
        elif word.endswith("/") and "://" not in word:
            raise BylinesError(f"No repository has the folder “{word}”.")
        elif "*" in word:
            raise BylinesError(f"No repository matches “{word}”. Say “repos” to see the ones that I track.")
        elif (kind := kind_named(word.lower())) and not directory.is_name(word):
            self._add(Aspect.KINDS, kind)
        else:
            return False
        return True

    def _known_path(self, word: str) -> tuple[list[int], str] | None:
        """Returns the repositories that the word names and the path in them, if it is a path that exists."""
        place = locate_path(word, self.context) if is_path(word) else None
        if place is None:
            return None
        repos, path = place
        return place if self.context.history.has_path(path, repos) else None

    def _phrase(self, start: int) -> FixedPhrase | None:
        """Returns the fixed phrase that begins at that position, if any."""
        return phrase_opening(self.words[start:])

    def _read_phrase(self, phrase: FixedPhrase) -> int:
        """Does what the phrase says, and returns how many words it took."""
        meaning, match = phrase
        if meaning == "time":
            self._set_timing("at", time_of_day(match))
        elif meaning == "weekday":
            self._set_timing("weekday", weekday_number(match))
            self._set_timing("how often", "weekly")
        elif meaning == "day":
            self._set_timing("day", day_of_month(match))
            self._set_timing("how often", "monthly")
        elif meaning in ("weekly", "monthly"):
            self._set_timing("how often", meaning)
        elif meaning in _CLEARS:
            self.request.cleared |= _CLEARS[meaning]
        elif meaning == "all":
            self.has_bare_all = True
        elif meaning == "own team":
            self._add_team(self.context.history.own_teams(), "“my team”")
        elif meaning == "topic":
            return phrase.length + self._read_topic(phrase.length)
        elif meaning == "except":
            self.leaving_out = True
        return phrase.length

    def _add(self, aspect: Aspect, *values: object) -> None:
        """Adds the values to a part of the scope, or to what it leaves out. A topic replaces the one before."""
        scope = self.request.scope
        if aspect is Aspect.TOPIC:
            new = values[0]
        else:
            old = getattr(scope.left_out if self.leaving_out else scope, aspect) or ()
            new = tuple(dict.fromkeys((*old, *values)))
        change = {aspect.value: new}
        self.request.scope = scope.leaving_out(**change) if self.leaving_out else scope.but(**change)

    def _set_timing(self, what: str, value: object) -> None:
        """Sets one field of the schedule, and raises if earlier words have set it otherwise."""
        if self.request.timing.setdefault(what, value) != value:
            raise BylinesError("A channel has one schedule: monthly on a date or weekly on a weekday, at one time.")

    def _name_length(self, start: int) -> int:
        """Returns how many words the name that begins there has.

        A name goes on while its words could be nothing else, so that an unknown "Ann Sample" is not the only Ann.
        """
        if self.words[start].startswith(("@", "<")):
            return 1
        end = start + 1
        while end < len(self.words) and not self._phrase(end):
            word = self.words[end]
            if word.startswith(("@", "<")) or "*" in word or "/" in word:
                break
            if self.context.directory.repos_named(word) or zone_named(word):
                break
            end += 1
        return end - start

    def _read_topic(self, start: int) -> int:
        """Takes in the topic that begins at that position, and returns its length."""
        if start >= len(self.words):
            raise BylinesError("About what? Name the topic.")
        length = self._name_length(start)
        topic = " ".join(self.words[start : start + length])
        if not self.context.history.mentions(topic):
            raise BylinesError(f"No commit mentions “{topic}”. Try another word.")
        self._add(Aspect.TOPIC, topic)
        return length

    def _add_team(self, teams: list[int], typed: str) -> None:
        """Adds the team, and raises unless there is exactly one that the words can mean."""
        if not teams:
            raise BylinesError(f"I know no team for {typed}. Say “teams” to see or make one.")
        if len(teams) > 1:
            names = " or ".join(self.context.directory.teams[team].name for team in teams[:5])
            raise BylinesError(f"{typed} could be {names}. Name one.")
        self._add(Aspect.TEAMS, *teams)

    def _read_person(self, length: int) -> int:
        """Takes in that many words as a person's name, and raises unless they surely are one."""
        word = self.words[0]
        typed = " ".join(self.words[:length])
        found = find_people(typed, self.context)
        expected = bool({"for", "by", "from", "of"} & set(self.words_read)) or self.leaving_out
        follows_a_time = "at" in self.request.timing
        may_be_no_person = isinstance(found, Question) or (follows_a_time and length == 1 and not expected)
        if may_be_no_person and (follows_a_time or word.isupper()) and (zone := zone_to_suggest(word)):
            raise BylinesError(f"I can’t go by “{word}” as a time zone. Give a region and a city, such as {zone}.")
        if isinstance(found, Question):
            raise BylinesError(self._advice_on_name(typed, found))
        name = self.context.directory.people[found[0]].name
        if not surely_names(typed, name, expected=expected):
            raise BylinesError(f"I know no repository or team called “{typed}”. If you mean {name}, @mention them.")
        self._add(Aspect.PEOPLE, *found)
        return length

    def _advice_on_name(self, typed: str, doubt: Question) -> str:
        """Returns the error's text for a name that is unknown or ambiguous."""
        directory = self.context.directory
        if doubt.problem is Problem.AMBIGUOUS_PERSON:
            options = [choice.label for choice in doubt.choices[:5]]
            return f"“{typed}” could be {' or '.join(options)}. Give the whole name or an @mention."
        if doubt.problem is Problem.UNKNOWN_ASKER or typed.startswith("<@"):
            return f"I know of no commits by {doubt.argument or 'you'}. Give the name that git has."
        if "://" in typed:
            return f"I track no repository at “{typed}”. Say “repos” to see the ones that I track."
        # A person is suggested only for a slip in their name. Names that merely look alike are strangers'.
        options = [directory.people[person].name for person in directory.mistyped(typed)]
        if not typed.startswith("@"):
            options += [directory.repos[repo].name for repo in directory.nearest_repos(typed)]
        advice = f"Did you mean {' or '.join(options)}?" if options else EXAMPLE
        return f"I don’t know “{typed}” as a repository, a person, a team, a path, a time or a time zone. {advice}"
