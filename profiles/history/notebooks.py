"""The part of a Jupyter notebook that people type."""

import re
from collections import Counter

from pydantic_core import from_json

_SOURCE = re.compile(rb'\s*"(?:source|input)": ?(\[\s*$)?')


def is_notebook(path: str) -> bool:
    return path.endswith(".ipynb")


def source_lines(notebook: bytes) -> Counter[str] | None:
    """Counts the lines of a notebook's cells. It returns None for a file that Jupyter could not open."""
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
    """Returns the lines of the file that hold the cells' source, counting from 0. Jupyter gives each a line."""
    typed = set()
    in_source = False
    for index, line in enumerate(notebook.split(b"\n")):
        if in_source:
            in_source = line.lstrip().startswith(b'"')
            if in_source:
                typed.add(index)
        elif source := _SOURCE.match(line):
            in_source = source[1] is not None
            if line.startswith(b'"', source.end()):  # The source is one string, and not a list.
                typed.add(index)
    return typed
