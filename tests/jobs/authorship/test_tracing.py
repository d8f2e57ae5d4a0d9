"""Lines stay their writer's when others move, restore or reformat them, and new lines are their author's."""

import random
import re
from collections import Counter

import pytest
from sqlalchemy import select

from jobs.authorship.job import update_authorship
from profiles.authorship.wording import marks_of, marks_to_seek, sample_of, windows_of
from storage.authorship.tables import TreeFile
from storage.history.tables import CommitRow
from tests.jobs.authorship.test_blame import synced
from tests.support.damage import lost
from tests.support.histories import BORIS, CARMEN, numbered

BOT = "pre-commit-ci[bot] <bot@fictional-works.com>"
LICENCE = "".join(f"# Clause {n} of the licence lets everybody use these sources freely.\n" for n in range(12))


def code(name, count=20):
    return "".join(f"{name}_rate_{n} = look_up('{name}', level={n})\n" for n in range(count))


def exploded(text):
    """The same code with other quotes and an argument on each line."""
    return re.sub(r"\((.*), (.*)\)", r"(\n    \1,\n    \2,\n)", text).replace("'", '"')


# Each is a list of commits, and then for each file how many lines come from which of them.
STORIES = {
    "split in three, with a new line": (
        [
            {"all.py": code("cart") + code("tax") + code("stock", 5)},
            {
                "all.py": None,
                "a/cart.py": code("cart"),
                "tax.py": "import os\n" + code("tax"),
                "s.py": code("stock", 5),
            },
        ],
        {"a/cart.py": {0: 20}, "tax.py": {0: 20, 1: 1}, "s.py": {0: 5}},
    ),
    "split into many small files": (
        [
            {"all.py": "".join(code(f"part{n}", 3) for n in range(9))},
            {"all.py": None} | {f"{n}.py": code(f"part{n}", 3) for n in range(9)},
        ],
        {f"{n}.py": {0: 3} for n in range(9)},
    ),
    "a comment reflowed by a formatter": (
        [
            {"a.js": "// Rates are looked up once, and kept\n" + numbered(3) + code("tax")},
            {"a.js": "// Rates are looked up\n// once, and kept\n" + numbered(3) + exploded(code("tax"))},
        ],
        {"a.js": {0: 85}},
    ),
    "gathered from two writers into a third file": (
        [
            {"cart.py": code("cart"), "all.py": code("shop", 50)},
            {"tax.py": code("tax")},
            {"cart.py": None, "tax.py": None, "all.py": code("tax") + code("shop", 50) + code("cart")},
        ],
        {"all.py": {0: 70, 1: 20}},
    ),
    "moved twice, under odd names, and indented": (
        [
            {"ä.py": code("cart", 60) + code("tax"), "b b.py": code("b", 60)},
            {"ä.py": code("cart", 60), "b b.py": code("b", 60) + code("tax")},
            {"b b.py": code("b", 60), "é.py": code("tax").replace("tax_", "    tax_")},
        ],
        {"é.py": {0: 20}},
    ),
    "reordered within a file": (
        [{"a.py": code("cart") + code("tax", 30)}, {"a.py": code("tax", 30) + code("cart")}],
        {"a.py": {0: 50}},
    ),
    "copied, and then removed from the original": (
        [
            {"a.py": code("cart", 60) + code("tax"), "c.py": code("c")},
            {"b.py": code("tax")},
            {"a.py": code("cart", 60)},
        ],
        {"b.py": {0: 20}},
    ),
    "a copy whose original stays": ([{"a.py": code("tax")}, {"b.py": code("tax")}], {"a.py": {0: 20}, "b.py": {1: 20}}),
    "a copy that is removed again": (
        [{"a.py": code("tax")}, {"b.py": code("tax")}, {"b.py": None}],
        {"a.py": {0: 20}},
    ),
    "a part restored under another path, in another layout": (
        [
            {"old.py": code("cart", 60) + code("tax"), "c.py": code("c")},
            {"old.py": None},
            {"c.py": code("c", 21)},
            {"new/rates.py": code("fresh", 4) + exploded(code("tax"))},
        ],
        {"new/rates.py": {0: 80, 3: 4}},
    ),
    "scattered changes put back": (
        [{"a.py": code("tax")}, {"a.py": code("tax").replace("5)", "5 + 1)")}, {"a.py": code("tax")}],
        {"a.py": {0: 20}},
    ),
    "only the licence of a deleted file": (
        [{"a.py": LICENCE + code("tax"), "c.py": code("c")}, {"a.py": None}, {"b.py": LICENCE + code("cart", 2)}],
        {"b.py": {2: 14}},
    ),
    "formatted twice": (
        [
            {"a.py": code("tax")},
            {"a.py": code("tax") + code("cart", 5)},
            {"a.py": exploded(code("tax") + code("cart", 5))},
            {"a.py": (code("tax") + code("cart", 5)).replace("\n", ";\n")},
        ],
        {"a.py": {0: 20, 1: 5}},
    ),
    "formatted along with real work": (
        [{"a.py": code("tax")}, {"a.py": (code("tax").replace("=7", "=70") + code("cart", 3)).replace("'", '"')}],
        {"a.py": {0: 19, 1: 4}},
    ),
    "one line formatted in each of several files": (
        [
            {f"{n}.py": code(n, 1) + numbered(3) for n in "abc"},
            {f"{n}.py": exploded(code(n, 1)) + numbered(3) for n in "abc"},
        ],
        {"a.py": {0: 7}},
    ),
    "a fix that only adds brackets": (
        [{"a.py": "total = net + tax * count\n"}, {"a.py": "total = (net + tax) * count\n"}],
        {"a.py": {1: 1}},
    ),
}


