"""A Question as short JSON, for the value of a button and for the state of a conversation."""

from dataclasses import fields, replace
from datetime import date
from itertools import chain
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json

from bot.questions.question import Choice, Intent, Problem, Question, Why
from profiles.errors import OUT_OF_DATE, BylinesError
from profiles.history.tag_ranges import TagWords
from profiles.periods import Period, TagPeriod
from profiles.scope import Aspect, Scope
from profiles.work.units import Kind

LIMIT = 2000
"""Slack's limit for the value of a button."""
_BLANK = Question(Intent.NONE)
_Id = Annotated[int, Field(gt=-(2**31), lt=2**31)]
_Days = tuple[date, date, str]
_Gaps = tuple[tuple[date, date], ...]
_Tags = tuple[date, date, str, _Id, str | None, str | None, _Id]
"""The days and the label, then the repository, the two tags, and the commits that are off the branch."""


class _Value(BaseModel):
    """An encoded question. Posted buttons hold these keys, so none may get a new meaning. "x" is retired."""

    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)

    intent: str = Field(Intent.NONE, alias="i", pattern=r"^[a-z_]{2,30}$")
    people: tuple[_Id, ...] | None = Field(None, alias="p")
    teams: tuple[_Id, ...] = Field((), alias="m")
    repos: tuple[_Id, ...] | None = Field(None, alias="r")
    paths: tuple[str, ...] = Field((), alias="f")
    topic: str | None = Field(None, alias="t")
    kinds: tuple[Kind, ...] = Field((), alias="k")
    period: _Days | tuple[date, date, str, _Gaps] | None = Field(None, alias="d")
    without: "_Value | None" = Field(None, alias="o")
    after_tag: str | None = Field(None, alias="at")
    up_to_tag: str | None = Field(None, alias="ut")
    tag_words: tuple[TagWords, ...] = Field((), alias="tw", max_length=2)
    before: _Days | _Tags | None = Field(None, alias="b")
    page: _Id = Field(0, alias="n", ge=0)
    ignored: tuple[tuple[str, Why], ...] = Field((), alias="u")
    assumed: tuple[_Id, ...] = Field((), alias="s")
    preferred: tuple[_Id, ...] = Field((), alias="pf")
    continued: tuple[Aspect, ...] = Field((), alias="cn")
    shown_people: tuple[_Id, ...] = Field((), alias="sp")
    shown_change: tuple[_Id, str] | None = Field(None, alias="sc")
    argument: str = Field("", alias="a")
    problem: Problem | None = Field(None, alias="e")
    pending: "_Value | None" = Field(None, alias="w")
    choices: "tuple[tuple[str, _Value], ...]" = Field((), alias="c")

    def applied_to(self, base: Question) -> Question:
        """Returns the base question with the fields that this value has."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        if self.period:
            given["period"] = _any_period(self.period)
        if self.before:
            given["before"] = _any_period(self.before)
        if self.without:
            given["without"] = self.without.applied_to(_BLANK).scope
        if self.pending:
            given["pending"] = self.pending.applied_to(_BLANK)
        if self.choices:
            pending = given.get("pending", base.pending) or _BLANK
            given["choices"] = tuple(Choice(label, value.applied_to(pending)) for label, value in self.choices)
        of_scope = {name: given.pop(name) for name in _SCOPE_FIELDS if name in given}
        return replace(base, scope=replace(base.scope, **of_scope), **given)


_KEYS = {name: field.alias or name for name, field in _Value.model_fields.items()}
_SCOPE_FIELDS = [field.name for field in fields(Scope)]


def encode(question: Question) -> str:
    """Returns the question as JSON that is shorter than `LIMIT`.

    Remarks and choices are dropped until it fits. A part of the scope never is: that encodes a refusal instead.
    """
    value = _dump(question)
    if len(value) < LIMIT:
        return value
    for choices in range(len(question.choices), -1, -1):
        value = _dump(_shortened(question, choices))
        if len(value) < LIMIT:
            return value
    return _dump(Question(Intent.CLARIFY, problem=Problem.TOO_LONG))


def decode(value: str) -> Question:
    """Returns the question that was encoded. It raises BylinesError for any value that is none."""
    try:
        return _Value.model_validate_json(value).applied_to(_BLANK)
    except ValueError as error:
        raise BylinesError(OUT_OF_DATE) from error


def _any_period(value: tuple[Any, ...]) -> Period:
    """Decodes a period of days or one between tags, which are told apart by their length."""
    if len(value) <= 4:
        return _period(*value)
    start, end, label, repo, after_tag, up_to_tag, off_branch = value
    return TagPeriod(start, end, label, repo=repo, after_tag=after_tag, up_to_tag=up_to_tag, off_branch=off_branch)


def _period(start: date, end: date, label: str, gaps: _Gaps = ()) -> Period:
    period = Period(start, end, label, gaps)
    days = [start, *chain.from_iterable(gaps), end]
    if days != sorted(days) or not 1900 < start.year <= end.year < 9999:
        raise ValueError("impossible period")
    if any(first > last for first, last in period.runs):
        raise ValueError("impossible gaps")
    return period


def _dump(question: Question) -> str:
    return to_json(_differences(question, _BLANK)).decode()


def _shortened(question: Question, choices: int) -> Question:
    """Returns the question with at most that many choices, and with its remarks cut short."""
    kept = tuple(Choice(each.label, _shortened(each.question, choices)) for each in question.choices[:choices])
    ignored = tuple((words[:60], why) for words, why in question.ignored[:3])
    return replace(question, argument=question.argument[:200], ignored=ignored, choices=kept, shown_people=())


def _differences(question: Question, base: Question) -> dict[str, Any]:
    """Encodes the fields that differ from the base. A choice differs from the pending question by just an id."""
    in_base = _flat_fields(base)
    encoded: dict[str, Any] = {}
    for name, value in _flat_fields(question).items():
        if value == in_base[name]:
            continue
        if name == "choices":
            pending = question.pending or _BLANK
            encoded[_KEYS[name]] = [[choice.label, _differences(choice.question, pending)] for choice in value]
        else:
            encoded[_KEYS[name]] = _encoded_field(value)
    return encoded


def _flat_fields(question: Question) -> dict[str, Any]:
    """Returns the question's fields by name, with those of its scope in the scope's place."""
    flat: dict[str, Any] = {}
    for field in fields(Question):
        if field.name == "scope":
            flat |= {name: getattr(question.scope, name) for name in _SCOPE_FIELDS}
        else:
            flat[field.name] = getattr(question, field.name)
    return flat


def _encoded_field(value: object) -> object:
    match value:
        case TagPeriod():
            return [value.start, value.end, value.label, value.repo, value.after_tag, value.up_to_tag, value.off_branch]
        case Period() if value.gaps:
            return [value.start, value.end, value.label, value.gaps]
        case Period():
            return [value.start, value.end, value.label]
        case Question():
            return _differences(value, _BLANK)
        case Scope():
            return _differences(replace(_BLANK, scope=value), _BLANK)
        case _:
            return value
