"""The first step of reading: noting what each word could be. The tagger decides which of those it is."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import pairwise

from bot.questions.context import Context
from bot.questions.dates import MONTHS, NUMBERS, ORDINALS, WEEKDAYS, Calendar, last_month, read_timing
from bot.questions.people import MAX_NAME_WORDS, addressed, is_address, people_named
from bot.questions.sentence import Role, Token, joined_up, read_tokens
from bot.questions.tag_phrases import TagGrammar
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

_Joiner = Callable[[list[Token], int, str, Context], tuple[int, Role, list[int]] | None]
"""Given the tokens and a place, where the thing that starts there ends, and what it is."""


def look_up(text: str, context: Context) -> list[Token]:
    tokens = read_tokens(text, context.directory)
    for joiner in (_full_name, _quotation):
        tokens = _join(tokens, text, context, joiner)
    tokens = _join_tags(tokens, text, context)
    for joiner in (_period, _long_name):
        tokens = _join(tokens, text, context, joiner)
    for token in tokens:
        _note(token, context)
    return tokens


def period_words(token: Token) -> str:
    """As `dates` reads them."""
    # "last months recap" has lost an apostrophe.
    words = re.sub(r"\b((?:last|this|previous) (?:month|week|year|quarter))s$", r"\1", token.word)
    return words.replace(" ", " to ", 1) if re.fullmatch(r"\S+ [–—-] \S+(?: \d{4})?", token.typed) else words


def is_path(typed: str) -> bool:
    either = "/" in typed and all(part in FILLER or part.endswith("ed") for part in typed.lower().split("/"))
    plain = _ROUTE.sub("route", typed)
    return bool(_PATH.fullmatch(plain)) and not either and typed.lower() not in ("e.g", "i.e", "w/o", "ci/cd", "i/o")


def _join(tokens: list[Token], text: str, context: Context, joiner: _Joiner) -> list[Token]:
    result, at = [], 0
    while at < len(tokens):
        free = next((end for end in range(at, len(tokens)) if tokens[end].sure or tokens[end].could_be), len(tokens))
        end, role, ids = (joiner(tokens[:free], at, text, context) if free > at else None) or (at + 1, None, [])
        token = joined_up(tokens[at:end], text) if end - at > 1 else tokens[at]
        if role:
            token.could_be[role] = ids
            token.sure = role if role is Role.PERSON and (token.capital or not token.ordinary) else None
        result.append(token)
        at = end
    return result


def _join_tags(tokens: list[Token], text: str, context: Context) -> list[Token]:
    """Makes one token of each range of tags. Which repository's tags are meant is known only later."""

    @cache
    def exists(typed: str) -> bool:
        return any(tags_meant(typed, tags) for tags in context.history.tags(()).values())

    grammar = TagGrammar(exists, lambda word: bool(context.directory.repos_named(word)), context.today)
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        at, token = _tag_range(tokens, at, text, grammar) or (at + 1, tokens[at])
        result.append(token)
    return result


def _tag_range(tokens: list[Token], first: int, text: str, grammar: TagGrammar) -> tuple[int, Token] | None:
    """Returns where the longest range of tags that starts here ends, and its token."""
    before = tokens[first - 1].word if first else ""
    for last in range(min(first + _LONGEST_PERIOD, len(tokens)), first, -1):
        span = tokens[first:last]
        if any(token.sure or token.could_be for token in span) or any(token.stop for token in span[:-1]):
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


def _full_name(tokens: list[Token], first: int, text: str, context: Context) -> tuple[int, Role, list[int]] | None:
    directory = context.directory
    if not directory.knows(tokens[first].typed.removeprefix("@")):
        return None
    for last in range(min(first + MAX_NAME_WORDS, len(tokens)), first + 1, -1):
        words, typed = tokens[first:last], text[tokens[first].start : tokens[last - 1].end].removeprefix("@")
        plain = all(word.word in FILLER | CUES and word.word not in MONTHS and not word.capital for word in words)
        if plain or any(word.possessive for word in words[:-1]) or words[0].start == words[-1].start:
            continue
        ids = directory.with_full_name(typed) or directory.with_full_name(typed.removesuffix("s"))
        if ids and not (words[0].stop and len(words[0].typed) > 2 and not directory.displayed_as(typed)):
            return last, Role.PERSON, ids
    return None


