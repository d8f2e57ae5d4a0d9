import pytest

from storage.reports.messages import read_message
from storage.reports.scoping import narrow
from storage.reports.searching import breaking_changes
from tests.support.github_fixtures import refresh
from tests.support.histories import CARMEN
from tests.support.searches import changes_in, found, subjects_in, viewing

DESCRIPTION = "<!-- Name the zeppelin -->\r\nBanks demand it, says Carmen Villalobos (pat@quill.example)."


@pytest.fixture
def pull(app):
    app.history.commit("Tidy up", by=CARMEN)
    sha = app.history.commit("wip")
    app.pull(1, "Fix disputes", "ada-l", "2026-03-10", sha, labels=["breaking"], branch="BILL-88", body=DESCRIPTION)
    return app.pulls[1]


@pytest.mark.parametrize("git_first", [True, False])
def test_a_commit_has_what_its_pull_request_says_whichever_is_read_first(bylines, pull, git_first):
    if git_first:
        bylines.sync()
    refresh(bylines)
    bylines.sync()
    assert found(bylines, "banks disputes BILL-88") == ["wip"]
    assert found(bylines, "zeppelin") == found(bylines, "quill") == []
    assert bylines.report("profile Ada Lindgren")["fixes"] == 1
    assert bylines.report("what changed for BILL-88")["commits"] == 1
    with viewing(bylines) as view:
        [change] = changes_in(narrow(view, breaking_changes(view)))
        assert (change.pull_number, change.tickets, change.breaking) == (1, ("BILL-88",), True)
        assert read_message(view, change.id).description == "Banks demand it, says Carmen Villalobos (…)."


def test_the_index_follows_an_edit_an_opt_out_and_a_second_reading_of_git(bylines, pull):
    bylines.sync()
    refresh(bylines)
    bylines.call("people", "hide", "carmen@fictional-works.com")
    assert found(bylines, "villalobos") == []
    pull.update(body="Carmen Villalobos asked the auditors.", labels=[], updated="2026-03-11T12:00:00Z")
    refresh(bylines)
    bylines.configure(BYLINES_EXCLUDE="*.nothing")
    assert bylines.sync()[0].commits == 3
    assert (found(bylines, "auditors"), found(bylines, "banks"), found(bylines, "villalobos")) == (["wip"], [], [])
    with viewing(bylines) as view:
        assert subjects_in(narrow(view, breaking_changes(view))) == []
