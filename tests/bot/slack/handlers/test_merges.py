import time

import pytest
import time_machine

from tests.support.slack_checks import text_of
from tests.support.slack_office import labels


def merged(office, one, other):
    return office.confirmed(office.dana, f"merge {one} and {other}")


def named(office):
    return {row["person"] for row in office.bylines.rows()}


def test_a_merge_under_a_later_one_is_not_undone_and_the_later_one_is_offered(office):
    first = merged(office, "ada", "nightowl")
    merged(office, "ada", "boris")
    refusal = office.undo(office.dana, first)
    assert "Nothing has changed" in text_of(refusal) and "boris@fictional-works.com" in text_of(refusal)
    assert "bylines people undo 2" in office.bylines.run("people", "undo", 1, status=1).stderr

    office.undo(office.dana, refusal)
    assert text_of(office.undo(office.dana, first)) == "The merge is undone."
    assert named(office) == {"Ada Lindgren", "Boris Okonkwo", "Carmen Villalobos", "nightowl"}


def test_an_undo_says_so_when_git_has_joined_the_two_since(office):
    done = merged(office, "ada", "nightowl")
    mailmap = "Ada Lindgren <ada@fictional-works.com> <owl77@elsewhere.example.org>\n"
    office.history.commit("chore: add a mailmap", {".mailmap": mailmap})
    office.bylines.sync()
    assert "still one person" in text_of(office.undo(office.dana, done))


def test_admins_list_and_undo_merges_without_the_first_button(office):
    assert "no merge to undo" in text_of(office.dm(office.dana, "merges"))
    office.bylines.run("people", "merge", "Ada Lindgren", "nightowl")
    assert "Only an admin" in text_of(office.dm(office.ada, "list merges"))

    listing = office.dm(office.dana, "undo the last merge")
    assert "ada@fictional-works.com and owl77@elsewhere.example.org, merged in the terminal" in text_of(listing)
    office.undo(office.dana, office.press(office.dana, office.home(office.dana), "Review 1 merge"))
    assert "nightowl" in named(office)


def test_the_list_names_nobody_hidden_but_lets_their_merge_be_undone(office):
    merged(office, "ada", "boris")
    office.dm(office.boris, "opt out")
    listing = office.dm(office.dana, "merges")
    assert "boris" not in text_of(listing).lower() and labels(listing) == ["Undo"]


@pytest.mark.parametrize("before", [False, True], ids=["opted out while merged", "opted out before"])
def test_a_name_and_an_opt_out_go_with_whoever_chose_them(office, before):
    if before:
        office.dm(office.boris, "opt out")
    office.bylines.run("people", "merge", "ada@fictional-works.com", "boris@fictional-works.com")
    if not before:
        office.dm(office.boris, "opt out")
    office.rename(office.ada, "Noor Halvorsen")
    assert "merged with somebody who opted out" in text_of(office.confirmed(office.ada, "opt in"))

    office.undo(office.dana, office.dm(office.dana, "merges"))
    assert named(office) == {"Noor Halvorsen", "(opted out)", "Carmen Villalobos", "nightowl"}
    office.confirmed(office.boris, "opt in")
    assert "Boris Okonkwo" in named(office)


def test_a_member_cannot_reverse_the_operators_hiding(office):
    office.bylines.run("people", "hide", "Ada Lindgren")
    office.dm(office.ada, "opt out")
    assert "You stay hidden" in text_of(office.confirmed(office.ada, "opt in"))
    assert "Ada Lindgren" not in named(office)
    office.bylines.run("people", "show", "Ada Lindgren")
    assert "Ada Lindgren" in named(office)


def test_the_members_on_both_sides_are_told_of_a_merge_and_of_its_undoing_once(office):
    slack = office.slack
    done = merged(office, "ada", "boris")
    slack.fail("chat.postMessage", "service_unavailable")
    assert len(office.announced()) == 1
    with time_machine.travel(time.time() + 400):
        assert len(office.announced()) == 1 and office.announced() == []
    office.undo(office.dana, done)
    office.announced()
    for member in (office.ada, office.boris):
        told, untold = map(text_of, slack.messages(member))
        assert "ada@fictional-works.com and boris@fictional-works.com now count as one" in told
        assert "no longer count as one" in untold
    assert slack.messages(office.carmen) == []


def test_a_merge_in_the_terminal_is_announced_without_an_address_that_the_member_may_not_see(office):
    office.add_vault(office.boris)
    office.start().dispatchers[0].bot.members.refresh()
    office.bylines.call("people", "merge", "Ada Lindgren", "Quentin Marsh")
    [told] = office.announced()
    assert told in office.slack.messages(office.ada) and "quentin" not in text_of(told).lower()
