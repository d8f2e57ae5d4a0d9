import pytest

from bot.render.reply import Chart, Controls
from tests.support.histories import ADA, BORIS, numbered
from tests.support.teams import ADA_EMAIL, SHOP_URL, shop


def test_a_profile_has_the_figures_that_git_has(bylines):
    shop(bylines)
    report = bylines.report("who is Ada Lindgren")
    figures = ("commits", "lines_added", "lines_deleted", "features", "fixes", "upkeep", "active_months")
    assert [report[name] for name in figures] == [4, 46, 0, 2, 1, 1, 3]
    assert report["languages"] == ["Python", "Go", "Markdown"]
    assert "Redis" in report["skills"]
    assert report["repos"] == ["acme/shop"]
    months = [(each["month"], each["commits"], each["features"], each["fixes"]) for each in report["months"]]
    assert months == [("2026-01", 1, 1, 0), ("2026-03", 2, 1, 0), ("2026-04", 1, 0, 1)]
    assert report["summary"].startswith("Ada Lindgren ")
    assert "shopping basket" in report["summary"]


def test_the_first_line_answers_and_the_work_is_linked(bylines):
    history = shop(bylines)
    text = bylines.text("profile Ada Lindgren january 2026")
    assert text.splitlines()[0] == "**Ada Lindgren** made 1 commit in acme/shop in January 2026."
    assert f"({SHOP_URL}/commit/{history.git('rev-list', '--max-parents=0', 'main')})" in text
    assert "1 Jan 2026 to 31 Jan 2026" in text


@pytest.mark.parametrize(
    ("period", "commits", "features"),
    [
        ("from 2026-03-02 to 2026-03-24", 1, 1),
        ("from 2026-03-03 to 2026-04-08", 2, 0),
        ("from 2026-01-10 to 2026-04-07", 3, 2),
        ("from 2026-01-11 to 2026-03-31", 2, 1),
        ("in Q1 2026", 3, 2),
        ("in 2025", 0, 0),
    ],
)
def test_a_period_counts_exactly_its_days(bylines, period, commits, features):
    shop(bylines)
    report = bylines.report(f"profile Ada Lindgren {period}")
    assert (report["commits"], report["features"]) == (commits, features)


def test_a_period_can_start_at_a_release_tag(bylines):
    history = shop(bylines)
    history.git("tag", "v2.0", "main~4")
    bylines.sync()
    answer = bylines.ask("profile Ada Lindgren since v2.0")
    assert (answer.question.scope.after_tag, answer.report["commits"]) == ("v2.0", 1)


def test_an_empty_period_says_when_the_person_last_worked(bylines):
    shop(bylines)
    assert "has no commits in May 2026. Their latest commit anywhere was on 8 Apr 2026." in bylines.text("ada may 2026")


def test_coauthored_commits_are_counted_apart(bylines):
    shop(bylines)
    report = bylines.report("who is Boris Okonkwo")
    assert (report["commits"], report["coauthored_commits"], report["lines_added"]) == (2, 1, 8)


def test_somebody_who_only_coauthored_has_a_profile(bylines):
    history = bylines.history()
    history.commit(f"Add seat maps\n\nCo-authored-by: {BORIS}")
    bylines.add(history)
    text = bylines.text("who is Boris Okonkwo")
    assert "co-authored 1 commit in acme/app" in text
    assert "seat maps" in text


def test_one_screen_has_buttons_to_the_sections_that_a_document_holds(bylines):
    shop(bylines)
    screen = bylines.ask("who is Ada Lindgren", whole=False).reply
    [controls] = [part for part in screen.parts if isinstance(part, Controls)]
    labels = [item.label for item in controls.items[:-1]]
    assert labels == ["Projects", "Work history", "Skills", "Network", "Quality", "What was counted"]
    [chart] = [part for part in screen.parts if isinstance(part, Chart)]
    assert (chart.title, chart.categories) == ("Work items by month, to April 2026", ("Jan", "Feb", "Mar", "Apr"))
    assert [series.values for series in chart.series] == [(1, 0, 1, 0), (0, 0, 0, 1), (0, 0, 1, 0)]
    headings = [line.lstrip("# ") for line in bylines.text("who is Ada Lindgren").splitlines() if line[:1] == "#"]
    assert headings == ["Activity", "Work history", "Skills", "Repositories", "Network"]


