"""The tools for whom to ask, who wrote some code, and what to hand over."""

import json
from datetime import timedelta

import pytest

from bot.tools.tool import MOST_CHARACTERS
from jobs.authorship.job import update_authorship
from jobs.sync.tracking import restrict_repo
from profiles.errors import BylinesError
from tests.support.histories import ADA, BORIS, CARMEN, numbered
from tests.support.installations import TODAY

DEV = "Dev Mockford <dev@fictional-works.com>"
LEDGER = numbered(300, "entry")
SETTLE = "def settle(day):\n" + "".join(f"    step_{n}(day)\n" for n in range(8))
SETTLE += '    raise RuntimeError("Cannot close a batch from within a batch")\n'
OWNERS = "books/ @acme/finance boris@fictional-works.com stranger@elsewhere.example\n"


@pytest.fixture
def history(bylines):
    """Ada wrote the ledger, and she and Boris half of the tax each. Carmen is quiet, and Dev has gone."""
    history = bylines.history()
    history.git("config", "remote.origin.url", "https://github.com/acme/app")
    history.commit(
        "Add the importer", {"legacy/importer.py": numbered(80), "old/knobs.py": "a\n"}, by=DEV, on="2023-01-10"
    )
    history.commit("Add the ledger", {"books/ledger.py": LEDGER, "tax/rates.py": numbered(50, "low")}, on="2025-02-01")
    history.commit("Settle the ledger", {"books/ledger.py": LEDGER + SETTLE + numbered(10)}, by=CARMEN, on="2026-01-10")
    files = {
        "tax/rates.py": numbered(50, "low") + numbered(50, "high"),
        "tax/ledger.py": "books = 1\nlock = 2\ntxt = 3\n\nclass Tax:\n    pass\n",
        "old/knobs.py": None,
        "CODEOWNERS": OWNERS,
        "poetry.lock": numbered(9),
    }
    history.commit("Add high rates", files, by=BORIS, on="2026-08-01")
    history.commit("Describe the tax", {"docs/tax.md": numbered(7)}, on="2026-09-01")
    bylines.add(history)
    return history


@pytest.fixture
def books(bylines, history):
    update_authorship(bylines.installation)
    return bylines


def authors(bylines, target, **more):
    result = bylines.tool("find_authors", target=target, **more)
    first = result["people"][0]
    return result["found_as"], result["found"][0]["path"], first["name"].split()[0], first["lines"], first["of_lines"]


def test_a_target_is_said_to_be_what_it_was_taken_for(books):
    assert authors(books, "app") == ("repository", "", "Ada", 350, 506)
    assert authors(books, "books") == ("folder", "books/", "Ada", 300, 320)
    assert authors(books, "books()") == ("definition", "tax/ledger.py", "Boris", 1, 1)
    assert authors(books, "Tax") == ("definition", "tax/ledger.py", "Boris", 2, 2)
    assert authors(books, "tax/*.py") == ("pattern", "tax/*.py", "Boris", 56, 106)
    assert authors(books, "settle") == ("definition", "books/ledger.py", "Carmen", 10, 10)
    assert authors(books, "Cannot close a batch from within a batch") == ("message", "books/ledger.py", "Carmen", 5, 5)
    assert authors(books, "old/knobs.py") == ("former path", "old/knobs.py", "Boris", None, None)


def test_whatever_is_other_or_narrower_than_was_asked_is_said(books):
    result = books.tool("find_authors", target="ledger.py")
    assert [each["path"] for each in result["also_found"]] == ["tax/ledger.py"]
    assert "also fits 1 other place" in result["caveats"][0]

    result = books.tool("find_authors", target="ledger.settle")
    assert (result["first_line"], result["last_line"]) == (301, 310)

    result = books.tool("find_authors", target="acme/app")
    assert {each["what"]: each["lines"] for each in result["left_out"]} == {"docs": 7, "settings": 1}

    result = books.tool("find_authors", target="old/knobs.py")
    assert (result["went_by"], "not in today’s code" in result["caveats"][0]) == ("commits", True)
    assert "not in today’s code" in books.tool("plan_handover", paths="old/")["caveats"][0]
    assert "fits 2 places" in books.tool("plan_handover", paths="ledger.py")["caveats"][0]


def test_what_cannot_be_answered_as_asked_is_an_error(books):
    calls = [
        ("find_authors", {"target": "ledgers.py"}, "likely paths are: .*ledger.py"),
        ("find_authors", {"target": "notes.txt"}, "no file or folder"),
        ("find_authors", {"target": "poetry.lock"}, "I leave out lock files"),
        ("find_authors", {"target": "the ledger"}, "find_experts"),
        ("find_authors", {"target": "https://github.com/acme/app/blob/main/books/ledger.py"}, "no file or folder"),
        ("find_authors", {"target": "settle", "paths": "tax/"}, "in those paths"),
        ("find_authors", {"target": "ledger.py", "paths": "tax/"}, "only for a definition"),
        ("find_authors", {"target": "Bank::settle"}, "no file, folder, definition or message"),
        ("find_authors", {"target": " "}, "target is empty"),
        ("find_experts", {}, "Give a topic"),
        ("find_experts", {"topic": "tax", "bots": True}, "bots"),
        ("plan_handover", {"people": "Ada", "orphaned": True}, "not both"),
        ("plan_handover", {"people": "Zed"}, "Nobody is called"),
    ]
    for name, arguments, message in calls:
        with pytest.raises(BylinesError, match=message):
            books.tool(name, **arguments)


def test_declared_owners_have_no_address(books):
    expected = ["@acme/finance", "Boris Okonkwo", "somebody who is given only by e-mail address"]
    for target in ("books/", "settle"):
        assert books.tool("find_authors", target=target)["declared_owners"] == expected


