from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from bot.cli.main import app as command
from jobs.forge.job import refresh_pulls, refresh_site
from jobs.sync.tracking import restrict_repo
from tests.support.github_fake import OLD_VERSION
from tests.support.github_fixtures import add_source, github_site, refresh
from tests.support.histories import BORIS, CARMEN, numbered


def items(bylines):
    with bylines.installation.db.read() as session:
        sql = "SELECT pull_number, title, kind, commits FROM work_items WHERE pull_number IS NOT NULL ORDER BY 1"
        return list(map(tuple, session.run_sql(sql).all()))


def reviews(bylines, who):
    return bylines.report(f"profile {who}")["reviews"]


def three_workflows(app):
    git = app.history
    squashed = git.commit("Tweak totals (#1)", on="2026-03-02")
    app.pull(1, "Round invoice totals to the cent", "ada-l", "2026-03-02", squashed, labels=["type: bug"])

    git.git("branch", "topic")
    topic = [git.commit(subject, branch="topic", on="2026-03-09") for subject in ("Draft writer", "Quote commas")]
    merge = git.commit("Land it", {}, merge=topic[-1], on="2026-03-10")
    app.pull(2, "Export invoices as CSV", "ada-l", "2026-03-10", merge, commits=topic, labels=["enhancement"])

    git.git("branch", "other")
    steps = [("Memoise rates", "2026-03-16"), ("Expire entries hourly", "2026-03-17"), ("Count misses", "2026-03-18")]
    originals = [git.commit(subject, branch="other", on=day) for subject, day in steps]
    git.commit("Describe the deployment", {"README.md": "Deploy\n"}, on="2026-03-19")
    rebased = [git.commit(subject, on=day, landed="2026-03-20") for subject, day in steps]
    app.pull(3, "Cache exchange rates", "ada-l", "2026-03-20", rebased[-1], commits=originals, labels=["performance"])


@pytest.mark.parametrize("ended", [set(), {OLD_VERSION}])
@pytest.mark.parametrize("git_first", [True, False])
def test_squash_merge_and_rebase_each_give_one_item_whichever_is_read_first(bylines, github, app, git_first, ended):
    github.ended = ended
    three_workflows(app)
    if git_first:
        bylines.sync()
    assert refresh(bylines) == []
    if not git_first:
        bylines.sync()
    assert items(bylines) == [
        (1, "Round invoice totals to the cent", "fix", 1),
        (2, "Export invoices as CSV", "feature", 2),
        (3, "Cache exchange rates", "performance", 3),
    ]
    assert "/acme/app/pull/3" in bylines.text("history Ada Lindgren")


def test_a_release_or_a_stacked_pull_request_does_not_take_the_commits_of_others(bylines, app):
    first, second, direct = (app.history.commit(s) for s in ("Parse coupons", "Stack discounts", "Rename the ledger"))
    app.pull(1, "Accept coupons", "ada-l", "2026-03-10", first, commits=[first])
    app.pull(2, "Combine discounts", "ada-l", "2026-03-11", second, commits=[first, second])
    app.pull(3, "Release 2.0", "ada-l", "2026-03-12", "f" * 40, commits=[first, second, direct], branch="develop")
    bylines.sync()
    refresh(bylines)
    assert [(item[0], item[3]) for item in items(bylines)] == [(1, 1), (2, 1)]


def test_reviews_show_on_the_profile_its_months_collaborators_and_the_digest(bylines, app):
    app.history.commit("Add the ledger", by=BORIS, on="2026-01-20")
    app.pull(1, "Export invoices", "ada-l", "2026-03-10", app.history.commit("Export (#1)"), reviews=["quietheron"])
    app.review(1, "quietheron", "2026-04-02", "COMMENTED")
    app.review(1, "cvilla", "2026-03-09", "CHANGES_REQUESTED")
    bylines.sync()
    refresh(bylines)
    boris = bylines.report("profile quietheron")
    assert (boris["name"], boris["commits"], boris["reviews"]) == ("Boris Okonkwo", 1, 1)
    assert {month["month"]: month["reviews"] for month in boris["months"]} == {"2026-01": 0, "2026-03": 1}
    assert reviews(bylines, "cvilla") == 1
    assert "1 review" in bylines.text("who does Carmen Villalobos work with")
    assert bylines.report("digest March 2026")["reviewers"] == ["Boris Okonkwo", "Carmen Villalobos"]


