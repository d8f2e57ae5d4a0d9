"""From a sentence whose names and periods are marked to the Question that it asks."""

import re
from dataclasses import dataclass, field, replace

from bot.questions.context import Context
from bot.questions.cues import says
from bot.questions.dates import last_month, recent
from bot.questions.doubts import clarify, resolve
from bot.questions.followups import ABOUT_PERSON, continued
from bot.questions.intents import intent_of, kind_of, speaks_of_self
from bot.questions.question import OPEN, Intent, Problem, Question
from bot.questions.repos import mark_unknown_repo
from bot.questions.sentence import Mark, Role, Sentence
from bot.questions.subjects import EXCEPT, choose_people, choose_topic, is_whole_name, take_excluded
from bot.questions.timings import timing_of
from bot.questions.vocabulary import FILLER

_FOLLOW_UP_WORDS = FILLER | {"P", "R", "T", "projects", "everywhere", "anywhere", "time", "limit", "filter", "narrow"}


@dataclass(slots=True)
class _Reading:
    """A question in the making: what it inherits, and the names that are still to be looked up."""

    question: Question
    people: list[Mark] = field(default_factory=list)
    excluded: list[Mark] = field(default_factory=list)


def refusal(problem: Problem) -> Question:
    return Question(Intent.NONE, problem=problem)


def interpret(sentence: Sentence, context: Context) -> Question:
    outline = sentence.outline()
    intent = intent_of(sentence, outline, context)
    if isinstance(intent, Problem):
        return refusal(intent)
    reading: _Reading | Question | None
    if intent is Intent.EXPERTS:
        reading = _experts(sentence, outline, context)
    elif intent is None:
        reading = _follow_up(sentence, outline, context) or _bare(sentence, outline, context)
    else:
        reading = _asked(intent, sentence, outline, context)
    return _finish(reading, sentence, outline, context) if isinstance(reading, _Reading) else reading


def _experts(sentence: Sentence, outline: str, context: Context) -> _Reading | Question:
    excluded = take_excluded(sentence)
    others = [span for span in sentence.spans(Role.PERSON) if span not in excluded]
    for span in others:
        if not (span.ids and (is_whole_name(span) or sentence.tokens[span.first].possessive)):
            sentence.unmark(span)
    topic = choose_topic(sentence)
    if not topic and (people := [span for span in sentence.spans(Role.PERSON) if span in others]):
        return _Reading(Question(Intent.NETWORK), people[:1])
    question = Question(Intent.EXPERTS, topic=topic, excluded=_asker_if_excluded(outline, context))
    previous = continued(context)
    if previous and not topic and (says(outline, "it|that|this|else|<goes_on>") or excluded):
        question = replace(question, topic=previous.topic, repos=() if sentence.spans(Role.REPO) else previous.repos)
    if not (question.topic or question.repos or sentence.spans(Role.REPO) or says(outline, "<that_repo>")):
        return clarify(Problem.MISSING_TOPIC, pending=question)
    return _Reading(question, excluded=excluded)


def _asker_if_excluded(outline: str, context: Context) -> tuple[int, ...]:
    meant = says(outline, rf"{EXCEPT}(?: (?:P|and|or))* (?:me|myself)")
    return (context.asker,) if meant and context.asker is not None else ()


