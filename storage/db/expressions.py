"""The expressions that SQLite and PostgreSQL spell differently, and the one planner hint."""

from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic_core import to_json
from sqlalchemy import (
    BinaryExpression,
    BindParameter,
    Boolean,
    ColumnElement,
    Dialect,
    SQLColumnExpression,
    TypeDecorator,
    literal_column,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.operators import add, custom_op
from sqlalchemy.types import NullType

Condition = ColumnElement[bool]
Value = TypeVar("Value")


class _Values(TypeDecorator[list[Any]]):
    impl = NullType
    cache_ok = True

    def process_bind_param(self, value: list[Any] | None, dialect: Dialect) -> object:
        return to_json(value).decode() if dialect.name == "sqlite" else value


class _Among(BinaryExpression[bool]):
    inherit_cache = True


class _Unindexed(BinaryExpression[Any]):
    inherit_cache = True


_VALUES = _Values()
_BOOLEAN = Boolean()
_AMONG: custom_op[bool] = custom_op("among", precedence=5, is_comparison=True)
_ZERO: ColumnElement[int] = literal_column("0")


def among(column: SQLColumnExpression[Any], values: Iterable[object]) -> Condition:
    """Holds where the column has one of the values.

    Unlike `in_`, it has one parameter however many they are, so no limit is met and the statement is reused.
    """
    return _Among(_element(column), BindParameter(None, list(values), _VALUES, unique=True), _AMONG, _BOOLEAN)


def during(column: SQLColumnExpression[Any], bounds: tuple[int, int]) -> Condition:
    """Holds where the column is from the first bound up to, but without, the second."""
    return column.between(bounds[0], bounds[1] - 1)


def unindexed(column: SQLColumnExpression[Value], *, on_postgres: bool = True) -> ColumnElement[Value]:
    """Returns the same number in a form that no index serves, so that the planner starts from other conditions.

    SQLite has no statistics here, and would often choose the index with the most rows to skip. PostgreSQL has them, but
    under a LIMIT it bets on ending early. Use this only where a benchmark shows the need.
    """
    element = _element(column)
    expression = BinaryExpression if on_postgres else _Unindexed
    return expression(element, _ZERO, add, element.type)


def _element(column: SQLColumnExpression[Value]) -> ColumnElement[Value]:
    element: ColumnElement[Value] = column.expression  # type: ignore[attr-defined]
    return element


@compiles(_Among)
def _among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column = compiler.process(element.left, **options)
    values = compiler.process(element.right, **options)
    if compiler.dialect.name == "sqlite":
        return f"({column} IN (SELECT value FROM json_each({values})))"
    return f"({column} = ANY({values}))"


@compiles(_Unindexed, "postgresql")
def _indexed_after_all(element: _Unindexed, compiler: SQLCompiler, **options: Any) -> str:
    return compiler.process(element.left, **options)
