"""Whether a reading could answer the question at all. The classifier is sometimes sure of one that cannot."""

import re

from bot.questions.context import Context
from bot.questions.features import asking_clauses
from bot.questions.kind import Who
from bot.questions.marks import Tagged
from bot.questions.question import Intent, Problem, Question
from bot.questions.sentence import Role

_LISTS_OF_WORK = (Intent.PROFILE, Intent.HISTORY, Intent.REPO, Intent.PROJECTS, "highlights")
_ASKS_WHEN = re.compile(r"when (?:did|was|were)\b")
_ASKS_FOR_OTHERS = re.compile(r"(?:has|have|did) (?:anyone|anybody|someone|somebody)\b")
_COMPARES = re.compile(r"\b(?:as \w+ as (?:he|she|they|i|we|last|before)|(?:more|less) \w+ than)\b")
_ASKS_FOR_A_SHARE = re.compile(r"how much of\b")
_POINTS_AT_CHANGES = re.compile(r"\b(?:that|those|these|it|they|which (?:are|were|of))\b")
_SIZES = frozenset({"small", "tiny", "little", "easy", "big", "large", "major"})


def cannot_answer(question: Question, tagged: Tagged, context: Context) -> bool:
    """Says whether the reading's screen lacks the sort of thing that is asked for, such as a date or a comparison."""
    tokens = tagged.tokens
    clauses = [" ".join(tokens[at].word for at in clause) for clause in asking_clauses(tokens)]
    if question.intent == Intent.NONE:
        return question.problem in (Problem.UNKNOWABLE, Problem.OFF_TOPIC) and _names_our_work(tagged, context)
    if question.intent == Intent.RELEASES:
        return _is_after_some_changes(context) and any(map(_POINTS_AT_CHANGES.search, clauses))
    if question.intent not in _LISTS_OF_WORK:
        return False
    forms = [_ASKS_WHEN, _ASKS_FOR_A_SHARE]
    if Who.of(question.scope) is Who.ONE:
        forms.append(_ASKS_FOR_OTHERS)
    for clause in clauses:
        if _COMPARES.search(clause) or any(form.match(clause) for form in forms):
            return True
    return question.intent != "highlights" and _asks_for_a_size(tagged)


def _names_our_work(tagged: Tagged, context: Context) -> bool:
    """Says whether a word is no everyday one, and commits are about it. Git may then well tell."""
    words = (token for token in tagged.tokens if token.strange and not token.could_be)
    return any(context.history.is_subject(token.typed) for token in words)


def _is_after_some_changes(context: Context) -> bool:
    """Says whether the last answer showed particular changes. A list of releases does not tell which has them."""
    previous = context.continued
    return previous is not None and (previous.scope.picks_commits or previous.intent in (Intent.CHANGE, Intent.REASON))


def _asks_for_a_size(tagged: Tagged) -> bool:
    """Says whether it asks for work of a kind and a size, as in "small fixes". No scope holds a size."""
    first_kind = next((at for at, role in enumerate(tagged.roles) if role is Role.KIND), 0)
    return any(token.word in _SIZES for token in tagged.tokens[max(first_kind - 3, 0) : first_kind])
