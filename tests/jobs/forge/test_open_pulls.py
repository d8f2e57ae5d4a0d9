import json

import pytest

from bot.tools.tool import MOST_CHARACTERS
from jobs.authorship.job import update_authorship
from profiles.errors import BylinesError
from storage.history.holds import hold_repo
from storage.people.people import read_people
from tests.support.github_fixtures import refresh
from tests.support.histories import BORIS, CARMEN, numbered
from tests.support.slack_checks import text_of
from tests.support.slack_office import Office


def numbers(bylines, **arguments):
    return [pull["number"] for pull in bylines.tool("find_open_pulls", **arguments)["pulls"]]


def test_they_are_kept_until_a_read_that_succeeds_no_longer_has_them(bylines, github, app):
    unread = bylines.tool("find_open_pulls")
    assert (unread["total"], unread["read_at"]) == (None, None)
    assert "No forge is connected for acme/app" in bylines.text("what does Ada have open")

    app.open(1, "Add refunds", "ada-l", "2026-09-05", draft=True, asked=["cvilla"], teams=["Payments"])
    for number in (2, 3, 4):
        app.open(number, f"Step {number}", None, "2026-08-01")
    github.fail("state=open", 403)
    refresh(bylines)
    assert "acme/app have not been read yet" in bylines.text("what does Ada have open")

    refresh(bylines)
    first = bylines.tool("find_open_pulls")
    assert (first["total"], first["notes"]) == (4, [])
    assert first["pulls"][0] | {"url": None} == {
        "repo": "acme/app",
        "number": 1,
        "url": None,
        "title": "Add refunds",
        "author": "Ada Lindgren",
        "draft": True,
        "opened": "2026-09-05",
        "age_days": 10,
        "updated": "2026-09-05",
        "ticket_urls": {},
        "reviewers": ["Carmen Villalobos"],
        "reviewer_teams": ["Payments"],
    }
    github.requests.clear()
    refresh(bylines)
    assert not [each for each in github.requests if each.query.get("state") == "open"]

    app.open(5, "Step 5", None, "2026-08-02")
    app.close(2, "2026-09-06")
    github.fail("state=open.*page=2", 403)
    assert refresh(bylines)
    failed = bylines.tool("find_open_pulls")
    assert (failed["pulls"], failed["notes"]) == (first["pulls"], ["The last read of acme/app failed."])

    app.pull(1, "Add refunds", "ada-l", "2026-09-07", app.history.commit("Add refunds (#1)", on="2026-09-07"))
    assert not refresh(bylines)
    assert numbers(bylines) == [5, 4, 3]
    assert "has no open pull request" in bylines.text("what does Ada have open")


def test_a_repository_keeps_those_updated_last_and_a_result_stays_small(bylines, github, app, monkeypatch):
    monkeypatch.setattr("jobs.forge.open_pulls.MOST_OPEN_PULLS", 40)
    github.page_size = 20
    for number in range(1, 71):
        app.open(number, "Rework " * 60, "ada-l", f"2026-{number // 28 + 1:02}-{number % 28 + 1:02}")
    refresh(bylines)

    first = bylines.tool("find_open_pulls")
    assert first["total"] == 40
    assert "that were updated last are kept" in first["notes"][0]
    assert len(json.dumps(first, separators=(",", ":"))) < MOST_CHARACTERS
    two_pages = numbers(bylines) + numbers(bylines, cursor=first["next_cursor"])
    assert len(first["pulls"]) < len(two_pages)
    assert two_pages == list(range(70, 30, -1))[: len(two_pages)]


def test_somebody_without_a_commit_is_known_counts_in_no_figure_and_goes_with_the_repository(bylines, github, app):
    def figures():
        return [bylines.tool(name) for name in ("find_people", "count_changes")] + [bylines.report("repo acme/app")]

    refresh(bylines)
    before = figures()
    github.user("jokoro", "James Okoro")
    github.user("renovate[bot]", type="Bot")
    app.open(1, "Add refunds", "jokoro", "2026-09-05", asked=["ada-l"])
    app.open(2, "Update httpx", "renovate[bot]", "2026-09-01", asked=["ada-l", "jokoro"])
    refresh(bylines)

    assert figures() == before
    assert numbers(bylines) == numbers(bylines, people=["jokoro"]) == [1]
    assert numbers(bylines, reviewers=["me"], me="ada@fictional-works.com") == [2, 1]
    assert "Add refunds" in bylines.text("who is James")
    assert "leaves out 1 by bots" in bylines.text("open PRs")
    assert "is still open" in bylines.text("what is acme/app#1 about")
    assert "I found no change" in bylines.text("what is acme/other#1 about")

    bylines.call("repo", "remove", "acme/app", "--yes")
    with bylines.installation.db.read() as session:
        assert read_people(session) == {}


