"""What Slack does to links, threads, group conversations and modals."""

import math
import threading

import pytest

from bot.slack import dispatcher
from tests.support.slack_checks import text_of
from tests.support.slack_office import LAST_MONTH, PATIENCE


def test_a_file_name_that_arrives_as_a_link_is_a_file_on_every_route(office):
    office.history.commit("docs: start", {"README.md": "Hello\n"}, on=LAST_MONTH)
    office.bylines.sync()
    for answer in office.everywhere(office.emil, "who knows README.md?"):
        assert text_of(answer).startswith("Ask Ada Lindgren about README.md")
    assert "digest of README.md in" in text_of(office.command(office.emil, "subscribe README.md"))


def test_replies_to_buttons_and_forms_stay_in_their_thread(office):
    slack, emil = office.slack, office.emil
    thread = slack.add_message(office.team, office.ada, "Who wrote the export?")["ts"]
    history = office.one(slack.mention(emil, "history ada", office.team, thread))
    assert office.press(emil, history, "Markdown")["thread_ts"] == thread

    form = office.press(emil, office.one(slack.mention(emil, "teams", office.team, thread)), "Make a team")
    made = office.one(slack.submission(emil, form, {"name": "Design", "members": {"selected_users": [office.ada]}}))
    assert made["thread_ts"] == thread

    slack.channels[office.team].members.remove(slack.bot_user_id)
    assert office.press(emil, history, "Share")["thread_ts"] == thread


def test_a_group_conversation_is_told_what_works_and_not_to_reinstall(office):
    slack = office.slack
    group = slack.add_group_chat([office.ada, office.boris], bot_member=True)
    mention = slack.mention(office.ada, "subscribe", group)
    for refusal in (office.command(office.ada, "subscribe", group), office.one(mention)):
        assert "channel" in text_of(refusal) and "reinstall" not in text_of(refusal)
    answer = office.one(slack.mention(office.ada, "me", group))
    assert "no channel to share to" in text_of(office.press(office.ada, answer, "Share"))


@pytest.mark.parametrize("restarted", [False, True])
def test_a_modal_waits_for_no_other_call_and_no_other_request(office, monkeypatch, restarted):
    monkeypatch.setattr(dispatcher, "_CHECK_SECONDS", 0.01, raising=False)
    slack, released = office.slack, threading.Event()
    home, teams = office.home(office.ada), office.dm(office.ada, "teams")
    if restarted:
        office.start()
    slack.hook("users.info", lambda: released.wait(PATIENCE), times=math.inf)
    slack.send(slack.home_opened(office.ada))
    try:
        for shown, label in ((home, "Change my name"), (home, "Claim an address"), (teams, "Make a team")):
            assert slack.ask(slack.click(office.ada, shown, label))["title"]["text"] == label
    finally:
        released.set()
