"""From a sentence whose names and periods are marked to the Question that it asks."""

import re
from dataclasses import dataclass, field, replace

from bot.questions.context import Context
from bot.questions.dates import last_month, recent
from bot.questions.doubts import clarify, resolve
from bot.questions.followups import ABOUT_PERSON, continued
from bot.questions.intents import intent_of, kind_of, says, speaks_of_self, without_pleasantries
from bot.questions.question import OPEN, Intent, Problem, Question
from bot.questions.repos import mark_unknown_repo
from bot.questions.sentence import Role, Sentence, Span
from bot.questions.subjects import EXCEPT, choose_people, choose_topic, is_whole_name, take_excluded
from bot.questions.timings import timing_of
from bot.questions.vocabulary import FILLER

_GOES_ON = (
    r"^(?:(?:ok|okay|thanks|cool|great|no) )*(?:and|(?:what|how) about|same|just|only|now|but|also|then)|instead|too$"
)
_PRONOUN = "he|she|they|him|her|them|his|their|(?:that|this) person"
_THAT_REPO = r"(?:that|this|same) (?:repo|repository|project)|(?:in|to|on|of|for) (?:it|there)|(?<!is )(?<!are )there$"
_ALL_REPOS = r"(?:all|every|any|other)(?: the| of the| our)? (?:repos?|repositories|projects)|everywhere|anywhere"
_LATELY = r"going on|happening|what is (?:new|up)|been up to|(?:is|am|are) \S+ (?:working on|up to)|catch me up|latest"
_FOLLOW_UP_WORDS = FILLER | {"P", "R", "T", "projects", "everywhere", "anywhere", "time", "limit", "filter", "narrow"}


@dataclass(slots=True)
class _Reading:
    """A question in the making: what it inherits, and the names that are still to be looked up."""

    question: Question
    people: list[Span] = field(default_factory=list)
    excluded: list[Span] = field(default_factory=list)


def refusal(problem: Problem) -> Question:
    return Question(Intent.NONE, problem=problem)


def interpret(sentence: Sentence, context: Context) -> Question:
    outline = without_pleasantries(sentence.outline())
    intent = _intent(sentence, outline, context)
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


def _intent(sentence: Sentence, outline: str, context: Context) -> Intent | Problem | None:
    """A doubtful name does not stop a question from being about something else."""
    people = [span for span in sentence.spans(Role.PERSON) if span not in take_excluded(sentence)]
    pronoun = says(outline, _PRONOUN) and not sentence.spans(Role.REPO) and not says(outline, "^who (?!do|does|did|is)")
    certain = any(is_whole_name(span) for span in people)
    plain = " ".join(
        _plain_outline(sentence, span, index) for index, span in enumerate(t.span for t in sentence.tokens)
    )
    general = intent_of(without_pleasantries(" ".join(plain.split())), about_person=False)
    personal = intent_of(outline, about_person=True)
    if general is Intent.NEWCOMERS and not people:
        return general
    if certain or pronoun or (says(outline, _PRONOUN) and (previous := continued(context)) and previous.people):
        return personal or (general if general in (Intent.EXPERTS, Intent.NEWCOMERS) else None)
    if general in (Intent.EXPERTS, Intent.NEWCOMERS):
        subject = says(
            outline, r"(?:does|did|has|is|am|do|have) (?:P|i) (?!\S*$)(?!ask|need|get|find|talk)|my \S+|^P \S+"
        )
        asks_who = says(outline, "who|whom|anyone|anybody|someone|stuck|experts") and personal is not Intent.NETWORK
        return personal if subject and personal and not asks_who else general
    if any(span.ids and (span.sure or sentence.tokens[span.first].strange) for span in people) or speaks_of_self(
        outline
    ):
        return personal or (None if people else general)
    if people and not (general and sentence.spans(Role.REPO)):
        named = any(span.ids for span in people) or says(
            outline, r"(?:did|does|has|is) P (?:do|done|been|work\w*|fix\w*)"
        )
        if general in (Intent.REPO, Intent.DIGEST, Intent.DEPENDS) and not (named and personal):
            return general if not personal or not says(outline, r"^P (?:commits|activity)|by P") else personal
        return personal or general
    if general or sentence.spans(Role.REPO):
        goes_on = says(outline, _GOES_ON) and (previous := continued(context)) and previous.people
        return personal if goes_on and personal and not sentence.spans(Role.REPO) else general
    # "skills" or "and the bugs?": about the previous person, or else the asker.
    return personal if says(outline, _GOES_ON) or len(outline.split()) <= 3 else None


