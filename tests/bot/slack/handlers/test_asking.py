import pytest

from bot.slack.runtime import conversations
from tests.support.slack_checks import text_of
from tests.support.slack_office import is_profile, labels


@pytest.mark.parametrize("socket", [False, True], ids=["http", "socket mode"])
def test_commands_and_mentions_are_answered_privately_and_direct_messages_in_place(office, socket):
    command, direct, mention = office.start(socket).everywhere(office.emil, f"who is <@{office.ada}>")

    for answer in (command, direct, mention):
        assert is_profile(text_of(answer), "Ada Lindgren", 3)
    assert command["ephemeral_to"] == mention["ephemeral_to"] == office.emil
    assert office.slack.messages(office.emil) == [direct]
    assert office.slack.messages(office.team) == []
    assert ["Share" in labels(answer) for answer in (command, direct, mention)] == [True, False, True]
    assert command["unfurl_links"] is direct["unfurl_links"] is direct["unfurl_media"] is False
    assert "Ada Lindgren" in text_of(office.press(office.emil, command, "Work history"))


def test_me_is_matched_by_address_and_a_slack_handle_is_a_name(office):
    office.slack.users[office.boris]["profile"]["display_name"] = "bobo"
    office.start().dispatchers[0].bot.members.refresh()

    assert text_of(office.command(office.ada, "me")).startswith("Ada Lindgren")
    assert text_of(office.command(office.ada, "who is @bobo")).startswith("Boris Okonkwo")
    assert "no commits under your address" in text_of(office.command(office.emil, "me"))
    assert "don’t know that person" in text_of(office.command(office.ada, "who is <@U0NOBODY>"))
    assert text_of(office.command(office.ada, "")).startswith("Ask me about")
    assert text_of(office.one(office.slack.mention(office.ada, "", office.team))).startswith("Ask me about")


def test_a_question_in_a_thread_is_answered_there_and_continues_the_conversation(office):
    first = office.dm(office.emil, "what did ada do")
    answer = office.dm(office.emil, "and in april 2025?", first["ts"])

    assert answer["thread_ts"] == first["ts"]
    assert "invoice export" in text_of(answer)
    assert office.press(office.emil, answer, "Profile")["thread_ts"] == first["ts"]


def test_follow_ups_work_in_another_process_for_one_user_in_one_place_for_a_while(office, monkeypatch):
    office.dm(office.emil, "what did ada do")
    office.dm(office.emil, "thanks")
    office.start()

    assert "taxes" in text_of(office.dm(office.emil, "and in may 2025?"))
    assert not text_of(office.dm(office.dana, "and in may 2025?")).startswith("Ada")
    assert not text_of(office.command(office.emil, "and in may 2025?")).startswith("Ada")
    monkeypatch.setattr(conversations, "FOLLOW_UP_SECONDS", -5)
    assert office.dispatchers[1].bot.conversations.previous(office.emil, office.slack.dm_channel(office.emil)) is None
    office.dispatchers[1].bot.conversations.purge()
    with office.bylines.installation.db.read() as session:
        assert session.run_sql("SELECT count(*) FROM conversations").scalar() == 0


def test_only_what_a_person_says_to_the_bot_is_answered(office):
    slack, ignored = office.slack, []
    for change in ({"bot_id": "B1"}, {"subtype": "message_changed"}, {"edited": {}}, {"channel_type": "channel"}):
        ignored.append(payload := slack.dm(office.ada, "help"))
        payload["event"].update(change)
    ignored += [slack.dm(slack.bot_user_id, "help"), slack.home_opened(office.ada, "messages")]

    assert office.all(*ignored, slack.event({"type": "team_rename", "name": "Acme"})) == []


def test_buttons_and_menus_replace_a_private_answer_but_not_the_history_of_a_conversation(office):
    profile = office.command(office.emil, "who is ada")
    assert office.press(office.emil, profile, "Last month") is profile
    assert "Commits: 1\n" in text_of(profile)

    direct = office.dm(office.emil, "who is ada")
    history = office.press(office.emil, direct, "Work history")
    assert office.slack.messages(office.emil) == [direct, history]


def test_a_button_that_is_out_of_date_says_so_and_leaves_its_message(office):
    answer = office.command(office.emil, "who is ada")
    for action in ({"action_id": "ask:0", "value": "{"}, {"action_id": "gone:3"}):
        assert "out of date" in text_of(office.one(office.slack.block_actions(office.emil, answer, action)))
    assert text_of(answer).startswith("Ada Lindgren")


def test_a_channel_can_subscribe_see_its_status_and_unsubscribe(office):
    subscribed = office.command(office.ada, "subscribe")
    assert text_of(subscribed).startswith("Subscribed")
    assert "dark mode" in text_of(office.press(office.ada, subscribed, "Preview")).lower()
    assert "Next" in text_of(office.command(office.ada, "status"))
    assert text_of(office.confirmed(office.ada, "unsubscribe", office.team)).startswith("Unsubscribed")
    assert "gets no digest" in text_of(office.command(office.ada, "status"))


def test_a_channel_subscribes_once_the_bot_is_invited(office):
    slack = office.slack
    plans = slack.add_channel("plans", [office.ada], private=True, bot_member=False)
    assert "/invite @Bylines" in text_of(office.command(office.ada, "subscribe", plans))
    assert "gets no digest" in text_of(office.command(office.ada, "status", plans))
    slack.channels[plans].members.add(slack.bot_user_id)
    assert text_of(office.command(office.ada, "subscribe", plans)).startswith("Subscribed")

    overview = text_of(office.command(office.dana, "status"))
    assert "a private channel: last none yet" in overview and plans not in overview and "plans" not in overview


def test_unsubscribe_me_does_not_end_a_digest_that_a_colleague_set_up(office):
    office.command(office.boris, "subscribe")
    assert text_of(office.command(office.ada, "unsubscribe me")).startswith("Nothing has changed")


def test_only_an_admin_is_told_that_a_model_would_help_and_only_once(office):
    office.slack.users[office.ada]["is_admin"] = True
    office.slack.users[office.boris]["is_admin"] = False
    office.start()
    told = [text_of(office.dm(user, "Download my profile")) for user in (office.boris, office.ada, office.ada)]
    assert ["BYLINES_LLM_ANSWERS" in text for text in told] == [False, True, False]
