"""What a tool is: a function whose docstring and types are its schema."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import ErrorDetails

from bot.tools.reading import Reading
from bot.tools.result import Result
from profiles.errors import BylinesError

MOST_CHARACTERS = 14_000
"""A result with default arguments stays under this as JSON, which is about 4,000 tokens."""
_LONGEST_ECHO = 60


class Arguments(BaseModel):
    """The fields are a tool's arguments, and their docstrings describe them in its schema."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True, str_max_length=1_000
    )


class _ShortSchema(GenerateJsonSchema):
    """A model pays for every word of a schema, so this leaves out what tells it nothing."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        described = super().generate_inner(schema)
        for limit in ("maxLength", "maxItems"):
            described.pop(limit, None)
        if not described.get("default", True):
            del described["default"]
        return described


Given = TypeVar("Given", bound=Arguments)


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    arguments: type[Arguments]
    result: type[Result]
    run: Callable[[Reading, Any], Result]

    @staticmethod
    def of(function: Callable[[Reading, Given], Result]) -> "Tool":
        """Makes a tool of a function that takes a reading of all that the viewer may see, and its `arguments`."""
        hints = get_type_hints(function)
        return Tool(function.__name__, inspect.getdoc(function) or "", hints["arguments"], hints["return"], function)

    @property
    def summary(self) -> str:
        """Returns the first line of its description."""
        return self.description.partition("\n")[0]

    def input_schema(self) -> dict[str, Any]:
        """Returns the schema of its arguments. What `exclude` repeats of them is described only once."""
        schema = self.arguments.model_json_schema(schema_generator=_ShortSchema)
        if "exclude" in schema["properties"]:
            del schema["properties"]["exclude"]["default"]
            for part in schema["$defs"]["WorkFilters"]["properties"].values():
                del part["description"]
        return schema

    def output_schema(self) -> dict[str, Any]:
        return self.result.model_json_schema(schema_generator=_ShortSchema, mode="serialization")

    def parse(self, given: Mapping[str, object]) -> Arguments:
        """Checks the arguments, and raises an error that names each wrong one. A null counts as not given."""
        try:
            return self.arguments.model_validate({name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            raise BylinesError(" ".join(self._problem(each) for each in error.errors()[:5])) from None

    def _problem(self, error: ErrorDetails) -> str:
        name = ".".join(str(part)[:_LONGEST_ECHO] for part in error["loc"] if isinstance(part, str))
        if error["type"] == "missing":
            return f"The argument {name} is required."
        if error["type"] != "extra_forbidden":
            reason = error["msg"].removeprefix("Value error, ").rstrip(".")
            return f"The argument {name} is not valid: {reason}." if name else f"{reason}."
        known = list(self._holder_of(error["loc"]).model_fields)
        nearest = get_close_matches(str(error["loc"][-1]), known, n=1)
        guess = f" Did you mean {nearest[0]}?" if nearest else ""
        return f"{self.name} has no argument {name}.{guess} It takes: {', '.join(known)}."

    def _holder_of(self, location: tuple[int | str, ...]) -> type[BaseModel]:
        """Returns the model whose field is at that location, which may be an argument that is itself an object."""
        outer = self.arguments.model_fields.get(str(location[0])) if len(location) > 1 else None
        if outer and isinstance(outer.annotation, type) and issubclass(outer.annotation, BaseModel):
            return outer.annotation
        return self.arguments
