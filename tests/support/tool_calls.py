"""Arguments for any tool, made from its schema, so that a new tool is tested with no further step."""

from itertools import product

_VALUE_FOR = {
    "person": "person",
    "people": "person",
    "name": "person",
    "reviewers": "person",
    "repo": "repo",
    "repos": "repo",
    "paths": "path",
    "target": "path",
    "ref": "sha",
    "text": "word",
    "topic": "word",
    "after_tag": "tag",
    "up_to_tag": "tag",
    "teams": "group",
    "organisations": "group",
}
"""The sort of value that an argument of that name takes. Any other text argument is tried with each sort."""
_NEVER_VARIED = ("cursor", "since", "until", "limit", "exclude", "kinds")


def sample_calls(tool, values):
    """Gives arguments for calls of the tool. `values` has one text, or a list of them, for each sort of value.

    The first call has the required arguments, or a repository where none is. Each later one sets one more argument.
    """
    schema = tool.input_schema()
    choices = {name: _choices(name, part, schema, values) for name, part in schema["properties"].items()}
    required = schema.get("required", [])
    for picked in product(*(choices[name] for name in required)):
        base = dict(zip(required, picked, strict=True))
        if not required and "repos" in choices:
            yield {"repos": choices["repos"][0]}
        yield base
        for name in choices:
            if name not in required and name not in _NEVER_VARIED:
                yield from (base | {name: choice} for choice in choices[name])


def _choices(name, part, schema, values):
    if "$ref" in part:
        part = schema["$defs"][part["$ref"].rpartition("/")[2]]
    if "anyOf" in part:
        return [choice for option in part["anyOf"] for choice in _choices(name, option, schema, values)]
    if "enum" in part:
        return part["enum"]
    if part.get("type") == "array":
        return [[choice] for choice in _choices(name, part["items"], schema, values)]
    if part.get("type") == "string":
        sorts = [_VALUE_FOR[name]] if name in _VALUE_FOR else list(values)
        return [text for sort in sorts for text in ([values[sort]] if isinstance(values[sort], str) else values[sort])]
    return {"boolean": [True], "integer": [1]}.get(part.get("type"), [])
