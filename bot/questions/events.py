"""Takes the date of a meeting, a review or a departure out of a question. It is not the period of the work."""

import re
from dataclasses import replace

from bot.questions.sentence import Role, Token
from bot.questions.time_words import WEEKDAYS

_MEETING = r"(?:1:1|meeting|stand-?up|retro|interview|check-?in|catch-?up|skip[- ]level|all[- ]hands)s?"
_OCCASION = rf"(?:{_MEETING}|(?:review|appraisal|calibration|demo|offsite|call|sync|deadline|last day|packet)s?)"
_WITH = r"(?: with(?: \S+){1,2})?"
_AT = r"(?: (?:on|in|at|by|for))?(?: the)?$"
_BEFORE_ITS_DATE = re.compile(
    rf"\b(?:{_OCCASION}{_WITH} (?:(?:is|are|was|will be)(?: due| coming(?: up)?| scheduled)?|due|coming up){_AT}"
    rf"|(?:(?:have|has|got) (?:a|an|my|our|his|her)(?: \S+)? {_OCCASION}|{_MEETING}){_WITH}(?: on| in| at)?(?: the)?$"
    rf"|(?:leaving|leaves|retiring|retires|quitting|quits|moving on|(?:going|goes) on (?:\w+ )?leave)"
    rf"(?: us| the \w+)?{_AT}|(?:is|'s|will be|am|are) (?:out|off|away|on leave|on holiday)(?: all(?: of)?)?{_AT})"
)
_BEFORE_A_DAY = re.compile(rf"\b{_OCCASION}{_WITH}(?: on)?$")
_HAS_LEFT = re.compile(rf"\b(?:left|quit|retired|resigned)(?: us| the \w+)?{_AT}")
_OPEN_ENDED = ("since", "after", "before", "until")
_PREPOSITIONS = ("on", "in", "at", "by", "the")
_WORDS_BEFORE = 8


def without_event_dates(tokens: list[Token]) -> list[Token]:
    """Returns the tokens without the dates of events.

    In "our 1:1 was on June 10, what has she done since", the date stays as the start of the period.
    """
    points_back = [token.word for token in tokens[-2:]] == ["since", "then"] or tokens[-1].word == "since"
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        if Role.PERIOD not in token.could_be or token.tags or not _is_event_date(tokens, at):
            kept.append(token)
        elif points_back:
            kept.append(replace(token, word=f"since {token.word.removeprefix('on ')}"))
        elif _is_only_the_occasion(tokens, at):
            del kept[len(kept) - len(_clause_before(tokens, at)) :]
        else:
            while kept and kept[-1].word in _PREPOSITIONS:
                kept.pop()
            if kept:
                kept[-1] = replace(kept[-1], stop=kept[-1].stop or token.stop)
    return kept


def _is_event_date(tokens: list[Token], at: int) -> bool:
    """Says whether the period at that position tells when something happens, such as a meeting or a departure."""
    token = tokens[at]
    clause = _clause_before(tokens, at)
    words = [each.word for each in clause]
    before = " ".join(words)
    first_word = token.word.removeprefix("on ").split()[0]
    if any(word in _OPEN_ENDED for word in (*words, first_word)):
        return False
    is_a_day = first_word in (*WEEKDAYS, "today", "tomorrow", "next")
    following = tokens[at + 1].word if at + 1 < len(tokens) and not token.stop else ""
    if is_a_day and re.fullmatch(_OCCASION, following):  # As in "Friday's review".
        return True
    if _BEFORE_ITS_DATE.search(before) or (is_a_day and _BEFORE_A_DAY.search(before)):
        return True
    # "Who left in May" asks about May, and "Ann left in May" does not.
    return bool(_HAS_LEFT.search(before)) and any(map(_is_a_name, clause[:2]))


def _is_only_the_occasion(tokens: list[Token], at: int) -> bool:
    """Says whether the date ends an opening clause that names nothing, before a question that names a person."""
    if not tokens[at].stop or len(_clause_before(tokens, at)) != at:
        return False
    names_nothing = not any(
        token.sure or token.capital or token.strange or token.word == "with" for token in tokens[:at]
    )
    is_a_meeting = any(re.fullmatch(_OCCASION, token.word) for token in tokens[:at])
    return names_nothing and is_a_meeting and any(_is_a_name(token) for token in tokens[at + 1 :])


def _is_a_name(token: Token) -> bool:
    return Role.PERSON in token.could_be and (not token.ordinary or token.typed.istitle())


def _clause_before(tokens: list[Token], at: int) -> list[Token]:
    """Returns the tokens of the same clause that come just before that position, up to a few."""
    start = at
    while start > 0 and at - start < _WORDS_BEFORE and not tokens[start - 1].stop:
        start -= 1
    return tokens[start:at]
