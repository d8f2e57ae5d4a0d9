"""A Question as short JSON, for the value of a button and for the state of a conversation."""

import json
from dataclasses import replace
from datetime import date
from typing import Any

from bot.questions.question import Choice, Intent, Problem, Question
from profiles.errors import BylinesError
from profiles.periods import Period
from profiles.work import Kind

LIMIT = 2000
"""Slack's limit for the value of a button."""
_BLANK = Question(Intent.NONE)
_KEYS = {
    "intent": "i",
    "people": "p",
    "repos": "r",
    "topic": "t",
    "period": "d",
    "excluded": "x",
    "kind": "k",
    "page": "n",
    "argument": "a",
    "problem": "e",
    "pending": "w",
    "choices": "c",
}


def encode(question: Question) -> str:
    """Always under `LIMIT` characters: the last choices go first, then the ends of long texts and lists."""
    value = _dump(question)
    choices, length = 20, 1024
    while len(value) >= LIMIT:
        if choices:
            choices -= 1
        else:
            length //= 2
        value = _dump(_shortened(question, choices, length))
    return value


def decode(value: str) -> Question:
    try:
        return _question(json.loads(value), _BLANK)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise BylinesError("That button is out of date. Please ask the question again.") from error


def _dump(question: Question) -> str:
    return json.dumps(_fields(question, _BLANK), ensure_ascii=False, separators=(",", ":"))


def _shortened(question: Question, choices: int, length: int) -> Question:
    return replace(
        question,
        people=question.people[:length],
        repos=question.repos[:length],
        excluded=question.excluded[:length],
        topic=question.topic and question.topic[:length],
        period=question.period and replace(question.period, label=question.period.label[:length]),
        argument=question.argument[:length],
        pending=question.pending and _shortened(question.pending, 0, length),
        choices=tuple(
            Choice(choice.label, _shortened(choice.question, choices, length)) for choice in question.choices[:choices]
        ),
    )


def _fields(question: Question, base: Question) -> dict[str, Any]:
    """Only what differs from `base`, which keeps choices short: they differ from the pending question by an id."""
    fields = {}
    for name, key in _KEYS.items():
        value = getattr(question, name)
        if value == getattr(base, name):
            continue
        if isinstance(value, Period):
            value = [value.start.isoformat(), value.end.isoformat(), value.label]
        elif isinstance(value, Question):
            value = _fields(value, _BLANK)
        elif name == "choices":
            value = [[choice.label, _fields(choice.question, question.pending or _BLANK)] for choice in value]
        fields[key] = value
    return fields


def _question(fields: Any, base: Question) -> Question:
    if not _checked(fields, dict).keys() <= set(_KEYS.values()):
        raise KeyError("unknown field")
    values = {name: _value(name, fields[key]) for name, key in _KEYS.items() if key in fields and name != "choices"}
    question = replace(base, **values)
    if "c" not in fields:
        return question
    choices = (Choice(_checked(label, str), _question(rest, question.pending or _BLANK)) for label, rest in fields["c"])
    return replace(question, choices=tuple(choices))


def _value(name: str, value: Any) -> Any:
    match name:
        case "topic" | "period" | "kind" | "problem" | "pending" if value is None:
            return None
        case "people" | "repos" | "excluded":
            return tuple(_checked(one, int) for one in _checked(value, list))
        case "period":
            start, end, label = value
            period = Period(date.fromisoformat(start), date.fromisoformat(end), _checked(label, str))
            if not period.start <= period.end < date.max:
                raise ValueError("impossible period")
            return period
        case "page":
            if _checked(value, int) < 0:
                raise ValueError("negative page")
            return value
        case "pending":
            return _question(value, _BLANK)
        case "intent":
            return Intent(value)
        case "kind":
            return Kind(value)
        case "problem":
            return Problem(value)
    return _checked(value, str)


def _checked(value: Any, expected: type) -> Any:
    if type(value) is not expected or (isinstance(value, int) and abs(value) >= 2**63):
        raise TypeError(f"expected {expected.__name__}")
    return value