@pytest.mark.parametrize("one_by_one", [False, True], ids=["at once", "after each commit"])
def test_lines_come_from_the_commit_that_wrote_them(bylines, one_by_one):
    """All stories share one repository, each in its own folder and with its own names."""
    history = bylines.history()
    history.commit("Begin")
    bylines.add(history)
    steps = {}
    for step in range(4):
        for number, (commits, _) in enumerate(STORIES.values()):
            if step < len(commits):
                own = {path: text and text.replace("_rate_", f"_rate{number}_") for path, text in commits[step].items()}
                files = {f"s{number}/{path}": text for path, text in own.items()}
                steps[history.commit(f"Add step {step}", files, on=f"2026-04-0{step + 1}")] = step
        if one_by_one:
            synced(bylines)
    origins = synced(bylines)
    found = {
        name: {path: Counter(map(steps.get, origins[f"s{number}/{path}"])) for path in wanted}
        for number, (name, (_, wanted)) in enumerate(STORIES.items())
    }
    assert found == {name: wanted for name, (_, wanted) in STORIES.items()}


def test_a_reland_years_later_and_a_bots_formatting_make_nobody_an_author(bylines):
    history = bylines.history()
    history.commit("Add taxes", {"tax.py": "import sys\nimport os\n" + code("tax"), "b.py": code("b")}, on="2020-01-01")
    history.commit("Drop taxes", {"tax.py": None}, by=BORIS, on="2020-02-01")
    history.commit("Charge again", {"levy.py": "import sys\nimport os\n" + code("tax")}, by=CARMEN, on="2026-01-01")
    history.commit("style: format", {"levy.py": "import os\nimport sys\n\n" + exploded(code("tax"))}, by=BOT)
    bylines.add(history)
    synced(bylines)
    people = bylines.report("who wrote levy.py")["people"]
    assert [(each["name"], each["lines"]) for each in people] == [("Ada Lindgren", 83)]


def test_a_revert_gives_single_lines_back_though_the_file_has_changed_since(bylines):
    history = bylines.history()
    first = history.commit("Add taxes", {"a.py": code("tax")})
    change = history.commit("Raise", {"a.py": code("tax").replace("5)", "5 + 1)")}, by=BORIS)
    more = history.commit("Grow", {"a.py": code("tax", 21).replace("5)", "5 + 1)")}, by=BORIS)
    history.commit(f'Revert "Raise"\n\nThis reverts commit {change}.\n', {"a.py": code("tax", 21)}, by=CARMEN)
    bylines.add(history)
    assert Counter(synced(bylines)["a.py"]) == {first: 20, more: 1}


