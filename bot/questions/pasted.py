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
_SCOPE = re.compile(r"(.+),? in (?:the )?(\S+?)(?: repo(?:sitory)?)?")
_EXCLUSION = re.compile(
    r"(.+?),? (?:but )?(?:besides|except(?: for)?|other than|excluding"
    r"|(?:apart|aside) from|not(?: counting)?|without) (.+)",
    re.DOTALL,
)
_PLACED = re.compile(r"^\S+ (?:in|for|on|since|and|or|code|module|stuff|best|well|really|here)\b")
_PERIOD = re.compile(r"(.+?),? ((?:(?:in|over) the )?(?:last|past|this|since) .+|recently|lately)", re.DOTALL)


def read_pasted(text: str, context: Context) -> Question | None:
    """Only a repository, a relative period or people to leave out are taken off the end."""
    if not (match := _ASKING.fullmatch(text)):
        return None
    topic, question = match[1].removesuffix("?").strip(), Question(Intent.EXPERTS)
    repos: list[Name] = []
    excluded: list[Name] = []
    for _ in range(2):
        if (match := _EXCLUSION.fullmatch(topic)) and not excluded:
            people = list_people(match[2], context)
            if isinstance(people, list) and all(
                span.ids and (span.typed == "me" or not is_ordinary(span.typed)) for span in people
            ):
                topic, excluded = match[1], people
        if (match := _PERIOD.fullmatch(topic)) and (period := parse_period(match[2], context.today)):
            topic, question = match[1], question.about(period=period)
        if (match := _SCOPE.fullmatch(topic)) and not repos and (ids := _scope(match[2], context.directory)):
            topic, repos = match[1], [Name(Role.REPO, match[2], ids)]
    if not _is_pasted(topic) or context.directory.with_full_name(topic):
        return None
    return resolve(
        question.about(topic=topic[:MAX_TOPIC]), context, [*repos, *(replace(name, negated=True) for name in excluded)]
    )


def _scope(typed: str, directory: Directory) -> list[int]:
    """In "Add resizing in WebShop" the name is prose about the product; a scope is spelt as the repository is."""
    return [one for one in directory.repos_named(typed) if typed.islower() or typed in directory.repos[one].name]


def _is_pasted(topic: str) -> bool:
    """Pasted text has a tag, opens like a sentence or with a verb of change, or says more than a topic would."""
    words = topic.split()
    if not words or re.fullmatch(r"`[^`]+`.{0,20}|\"[^\"]+\".{0,20}", topic):
        return False
    if len(words) > 1 and _TAGGED.match(topic):
        return True
    changes, talks = bool(stems(words[0].lower()) & CHANGES), bool(_TALK.search(topic))
    if changes or talks:
        return changes and (words[0].istitle() or not talks)
    content = sum(word.lower().strip(",.") not in FILLER for word in words)
    if words[0] in ("the", "our", "a", "an", "how", "what", "about", "most", "anything", "lots", "stuff"):
        return content > 5
    trails_off = words[-1].lower() in FILLER and len(words) < 4
    return content > 3 or (len(words) > 1 and words[0].istitle() and not trails_off and not _PLACED.search(topic))