def test_they_obey_opt_outs_restrictions_and_holds(bylines, github, app):
    app.history.commit("Add the cache", by=CARMEN, on="2026-02-01")
    app.open(1, "Finish what Carmen Villalobos and @cvilla began", "ada-l", "2026-09-05", asked=["cvilla"])
    app.open(2, "Tune the cache for ada@fictional-works.com", "cvilla", "2026-09-04")
    github.user("qmarsh", "Quentin Marsh")
    vault = bylines.history("vault")
    vault.commit("Start the vault", on="2026-01-09")
    github.repo("acme/vault", vault).open(7, "Seal the ledger", "qmarsh", "2026-09-06", asked=["ada-l"])
    vault_id = bylines.add("acme/vault", "acme/vault")
    bylines.sync()
    refresh(bylines)
    assert numbers(bylines) == [7, 1, 2]

    bylines.call("people", "hide", "Carmen Villalobos")
    bylines.call("repo", "restrict", "acme/vault", "C0SECRET01")
    said = json.dumps(bylines.tool("find_open_pulls"))
    for text in ("open PRs", "who is Ada", "what depends on Ada", "what is waiting for Ada's review", "explain PR 7"):
        said += bylines.text(text, channels=[])
    assert "Finish what someone" in said
    assert not [word for word in ("Carmen", "cvilla", "Quentin", "ledger", "vault", "@fictional") if word in said]
    for name in ("Carmen Villalobos", "Quentin Marsh"):
        assert bylines.ask(f"what does {name} have open", channels=[]).question.problem == "unknown_person"
        with pytest.raises(BylinesError):
            numbers(bylines, reviewers=[name])
    assert "Seal the ledger" in bylines.text("what does Quentin have open", channels=["C0SECRET01"])

    bylines.call("repo", "unrestrict", "acme/vault")
    with bylines.installation.db.write() as session:
        hold_repo(session, vault_id, tell_admins=False)
    assert numbers(bylines) == [1, 2]


def test_only_those_that_change_a_tracked_folder_are_kept_and_a_second_copy_repeats_none(bylines, github):
    history = bylines.history()
    history.commit("Start billing", {"billing/tax.py": "rate = 1\n"}, on="2026-01-05")
    hosted = github.repo("acme/app", history)
    hosted.open(1, "Round taxes", "ada-l", "2026-09-03", files=["a", "b", "c", "billing/tax.py"])
    hosted.open(2, "Restyle", "ada-l", "2026-09-02", files=["billing-ui/page.js"])
    hosted.open(3, "Move taxes out", "ada-l", "2026-09-01", files=[("billing/tax.py", "tax/tax.py")])
    bylines.add("acme/app", folders=["billing"])
    refresh(bylines)
    assert numbers(bylines) == [1, 3]

    hosted.open(2, "Restyle", "ada-l", "2026-09-02", updated="2026-09-04", files=["billing/page.js"])
    github.api_calls()
    refresh(bylines)
    assert [path for path in github.api_calls() if path.endswith("files")] == ["/repos/acme/app/pulls/2/files"]

    bylines.add("acme/app", "whole")
    refresh(bylines)
    assert numbers(bylines) == numbers(bylines, repos=["whole"]) == [2, 1, 3]


def test_the_first_questions_of_a_one_to_one_in_slack(bylines, github, app, monkeypatch):
    app.history.commit("Add the rate limiter", {"src/limit.py": numbered(90)}, by=BORIS, on="2026-02-01")
    github.user("esand", "Emil Sandoval")
    for number in range(1, 11):
        app.open(number, f"Limit <!channel> step {number}", "quietheron", f"2026-03-{number:02}", asked=["ada-l"])
    app.open(11, "Add a first test", "ada-l", "2026-03-20", asked=["esand"])
    bylines.sync()
    refresh(bylines)
    update_authorship(bylines.installation)

    with Office(bylines, monkeypatch, with_work=False) as office:
        listed = office.dm(office.ada, f"what does <@{office.boris}> have open")
        assert text_of(listed).startswith("Boris Okonkwo has 10 open pull requests.")
        assert "were last read" in text_of(listed)
        assert "step 2 " in text_of(office.press(office.ada, listed, "More"))
        assert "Add the rate limiter" in text_of(office.dm(office.ada, "what was he in the middle of"))
        assert text_of(office.command(office.ada, "what is waiting for my review")).startswith("10 pull requests are")
        for text in ("who is Boris", "what depends on Boris"):
            shown = office.command(office.ada, text)
            assert all(words in text_of(shown) for words in ("In flight", "step 10", "7 more", "were last read"))
            assert "has 10 open" in text_of(office.press(office.ada, shown, "Open pull requests"))

        office.all(office.slack.dm(office.emil, "claim Emil Sandoval"))
        office.all(office.slack.click(office.dana, office.home(office.dana), "Approve"))
        assert "Add a first test" in text_of(office.dm(office.emil, "what is waiting for my review"))
    assert bylines.tool("plan_handover", people=["Boris"])["in_flight"]["authored"]["total"] == 10
    assert "In flight" not in bylines.text("profile Boris February 2026")