def test_the_removals_of_a_rewritten_history_are_replaced(bylines):
    history = bylines.history()
    first = history.commit("Begin", {"a.py": code("cart", 60) + code("tax"), "b.py": code("b", 60) + code("stock")})
    history.commit("Split", {"a.py": code("cart", 60), "tax.py": code("tax")}, by=BORIS)
    bylines.add(history)
    synced(bylines)
    history.git("update-ref", "refs/heads/main", "main~")
    history.commit("Split the other", {"b.py": code("b", 60), "stock.py": code("stock")}, by=BORIS)
    assert set(synced(bylines)["stock.py"]) == {first}


def test_a_move_from_a_file_that_cannot_be_read_is_a_failure_and_not_the_movers_work(bylines):
    history = bylines.history()
    first = history.commit("Begin", {"a.py": code("cart", 60) + code("tax")})
    history.commit("Split", {"a.py": code("cart", 60), "tax.py": code("tax")}, by=BORIS)
    with lost(history, "main~:a.py"):
        bylines.add(history)
        update_authorship(bylines.installation)
        assert bylines.report("who wrote tax.py")["unread_files"] == 1
    assert set(synced(bylines)["tax.py"]) == {first}


def test_data_is_not_written_code_wherever_it_lies(bylines):
    history = bylines.history()
    words = [f"word{n}" for n in range(600)]
    history.commit("Add tests", {"tests/test_a.py": code("a"), "src/a.py": numbered(600)})
    data = {
        "tests/wordlist.txt": "\n".join(words),
        "tests/answers.json": '{"some": ["answer", true]}\n' * 50,
        "src/words.py": "WORDS = [\n" + "".join(f'    "{word}",\n' for word in words) + "]\n",
    }
    history.commit("Add words", data, by=BORIS)
    bylines.add(history)
    synced(bylines)
    for folder in ("tests/", "src/"):
        assert [each["name"] for each in bylines.report(f"who wrote {folder}")["people"]] == ["Ada Lindgren"]
    with bylines.installation.db.read() as session:
        assert session.value(select(CommitRow.added).where(CommitRow.subject == "Add words")) == 50
    assert "it is data" in bylines.text("who wrote src/words.py")


def test_a_long_history_is_blamed_through_a_graph_outside_the_folder(bylines):
    history = bylines.history()
    first = history.commit("Begin", {"a.py": code("cart", 60) + code("tax")})
    history.commit_all([("Count", {"n.py": f"n = {n}\n"}, BORIS, "2026-03-11", None, None) for n in range(210)])
    history.commit("Split", {"a.py": code("cart", 60), "tax.py": code("tax")}, by=BORIS, on="2026-03-12")
    before = {path: path.stat().st_mtime_ns for path in history.path.rglob("*")}
    bylines.add(history)
    assert set(synced(bylines)["tax.py"]) == {first}
    assert {path: path.stat().st_mtime_ns for path in history.path.rglob("*")} == before
    [graph] = bylines.installation.settings.graphs.glob("*/objects/info/commit-graph")
    assert b"BIDX" in graph.read_bytes()
    bylines.call("repo", "remove", "acme/app", "--yes")
    assert not graph.exists()
    with bylines.installation.db.read() as session:
        assert session.column(select(TreeFile.id)) == []


def test_the_marks_of_removed_text_are_found_in_any_text_that_holds_it():
    chance = random.Random(3)
    for _ in range(50):
        before, block, after = (code(f"n{chance.random()}", chance.randrange(4, 30)) for _ in range(3))
        kept = marks_of(sample_of(windows_of(block.encode())))
        assert kept and kept <= marks_to_seek(exploded(before + block + after).encode())