def test_bots_deleted_accounts_drafts_and_ones_own_reviews_do_not_count(bylines, github, app):
    github.user("Copilot", type="Bot")
    github.user("ghost")
    app.pull(1, "Export", "ada-l", "2026-03-10", reviews=["ada-l", "Copilot", None, "ghost"])
    app.review(1, "quietheron", None, "PENDING")
    app.pull(2, "Never merged", "ada-l", None)
    app.review(2, "quietheron", "2026-03-11")
    app.pull(3, "By somebody who left", None, "2026-03-12", reviews=["cvilla"])
    app.pull(4, "By a bot", "Copilot", "2026-03-13", reviews=["cvilla"])
    assert refresh(bylines) == []
    assert bylines.report("digest March 2026")["reviewers"] == ["Carmen Villalobos"]
    assert (reviews(bylines, "cvilla"), reviews(bylines, "ada-l")) == (2, 0)
    assert "Copilot" not in bylines.text("who does cvilla work with")


def test_one_account_joins_addresses_that_share_nothing_else(bylines, github, app):
    github.addresses["nightowl@elsewhere.org"] = "ada-l"
    app.history.commit("Tune the cache", by="owl <nightowl@elsewhere.org>")
    bylines.sync()
    assert len({row["person_id"] for row in bylines.rows()}) == 2
    refresh(bylines)
    assert {row["person"] for row in bylines.rows()} == {"Ada Lindgren"}


def test_an_address_is_asked_about_again_only_after_a_newer_commit(bylines, github, app):
    owl = "owl <nightowl@elsewhere.org>"
    app.history.commit("Tune the cache", by=owl)
    bylines.sync()
    refresh(bylines)
    github.addresses["nightowl@elsewhere.org"] = "ada-l"
    refresh(bylines)
    assert bylines.row("Tune the cache")["person"] != "Ada Lindgren"
    app.history.commit("Tune it again", by=owl, on="2026-04-01")
    bylines.sync()
    refresh(bylines)
    assert bylines.row("Tune the cache")["person"] == "Ada Lindgren"


def test_somebody_who_opted_out_is_not_named_as_a_reviewer(bylines, app):
    app.history.commit("Add the ledger", by=BORIS, on="2026-01-20")
    app.pull(1, "Export", "ada-l", "2026-03-10", app.history.commit("Export (#1)"), reviews=["quietheron", "cvilla"])
    bylines.sync()
    assert CliRunner().invoke(command, ["people", "hide", "boris@fictional-works.com"]).exit_code == 0
    refresh(bylines)
    said = bylines.text("digest March 2026") + bylines.text("who does Ada Lindgren work with")
    assert "Carmen" in said
    assert "Boris" not in said
    assert "quietheron" not in said
    assert bylines.report("profile quietheron") is None


def test_reviews_in_a_restricted_repository_stay_there(bylines, github, app):
    app.pull(1, "Export", "ada-l", "2026-03-10", reviews=["cvilla"])
    secret = github.repo("acme/secret", bylines.history("secret"), private=True)
    secret.history.commit("Plan the merger", by=CARMEN)
    secret.pull(1, "Plan", "cvilla", "2026-03-10", reviews=["ada-l", "quietheron"])
    restrict_repo(bylines.installation, add_source(bylines.installation, "acme/secret")[0], "C0SECRET")
    bylines.sync()
    refresh(bylines)
    assert reviews(bylines, "ada-l") == 1
    outsider = {"channels": frozenset()}
    assert bylines.report("profile ada-l", **outsider)["reviews"] == 0
    assert bylines.report("profile quietheron", **outsider) is None
    assert bylines.report("digest March 2026", **outsider)["reviewers"] == ["Carmen Villalobos"]