def test_until_the_code_is_blamed_the_tools_go_by_commits_and_say_so(bylines, history):
    for number in range(5):
        history.commit("Grow the site", {f"site/page{number}.py": numbered(9)}, by=BORIS, on="2026-09-02")
    bylines.sync()
    result = bylines.tool("find_authors", target="books/ledger.py")
    assert (result["went_by"], result["counts_complete"]) == ("commits", False)
    assert [(each["commits"], each["lines"]) for each in result["people"]] == [(1, None), (1, None)]
    result = bylines.tool("plan_handover", people="Boris")
    assert (result["went_by"], [each["area"] for each in result["areas"]]) == ("commits", ["site"])
    assert bylines.tool("plan_handover", people="Boris", paths="tax/")["areas"] == []
    with pytest.raises(BylinesError, match="without blame"):
        bylines.tool("plan_handover", orphaned=True)


def test_experts_come_with_evidence_from_within_the_scope(books, history):
    people = books.tool("find_experts", topic="ledger", paths="books/")["people"]
    assert {each["name"]: each["quiet"] for each in people} == {"Ada Lindgren": False, "Carmen Villalobos": True}
    [carmen] = books.tool("find_experts", topic="ledger", since="2026-01-01", exclude={"people": "Boris"})["people"]
    [evidence] = carmen["evidence"]
    sha = history.git("rev-parse", "main~2")
    assert (evidence["sha"], evidence["url"]) == (sha, f"https://github.com/acme/app/commit/{sha}")
    assert "so I searched for “importer”" in books.tool("find_experts", topic="importor")["caveats"][0]
    assert "the best for each" in books.tool("find_experts", topic="importer and rates")["caveats"][-1]
    assert books.tool("find_experts", topic="zeppelins")["caveats"][-1] == "No commit in the scope matches."


def test_a_handover_takes_leavers_together_and_names_no_quiet_successor(books):
    [ledger] = books.tool("plan_handover", people="Ada")["paths"]
    assert ledger["successors"] == []
    [ledger] = books.tool("plan_handover", people="Ada", today=TODAY - timedelta(days=120))["paths"]
    assert [(each["name"], each["lines"]) for each in ledger["successors"]] == [("Carmen Villalobos", 20)]

    paths = books.tool("plan_handover", people=["Ada", "Boris"], paths="tax/")["paths"]
    assert [(each["path"], [one["lines"] for one in each["authors"]]) for each in paths] == [("tax/rates.py", [50, 50])]
    [ledger] = books.tool("plan_handover", people=["Ada", "Carmen"])["paths"]
    assert ledger["successors"] == []


def test_the_bus_factor_and_orphans_agree_with_the_screens(books):
    result, report = books.tool("plan_handover", repos="app"), books.report("bus factor of app")
    for field in ("bus_factor", "key_people", "lines", "orphaned_lines", "left_out"):
        assert result[field] == report[field]
    assert (result["key_people"], result["orphaned_lines"]) == (["Ada Lindgren"], 80)
    [importer] = books.tool("plan_handover", orphaned=True)["paths"]
    assert (importer["path"], importer["authors"][0]["gone"]) == ("legacy/importer.py", True)


def test_long_lists_are_paged_or_put_in_alphabetical_order(bylines):
    history = bylines.history()
    own = {f"part{n}/{'long_name_' * 12}.py": numbered(40, f"p{n}") for n in range(20)}
    names = [f"{first} Example" for first in ("Abe", "Bea", "Cal", "Dot", "Eli", "Fay", "Gus")]
    commits = [("Add the parts", own, ADA, "2026-08-01", None, None)]
    for size, name in enumerate(names, 1):
        by = f"{name} <{name[:3]}@fictional-works.com>"
        commits.append(("Add a note", {f"{name[:3]}.py": numbered(size, name[:3])}, by, "2026-08-02", None, None))
    history.commit_all(commits)
    bylines.add(history)
    update_authorship(bylines.installation)

    result = bylines.tool("find_authors", target="app")
    assert (len(result["people"]), result["others"], result["other_count"]) == (5, names[:3], 3)
    first = bylines.tool("plan_handover", people="Ada")
    second = bylines.tool("plan_handover", people="Ada", cursor=first["next_cursor"])
    assert sorted(each["path"] for each in first["paths"] + second["paths"]) == sorted(own)
    assert (first["total"], second["next_cursor"], len(json.dumps(first)) < MOST_CHARACTERS) == (20, None, True)


def test_nothing_hidden_or_restricted_is_in_a_result(bylines, history):
    history.commit("Try a ledger", {"carmen_villalobos/ledger.py": numbered(60, "try")}, by=BORIS, on="2026-09-02")
    secret = bylines.history("falcon")
    secret.commit("Add the zephyr ledger", {"zephyr/ledger.py": SETTLE * 9}, by=BORIS, on="2026-09-02")
    bylines.add(secret, "acme/falcon")
    bylines.sync()
    update_authorship(bylines.installation)
    restrict_repo(bylines.installation, next(each for each in bylines.repos() if "falcon" in each.name), "C0SECRET")
    bylines.call("people", "hide", "carmen@fictional-works.com")

    results = [bylines.tool("find_authors", target=target) for target in ("ledger.py", "settle", "app")]
    results += [bylines.tool("find_experts", topic="ledger"), bylines.tool("plan_handover")]
    results += [bylines.tool("plan_handover", people=["Ada", "Boris"], paths="ledger.py")]
    said = json.dumps(results).lower()
    assert "someone/ledger.py" in said
    assert [word for word in ("carmen", "falcon", "zephyr", "@fictional") if word in said] == []
