import re
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.tools.reading import Reading
from bot.tools.registry import TOOLS
from bot.tools.result import Result
from bot.tools.tool import Arguments, Tool
from profiles.errors import BylinesError
from storage.history.repos import list_repos
from storage.people.people import read_people
from tests.support.privacy import Secrets
from tests.support.recipes import as_module, code_in, section

DOCS = Path(__file__).parents[3] / "docs"


def test_no_tool_gives_away_an_opt_out_a_closed_repository_an_address_or_a_signal(bylines):
    assert Secrets(bylines).leaks() == {}


class Raw(Result):
    names: list[str]


def raw_people(reading: Reading, arguments: Arguments) -> Raw:
    return Raw(names=[person.name for person in read_people(reading.view.session, [1, 2, 3]).values()])


def raw_repos(reading: Reading, arguments: Arguments) -> Raw:
    return Raw(names=[repo.name for repo in list_repos(reading.view.session)])


def test_the_manuals_recipe_adds_a_tool_that_is_checked_with_no_further_step(bylines, monkeypatch):
    recipe = section("Adding a tool")
    names = as_module(code_in("Adding a tool")[0], monkeypatch)
    added = eval(re.search(r"Add `(Tool\.of\(\w+\))`", recipe)[1], names | {"Tool": Tool})
    # The two careless ones show that the check can fail.
    tools = {tool.name: tool for tool in (added, Tool.of(raw_people), Tool.of(raw_repos))}
    secrets = Secrets(bylines)

    with patch.dict(TOOLS, tools, clear=True):
        assert bylines.tool(added.name, until="2026-07-01")["change"]["author"] == "someone"
        assert added.summary in bylines.call("tool")
        assert secrets.leaks().keys() == {"raw_people", "raw_repos"}


def test_the_manual_has_each_tools_own_summary():
    table = (DOCS / "tool-reference.md").read_text("utf-8").partition("| Tool | Does |")[2].partition("\n\n")[0]
    rows = re.findall(r"\| \[`(\w+)`\]\(#\w+\) \| (.*) \|", table)
    assert dict(rows) == {tool.name: tool.summary for tool in TOOLS.values()}


def test_no_pattern_can_spell_out_a_hidden_name_in_a_path(bylines):
    Secrets(bylines)
    assert bylines.tool("count_changes", paths=["sandbox/*/cache.py"])["total"] == 1
    for guess in ("sandbox/cordelia_s*", "*stanho*"):
        with pytest.raises(BylinesError, match="No commit changed"):
            bylines.tool("count_changes", paths=[guess])
