"""The first step of reading: noting what each word could be. The tagger decides which of those it is."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from bot.questions.context import Context
from bot.questions.dates import last_month, read_timing
from bot.questions.directory import Directory
from bot.questions.named_periods import Calendar
from bot.questions.people import MAX_NAME_WORDS, addressed, is_address, people_named
from bot.questions.sentence import Role, Token, joined_up, read_tokens
from bot.questions.tag_phrases import TagGrammar
from bot.questions.time_words import MONTHS, NUMBERS, ORDINALS, WEEKDAYS
from bot.questions.vocabulary import CUES, FILLER, kind_named
from profiles.history.tag_ranges import tags_meant
from profiles.text import word_set

_PATH = re.compile(
    r"(?:[\w.*@~-]*[/\\])+[\w.*@-]*(?:[:#]L?\d[\w:-]*)?|[\w*.-]*\.[a-z]\w{0,5}(?:[:#]L?\d[\w:-]*)?|https?://\S+"
)
_ROUTE = re.compile(r"(?<![^/])(?:\[\[?[\w.-]++\]\]?|\([\w-]++\)(?![^/]))")
"""Web frameworks name files and folders `[id]`, `[[...slug]]` and `(shop)`."""
_TIME_WORDS = {*MONTHS, *NUMBERS, *ORDINALS, *WEEKDAYS} | word_set("""
    a after ago all alltime and annual at autumn back before beginning between christmas commencing current currently
    date day days earlier early end ending ever fall far final following forever fortnight from half history in it last
    late lately later latest latter mid middle moment month monthly months mtd new next now nowadays of one onward
    onwards our overall past period point preceding present prev previous prior qtd quarter quarterly quarters recent
    recently right same since so span spring sprint sprints start starting stretch summer that the these this through
    till time to today tomorrow trailing until up week weekly weeks window winter year years yesterday ytd
""")
_LONGEST_PERIOD = 12
_LONGEST_EVENT = 6
_ABOUT_TAGS = re.compile(r"\d|release|version|tag|\.\.")
"""Every range of tags has one of these."""
_UNITS = re.compile(r"(?:hour|day|week|month|quarter|year|sprint|second|minute)s?")
_PLAIN_LEADS = ("in", "of", "at", "back")
"""They add nothing to a period, and the tagger does better with them outside it."""


class _Found(NamedTuple):
    """Something that was recognised at a position, and may take several tokens."""

    end: int
    """The position after its last token."""
    role: Role
    ids: list[int]


_Finder = Callable[[list[Token], int, str, Context], _Found | None]
"""Finds the thing that starts at a position in the tokens of a text."""


def look_up(text: str, context: Context) -> list[Token]:
    """Returns the text's tokens with what each could be. The words of a name, a quotation or a period become one."""
    tokens = read_tokens(text, context.directory)
    tokens = _join(tokens, text, context, _full_name)
    tokens = _join(tokens, text, context, _quotation)
    tokens = _join_tags(tokens, text, context)
    tokens = _join(tokens, text, context, _period)
    tokens = _join(tokens, text, context, _long_name)
    for token in tokens:
        _note_roles(token, context)
    return tokens


def period_words(token: Token) -> str:
    """Returns the token's words in the form that `read_timing` reads."""
    # "last months recap" has lost an apostrophe.
    words = re.sub(r"\b((?:last|this|previous) (?:month|week|year|quarter))s$", r"\1", token.word)
    if re.fullmatch(r"\S+ [–—-] \S+(?: \d{4})?", token.typed):  # The dash of "May - June" made no token.
        return words.replace(" ", " to ", 1)
    return words


def is_path(typed: str) -> bool:
    """Says whether the word looks like a path, a file's name or a link. "And/or" and "added/removed" do not."""
    lower = typed.lower()
    if lower in ("e.g", "i.e", "w/o", "ci/cd", "i/o"):
        return False
    if "/" in lower and all(part in FILLER or part.endswith("ed") for part in lower.split("/")):
        return False
    return bool(_PATH.fullmatch(_ROUTE.sub("route", typed)))