def _plain_outline(sentence: Sentence, span: Span | None, index: int) -> str:
    """One token of the outline, with doubtful names as the words that they are."""
    if span is None or (span.role is Role.PERSON and not span.sure and not is_whole_name(span)):
        return sentence.tokens[index].word
    return span.role if index == span.first else ""


def _experts(sentence: Sentence, outline: str, context: Context) -> _Reading | Question:
    excluded = take_excluded(sentence)
    others = [span for span in sentence.spans(Role.PERSON) if span not in excluded]
    for span in others:
        if not (is_whole_name(span) and span.ids):
            sentence.unmark(span)
    topic = choose_topic(sentence)
    if not topic and (people := [span for span in sentence.spans(Role.PERSON) if span in others]):
        return _Reading(Question(Intent.NETWORK), people[:1])
    question = Question(Intent.EXPERTS, topic=topic, excluded=_asker_if_excluded(outline, context))
    previous = continued(context)
    if previous and not topic and (says(outline, f"it|that|this|else|{_GOES_ON}") or excluded):
        question = replace(question, topic=previous.topic, repos=() if sentence.spans(Role.REPO) else previous.repos)
    if not (question.topic or question.repos or sentence.spans(Role.REPO) or says(outline, _THAT_REPO)):
        return clarify(Problem.MISSING_TOPIC, pending=question)
    return _Reading(question, excluded=excluded)


def _asker_if_excluded(outline: str, context: Context) -> tuple[int, ...]:
    meant = says(outline, rf"{EXCEPT}(?: (?:P|and|or))* (?:me|myself)")
    return (context.asker,) if meant and context.asker is not None else ()


def _asked(intent: Intent, sentence: Sentence, outline: str, context: Context) -> _Reading | Question:
    previous, question = continued(context), Question(intent)
    if intent not in (*ABOUT_PERSON, Intent.DEPENDS):
        if not sentence.spans(Role.REPO):
            mark_unknown_repo(sentence, r"in|to|for|of|on|with|about|is|joined|digest|newcomers|contributors|\^")
        if previous and says(outline, _GOES_ON) and not sentence.spans(Role.REPO):
            question = replace(question, repos=previous.repos, period=previous.period)
        return _Reading(replace(question, kind=kind_of(outline) if intent is Intent.REPO else None))

    if intent is not Intent.SKILLS and not sentence.spans(Role.REPO):
        mark_unknown_repo(sentence, "in|factor of|factor for|factor" if intent is Intent.DEPENDS else "in")
    own = speaks_of_self(outline)
    people = choose_people(sentence, self_meant=own)
    if intent is Intent.SKILLS:
        question = replace(question, topic=choose_topic(sentence, led=not says(outline, r"\S+ (?:skills$|experience)")))
    if intent is Intent.HISTORY:
        question = replace(question, kind=kind_of(outline))
    if len(people) == 2 or (people and says(outline, "P and (?:i|me)|(?:i|me) and P")):
        question = Question(Intent.NETWORK)
    with_asker = question.intent is Intent.NETWORK and len(people) == 1 and own
    with_asker = with_asker and says(outline, r"(?:have|did|do) i|i have|and (?:i|me)|me and|with me")
    if people and not with_asker:
        pronoun = question.intent is Intent.NETWORK and len(people) == 1 and says(outline, rf"(?:{_PRONOUN}) .*with P")
        return _Reading(replace(question, people=previous.people[:1]) if previous and pronoun else question, people)
    if not own and previous and previous.people and (not sentence.spans(Role.REPO) or intent is not Intent.DEPENDS):
        question = replace(question, people=previous.people[: 2 if intent is Intent.NETWORK else 1])
        if says(outline, _GOES_ON):
            question = replace(question, repos=previous.repos, period=previous.period)
        return _Reading(question)
    if not own and intent is Intent.DEPENDS and not says(outline, _PRONOUN):
        return _Reading(question)
    if context.asker is not None and not (says(outline, _PRONOUN) and not own):
        return _Reading(replace(question, people=(context.asker,)), people)
    if not own and intent is Intent.COUNTED:
        return _Reading(question)
    waiting = _finish(_Reading(replace(question, people=(OPEN,))), sentence, outline, context)
    problem = Problem.UNKNOWN_ASKER if own else Problem.MISSING_PERSON
    return clarify(problem, pending=None if waiting.problem else waiting)