def test_a_later_review_or_title_is_picked_up_without_reading_the_rest_again(bylines, github, app):
    for number in range(1, 8):
        app.pull(number, f"Change {number}", "ada-l", f"2026-03-0{number}", reviews=["cvilla"])
    app.pulls[2]["sha"] = app.history.commit("Export (#2)")
    bylines.sync()
    refresh(bylines)
    github.api_calls()
    app.review(2, "quietheron", "2026-04-01")
    app.pulls[2]["title"] = "Export invoices as CSV"
    refresh(bylines)
    assert [path for path in github.api_calls() if "/pulls/" in path] == ["/repos/acme/app/pulls/2/reviews"]
    assert (reviews(bylines, "cvilla"), reviews(bylines, "quietheron")) == (7, 1)
    assert items(bylines)[0][1] == "Export invoices as CSV"


def test_reviews_are_paged_to_the_end(bylines, app):
    app.pull(1, "Export", "ada-l", "2026-03-10", reviews=["quietheron"] * 7 + ["cvilla"])
    refresh(bylines)
    assert reviews(bylines, "cvilla") == 1


def test_an_interrupted_backfill_keeps_what_it_read_and_resumes(bylines, github, app):
    for number in range(1, 9):
        app.pull(number, f"Change {number}", "ada-l", f"2026-03-0{number}", reviews=["cvilla"])
    github.fail("/reviews", None, after=5)
    [problem] = refresh(bylines)
    assert problem.startswith("Pull requests and reviews of acme/app are incomplete. GitHub cannot be reached")
    assert reviews(bylines, "cvilla") == 5
    github.api_calls()
    assert refresh(bylines) == []
    assert len([path for path in github.api_calls() if path.endswith("/reviews")]) == 3
    assert reviews(bylines, "cvilla") == 8


def test_a_backfill_can_be_stopped_by_its_caller(bylines, app):
    def stop():
        raise KeyboardInterrupt

    app.pull(1, "Export", "ada-l", "2026-03-10", reviews=["cvilla"])
    with pytest.raises(KeyboardInterrupt):
        refresh_pulls(bylines.installation, github_site(bylines), step=stop)
    assert refresh(bylines) == []
    assert reviews(bylines, "cvilla") == 1


def test_jobs_that_run_at_once_read_each_pull_request_once(bylines, github, app):
    for number in range(1, 5):
        app.pull(number, "Change", "ada-l", "2026-03-10", reviews=["cvilla"])
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(refresh_site, [bylines.installation] * 3, [github_site(bylines)] * 3))
    assert len([path for path in github.api_calls() if path.endswith("/reviews")]) == 4
    assert reviews(bylines, "cvilla") == 4


def test_authors_that_git_reads_during_a_backfill_are_linked_in_the_same_run(bylines, app):
    app.history.commit("Add the ledger", by=BORIS)
    app.pull(1, "Export", "ada-l", "2026-03-10", reviews=["quietheron"])
    steps = iter([lambda: None, bylines.sync])
    refresh_pulls(bylines.installation, github_site(bylines), step=lambda: next(steps, lambda: None)())
    boris = bylines.report("profile quietheron")
    assert (boris["commits"], boris["reviews"]) == (1, 1)


def test_one_pull_request_that_github_cannot_serve_holds_back_no_other(bylines, github, app):
    for number in (1, 2, 3):
        app.pull(number, f"Change {number}", "ada-l", f"2026-03-0{number}", reviews=["cvilla"])
    github.fail("/3/reviews", 502, times=99)
    assert "error 502" in refresh(bylines)[0]
    assert reviews(bylines, "cvilla") == 2
    github.recover()
    assert refresh(bylines) == []
    assert reviews(bylines, "cvilla") == 3


