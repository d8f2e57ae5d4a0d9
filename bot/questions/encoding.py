"""A Question as short JSON, for the value of a button and for the state of a conversation."""

from dataclasses import fields, replace
from datetime import date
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
    """Posted buttons hold these keys, so none may get a new meaning. "x" is retired."""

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

    def over(self, base: Question) -> Question:
        given = {name: getattr(self, name) for name in self.model_fields_set}
        given |= {name: _any_period(given[name]) for name in ("period", "before") if given.get(name)}
        given |= {name: given[name].over(_BLANK) for name in ("pending", "without") if given.get(name)}
        given |= {"without": given["without"].scope} if given.get("without") else {}
        scope = replace(base.scope, **{name: given.pop(name) for name in _SCOPE_FIELDS if name in given})
        first = given.get("pending", base.pending) or _BLANK
        given |= (
            {"choices": tuple(Choice(label, rest.over(first)) for label, rest in self.choices)} if self.choices else {}
        )
        return replace(base, scope=scope, **given)


_KEYS = {name: field.alias or name for name, field in _Value.model_fields.items()}
_SCOPE_FIELDS = [field.name for field in fields(Scope)]
_OWN_FIELDS = [field.name for field in fields(Question) if field.name != "scope"]


def encode(question: Question) -> str:
    """Choices and remarks are dropped until it is under `LIMIT`, but never a part of the scope: that is refused."""
    value, choices = _dump(question), len(question.choices)
    while len(value) >= LIMIT and choices >= 0:
        value, choices = _dump(_shortened(question, choices)), choices - 1
    return value if len(value) < LIMIT else _dump(Question(Intent.CLARIFY, problem=Problem.TOO_LONG))


def decode(value: str) -> Question:
    try:
        return _Value.model_validate_json(value).over(_BLANK)
    except ValueError as error:
        raise BylinesError(OUT_OF_DATE) from error


def _any_period(value: tuple[Any, ...]) -> Period:
    if len(value) <= 4:
        return _period(*value)
    start, end, label, repo, after_tag, up_to_tag, off_branch = value
    return TagPeriod(start, end, label, repo=repo, after_tag=after_tag, up_to_tag=up_to_tag, off_branch=off_branch)


def _period(start: date, end: date, label: str, gaps: _Gaps = ()) -> Period:
    period = Period(start, end, label, gaps)
    days = [start, *(day for gap in gaps for day in gap), end]
    if (
        days != sorted(days)
        or not 1900 < start.year <= end.year < 9999
        or any(first > last for first, last in period.runs)
    ):
        raise ValueError("impossible period")
    return period


def _dump(question: Question) -> str:
    return to_json(_fields(question, _BLANK)).decode()


def _shortened(question: Question, choices: int) -> Question:
    kept = tuple(Choice(each.label, _shortened(each.question, choices)) for each in question.choices[:choices])
    ignored = tuple((words[:60], why) for words, why in question.ignored[:3])
    return replace(question, argument=question.argument[:200], ignored=ignored, choices=kept, shown_people=())


def _fields(question: Question, base: Question) -> dict[str, Any]:
    """Only what differs from `base`, which keeps choices short: they differ from the pending question by an id."""
    pairs = [(name, getattr(question, name), getattr(base, name)) for name in _OWN_FIELDS]
    pairs[1:1] = [(name, getattr(question.scope, name), getattr(base.scope, name)) for name in _SCOPE_FIELDS]
    found = {}
    for name, value, usual in pairs:
        if value == usual:
            continue
        if isinstance(value, TagPeriod):
            tags = [value.repo, value.after_tag, value.up_to_tag, value.off_branch]
            value = [value.start, value.end, value.label, *tags]
        elif isinstance(value, Period):
            value = [value.start, value.end, value.label, *([value.gaps] if value.gaps else [])]
        elif isinstance(value, Question | Scope):
            value = _fields(value if isinstance(value, Question) else replace(_BLANK, scope=value), _BLANK)
        elif name == "choices":
            value = [[choice.label, _fields(choice.question, question.pending or _BLANK)] for choice in value]
        found[_KEYS[name]] = value
    return found
