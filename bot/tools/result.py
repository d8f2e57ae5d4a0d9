"""What all results share. A result is plain data: it holds no session, and nothing in it is worked out later."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, SkipValidation
from pydantic.json_schema import SkipJsonSchema

Value = TypeVar("Value")

ForScreens = Annotated[Value, SkipValidation, SkipJsonSchema(), Field(exclude=True, repr=False)]
"""Marks a field that only a screen needs, such as linked prose. It is in no JSON, and reaches no model."""


class Result(BaseModel):
    """The base of every result. Its fields are the JSON, and their docstrings describe them in a tool's schema."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", arbitrary_types_allowed=True, use_attribute_docstrings=True, defer_build=True
    )


@dataclass(frozen=True, slots=True)
class PageOf(Generic[Value]):
    """One page of a list."""

    items: Sequence[Value]
    has_more: bool


def page_of(items: Sequence[Value], page: int, size: int | None) -> PageOf[Value]:
    """Cuts out the page with that number, from 0. With no size, everything is on the first page."""
    if not size:
        size = max(len(items), 1)
    start = page * size
    end = start + size
    return PageOf(items[start:end], has_more=len(items) > end)
