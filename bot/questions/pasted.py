"""A commit subject or an error message, pasted after "who knows about". It is the topic, whatever words it holds."""

import re
from dataclasses import replace

from bot.questions.context import Context
from bot.questions.dates import parse_period
from bot.questions.directory import Directory
from bot.questions.doubts import Name, resolve
from bot.questions.mentions import MAX_TOPIC
from bot.questions.people import list_people
from bot.questions.question import Intent, Question
from bot.questions.sentence import Role
from bot.questions.vocabulary import CHANGES, FILLER, is_ordinary, stems
from profiles.periods import Period

_ASKING = re.compile(
    r"(?:who (?:knows|(?:should|can|do) i (?:ask|talk to)) about|who knows|experts(?: on| for)?):? (.+)", re.IGNORECASE
)
_TAGGED = re.compile(r"\[[^\]]+\]|[\w./*-]+(?:, ?[\w./-]+)*(?: ?\([^)]*\))?!?: |.*\(#\d+\)")
_TALK = re.compile(
    r"\? +\w|\b(?:i|i'm|im|me|my|who|anyone|someone|well enough"
    r"|(?:on|in) (?:the|our) team|around here|and (?:can|could|is))\b"
    r"|\b(?:please|pls|plz|thanks|thx|asap|best|the most|anymore|these days|right now)\W*$",
    re.IGNORECASE,
)
_IN_A_REPO = re.compile(r"(.+),? in (?:the )?(\S+?)(?: repo(?:sitory)?)?")
_EXCLUSION = re.compile(
    r"(.+?),? (?:but )?(?:besides|except(?: for)?|other than|excluding"
    r"|(?:apart|aside) from|not(?: counting)?|without) (.+)",
    re.DOTALL,
)
_PLACED = re.compile(r"^\S+ (?:in|for|on|since|and|or|code|module|stuff|best|well|really|here)\b")
_PERIOD = re.compile(r"(.+?),? ((?:(?:in|over) the )?(?:last|past|this|since) .+|recently|lately)", re.DOTALL)


def read_pasted(text: str, context: Context) -> Question | None:
    """Returns the search for experts on a pasted text, or None if the text does not look pasted.

    Only a repository, a relative period and people to leave out are taken off its end.
    """
    match = _ASKING.fullmatch(text)
    if not match:
        return None
    topic = match[1].removesuffix("?").strip()
    question = Question(Intent.EXPERTS)
    repos: list[Name] = []
    left_out: list[Name] = []
    for _ in range(2):  # The endings may come in any order.
        if not left_out:
            topic, left_out = _split_off_people(topic, context)
        topic, period = _split_off_period(topic, context)
        if period:
            question = question.about(period=period)
        if not repos:
            topic, repos = _split_off_repo(topic, context.directory)
    if not _is_pasted(topic) or context.directory.with_full_name(topic):
        return None
    return resolve(question.about(topic=topic[:MAX_TOPIC]), context, [*repos, *left_out])


def _split_off_people(topic: str, context: Context) -> tuple[str, list[Name]]:
    """Takes an ending such as "besides Ann" off the topic, if every word of it is surely a person."""
    match = _EXCLUSION.fullmatch(topic)
    if not match:
        return topic, []
    people = list_people(match[2], context)
    if isinstance(people, Question):
        return topic, []
    for name in people:
        if not name.ids or (name.typed != "me" and is_ordinary(name.typed)):
            return topic, []
    return match[1], [replace(name, negated=True) for name in people]


def _split_off_period(topic: str, context: Context) -> tuple[str, Period | None]:
    """Takes an ending such as "since May" off the topic."""
    match = _PERIOD.fullmatch(topic)
    if match and (period := parse_period(match[2], context.today)):
        return match[1], period
    return topic, None


def _split_off_repo(topic: str, directory: Directory) -> tuple[str, list[Name]]:
    """Takes an ending such as "in api" off the topic, if it is in lower case or spelt as the repository is.

    In "Add resizing in WebShop", the name is prose about the product.
    """
    match = _IN_A_REPO.fullmatch(topic)
    if not match:
        return topic, []
    rest, typed = match.groups()
    ids = [one for one in directory.repos_named(typed) if typed.islower() or typed in directory.repos[one].name]
    if not ids:
        return topic, []
    return rest, [Name(Role.REPO, typed, ids)]


def _is_pasted(topic: str) -> bool:
    """Says whether the text has a prefix, opens like a sentence or with a verb of change, or is long for a topic."""
    words = topic.split()
    if not words or re.fullmatch(r"`[^`]+`.{0,20}|\"[^\"]+\".{0,20}", topic):
        return False
    if len(words) > 1 and _TAGGED.match(topic):
        return True
    is_conversation = bool(_TALK.search(topic))
    if stems(words[0].lower()) & CHANGES:
        return words[0].istitle() or not is_conversation
    if is_conversation:
        return False
    own_words = sum(word.lower().strip(",.") not in FILLER for word in words)
    if words[0] in ("the", "our", "a", "an", "how", "what", "about", "most", "anything", "lots", "stuff"):
        return own_words > 5
    if own_words > 3:
        return True
    trails_off = words[-1].lower() in FILLER and len(words) < 4
    return len(words) > 1 and words[0].istitle() and not trails_off and not _PLACED.search(topic)
