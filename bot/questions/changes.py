"""Questions about one change: those that name it or point back to it, and those that ask why or when it was made.

The words of such a question are searched for as they are, so no model is asked what each of them means.
"""

import re

from bot.questions.context import Context
from bot.questions.doubts import Name, resolve
from bot.questions.lookups import is_path, look_up
from bot.questions.mentions import MAX_TOPIC
from bot.questions.question import ORIGIN, Intent, Question
from bot.questions.sentence import Role
from bot.questions.vocabulary import CUES, FILLER, GRAMMAR
from profiles.messages.refs import read_ref
from profiles.scope import Scope
from profiles.search.words import MOST_SOUGHT, sought_words
from profiles.text import word_set

_REF = re.compile(
    r"(?<![^\s(])(?:(?:pr|mr|pull request|merge request|pull)(?:[ :-]| number )?[#!]?\d{1,9}\b"
    r"|[\w./-]{0,100}[#!]\d{1,9}\b|<?https?://\S{1,600}|`?(?=[a-f]{0,63}\d)[0-9a-f]{7,64}\b`?)",
    re.IGNORECASE,
)
_ABOUT_A_CHANGE = word_set("""
    about added approved author authored big change changed commit contain describe description details explain file
    files fix fixed go hash info land landed later link look made mean merge merged message mr pr pull reason release
    released request reverted review reviewed say sha ship shipped show summarise summarize tell touch touched up
    version what what's whats when which who who's whose why wrote
""")
"""The words with which people ask about a change that both sides know."""
_BARE_VERBS = word_set("add build do done make necessary need needed use used want wanted write")
_POINTS_BACK = word_set("it that this why")
_POINTS_ELSEWHERE = word_set("i my we our else other since after before same anyone those these them")
_BOUNDS = word_set("since after before between until")
"""Beside one of these, a hash or a number is a point in time."""

_BE = r"what(?:'?s| is| was| are| were)"
_MADE = r"add|added|introduce|introduced|implement|implemented|land|landed|create|created"
_ALTERED = (
    r"removed?|drop|dropped|deleted?|fix|fixed|switch|switched|moved?|replaced?|renamed?|migrated?|changed?|revert"
    r"|reverted|deprecated?|enabled?|disabled?|upgraded?|adopt|adopted|stop|start"
)
_WHY = re.compile(
    rf"\b(?:why|how come|what (?:caused|prompted|motivated|led to)|{_BE} behind"
    r"|(?:reason|reasoning|rationale|motivation) (?:for|behind|that|we)|the (?:thinking|story) behind"
    r"|(?:the|any|a) (?:reason|rationale)(?! why)|the (?:purpose|point) of(?! contact))\b(.+)",
    re.IGNORECASE | re.DOTALL,
)
_WHAT_FOR = re.compile(
    rf"\b(?:{_BE} (.{{1,200}}?) (?:used |needed |there )?for(?: again| exactly)?|what does (.{{1,200}}?) (?:do|mean))$",
    re.IGNORECASE,
)
_WHAT_IS = re.compile(r"^what(?:'?s| is) (?:the |an? )?(\S{1,60}(?: \S{1,60})?)$", re.IGNORECASE)
_WHICH_CHANGE = re.compile(
    rf"\b(?:{_BE} (.{{1,200}}?) (?:all )?about(?: again| exactly)?"
    r"|what (?:problem|bug|issue) (?:does|did) (.{1,200}?) (?:solve|fix|address)"
    r"|(?:which|what) (?:commit|pr|pull request) (?!did|has|is|was)(.{1,200})"
    r"|(?:which|what) (?:release|version) (?:has|had|contains|includes) (.{1,200})"
    r"|who ((?:fixed|removed|reverted|deleted|renamed) the .{1,200}))$",
    re.IGNORECASE,
)
_WHEN = re.compile(
    rf"\b(?:when|(?:which|what) (?:release|version)) (?:was|were|did) "
    rf"(.{{0,200}}?\b(?:({_MADE})|{_ALTERED})\b.{{0,200}})",
    re.IGNORECASE,
)
_GET_RID = re.compile(r"\b(?:get|got|getting) rid of\b", re.IGNORECASE)
_AFTERTHOUGHT = re.compile(r",? and (?:by )?(?:who|whom|why|when)\b.{0,40}$", re.IGNORECASE)
_ASKS_FOR_SOMEBODY = re.compile(r"\b(?:who|whom|whose|anyone|anybody|someone|somebody|people)\b", re.IGNORECASE)
_ASKS_FIRST = re.compile(r"\b(?:what|which|how|when|show|list|give|write)\b", re.IGNORECASE)
_KNOWS_WHY = re.compile(r"\b(?:anyone|anybody|someone) (?:know|remember|recall)s? $", re.IGNORECASE)
_NO_THING = word_set("i my he she you bot bylines")
_SELF = word_set("i i'm me my mine you your")
_ABOUT_BYLINES = word_set("""
    answer assigned commits contributions counted credit credited know listed missing name numbers pr prs profile say
    stats taken team think work
""")
"""Beside "I" or "you", these ask about an answer of ours or about the asker."""
_LEADS_TO_A_REPO = word_set("in for does did do is was has doesn't didn't isn't can't won't")
_ABOUT_A_PERSON = word_set("""
    absent active away bad commits committing company count contributing counted few fired gone inactive leave leaving
    left less listed low missing numbers productive project quiet quit resign resigned show showing shown slow stop
    stopped stats team
""")
"""After a name, these ask about the person, which no commit message explains."""


