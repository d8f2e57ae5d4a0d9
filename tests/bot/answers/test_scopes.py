"""Any mix of people, teams, repositories, paths, a topic, kinds and periods, and what is left out of them."""

import json

import pytest

from jobs.people import decide, person_identities
from jobs.teams import Editor, add_to_team
from profiles.people.decisions import Action
from tests.support.histories import ADA, BORIS, CARMEN, numbered
from tests.support.teams import ADA_EMAIL, SHOP_URL, shop


def person(bylines, name):
    return bylines.ask(f"who is {name}").question.people[0]


@pytest.fixture
def company(bylines):
    """The shop, a site with three commits, and a team of Ada and Boris."""
    shop(bylines)
    site = bylines.history("site")
    site.commit("feat: show the basket in the header", {"site/header.js": numbered(4)}, by=CARMEN, on="2026-02-03")
    site.git("tag", "v1.0.0", "main")
    site.commit("fix: wrap long titles", {"site/title.js": numbered(5)}, by=ADA, on="2026-04-02")
    site.commit("docs: describe the header for 1.1", {"docs/header.md": numbered(2)}, by=BORIS, on="2026-05-05")
    site.git("tag", "v1.1.0", "main")
    bylines.add(site, "acme/site")
    add_to_team(bylines.installation, "checkout", [person(bylines, "Ada"), person(bylines, "Boris")], (), Editor())
    return bylines


def test_every_part_of_a_scope_narrows_the_count(company):
    expected = {
        "what did Ada do on receipts": 1,
        "what changed in shop/basket": 2,
        f"what changed in {SHOP_URL}/blob/main/shop/basket/core.py": 2,
        "what changed in shop/basket/core.py:12": 2,
        "what did Ada and Carmen do in April": 3,
        "what did the checkout team ship in April": 3,
        "what did my team ship in site": 2,
        "what bugs were fixed in shop": 2,
        "what did Ada do in January and April": 3,
        "what did Ada do outside of shop": 1,
        "what did Ada do this year except in March": 3,
        "what did Ada do other than bug fixes": 3,
        "what did the checkout team do, excluding Boris": 5,
        "what changed in shop outside of shop/basket": 6,
        "what's new with the basket in 2026": 3,
    }
    answers = {text: company.ask(text, me=ADA_EMAIL) for text in expected}
    assert {text: answer.report["commits"] for text, answer in answers.items()} == expected
    assert not any(answer.question.ignored for answer in answers.values())


def test_the_first_line_says_the_whole_scope(company):
    first = company.text("what bugs did the checkout team fix in shop/basket in January, excluding Ada").split("\n")[0]
    assert first == "**The checkout team** made 1 fix in shop/basket in January 2026, leaving out Ada Lindgren."


def test_a_follow_up_keeps_what_it_does_not_change(company):
    answer = company.ask("what bugs did the checkout team fix in shop in January")
    for text, commits in (("and in April?", 1), ("all repos", 2), ("what about Boris", 0)):
        answer = company.ask(text, previous=answer.question)
        assert answer.report["commits"] == commits, text


@pytest.mark.parametrize(
    ("text", "words", "remark"),
    [
        ("what did Ada do during the offsite", "during the offsite", "so this is all time"),
        ("what did Ada do on telemetry", "telemetry", "No commit mentions “telemetry”"),
        ("what depends on Ada for bug fixes", "bug", "can’t narrow this kind of answer"),
    ],
)
def test_what_cannot_be_honoured_is_said_back(company, text, words, remark):
    assert any(words in ignored for ignored, _ in company.ask(text).question.ignored)
    assert remark in company.text(text)


def test_a_team_is_listed_alphabetically_without_counts_for_each_person(company):
    text = company.text("what did the checkout team ship in April")
    assert text.index("Ada Lindgren") < text.index("Round tax half up") < text.index("Boris Okonkwo")
    assert text.count("commits") == 1


def test_a_teams_figures_leave_out_somebody_who_opted_out(company):
    decide(company.installation, Action.HIDE, person_identities(company.installation, person(company, "Boris")), "")
    assert company.report("what did the checkout team ship")["commits"] == 5
    assert "Boris" not in company.text("what did the checkout team ship") + company.text("teams")


def test_a_comparison_sets_a_period_beside_an_earlier_one_and_never_people_beside_each_other(company):
    report = company.report("Ada's Q2 compared to Q1")
    assert (report["commits"], report["before"]["commits"]) == (2, 3)
    assert "3 → 2" in company.text("Ada's Q2 compared to Q1")
    assert company.ask("compare Ada and Boris").question.problem == "ranking"


def test_the_first_and_the_latest_commit_of_a_scope(company):
    assert company.text("what was my first commit in site", me=ADA_EMAIL).startswith(
        "The first commit by Ada Lindgren in acme/site was on **2 Apr 2026**."
    )
    latest = company.report("who last touched shop/basket/core.py")["changes"]
    assert [commit["author"] for commit in latest] == ["Boris Okonkwo", "Ada Lindgren"]


def test_a_release_is_credited_only_to_somebody_whose_commit_prepared_it(company):
    releases = company.report("which releases of site came out this year")["releases"]
    assert [(each["tag"], each["author"]) for each in releases] == [
        ("v1.1.0", "Boris Okonkwo"),
        ("v1.0.0", None),
    ]
    assert [each["tag"] for each in company.report("how many releases did Boris cut")["releases"]] == ["v1.1.0"]


def test_json_carries_the_scope_and_what_was_ignored(company):
    text = "what bugs did the checkout team fix in shop/basket during the offsite"
    answer = json.loads(company.call("ask", text, "--format", "json"))
    assert (answer["teams"], answer["paths"], answer["kinds"]) == (["checkout"], ["shop/basket"], ["fix"])
    assert (answer["people"], answer["ignored"]) == (["Ada Lindgren", "Boris Okonkwo"], ["during the offsite"])


def test_teams_are_kept_from_the_terminal(company):
    company.call("team", "add", "front end", "Carmen Villalobos", ADA_EMAIL)
    company.call("team", "remove", "Front End", ADA_EMAIL)
    assert company.ask("what did the front end team do").people == ["Carmen Villalobos"]
    assert "nothing has changed" in company.run("team", "remove", "front end", ADA_EMAIL, status=1).stderr
    company.call("team", "remove", "checkout")
    assert "checkout" not in company.call("team", "list")
