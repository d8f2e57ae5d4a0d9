import re

import pytest

from profiles.errors import BylinesError
from tests.support.histories import ADA, BORIS, CARMEN, numbered

OCTO = "Émile Zola-Smith <4242+EmileZS@users.noreply.github.com>"


def names(bylines, **arguments):
    return [person["name"] for person in bylines.tool("find_people", **arguments)["people"]]


@pytest.fixture
def history(bylines):
    history = bylines.history()
    history.commit("Add baskets", {"shop/basket.py": numbered(9)}, by=ADA, on="2025-01-10")
    history.commit("Add the till", {"till/till.py": numbered(9, "t")}, by=BORIS, on="2025-02-10")
    history.commit("Add receipts", {"till/receipt.py": numbered(9, "r")}, by=CARMEN, on="2026-05-01")
    history.git("tag", "v1.0.0", "main")
    history.commit("Empty baskets", {"shop/basket.py": numbered(12)}, by=CARMEN, on="2026-08-02")
    history.commit(f"Add vouchers\n\nCo-authored-by: {OCTO}", {"shop/v.py": numbered(9, "v")}, by=ADA, on="2026-08-20")
    bylines.add(history)
    bylines.call("team", "add", "Checkout", "Boris Okonkwo")
    return history


def test_people_come_in_alphabetical_order_with_what_is_known_of_them(bylines, history):
    ada, boris, carmen, emile = bylines.tool("find_people")["people"]
    assert (ada["first"], ada["last"], ada["commits"], ada["handle"]) == ("2025-01-10", "2026-08-20", 2, None)
    assert (boris["teams"], boris["standing"], carmen["standing"]) == (["Checkout"], "quiet", "active")
    assert (carmen["organisation"], emile["organisation"]) == ("fictional-works.com", None)
    assert (emile["handle"], emile["commits"], emile["coauthored"]) == ("EmileZS", 0, 1)


@pytest.mark.parametrize("typed", ["emile", "ZOLA", "@emilezs", "Emile Zola-Smyth"])
def test_a_name_is_found_as_people_type_it(bylines, history, typed):
    assert names(bylines, name=typed) == ["Émile Zola-Smith"]


@pytest.mark.parametrize("start", [{"since": "2026-08-01"}, {"after_tag": "v1.0.0"}, {}])
def test_new_and_returned_go_by_the_repository_and_not_the_folder(bylines, history, start):
    assert names(bylines, status="new", paths=["shop"], **start) == ["Émile Zola-Smith"]
    [returned] = bylines.tool("find_people", status="returned", **start)["people"]
    assert (returned["name"], returned["away_since"]) == ("Ada Lindgren", "2025-01-10")


def test_quiet_is_whoever_worked_in_the_scope_and_has_stopped(bylines, history):
    assert names(bylines, status="quiet") == ["Boris Okonkwo"]
    assert names(bylines, status="quiet", paths=["shop"]) == []


def test_each_choice_among_namesakes_can_be_given_back_and_the_askers_teammate_comes_first(bylines):
    history = bylines.history()
    history.commit("Add baskets", by="Jamie Grove <grove@fictional-works.com>", on="2025-01-10")
    history.commit("Add the till", by="Jamie <jamie@elsewhere.example.org>", on="2026-02-10")
    history.commit("Add receipts", by=ADA)
    bylines.add(history)
    bylines.call("team", "add", "Checkout", "Jamie Grove", "Ada Lindgren")
    with pytest.raises(BylinesError, match=r"people: “Jamie Grove” \([^)]*in the asker’s team\)") as refusal:
        bylines.tool("find_people", people=["jamie"], me="ada@fictional-works.com")
    choices = re.findall("“(.*?)”", str(refusal.value))[1:]
    assert [names(bylines, people=[choice]) for choice in choices] == [["Jamie Grove"], ["Jamie"]]


def test_a_first_timer_who_may_be_an_earlier_contributor_is_said_to_be_left_out(bylines):
    history = bylines.history()
    history.commit("Add baskets", by="Lei Ding <lei@fictional-works.com>", on="2025-01-10")
    history.commit("Add the till", by="LeiDing191 <77+LeiDing191@users.noreply.github.com>", on="2026-08-10")
    history.commit("Add receipts", by=CARMEN, on="2026-08-11")
    bylines.add(history)
    result = bylines.tool("find_people", status="new", since="2026-08-01")
    assert [person["name"] for person in result["people"]] == ["Carmen Villalobos"]
    assert result["counted"].endswith("if you give a count: LeiDing191.")


def test_an_experts_own_latest_commit_is_told_apart_from_a_line_that_names_them(bylines):
    history = bylines.history()
    history.commit("Add vouchers", {"vouchers.py": numbered(30)}, by=BORIS, on="2026-06-10")
    history.commit(
        f"Expire vouchers\n\nCo-authored-by: {BORIS}", {"vouchers.py": numbered(50)}, by=ADA, on="2026-08-10"
    )
    bylines.add(history)
    experts = {each["name"]: each for each in bylines.tool("find_experts", topic="vouchers")["people"]}
    boris = experts["Boris Okonkwo"]
    assert (boris["last_authored"], boris["last_touched"]) == ("2026-06-10", "2026-08-10")