def read_change_question(text: str, context: Context) -> Question | None:
    """Returns the question about one change that the text asks, or None if it is about something else."""
    text = text.rstrip("?!. ")
    if named := _named_change(text, context) or _change_shown(text, context) or _topic_shown(text, context):
        return named
    # What follows a question mark is mostly why they ask.
    question = _AFTERTHOUGHT.sub("", text.partition("? ")[0])
    return _reason(text, context) or _purpose_or_origin(question, context)


def _named_change(text: str, context: Context) -> Question | None:
    """Reads a question that names a change by its number, its hash or a link."""
    found = _REF.search(text)
    if not found or not read_ref(found[0]):
        return None
    before = _words(text[: found.start()])
    after = _words(text[found.end() :])
    if before and before[-1].lower() in _BOUNDS:
        return None
    repos = []
    others = []
    for word in (*before, *after):
        if ids := context.directory.repos_named(word.removesuffix("'s")):
            repos.append(Name(Role.REPO, word, ids))
        elif word.lower() not in FILLER and word.lower() not in _ABOUT_A_CHANGE:
            others.append(word)
    # In "our #1 contributor" and "the error 0badf00d", a number or a hash is only a word.
    is_unmistakable = not re.fullmatch(r"[#!]\d\d?|`?[0-9a-f]{7,64}`?", found[0], re.IGNORECASE)
    is_called_a_commit = before and before[-1].lower() == "commit"
    if others and not (is_unmistakable or is_called_a_commit):
        return None
    return resolve(Question(Intent.CHANGE, argument=found[0].strip("<>`?.,")), context, repos)


def _change_shown(text: str, context: Context) -> Question | None:
    """Reads a question such as "who wrote that", after an answer that showed one change."""
    previous = context.continued
    if not previous or not previous.shown_change:
        return None
    words = {word.lower() for word in _words(text)}
    own_words = words - GRAMMAR - _ABOUT_A_CHANGE
    asks_why = "why" in words and len(own_words) <= 1 and bool(words & {"it", "that", "this"})
    only_points_back = words & _POINTS_BACK and not words & _POINTS_ELSEWHERE and not own_words
    if not (asks_why or only_points_back):
        return None
    repo, sha = previous.shown_change
    return Question(Intent.CHANGE, Scope(repos=(repo,)), argument=sha)


def _topic_shown(text: str, context: Context) -> Question | None:
    """Reads a question such as "why did we need it", after an answer about a topic."""
    previous = context.continued
    if not previous or not previous.scope.topic:
        return None
    words = [word.lower() for word in _words(text)]
    own_words = set(words) - GRAMMAR - _ABOUT_A_CHANGE - _BARE_VERBS
    if "why" not in words or own_words or not {"it", "that", "this"} & set(words):
        return None
    return Question(Intent.REASON, Scope(repos=previous.scope.repos, topic=previous.scope.topic))


def _reason(text: str, context: Context) -> Question | None:
    """Reads a question such as "why did we drop the cache", unless it is about Bylines or one of its answers."""
    asked = _WHY.search(text)
    if not asked:
        return None
    opening = text[: asked.start()]
    if opening and _ASKS_FOR_SOMEBODY.search(text) and not _KNOWS_WHY.search(opening):
        return None
    if asked[0].lower().startswith("why") and _ASKS_FIRST.search(opening):  # As in "what did Ann do, and why".
        return None
    words = {word.lower() for word in _words(asked[1])}
    if "bylines" in words or ({"the", "digest"} <= words and "auth" not in asked[1]):
        return None
    if words & _SELF and words & _ABOUT_BYLINES:
        return None
    return _search(asked[1], opening, context)


