"""The part of a Jupyter notebook that people type."""

import re
from collections import Counter

from pydantic_core import from_json

_SOURCE = re.compile(rb'\s*"(?:source|input)": ?(\[\s*$)?')


def is_notebook(path: str) -> bool:
    return path.endswith(".ipynb")


def source_lines(notebook: bytes) -> Counter[str] | None:
    """The lines of its cells. None where it is not a notebook that Jupyter could open."""
    lines: Counter[str] = Counter()
    try:
        document = from_json(notebook.removeprefix(b"\xef\xbb\xbf").strip() or b"{}")
        for sheet in document.get("worksheets", [document]):  # Formats before the fourth had sheets.
            for cell in sheet.get("cells", []):
                lines.update("".join(cell.get("source") or cell.get("input") or "").splitlines())
    except (ValueError, AttributeError, TypeError):
        return None
    return lines


def typed_lines(notebook: bytes) -> set[int]:
    """Where the cells' source stands in the file, counting from 0. Jupyter gives each line of it a line."""
    typed, inside = set(), False
    for index, line in enumerate(notebook.split(b"\n")):
        if inside:
            inside = line.lstrip().startswith(b'"')
            typed.update([index] if inside else [])
        elif source := _SOURCE.match(line):
            inside = source[1] is not None
            typed.update([index] if line.startswith(b'"', source.end()) else [])
    return typed
