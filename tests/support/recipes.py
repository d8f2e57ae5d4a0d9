"""Running the code of the recipes in docs/architecture.md."""

import re
import sys
import textwrap
from pathlib import Path
from types import ModuleType

PAGE = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")


def section(title):
    return PAGE.partition(f"## {title}\n")[2].partition("\n## ")[0]


def code_in(title):
    return [textwrap.dedent(block) for block in re.findall(r"```python\n(.*?) *```", section(title), re.DOTALL)]


def as_module(code, monkeypatch):
    """Makes the code the module whose path is in its first line, and returns its names."""
    name = re.match(r"# (.*)\.py", code)[1].replace("/", ".")
    module = ModuleType(name)
    monkeypatch.setitem(sys.modules, name, module)
    exec(code, vars(module))
    return vars(module)