def _purpose_or_origin(text: str, context: Context) -> Question | None:
    """Reads "what is X for" and "when was X added", where X is a thing and no person, repository, file or period."""
    when = _WHEN.search(text)
    what_for = _WHAT_FOR.search(text)
    what_is = _WHAT_IS.search(text)
    if not what_for and what_is and _is_a_term(what_is[1], context):
        what_for = what_is
    asked = when or what_for or _WHICH_CHANGE.search(text)
    if not asked or _ASKS_FOR_SOMEBODY.search(text[: asked.start()]):
        return None
    described = next(group for group in asked.groups() if group)
    sought = re.sub(r" (?:thing|stuff|business)\b", "", described)
    if not _is_a_thing(sought, context) or (when and _names_a_file(sought, context)):
        return None
    asks_for_the_first = when[2] if when else what_for
    return _search(sought, text[: asked.start()], context, argument=ORIGIN if asks_for_the_first else "")


def _is_a_term(words: str, context: Context) -> bool:
    """Says whether the words are the team's own, in that commits use them and questions do not."""
    neutral_words = context.models().neutral_words
    is_asking = any(word in neutral_words or word in FILLER or word in CUES for word in words.lower().split())
    return not is_asking and context.history.is_subject(words)


def _is_a_thing(words: str, context: Context) -> bool:
    """Says whether they hold no person and no period, and more than a repository, a team and words of asking."""
    has_own_word = False
    for token in look_up(words, context):
        could_be_a_name = Role.PERSON in token.could_be and (token.capital or not token.ordinary)
        is_a_name = could_be_a_name and not context.history.is_subject(token.typed)
        if token.sure or is_a_name or Role.PERIOD in token.could_be or token.word in _NO_THING:
            return False
        is_asking = token.word in FILLER or token.word in CUES or token.word in _ABOUT_A_CHANGE
        is_a_verb = re.fullmatch(f"{_MADE}|{_ALTERED}", token.word)
        narrows_the_scope = token.could_be.keys() & {Role.REPO, Role.TEAM, Role.KIND}
        if not (is_asking or is_a_verb or narrows_the_scope):
            has_own_word = True
    return has_own_word


def _names_a_file(words: str, context: Context) -> bool:
    """Says whether the words have a known path. When a file was added is told by its first commit, not by messages."""
    return any(is_path(word) and context.history.has_path(word, ()) for word in _words(words))


def _search(sought: str, opening: str, context: Context, argument: str = "") -> Question | None:
    """Returns the search for the change that the words describe. The opening may name its repository."""
    words, repos = _without_repos(_words(_GET_RID.sub("remove", sought)), context)
    for word in _words(opening):
        if ids := context.directory.repos_named(word):
            repos.append(Name(Role.REPO, word, ids))
    words, people = _without_subject(words, context)
    is_personal = people or {"he", "she"} & {word.lower() for word in words}
    if is_personal and _ABOUT_A_PERSON.issuperset(word.typed.lower() for word in sought_words(" ".join(words))):
        return None
    while words and words[0].lower() in GRAMMAR:
        words.pop(0)
    topic = " ".join(words)[:MAX_TOPIC]
    if not 0 < len(sought_words(topic)) <= MOST_SOUGHT:
        return None
    question = Question(Intent.REASON, Scope(topic=topic), argument=argument)
    return resolve(question, context, [*repos, *people], by_activity=True)


def _words(text: str) -> list[str]:
    """Returns the text's words without the punctuation around them."""
    stripped = [typed.strip('?!.,;:"`()') for typed in text.split()]
    return [word for word in stripped if word]


def _without_repos(words: list[str], context: Context) -> tuple[list[str], list[Name]]:
    """Takes out a repository that is the place or the subject. In "why did we change the api", api is the topic."""
    rest: list[str] = []
    repos = []
    for word in words:
        ids = context.directory.repos_named(word.removesuffix("'s"))
        is_subject = not rest and len(words) > 2
        is_place = rest and rest[-1].lower() in _LEADS_TO_A_REPO
        if ids and (is_subject or is_place):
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
        acts = typed.istitle() and (start == 0 or words[0].lower() == "did")
        is_a_name = length == 2 or acts or not context.history.is_subject(typed)
        if ids and is_a_name:
            return [*words[:start], *words[start + length :]], [Name(Role.PERSON, typed, ids)]
    return words, []
