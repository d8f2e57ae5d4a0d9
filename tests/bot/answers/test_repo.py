from datetime import date

from tests.support.histories import ADA, BORIS, CARMEN, numbered
from tests.support.teams import shop

EVERYONE = ["Ada Lindgren", "Boris Okonkwo", "Carmen Villalobos"]


def test_a_repository_counts_every_commit_once_and_lists_only_people(bylines):
    shop(bylines)
    report = bylines.report("repo shop")
    assert [report[name] for name in ("commits", "bot_commits", "features", "fixes")] == [8, 1, 3, 2]
    assert report["contributors"] == EVERYONE
    assert [month["commits"] for month in report["months"]] == [2, 2, 4]
    text = bylines.text("repo shop")
    assert text.startswith("**acme/shop** has 8 commits from 3 people, the latest on 21 Apr 2026.")
    assert "dependabot" not in text


def test_a_period_has_its_own_contributors_and_newcomers(bylines):
    shop(bylines)
    report = bylines.report("repo shop from 2026-04-09 to 2026-04-20")
    assert (report["commits"], report["contributors"], report["newcomers"]) == (2, EVERYONE[1:], EVERYONE[2:])


def test_newcomers_come_with_their_first_change_and_default_to_the_last_90_days(bylines):
    shop(bylines)
    text = bylines.text("who is new in shop", today=date(2026, 5, 1))
    assert text.startswith("**1 person** made a first contribution to acme/shop in the last 90 days.")
    assert "**Carmen Villalobos**: [Sell gift cards]" in text


def test_a_quiet_period_says_when_the_last_commit_was(bylines):
    shop(bylines)
    assert "no commits in **acme/shop** in June 2026. The latest was on 21 Apr 2026." in bylines.text("repo shop june")


def test_an_area_that_rests_on_one_person_is_shown_with_the_next_best(bylines):
    history = bylines.history()
    authors = {"ledger": [BORIS, *[ADA] * 6], "search": [ADA, BORIS, CARMEN] * 3}
    history.commit_all([
        (f"Extend {area}", {f"{area}/file{n}.py": numbered(3)}, by, "2026-05-01", None, None)
        for area, people in authors.items()
        for n, by in enumerate(people)
    ])  # fmt: skip
    bylines.add(history)
    assert "**Rests on one person:** `ledger` (Ada Lindgren)" in bylines.text("repo app")
    text = bylines.text("what depends on Ada?")
    assert "`ledger`: 6 of 7 commits" in text
    assert "Next best: **Boris Okonkwo** (1 commit, last on 1 May 2026)" in text
    assert "search" not in text
    assert bylines.text("what depends on Boris?").startswith("No area rests mainly on")
