"""What each release stored still works, and a button that it posted works or says that it is out of date."""

import pytest
import time_machine

from jobs.runtime.queue import open_queue
from storage.db.database import Database
from storage.people.decisions import read_decisions
from tests.support import released
from tests.support.digests import Digests, at, periods_of
from tests.support.processes import until
from tests.support.slack_fake import text_of
from tests.support.slack_office import Office, said


@pytest.fixture(params=["0006", "0015"])
def schema(request):
    return request.param


@pytest.fixture
def stored(bylines, new_database, schema):
    """The URL of the release's database, which nothing has opened yet, and its repositories."""
    url = new_database(empty=True)
    released.restore(schema, url, bylines.folder)
    bylines.configure(BYLINES_DATABASE_URL=url)
    return url, released.write_histories(bylines)


@pytest.fixture
def office(bylines, stored, monkeypatch):
    with (
        time_machine.travel(at("2026-03-04T12:00"), tick=True) as traveller,
        Office(bylines, monkeypatch, with_work=False) as office,
    ):
        office.security = office.slack.add_channel("security", [office.ada, office.dana], private=True)
        office.web = office.slack.add_channel("web", office.everybody)
        office.digests = Digests(bylines, traveller, office.ada)
        yield office.start()


@pytest.mark.parametrize("synced", [False, True], ids=["as it is", "after a sync"])
def test_decisions_restrictions_and_pages_are_all_there(bylines, stored, schema, synced):
    if synced:
        assert {result.error for result in bylines.sync()} == {None}
    rows = [row for row in bylines.rows() if row["repo"] in ("acme/api", "acme/vault", "acme/web")]
    assert [(row["subject"], row["person"]) for row in rows] == [
        ("feat: add the invoice export", "Ada Lindgren"),
        ("fix: round taxes correctly", "Ada Lindgren"),
        ("docs: explain the scheduler", "Boris Okonkwo"),
        ("feat: add audit trails", "(opted out)"),
        ("feat: rotate the signing keys", "Ada Lindgren"),
        ("feat: add dark mode", "Carmen Vega"),
        ("feat: add a rate limiter", "Boris Okonkwo"),
    ]
    if schema == "0006":
        assert bylines.report("profile ada")["commits"] == 3
        assert bylines.report("profile ada", channels=())["repos"] == ["acme/api"]
        greta = bylines.report("profile Greta Holm")
        assert (greta["imported"], greta["commits"]) == (True, 7)
    else:
        closed = {repo.name: repo.channel for repo in bylines.repos() if repo.channel}
        assert closed == {"acme/merger": "held", "acme/vault": "C00000007"}
        assert bylines.report("profile ada", channels=())["repos"] == ["acme/api", "acme/fork"]
        assert bylines.ask("what did the payments team do").people == ["Ada Lindgren", "Boris Okonkwo"]


@pytest.mark.parametrize("schema", ["0015"])
def test_files_that_were_stored_with_no_lines_are_blamed_again(bylines, stored):
    stored[1]["web"].git("config", "blame.ignoreRevsFile", "no-such-file")
    bylines.call("sync")
    [author] = bylines.report("who wrote app/part2.py in web")["people"]
    assert (author["name"], author["lines"]) == ("Boris Okonkwo", 3)


def test_a_claim_that_was_waiting_can_be_approved_on_home(office):
    office.confirm(office.dana, office.home(office.dana))
    assert "approved your claim" in said(office.slack.messages(office.emil))


def test_work_that_is_pushed_late_after_the_upgrade_is_all_that_the_next_digest_repeats_of_a_month(office, stored):
    stored[1]["api"].commit("feat: add refunds", on="2026-02-27")
    office.digests.tick("2026-04-01T12:00", times=12)
    [digest] = office.slack.messages(office.team)
    assert "counting 1 from before then" in text_of(digest)
    assert "refunds" in text_of(digest)


def test_posted_digests_are_not_repeated_and_the_next_ones_come(office):
    office.digests.tick("2026-03-04T12:05")
    office.digests.send("2026-02")
    assert office.slack.messages(office.team) == []
    office.digests.tick("2026-04-01T12:00", times=12)
    assert periods_of(office.slack.messages(office.team)) == ["2026-03-01/2026-03-31"]
    assert "2026-03-02/2026-03-08" in periods_of(office.slack.messages(office.web))
    status = text_of(office.command(office.boris, "status", office.web))
    assert "acme/web" in status and "weekly on Monday" in status


PRESSES = {
    ("subscribe", "Preview"): "23 Feb 2026",
    ("claim", "Decline"): "Declined",
    ("who is ada", "Work history"): "January 2026",
    ("who is ada", "Quality"): "signals",
    ("who is ada", "Markdown"): "invoice export",
    ("repo api", "Contributors"): "Boris Okonkwo",
    ("digest february", "Details"): "February 2026",
    ("who is ad", "Ada Lindgren (acme/api, last active February 2026)"): "Commits: 3\n",
}
CHANGES = {"Undo", "Approve", "Remove", "Keep", "Open it", "Change my name", "acme/merger"}
RETIRED = ('"x":', '"k":"fix"')


def test_a_posted_button_does_what_it_did_or_says_that_it_is_out_of_date(office, schema, monkeypatch):
    monkeypatch.setattr(office.dispatchers[0]._refused, "allows", lambda user: True)
    slack, message, repos = office.slack, office.command(office.dana, "help"), office.bylines.repos()
    for asked, controls in released.buttons(schema).items():
        for label, control in controls.items():
            value = control.get("selected_option", control)["value"]
            old_share = schema == "0006" and label == "Share"
            outdated = label in CHANGES or old_share or any(key in value for key in RETIRED)
            shown = said(office.all(slack.block_actions(office.dana, message, control)))
            assert ("out of date" in shown) == outdated and "went wrong" not in shown, (asked, label)
            assert PRESSES.get((asked, label), "") in shown
    assert office.bylines.repos() == repos


@pytest.mark.postgres
def test_a_sync_that_was_waiting_in_the_queue_is_run(bylines, stored):
    url, histories = stored
    histories["api"].commit("feat: arrive during the upgrade")
    db = Database(url)
    with db.write() as session:
        session.run_sql(
            """INSERT INTO procrastinate_jobs (queue_name, task_name, lock, queueing_lock, args)
            VALUES ('default', 'sync', 'repo 1', 'repo 1', CAST(:args AS jsonb))""",
            args='{"repo_id": 1, "failures": 0}',
        )
    db.close()
    with open_queue(bylines.installation):
        until(lambda: "arrive during" in str(bylines.rows()))


@pytest.mark.parametrize("schema", ["0006"])
def test_a_members_name_from_before_the_upgrade_is_tied_to_their_address(bylines, stored):
    with bylines.installation.db.read() as session:
        assert [set(each.others) for each in read_decisions(session)] == [{3}, {5}, set()]