def test_the_backfill_keeps_to_its_window_and_follows_when_that_is_widened(bylines, app):
    for number, days in enumerate((20, 300, 500), 1):
        app.pull(number, "Change", "ada-l", f"{datetime.now(UTC) - timedelta(days):%F}", reviews=["cvilla"])
    for months, expected in ((12, 2), (24, 3), (1, 3)):
        bylines.configure(BYLINES_GITHUB_MONTHS=months)
        refresh(bylines)
        assert reviews(bylines, "cvilla") == expected


def test_a_folder_whose_origin_is_on_github_gets_reviews_until_the_origin_changes(bylines, github):
    history = bylines.history()
    history.commit("Start")
    github.repo("acme/app", history).pull(1, "Export", "ada-l", "2026-03-10", reviews=["cvilla"])
    github.repo("acme/other", history)
    history.git("remote", "add", "origin", f"{github.url}/acme/app.git")
    bylines.add(history)
    refresh(bylines)
    assert reviews(bylines, "cvilla") == 1
    history.git("remote", "set-url", "origin", f"{github.url}/acme/other.git")
    bylines.sync()
    refresh(bylines)
    assert bylines.report("profile cvilla") is None


def test_folders_of_one_repository_get_their_own_reviews_and_none_twice(bylines, github):
    mono = github.repo("acme/mono", bylines.history())
    for number, folders in enumerate((["web"], ["api"], ["web", "api"], ["docs"]), 1):
        sha = mono.history.commit("Change", {f"{folder}/part{number}.py": numbered(3) for folder in folders})
        mono.pull(number, "Change", "ada-l", "2026-03-10", sha, reviews=["cvilla"])
    bylines.add("acme/mono", "web", folders=["web"])
    bylines.add("acme/mono", "api", folders=["api"])
    refresh(bylines)
    assert reviews(bylines, "cvilla") == 3


def test_hostile_text_is_stored_as_one_clean_line(bylines, github, app):
    github.user("mallory", "Mal\x00lory\n\ud800 Quist")
    title = "Export\x00 invoices\x1b \ud800 quickly"
    app.pull(1, title, "ada-l", "2026-03-10", app.history.commit("Export"), reviews=["mallory"])
    bylines.sync()
    assert refresh(bylines) == []
    assert items(bylines)[0][1].isprintable()
    assert bylines.report("profile mallory")["name"].isprintable()


def test_a_squash_that_names_no_pull_request_is_tied_in_the_new_api_version(bylines, github, app):
    github.ended = {OLD_VERSION}
    app.pull(1, "Export invoices", "ada-l", "2026-03-10", app.history.commit("Tweak"), labels=["bug", "a", "b"])
    bylines.sync()
    assert refresh(bylines) == []
    assert items(bylines) == [(1, "Export invoices", "fix", 1)]


def test_where_github_names_no_merge_commit_the_number_in_git_does(bylines, github, app):
    github.ended, app.has_issues = {OLD_VERSION}, False
    app.history.commit("From a former repository (#2)", on="2026-01-10")
    app.pull(1, "Export invoices", "ada-l", "2026-03-10", app.history.commit("Tweak (#1)", on="2026-03-10"))
    app.pull(2, "Merged into another branch", "ada-l", "2026-03-11")
    assert refresh(bylines) == []
    bylines.sync()
    assert [item[:2] for item in items(bylines)] == [(1, "Export invoices")]


def test_pull_requests_that_are_switched_off_are_no_problem_and_are_read_once_on(bylines, github, app):
    app.pull(1, "Export", "ada-l", "2026-03-10", reviews=["cvilla"])
    app.has_pull_requests = False
    assert refresh(bylines) == []
    github.api_calls()
    assert refresh(bylines) == []
    assert github.api_calls() == ["/repos/acme/app"] * 2
    app.has_pull_requests = True
    assert refresh(bylines) == []
    assert reviews(bylines, "cvilla") == 1
    github.fail("/pulls", 404)
    assert "Give GITHUB_TOKEN read access" in refresh(bylines)[0]
