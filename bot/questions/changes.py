"""Questions about one change: those that name it, and those that ask why something was done.

The words after "why" are searched for as they are, so no model is asked what each of them means.
"""

import re

from bot.questions.context import Context
from bot.questions.doubts import Name, resolve
from bot.questions.mentions import MAX_TOPIC
from bot.questions.question import Intent, Question
from bot.questions.sentence import Role
from bot.questions.vocabulary import FILLER
from profiles.messages.refs import read_ref
from profiles.search.words import MOST_SOUGHT, sought_words
from profiles.text import word_set

_REF = re.compile(
    r"(?<!\S)(?:(?:pr|mr|pull request|merge request|pull)[ :-]?[#!]?\d{1,9}\b"
    r"|[\w./-]{0,100}[#!]\d{1,9}\b|<?https?://\S{1,600}|`?(?=[a-f]{0,63}\d)[0-9a-f]{7,64}\b`?)",
    re.IGNORECASE,
)
_ABOUT_A_CHANGE = word_set("""
    about added approved author authored change changed commit contain describe details explain file files fixed hash
    info land landed link look made mean merge merged mr pr pull reason release released request reverted review
    reviewed sha ship shipped show summarise summarize tell touch touched up version what what's whats when which who
    whose why wrote
""")
"""The words that may stand beside a hash or a number. With any other, the question is about something else."""
_WHY = re.compile(r"(?:(?:and|but|so|hey|hi|ok),? )?(?:why|how come)\b(.+)", re.IGNORECASE | re.DOTALL)
_ABOUT_BYLINES = re.compile(r"\b(?:i|i'm|me|my|mine|you|your|bylines|digests?)\b", re.IGNORECASE)
_LEADS_TO_A_REPO = word_set("in for does did do is was has doesn't didn't isn't")
_ABOUT_A_PERSON = word_set("""
    absent active away bad commits committing count contributing counted few fired gone inactive leave leaving left less
    listed low missing numbers productive quiet quit resign resigned show showing shown slow stop stopped stats
""")
"""After a name, these ask about the person, which no commit message explains."""


def read_change_question(text: str, context: Context) -> Question | None:
    """Returns None if the text is about something else."""
    return _named_change(text, context) or _reason(text, context)


def _named_change(text: str, context: Context) -> Question | None:
    found = _REF.search(text)
    if not found or not read_ref(found[0]):
        return None
    repos = []
    for word in _words(text[: found.start()] + " " + text[found.end() :]):
        if ids := context.directory.repos_named(word.removesuffix("'s")):
            repos.append(Name(Role.REPO, word, ids))
        elif word.lower() not in FILLER and word.lower() not in _ABOUT_A_CHANGE:
            return None
    return resolve(Question(Intent.CHANGE, argument=found[0].strip("<>`?.,")), context, repos)


def _reason(text: str, context: Context) -> Question | None:
    asked = _WHY.fullmatch(text)
    if not asked or _ABOUT_BYLINES.search(asked[1].replace("can't you", "").replace("can you", "")):
        return None
    words, repos = _without_repos(_words(asked[1]), context)
    words, people = _without_subject(words, context)
    if people and _ABOUT_A_PERSON.issuperset(word.typed.lower() for word in sought_words(" ".join(words))):
        return None
    topic = " ".join(words)[:MAX_TOPIC]
    if not 0 < len(sought_words(topic)) <= MOST_SOUGHT:
        return None
    return resolve(Question(Intent.REASON).about(topic=topic), context, [*repos, *people], by_activity=True)


def _words(text: str) -> list[str]:
    return [word for typed in text.split() if (word := typed.strip('?!.,;:"`()'))]


def _without_repos(words: list[str], context: Context) -> tuple[list[str], list[Name]]:
    """Takes out a repository that is the place or the subject. In "why did we change the api", api is the topic."""
    rest: list[str] = []
    repos = []
    for word in words:
        ids = context.directory.repos_named(word.removesuffix("'s"))
        if ids and rest and rest[-1].lower() in _LEADS_TO_A_REPO:
            repos.append(Name(Role.REPO, word, ids))
        else:
            rest.append(word)
    return rest, repos


def _without_subject(words: list[str], context: Context) -> tuple[list[str], list[Name]]:
    """Takes out the person who is the subject, as in "why did Ann drop the cache"."""
    start = 1 if words and words[0].lower() in FILLER else 0
    for length in (2, 1):
        typed = " ".join(words[start : start + length]).removesuffix("'s")
        if not typed or typed.lower() in FILLER:
            continue
        ids = context.directory.with_full_name(typed) if length == 2 else context.directory.named(typed)
        is_a_name = length == 2 or typed.istitle() or not context.history.is_subject(typed)
        if ids and is_a_name:
            return [*words[:start], *words[start + length :]], [Name(Role.PERSON, typed, ids)]
    return words, []