def _asked(intent: Intent, sentence: Sentence, outline: str, context: Context) -> _Reading | Question:
    previous, question = continued(context), Question(intent)
    if intent not in (*ABOUT_PERSON, Intent.DEPENDS):
        if not sentence.spans(Role.REPO):
            mark_unknown_repo(sentence, r"in|to|for|of|on|with|about|is|joined|digest|newcomers|contributors")
        if previous and says(outline, "<goes_on>") and not sentence.spans(Role.REPO):
            question = replace(question, repos=previous.repos, period=previous.period)
        return _Reading(replace(question, kind=kind_of(outline) if intent is Intent.REPO else None))

    if intent is not Intent.SKILLS and not sentence.spans(Role.REPO):
        mark_unknown_repo(sentence, "in|factor of|factor for|factor" if intent is Intent.DEPENDS else "in")
    own = speaks_of_self(outline)
    people = choose_people(sentence, self_meant=own)
    if intent is Intent.SKILLS and not says(outline, r"more .* or|\S+end or"):
        question = replace(question, topic=choose_topic(sentence, led=says(outline, "what|which|where") or not people))
    if intent is Intent.HISTORY:
        question = replace(question, kind=kind_of(outline))
    if len(people) == 2 or (people and says(outline, "P and (?:i|me)|(?:i|me) and P")):
        question = Question(Intent.NETWORK)
    with_asker = question.intent is Intent.NETWORK and len(people) == 1 and own
    with_asker = with_asker and says(outline, r"(?:have|did|do) i|i have|and (?:i|me)|me and|with me")
    if people and not with_asker:
        pronoun = question.intent is Intent.NETWORK and len(people) == 1 and says(outline, r"<pronoun> .*with P")
        return _Reading(replace(question, people=previous.people[:1]) if previous and pronoun else question, people)
    if not own and previous and previous.people and (not sentence.spans(Role.REPO) or intent is not Intent.DEPENDS):
        question = replace(question, people=previous.people[: 2 if intent is Intent.NETWORK else 1])
        if says(outline, "<goes_on>"):
            question = replace(question, repos=previous.repos, period=previous.period)
        return _Reading(question)
    if not own and intent is Intent.DEPENDS and not says(outline, "<pronoun>"):
        return _Reading(question)
    if context.asker is not None and not (says(outline, "<pronoun>") and not own):
        return _Reading(replace(question, people=(context.asker,)), people)
    if not own and intent is Intent.COUNTED:
        return _Reading(question)
    waiting = _finish(_Reading(replace(question, people=(OPEN,))), sentence, outline, context)
    problem = Problem.UNKNOWN_ASKER if own else Problem.MISSING_PERSON
    return clarify(problem, pending=None if waiting.problem else waiting)


def _follow_up(sentence: Sentence, outline: str, context: Context) -> _Reading | Question | None:
    """The previous question with another period, repository, person or topic."""
    previous = continued(context)
    goes_on, excluded = says(outline, "<goes_on>"), take_excluded(sentence)
    left_out = _asker_if_excluded(outline, context)
    if not previous and goes_on and context.previous and context.previous.intent is Intent.CLARIFY:
        return context.previous
    if not previous or previous.intent is Intent.REPOS:
        return None
    narrows = says(outline, r"^(?:T|(?:in|for|within) (?:the )?R)|<all_repos>|<that_repo>") and not says(outline, "P")
    # A few words that end in a period, as in "go back to 2023".
    retimes = says(outline, "T$") and len(outline.split()) <= 6 and not says(outline, "P|R|what|who|how|when")
    if retimes:
        return _Reading(replace(previous, page=0))
    if not (goes_on or narrows or excluded or left_out):
        return None
    question = replace(previous, page=0)
    if previous.intent is Intent.EXPERTS and (excluded or left_out):
        return _Reading(replace(question, excluded=previous.excluded + left_out), excluded=excluded)
    if not sentence.spans(Role.REPO):
        mark_unknown_repo(sentence, "in" if previous.people or previous.topic else "in|for|about|and")
    if previous.topic or previous.intent is Intent.SKILLS:
        for span in sentence.spans(Role.PERSON):
            token = sentence.tokens[span.first]
            if not is_whole_name(span) and not (span.ids and (token.strange or token.capital)):
                sentence.unmark(span)
        unnamed = not any(token.span for token in sentence.tokens) and not says(outline, "<all_repos>")
        if unnamed and (topic := choose_topic(sentence)):
            return _Reading(replace(question, topic=topic))
    if sum(word not in _FOLLOW_UP_WORDS for word in sentence.outline().split()) > says(outline, "T|R"):
        return None
    people, own = choose_people(sentence, self_meant=False), speaks_of_self(outline)
    if not people and not own:
        changes = any(token.span for token in sentence.tokens) or says(outline, "<all_repos>|<that_repo>")
        return _Reading(question) if changes else None
    if previous.intent not in (*ABOUT_PERSON, Intent.DEPENDS):
        question = replace(question, intent=Intent.SKILLS if previous.topic else Intent.PROFILE, excluded=())
    if people:
        return _Reading(replace(question, people=()), people[: 2 if question.intent is Intent.NETWORK else 1])
    if context.asker is None:
        return clarify(Problem.UNKNOWN_ASKER, pending=replace(question, people=(OPEN,)))
    return _Reading(replace(question, people=(context.asker,)))