def _follow_up(sentence: Sentence, outline: str, context: Context) -> _Reading | Question | None:
    """The previous question with another period, repository, person or topic."""
    previous = continued(context)
    goes_on, excluded = says(outline, _GOES_ON), take_excluded(sentence)
    left_out = _asker_if_excluded(outline, context)
    if not previous or previous.intent is Intent.REPOS:
        return None
    narrows = says(outline, rf"^(?:T|(?:in|for|within) (?:the )?R)|{_ALL_REPOS}|{_THAT_REPO}") and not says(
        outline, "P"
    )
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
        unnamed = not any(token.span for token in sentence.tokens) and not says(outline, _ALL_REPOS)
        if unnamed and (topic := choose_topic(sentence)):
            return _Reading(replace(question, topic=topic))
    if sum(word not in _FOLLOW_UP_WORDS for word in sentence.outline().split()) > says(outline, "T|R"):
        return None
    people, own = choose_people(sentence, self_meant=False), speaks_of_self(outline)
    if not people and not own:
        changes = any(token.span for token in sentence.tokens) or says(outline, f"{_ALL_REPOS}|{_THAT_REPO}")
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
    meant = any(is_whole_name(span) or (len(rest) <= (2 if span.ids else 0)) for span in people)
    if (meant and (not repos or any(span.ids or span.sure for span in people))) or (
        not rest and (speaks_of_self(outline) or says(outline, f"about (?:{_PRONOUN})"))
    ):
        timed = says(outline, "P (?:in R )?T") and says(outline, "^what")
        return _asked(Intent.HISTORY if timed else Intent.PROFILE, sentence, outline, context)
    if any(span.sure or len(rest) <= 2 or sentence.tokens[span.first].strange for span in repos):
        return _Reading(Question(Intent.REPO))
    if len(sentence.tokens) == 1 and re.fullmatch(r"(?:\w+://\S+|[\w.-]+/[\w-]+)", sentence.text):
        sentence.mark(Role.REPO, 0, 1, [])
        return _Reading(Question(Intent.REPO))
    if outline == "T":
        return _Reading(Question(Intent.DIGEST))
    return refusal(Problem.OFF_TOPIC)


def _finish(reading: _Reading, sentence: Sentence, outline: str, context: Context) -> Question:
    """Add the repositories and the period, then look up the names."""
    question, repos, previous = reading.question, sentence.spans(Role.REPO), continued(context)
    missing_repo = False
    if repos or says(outline, _ALL_REPOS):
        question = replace(question, repos=())
    elif says(outline, _THAT_REPO) or (question.intent is Intent.REPO and says(outline, "it")):
        question = replace(question, repos=previous.repos if previous else ())
        missing_repo = not question.repos and says(outline, "that (?:repo|repository|project)")
    known = question.repos + tuple(span.ids[0] for span in repos if len(span.ids) == 1)
    timing, words = timing_of(sentence, known, context) or (None, "")
    if timing:
        question = replace(question, period=timing.period)
    elif question.intent in (Intent.REPO, Intent.HISTORY) and not question.period and says(outline, _LATELY):
        question = replace(question, period=recent(context.today))
    if question.intent is Intent.DIGEST and (not (timing or question.period) or words.lower().endswith("last month")):
        question = replace(question, period=question.period if "since" in words else last_month(context.today))
    question = resolve(question, context, reading.people, repos, reading.excluded)
    if timing and timing.impossible:
        return clarify(Problem.UNKNOWN_PERIOD, words, None if question.problem else question)
    if missing_repo and not question.problem:
        return clarify(Problem.MISSING_REPO, pending=replace(question, repos=(OPEN,)))
    return question
