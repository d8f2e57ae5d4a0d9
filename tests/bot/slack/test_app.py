import math
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.assistant import Assistant
from bot.slack import middleware
from tests.support.slack_checks import nodes, text_of
from tests.support.slack_office import PATIENCE, is_profile, said


def has_chart(message):
    return any(node.get("type") == "data_visualization" for node in nodes(message))


@pytest.mark.parametrize("socket", [False, True], ids=["http", "socket mode"])
def test_fifty_commands_at_once_are_acknowledged_before_any_can_be_answered(office, socket):
    slack, released = office.start(socket).slack, threading.Event()
    users = [slack.add_user(f"User {number}", f"user{number}@fictional-works.com") for number in range(50)]
    slack.hook("users.info", lambda: released.wait(PATIENCE), times=math.inf)

    with ThreadPoolExecutor(50) as senders:
        acks = list(senders.map(slack.send, [slack.command(user, "who is ada", office.team) for user in users]))
    assert [(ack.status, ack.body) for ack in acks] == [(200, {})] * 50
    assert slack.shown == []
    released.set()

    assert office.dispatchers[0].drain(PATIENCE)
    assert sorted(answer["ephemeral_to"] for answer in slack.shown if "3 commits" in text_of(answer)) == users


def test_an_event_that_is_delivered_again_is_answered_once_even_by_another_process(office):
    event = office.slack.dm(office.emil, "who is ada")
    assert len(office.all(event, event)) == 1
    assert office.start().all(event) == []


def test_answers_and_follow_ups_do_not_wait_for_a_database_that_cannot_be_written(office):
    slack = office.start().slack
    with office.bylines.installation.db.write() as session:
        if not session.sqlite:
            session.run_sql("LOCK TABLE handled, conversations IN EXCLUSIVE MODE")
        event = slack.dm(office.emil, "what did ada do")
        slack.ask(event, PATIENCE)
        slack.send(event, retry=1)
        assert "invoice export" in text_of(slack.ask(slack.dm(office.emil, "and in april 2025?"), PATIENCE))
    assert office.dispatchers[0].drain(PATIENCE)
    assert len(slack.shown) == 2


def test_a_fault_gives_a_plain_sentence_on_every_surface(office, monkeypatch):
    monkeypatch.setattr(Assistant, "answer", lambda *args, **options: 1 / 0)
    for shown in (*office.everywhere(office.ada, "me"), office.home(office.ada)):
        assert text_of(shown).startswith("Something went wrong on my side")


def test_an_over_long_question_is_refused(office):
    for shown in office.everywhere(office.ada, "who knows " + "a " * 3_000):
        assert "too long" in text_of(shown)


def test_a_flood_is_refused_in_the_acknowledgement_and_holds_up_nobody_else(office):
    slack = office.slack
    shown = office.all(*(slack.command(office.ada, "thanks", office.team) for _ in range(middleware.PER_MINUTE + 5)))
    assert said(shown).count("welcome") == middleware.PER_MINUTE >= 48
    assert said(shown).count("Give me a minute") == 5

    refusals = office.all(*(slack.dm(office.ada, "help") for _ in range(10)))
    assert 1 <= len(refusals) < 10 and "Give me a minute" in said(refusals)
    assert text_of(office.command(office.boris, "me")).startswith("Boris")


def test_a_request_that_arrives_while_stopping_is_told_so(office):
    office.start().dispatchers[0].close(PATIENCE)
    assert "restarting" in text_of(office.command(office.ada, "me"))


def test_charts_become_text_bars_when_slack_refuses_them(office):
    assert all(map(has_chart, office.everywhere(office.emil, "who is ada")))
    office.slack.refuse_charts = True
    answers = office.everywhere(office.emil, "who is ada")
    for answer in (*answers, office.press(office.emil, answers[0], "Share")):
        assert not has_chart(answer) and "█" in text_of(answer)


def test_a_reply_whose_blocks_are_all_refused_still_gives_its_first_line(office):
    office.slack.fail("chat.postMessage", "invalid_blocks", times=4)
    assert is_profile(text_of(office.dm(office.emil, "who is ada")), "Ada Lindgren", 3)


def test_a_dead_response_url_falls_back_to_the_channel_and_then_to_a_direct_message(office):
    slack = office.slack
    slack.fail("response_url", "expired_url", times=math.inf)
    assert office.command(office.ada, "me")["ephemeral_to"] == office.ada

    elsewhere = slack.add_channel("elsewhere", [office.ada], private=True, bot_member=False)
    assert office.command(office.ada, "me", elsewhere)["channel"] == slack.dm_channel(office.ada)


def test_a_rate_limit_is_waited_out(office):
    office.slack.rate_limit("chat.postMessage")
    assert text_of(office.dm(office.ada, "me")).startswith("Ada Lindgren")
    assert {call.args["channel"] for call in office.slack.calls_to("chat.postMessage")} == {"D" + office.ada[1:]}


def test_a_request_with_a_wrong_signature_is_turned_down(office):
    slack = office.start().slack
    assert slack.send(slack.command(office.ada, "me"), secret="another").status == 401
    assert office.all() == [] == slack.shown


def test_oauth_settings_in_the_environment_change_nothing(office):
    office.start(SLACK_CLIENT_ID="1.2", SLACK_CLIENT_SECRET="secret")
    assert text_of(office.command(office.ada, "me")).startswith("Ada Lindgren")


def test_socket_mode_reconnects_when_slack_asks(office):
    slack = office.start(socket=True).slack
    slack.wait_for(lambda: slack.socket.connections)
    slack.socket.disconnect()
    slack.wait_for(lambda: slack.socket.opened == 2, PATIENCE)
    assert text_of(office.command(office.ada, "me")).startswith("Ada Lindgren")