def _bare(sentence: Sentence, outline: str, context: Context) -> _Reading | Question:
    """No word says what is wanted, so the names decide."""
    people, repos = sentence.spans(Role.PERSON), sentence.spans(Role.REPO)
    rest = [word for word in outline.split() if word not in _FOLLOW_UP_WORDS]
    for span in people:
        if not span.ids and not repos and "@" not in span.typed and span.last - span.first == 1:
            directory = context.directory
            if "/" in span.typed or (directory.nearest_repos(span.typed) and not directory.nearest_people(span.typed)):
                sentence.mark(Role.REPO, span.first, span.last, [])
                return _Reading(Question(Intent.REPO))
    known = any(span.ids and (span.sure or sentence.tokens[span.first].strange) for span in people)
    meant = known or any(is_whole_name(span) or (len(rest) <= (2 if span.ids else 0)) for span in people)
    meant = meant and (not repos or any(span.ids or span.sure for span in people))
    unnamed = not rest and (speaks_of_self(outline) or says(outline, "about <pronoun>"))
    if meant or unnamed or (says(outline, "what .*my .*T") and not repos):
        return _asked(Intent.HISTORY if says(outline, "T") else Intent.PROFILE, sentence, outline, context)
    if any(span.sure or len(rest) <= 3 or sentence.tokens[span.first].strange for span in repos):
        return _Reading(Question(Intent.REPO))
    if len(sentence.tokens) == 1 and re.fullmatch(r"(?:\w+://\S+|[\w.-]+/[\w-]+)", sentence.text):
        sentence.mark(Role.REPO, 0, 1, [])
        return _Reading(Question(Intent.REPO))
    if says(outline, "T") and not people and len(rest) <= 1 and says(outline, "^T|what|how"):
        return _Reading(Question(Intent.DIGEST))
    if says(outline, "help|bylines|this (?:bot|thing)|(?:use|using|ask|asking) you|you can|what is your"):
        return Question(Intent.HELP)
    return refusal(Problem.OFF_TOPIC)


def _finish(reading: _Reading, sentence: Sentence, outline: str, context: Context) -> Question:
    """Add the repositories and the period, then look up the names."""
    question, repos, previous = reading.question, sentence.spans(Role.REPO), continued(context)
    missing_repo = False
    if repos or says(outline, "<all_repos>"):
        question = replace(question, repos=())
    elif says(outline, "<that_repo>") or (question.intent is Intent.REPO and says(outline, "it")):
        question = replace(question, repos=previous.repos if previous else ())
        missing_repo = not question.repos and says(outline, "that (?:repo|repository|project)")
    known = question.repos + tuple(span.ids[0] for span in repos if len(span.ids) == 1)
    timing, words = timing_of(sentence, known, context) or (None, "")
    if timing:
        question = replace(question, period=timing.period)
    elif question.intent in (Intent.REPO, Intent.HISTORY) and not question.period and says(outline, "<lately>"):
        question = replace(question, period=recent(context.today))
    if question.intent is Intent.DIGEST and (not (timing or question.period) or words.lower().endswith("last month")):
        question = replace(question, period=question.period if "since" in words else last_month(context.today))
    question = resolve(question, context, reading.people, repos, reading.excluded)
    if timing and timing.impossible:
        return clarify(Problem.UNKNOWN_PERIOD, words, None if question.problem else question)
    if missing_repo and not question.problem:
        return clarify(Problem.MISSING_REPO, pending=replace(question, repos=(OPEN,)))
    return question
