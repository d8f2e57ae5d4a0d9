"""What kind of question a sentence is, by the weight of its cues and how surely it names a person."""

import re

from bot.questions.context import Context
from bot.questions.cues import Scores, pattern, says, weigh
from bot.questions.followups import continued
from bot.questions.question import Intent, Problem, Question
from bot.questions.sentence import Mark, Role, Sentence
from bot.questions.subjects import is_whole_name, take_excluded
from bot.questions.topics import find_topic
from profiles.work.units import Kind

_PERSONAL = (Intent.HISTORY, Intent.PROFILE, Intent.SKILLS, Intent.NETWORK, Intent.QUALITY)
_COLLECTIVE = (Intent.REPO, Intent.DIGEST)
_SEARCHES = (Intent.EXPERTS, Intent.NEWCOMERS)
_EITHER = (Intent.DEPENDS, Intent.COUNTED, Problem.RANKING, Problem.OFF_TOPIC)
_SURE = 1.0
"""What the kinds about one person gain when somebody is named."""
_SEARCH = 4.8
"""The weight of "who" or "help" with a topic: more than a suggestive word has, and less than a distinctive one."""
_OF_A_REPO = "R|who|contributors|committers|it|there|repo|project"
_KINDS = (
    (Kind.FIX, r"bugs?|bugfix\w*|fix(?:es|ed|ing)?"),
    (Kind.FEATURE, "features?"),
    (Kind.REFACTOR, r"refactor\w*"),
    (Kind.DOCS, "docs|documentation"),
    (Kind.PERFORMANCE, r"(?:performance|perf) (?:work|improvements|changes)|optimi[sz]ations"),
)


def intent_of(sentence: Sentence, outline: str, context: Context) -> Intent | Problem | None:
    """None where no word says what is wanted. A doubtful name is tried both as a person and as the word that it is."""
    excluded = take_excluded(sentence)
    people = [span for span in sentence.spans(Role.PERSON) if span not in excluded]
    named = any(_is_named(sentence, span) for span in people)
    scores = weigh(outline, _EITHER) | _general(sentence, people, named=named)
    lead = _SURE if named else _personal_lead(sentence, outline, people, scores, continued(context))
    if lead is not None:
        personal = {kind: score + lead for kind, score in _personal(sentence, outline, people, named=named).items()}
        if named and Intent.NEWCOMERS in scores:
            # A known person's first commit is part of their history.
            del scores[Intent.NEWCOMERS]
            personal.setdefault(Intent.HISTORY, 4)
        if named and scores.get(Problem.OFF_TOPIC, 0) < 4:
            scores.pop(Problem.OFF_TOPIC, None)
        if personal and lead > 0 and not says(outline, "we|team|everyone|what .*miss|catch me up"):
            # "what did I ship in May" is no digest, though "send me the digest" is.
            least = 9 if says(outline, "my") else 7
            scores = {kind: score for kind, score in scores.items() if kind not in _COLLECTIVE or score >= least}
        scores |= personal
    return max(scores, key=scores.__getitem__, default=None)


def _personal_lead(
    sentence: Sentence, outline: str, people: list[Mark], rivals: Scores, previous: Question | None
) -> float | None:
    """What the kinds about one person gain or lose where nobody is surely named; None rules them out."""
    carried, repos = bool(previous and previous.people), sentence.spans(Role.REPO)
    goes_on, search = says(outline, "<goes_on>") and not repos, Intent.EXPERTS in rivals
    if says(outline, "<pronoun>") and not take_excluded(sentence) and (carried or not repos):
        return _SURE
    if speaks_of_self(outline) or (goes_on and carried):
        # In "I need to pair with someone on caching", the asker is not the subject.
        aside = search and not says(outline, "my|me") and (people or find_topic(sentence, led=True))
        return -2.5 if aside else 0.5
    if any(span.sure for span in people):
        # Nobody is called this, or it is a plain word: in "has anyone worked with docker" it is the topic.
        return -5 if search and any(_is_object(sentence, span) for span in people) else -0.5
    # "skills" is about the previous person, or else the asker.
    implied = people or goes_on or len(outline.split()) <= 3
    return 0 if implied and not rivals and not repos else None