def _join(tokens: list[Token], text: str, context: Context, find: _Finder) -> list[Token]:
    """Makes one token of each thing that `find` recognises, among the tokens that are not recognised yet."""
    result = []
    at = 0
    while at < len(tokens):
        limit = at
        while limit < len(tokens) and not _is_recognised(tokens[limit]):
            limit += 1
        found = find(tokens[:limit], at, text, context) if limit > at else None
        if found is None:
            result.append(tokens[at])
            at += 1
            continue
        token = joined_up(tokens[at : found.end], text) if found.end > at + 1 else tokens[at]
        token.could_be[found.role] = found.ids
        if found.role is Role.PERSON and (token.capital or not token.ordinary):
            token.sure = Role.PERSON
        result.append(token)
        at = found.end
    return result


def _is_recognised(token: Token) -> bool:
    return bool(token.sure or token.could_be)


def _join_tags(tokens: list[Token], text: str, context: Context) -> list[Token]:
    """Makes one token of each range of tags. Which repository's tags are meant is known only later."""

    @cache
    def exists(typed: str) -> bool:
        return any(tags_meant(typed, tags) for tags in context.history.tags(()).values())

    grammar = TagGrammar(exists, lambda word: bool(context.directory.repos_named(word)), context.today)
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        if found := _tag_range(tokens, at, text, grammar):
            at, token = found
            result.append(token)
        else:
            result.append(tokens[at])
            at += 1
    return result


def _tag_range(tokens: list[Token], first: int, text: str, grammar: TagGrammar) -> tuple[int, Token] | None:
    """Returns where the longest range of tags that starts here ends, and its token."""
    before = tokens[first - 1].word if first else ""
    for last in range(min(first + _LONGEST_PERIOD, len(tokens)), first, -1):
        span = tokens[first:last]
        if any(map(_is_recognised, span)) or any(token.stop for token in span[:-1]):
            continue
        following = tokens[last].word if last < len(tokens) else ""
        if _UNITS.fullmatch(following):  # As in "in 1.5 years".
            continue
        if span[-1].word == "release" and len(span) == 2 and following == "notes":
            continue
        token = joined_up(span, text)
        words = token.word
        if len(span) == 2 and re.search(r" (?:\.{2,3}|→|->) ", token.typed):  # Signs alone make no token.
            words = words.replace(" ", "..")
        if _ABOUT_TAGS.search(words) and (phrase := grammar.read(words, before)):
            return last, replace(token, tags=phrase, could_be={Role.PERIOD: []})
    return None


def _full_name(tokens: list[Token], first: int, text: str, context: Context) -> _Found | None:
    """Finds the longest name of a person that starts here and has several words."""
    directory = context.directory
    if not directory.knows(tokens[first].typed.removeprefix("@")):
        return None
    for end in range(min(first + MAX_NAME_WORDS, len(tokens)), first + 1, -1):
        words = tokens[first:end]
        is_one_shorthand = words[0].start == words[-1].start
        if is_one_shorthand or all(map(_is_word_of_asking, words)) or any(word.possessive for word in words[:-1]):
            continue
        typed = text[words[0].start : words[-1].end].removeprefix("@")
        # "Ann, Lee" are two people, unless somebody is called just that. An initial may have its full stop.
        if words[0].stop and len(words[0].typed) > 2 and not directory.displayed_as(typed):
            continue
        if ids := directory.with_full_name(typed) or directory.with_full_name(typed.removesuffix("s")):
            return _Found(end, Role.PERSON, ids)
    return None


def _is_word_of_asking(token: Token) -> bool:
    return (token.word in FILLER or token.word in CUES) and token.word not in MONTHS and not token.capital


def _quotation(tokens: list[Token], first: int, text: str, context: Context) -> _Found | None:
    """Finds several words inside one pair of quotes or backticks."""
    if not tokens[first].quoted:
        return None
    end = first + 1
    while end < len(tokens) and tokens[end].quoted:
        if re.search('["`]', text[tokens[end - 1].end : tokens[end].start]):  # Another quotation begins.
            break
        end += 1
    return _Found(end, Role.TOPIC, []) if end > first + 1 else None


