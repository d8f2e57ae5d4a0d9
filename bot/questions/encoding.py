"""A Question as short JSON, for the value of a button and for the state of a conversation."""

import json
from dataclasses import replace
from datetime import date
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from bot.questions.question import Choice, Intent, Problem, Question
from profiles.errors import OUT_OF_DATE, BylinesError
from profiles.periods import Period
from profiles.work.units import Kind

LIMIT = 2000
"""Slack's limit for the value of a button."""
_BLANK = Question(Intent.NONE)
_Id = Annotated[int, Field(gt=-(2**31), lt=2**31)]


def _possible(days: tuple[date, date, str]) -> tuple[date, date, str]:
    if not days[0] <= days[1] < date.max:
        raise ValueError("impossible period")
    return days


class _Value(BaseModel):
    """Buttons that are already posted hold these keys, so each keeps its meaning for good."""

    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)

    intent: Intent = Field(Intent.NONE, alias="i")
    people: tuple[_Id, ...] = Field((), alias="p")
    repos: tuple[_Id, ...] = Field((), alias="r")
    topic: str | None = Field(None, alias="t")
    period: Annotated[tuple[date, date, str], AfterValidator(_possible)] | None = Field(None, alias="d")
    excluded: tuple[_Id, ...] = Field((), alias="x")
    kind: Kind | None = Field(None, alias="k")
    page: _Id = Field(0, alias="n", ge=0)
    argument: str = Field("", alias="a")
    problem: Problem | None = Field(None, alias="e")
    pending: "_Value | None" = Field(None, alias="w")
    choices: "tuple[tuple[str, _Value], ...]" = Field((), alias="c")

    def over(self, base: Question) -> Question:
        values = {name: getattr(self, name) for name in self.model_fields_set - {"choices"}}
        values |= {"period": Period(*self.period)} if self.period else {}
        values |= {"pending": self.pending.over(_BLANK)} if self.pending else {}
        question = replace(base, **values)
        choices = tuple(Choice(label, rest.over(question.pending or _BLANK)) for label, rest in self.choices)
        return replace(question, choices=choices) if "choices" in self.model_fields_set else question


_KEYS = {name: field.alias or name for name, field in _Value.model_fields.items()}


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
        return _Value.model_validate_json(value).over(_BLANK)
    except ValueError as error:
        raise BylinesError(OUT_OF_DATE) from error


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
