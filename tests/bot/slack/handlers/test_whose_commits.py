"""Only git's evidence, or an admin, gives a member commits."""

import pytest

from tests.support.slack_checks import text_of
from tests.support.slack_office import LAST_MONTH, is_profile, said


def commit(office, by, times=1):
    office.history.commit_all([("fix: mend the parser", None, by, LAST_MONTH, None, None)] * times)
    office.bylines.sync()


def test_what_a_member_without_commits_decides_never_reaches_a_lookalike(office):
    commit(office, "Martin Schneider <mschneider@gmail.com>")
    member = office.slack.add_user("Mia Schneider", "mschneider@fictional-works.com")
    office.rename(member, "Mia Schneider")
    assert "no commits" in text_of(office.dm(member, "me"))
    office.dm(member, "opt out")
    assert is_profile(text_of(office.dm(office.ada, "who is martin")), "Martin Schneider", 1)


def test_a_colleagues_commit_under_an_address_does_not_lock_its_holder_out(office):
    commit(office, "Boris Okonkwo <ada@fictional-works.com>")
    assert is_profile(text_of(office.dm(office.ada, "me")), "Ada Lindgren", 3)
    office.rename(office.ada, "Noor Halvorsen")
    office.dm(office.ada, "opt out")
    assert "You opted out" in text_of(office.dm(office.ada, "me"))
    assert is_profile(text_of(office.dm(office.boris, "me")), "Boris Okonkwo", 2)


def test_a_borrowed_address_gives_its_holder_no_say_over_the_borrower(office):
    commit(office, "Boris Okonkwo <emil@fictional-works.com>")
    office.dm(office.emil, "opt out")
    assert is_profile(text_of(office.dm(office.boris, "me")), "Boris Okonkwo", 2)


def test_at_an_address_that_strangers_share_a_member_is_told_to_claim_their_name(office):
    commit(office, "Priya Raman <u4711@fictional-works.com>")
    commit(office, "Tomas Novak <u4711@fictional-works.com>")
    member = office.slack.add_user("Priya Raman", "u4711@fictional-works.com")
    assert "can’t tell which is you" in text_of(office.dm(member, "opt out"))
    office.all(office.slack.dm(member, "claim Priya Raman"))
    office.all(office.slack.click(office.dana, office.slack.messages(office.dana)[0], "Approve"))
    people = {row["person"] for row in office.bylines.rows()}
    assert "Tomas Novak" in people and "Priya Raman" not in people


@pytest.mark.parametrize("between", [", ", " and ", "; ", ","])
def test_each_of_several_addresses_is_a_claim_of_its_own(office, between):
    office.all(office.slack.dm(office.emil, f"claim boris@fictional-works.com{between}owl77@elsewhere.example.org."))
    first, second = map(text_of, office.slack.messages(office.dana))
    assert "belong to Boris Okonkwo" in first and "Careful" in first and "belong to nightowl" in second


def test_a_claim_of_an_address_and_a_name_at_once_shows_its_form(office):
    assert "Give the addresses, or one name" in text_of(office.dm(office.emil, "claim ada@fictional-works.com, Boris"))
    assert said(office.slack.messages(office.dana)) == ""


def test_one_commit_under_a_members_address_does_not_hand_over_a_stranger(office):
    commit(office, "Greta Halvorsen <gh@gmail.com>", times=2)
    commit(office, "Greta Halvorsen <emil@fictional-works.com>")
    office.dm(office.emil, "opt out")
    assert is_profile(text_of(office.dm(office.ada, "who is greta")), "Greta Halvorsen", 3)


def test_a_claim_to_commits_that_another_member_has_since_been_given_is_asked_again(office):
    slack = office.slack
    office.all(slack.dm(office.emil, "claim owl77@elsewhere.example.org"))
    office.all(slack.dm(office.carmen, "claim nightowl"))
    first, second = slack.messages(office.dana)
    office.all(slack.click(office.dana, first, "Approve"))
    again = office.press(office.dana, second, "Approve")
    assert "done nothing yet" in text_of(again) and "Careful" in text_of(again)
    assert "Commits: 1\n" in text_of(office.dm(office.emil, "me"))
    office.all(slack.click(office.dana, again, "Approve"))
    assert "Commits: 2\n" in text_of(office.dm(office.emil, "me"))