def _personal(sentence: Sentence, outline: str, people: list[Mark], *, named: bool) -> Scores:
    if any(sentence.tokens[span.last - 1].possessive for span in people):
        # "who is Ann's mentor" does not ask who Ann is.
        outline = re.sub("who (?:is|are|was|were) P", "who P", outline)
    scores = weigh(outline, _PERSONAL)
    if Intent.HISTORY in scores and Intent.PROFILE in scores and says(outline, "T"):
        scores[Intent.PROFILE] -= 1
    # A question about a person and something unexplained asks whether they know it.
    whether = named and not scores and says(outline, r"^(?:does|can|could|has) P|P can|P \S+ (?:with|at)")
    if whether and (find_topic(sentence) or any(_is_object(sentence, span) for span in people[1:])):
        scores[Intent.SKILLS] = 1
    return scores


def _general(sentence: Sentence, people: list[Mark], *, named: bool) -> Scores:
    """The evidence for the kinds that are about no one person, with the defaults that hold where cues are weak."""
    outline = re.sub(r"\bwho (?:is|was) P(?= and|$)", "P", _without_doubtful_names(sentence))
    scores = weigh(outline, _SEARCHES if named else _SEARCHES + _COLLECTIVE)
    seeks, as_topic = says(outline, "<seeking>"), any(_is_object(sentence, span) for span in people)
    if named:
        # "questions about triton" is still a search where somebody's handle is triton.
        if not seeks and not (as_topic and scores.get(Intent.EXPERTS, 0) >= 6):
            scores.pop(Intent.EXPERTS, None)
    elif seeks and (as_topic or find_topic(sentence)):
        scores[Intent.EXPERTS] = max(scores.get(Intent.EXPERTS, 0), _SEARCH)
    elif Intent.REPO in scores and says(outline, "T") and not says(outline, _OF_A_REPO):
        scores[Intent.DIGEST] = max(scores.get(Intent.DIGEST, 0), scores.pop(Intent.REPO))
    return scores


def whole_intent(outline: str) -> Intent | Problem | None:
    """The kind of a message that names no person or repository, if all of it is about the bot. A greeting gets help."""
    kinds = (Intent.HELP, Problem.THANKS, Intent.STATUS, Intent.REPOS)
    return next((kind for kind in kinds if not outline or pattern(f"<{kind}>").fullmatch(outline)), None)


def speaks_of_self(outline: str) -> bool:
    return says(re.sub(r"(?:tell|explain|show|give|send) to me", "", outline), "<self>")


def kind_of(outline: str) -> Kind | None:
    kinds = [kind for kind, words in _KINDS if says(outline, words)]
    return kinds[0] if len(kinds) == 1 else None


def _is_named(sentence: Sentence, span: Mark) -> bool:
    if is_whole_name(span):
        return True
    token = sentence.tokens[span.first]
    if not span.ids:
        return span.sure and bool(
            re.search(r" (?:did|does|has) _ (?:do|done|been|know|work\w*) ", sentence.around(span.first, span.last))
        )
    # In "anyone worked with docker" and "docker: who?" a handle is the topic.
    sought = (
        says(sentence.outline(), "<seeking>|^i (?:am|keep|can not)")
        and _is_object(sentence, span)
        and not (token.strange or token.capital)
    )
    return (span.sure or token.strange) and not sought


def _is_object(sentence: Sentence, span: Mark) -> bool:
    """A single word in the place of a topic, as in "stuck on _"."""
    placed = re.search(
        r" (?:about|on|with|for|in|of|at|knows?) _ | \^ _ (?:\$|is (?!on|out|away|off)\w+) ",
        sentence.around(span.first, span.last),
    )
    return bool(placed) and not is_whole_name(span) and not sentence.tokens[span.first].possessive


def _without_doubtful_names(sentence: Sentence) -> str:
    words = []
    for index, token in enumerate(sentence.tokens):
        span = token.span
        if span is None or (span.role is Role.PERSON and not span.sure and not is_whole_name(span)):
            words.append(token.word)
        elif index == span.first:
            words.append(span.role)
    return " ".join(words)