def test_history_is_paged_from_the_latest_month_back(bylines):
    history = bylines.history()
    history.commit_all([(f"Add module {n}", None, ADA, f"2026-0{n}-05", None, None) for n in range(1, 7)])
    bylines.add(history)
    first = bylines.ask("history Ada Lindgren", whole=False)
    second = bylines.text("more", whole=False, previous=first.question)
    assert "February 2026" in second
    assert "March 2026" not in second
    assert all(f"{month} 2026" in bylines.text("history Ada Lindgren") for month in ("January", "June"))


def test_history_can_be_narrowed_to_fixes(bylines):
    shop(bylines)
    text = bylines.text("bugs Ada Lindgren fixed")
    assert "made 1 fix in acme/shop." in text
    assert "tax" in text
    assert "basket" not in text


def test_a_skill_comes_with_its_commits(bylines):
    history = shop(bylines)
    first = history.git("rev-list", "--max-parents=0", "main")
    assert f"**Redis**: 1 commit in January 2026 ([`{first[:8]}`]" in bylines.text("what are Ada Lindgren's skills")


@pytest.mark.parametrize(
    ("topic", "says"),
    [
        ("redis", "has 1 commit involving Redis, on 10 Jan 2026"),
        ("go", "has 1 commit involving Go, on 2 Mar 2026"),
        ("baskets", "has 1 commit involving baskets"),
        ("haskell", "has no commits involving haskell"),
    ],
)
def test_whether_somebody_knows_a_topic(bylines, topic, says):
    shop(bylines)
    assert says in bylines.text(f"does Ada Lindgren know {topic}")


def test_the_network_names_each_collaborator_once_with_the_reason(bylines):
    shop(bylines)
    network = bylines.report("who is Ada Lindgren")["network"]
    reason = "co-authored 1 commit; worked on the same files once"
    assert network["collaborators"] == [{"name": "Boris Okonkwo", "reason": reason}]
    counts = (network["organisation"], network["same_organisation"], network["shared_repositories"], network["people"])
    assert counts == ("fictional-works.com", 2, 2, 2)
    assert "`shop/basket/core.py`" in bylines.text("who does Boris Okonkwo work with")


def test_two_people_have_or_have_not_worked_together(bylines):
    shop(bylines)
    assert bylines.text("have Ada and Boris worked together").startswith("Yes. ")
    assert "but not on one file at one time" in bylines.text("have Ada and Carmen worked together")


def test_the_organisation_is_that_of_the_address_used_at_the_time(bylines):
    history = bylines.history()
    history.commit("Add one", by="Ada Lindgren <ada@first-employer.com>", on="2024-02-01")
    history.commit("Add two", by="Ada Lindgren <ada.lindgren@gmail.com>", on="2025-02-01")
    history.commit("Add three", by="Ada Lindgren <ada@second-employer.com>", on="2026-02-01")
    bylines.add(history)
    found = [bylines.report(f"profile Ada {when}")["network"]["organisation"] for when in ("2024", "2025", "")]
    assert found == ["first-employer.com", None, "second-employer.com"]


def test_what_was_counted_names_each_rule_and_shows_addresses_only_to_their_owner(bylines):
    history = bylines.history()
    history.commit("Add deps", {"app.py": numbered(2), "yarn.lock": numbered(40), "vendor/x.c": numbered(9)})
    bylines.add(history)
    own = bylines.text("why are my commits missing?", me=ADA_EMAIL)
    assert all(line in own for line in ("1 commit and 2 lines", "40 lines in lock files", "9 lines in vendored code"))
    assert ADA_EMAIL in own
    assert "@" not in bylines.text("why are Ada Lindgren's commits missing?")
    assert "@" not in bylines.text("why are my commits missing?", me=ADA_EMAIL, private=False)