def _quotation(tokens: list[Token], first: int, text: str, context: Context) -> tuple[int, Role, list[int]] | None:
    last = first + 1
    while (
        last < len(tokens)
        and tokens[last].quoted
        and not re.search('["`]', text[tokens[last - 1].end : tokens[last].start])
    ):
        last += 1
    return (last, Role.TOPIC, []) if tokens[first].quoted and last - first > 1 else None


def _period(tokens: list[Token], first: int, text: str, context: Context) -> tuple[int, Role, list[int]] | None:
    """The longest that starts here."""
    lead, today = tokens[first].word, context.today
    before = " ".join(token.word for token in tokens[max(first - 3, 0) : first])
    # In "been up to last week", the first words belong to the verb.
    if lead in _PLAIN_LEADS or (lead == "up" and re.search(r"\b(?:been|got|get|is|was|are|were|am)\b", before)):
        return None
    reach = first
    while reach < min(len(tokens), first + _LONGEST_PERIOD) and _is_timely(tokens[reach]):
        reach += 1
    calendar = Calendar(today, last_month(today))
    for last in range(reach, first, -1):
        span = tokens[first:last]
        broken = any(
            one.stop and not re.match(r"\d| [–—-] ", text[one.end :] + " ") and not other.word.isdigit()
            for one, other in pairwise(span)
        )
        if not broken and read_timing(period_words(joined_up(span, text)), calendar):
            return last, Role.PERIOD, []
    return _dated_event(tokens, first, text, context) if lead == "since" else None


def _dated_event(tokens: list[Token], first: int, text: str, context: Context) -> tuple[int, Role, list[int]] | None:
    """As in "since our last 1:1 two weeks ago", where the event comes with its date."""
    for at in range(first + 2, min(first + _LONGEST_EVENT + 1, len(tokens))):
        if tokens[at].word != "since" and (found := _period(tokens, at, text, context)):
            date = joined_up(tokens[at : found[0]], text).word
            if read_timing(f"since {date}", Calendar(context.today)) and date not in ("one", "today", "now"):
                return found
    return None


def _is_timely(token: Token) -> bool:
    return any(map(str.isdigit, token.word)) or _TIME_WORDS.issuperset(re.split(r"[–—-]|\.\.", token.word))


def _long_name(tokens: list[Token], first: int, text: str, context: Context) -> tuple[int, Role, list[int]] | None:
    """A repository or a team of several words."""
    for last in range(min(first + 4, len(tokens)), first + 1, -1):
        words, typed = tokens[first:last], text[tokens[first].start : tokens[last - 1].end]
        if "/" in typed or any(word.stop for word in words[:-1]) or {words[0].word, words[-1].word} & {"team", "the"}:
            continue
        if ids := context.directory.repos_named(typed):
            return last, Role.REPO, ids
        if ids := context.directory.teams_named(typed):
            return last, Role.TEAM, ids
    return None


def _note(token: Token, context: Context) -> None:
    directory, typed = context.directory, token.typed
    if token.sure is Role.TEAM:
        token.could_be[Role.TEAM] = directory.teams_named(token.slack_id or "")
    elif (token.sure and token.could_be) or (token.tags and re.search("[/@]", typed)):
        return
    elif typed[0] == "@" and not token.slack_id and (teams := directory.teams_named(typed[1:])):
        token.sure, token.could_be[Role.TEAM] = Role.TEAM, teams
    elif is_address(token):
        token.sure, token.could_be[Role.PERSON] = Role.PERSON, addressed(token, context)
    else:
        bare = [typed, typed[:-1]] if typed.endswith("s") and not token.ordinary else [typed]
        found = {
            Role.PERSON: people_named(typed, directory) if any(map(directory.knows, bare)) else [],
            Role.REPO: next(filter(None, map(directory.repos_named, bare)), []),
            Role.TEAM: directory.teams_named(typed),
        }
        token.could_be |= {role: ids for role, ids in found.items() if ids}
        token.could_be |= {Role.KIND: []} if kind_named(token.word) else {}
        token.could_be |= (
            {Role.TOPIC: []}
            if is_path(typed) and (Role.REPO not in token.could_be or "/blob/" in typed or "/tree/" in typed)
            else {}
        )
