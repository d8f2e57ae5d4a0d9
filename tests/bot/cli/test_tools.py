import json

import pytest

from bot.tools.registry import TOOLS
from tests.support.histories import ADA, BORIS


def test_with_no_name_it_lists_the_tools_and_with_schema_it_describes_one(bylines):
    listed = [line.split()[0] for line in bylines.call("tool").splitlines()[1:]]
    assert listed == list(TOOLS)
    schema = json.loads(bylines.call("tool", "find_people", "--schema"))
    assert "status" in schema["arguments"]["properties"]
    assert "next_cursor" in schema["result"]["properties"]


def test_a_result_is_one_line_of_json_and_me_is_whoever_as_names(bylines):
    history = bylines.history()
    history.commit("Add the basket", by=ADA)
    history.commit("Add the till", by=BORIS)
    bylines.add(history)
    [result] = bylines.run_json("tool", "find_people", '{"people": ["me"]}', "--as", "Boris@fictional-works.com")
    assert [person["name"] for person in result["people"]] == ["Boris Okonkwo"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["find_peple"], "find_people"),
        (["find_people", "{text: cache}"], "not JSON"),
        (["find_people", "[1]"], "no JSON object"),
        (["find_people", '{"nme": "Ada"}'], "Did you mean name?"),
    ],
)
def test_a_wrong_call_fails_with_one_line_that_names_the_cause(bylines, arguments, cause):
    done = bylines.run("tool", *arguments, status=1)
    assert (done.stdout, cause in done.stderr, done.stderr.count("\n")) == ("", True, 1)