def _period(tokens: list[Token], first: int, text: str, context: Context) -> _Found | None:
    """Finds the longest period that starts here."""
    lead = tokens[first].word
    before = " ".join(token.word for token in tokens[max(first - 3, 0) : first])
    # In "been up to last week", the first words belong to the verb.
    if lead in _PLAIN_LEADS or (lead == "up" and re.search(r"\b(?:been|got|get|is|was|are|were|am)\b", before)):
        return None
    limit = first
    while limit < min(len(tokens), first + _LONGEST_PERIOD) and _may_be_about_time(tokens[limit]):
        limit += 1
    calendar = Calendar(context.today, last_month(context.today))
    for end in range(limit, first, -1):
        span = tokens[first:end]
        is_broken = any(_ends_a_period(token, following, text) for token, following in pairwise(span))
        if not is_broken and read_timing(period_words(joined_up(span, text)), calendar):
            return _Found(end, Role.PERIOD, [])
    return _dated_event(tokens, first, text, context) if lead == "since" else None


def _ends_a_period(token: Token, following: Token, text: str) -> bool:
    """Says whether punctuation parts the two. The dash of "May - June" and the comma of "May 5, 2025" do not."""
    return token.stop and not re.match(r"\d| [–—-] ", text[token.end :] + " ") and not following.word.isdigit()


def _dated_event(tokens: list[Token], first: int, text: str, context: Context) -> _Found | None:
    """Finds a period such as "since our last 1:1 two weeks ago", where an event comes with its date."""
    for at in range(first + 2, min(first + _LONGEST_EVENT + 1, len(tokens))):
        if tokens[at].word != "since" and (found := _period(tokens, at, text, context)):
            date = joined_up(tokens[at : found.end], text).word
            if read_timing(f"since {date}", Calendar(context.today)) and date not in ("one", "today", "now"):
                return found
    return None


def _may_be_about_time(token: Token) -> bool:
    return any(map(str.isdigit, token.word)) or _TIME_WORDS.issuperset(re.split(r"[–—-]|\.\.", token.word))


def _long_name(tokens: list[Token], first: int, text: str, context: Context) -> _Found | None:
    """Finds the name of a repository or a team that has several words."""
    for end in range(min(first + 4, len(tokens)), first + 1, -1):
        words = tokens[first:end]
        typed = text[words[0].start : words[-1].end]
        if "/" in typed or any(word.stop for word in words[:-1]) or {words[0].word, words[-1].word} & {"team", "the"}:
            continue
        if ids := context.directory.repos_named(typed):
            return _Found(end, Role.REPO, ids)
        if ids := context.directory.teams_named(typed):
            return _Found(end, Role.TEAM, ids)
    return None


def _note_roles(token: Token, context: Context) -> None:
    """Notes what the token could be. A mention or an address can be only one thing."""
    directory, typed = context.directory, token.typed
    if token.sure is Role.TEAM:
        token.could_be[Role.TEAM] = directory.teams_named(token.slack_id or "")
    elif (token.sure and token.could_be) or (token.tags and re.search("[/@]", typed)):
        return
    elif typed[0] == "@" and not token.slack_id and (teams := directory.teams_named(typed[1:])):
        token.sure = Role.TEAM
        token.could_be[Role.TEAM] = teams
    elif is_address(token):
        token.sure = Role.PERSON
        token.could_be[Role.PERSON] = addressed(token, context)
    else:
        _note_roles_of_word(token, directory)


def _note_roles_of_word(token: Token, directory: Directory) -> None:
    typed = token.typed
    # A final "s" may be a possessive without its apostrophe.
    stem = typed if token.ordinary else typed.removesuffix("s")
    is_known = directory.knows(typed) or directory.knows(stem)
    if is_known and (people := people_named(typed, directory)):
        token.could_be[Role.PERSON] = people
    if repos := directory.repos_named(typed) or directory.repos_named(stem):
        token.could_be[Role.REPO] = repos
    if teams := directory.teams_named(typed):
        token.could_be[Role.TEAM] = teams
    if kind_named(token.word):
        token.could_be[Role.KIND] = []
    is_only_a_repo = Role.REPO in token.could_be and "/blob/" not in typed and "/tree/" not in typed
    if is_path(typed) and not is_only_a_repo:
        token.could_be[Role.TOPIC] = []
