import pytest

from bot.questions.encoding import encode
from bot.questions.question import Intent, Question
from bot.render.blocks import to_blocks
from profiles.scope import Scope
from tests.support import slack_api
from tests.support.slack_checks import text_of
from tests.support.slack_office import LAST_MONTH, is_profile, labels


def test_a_double_click_shares_once_with_the_sharers_name_and_no_controls(office):
    slack, answer = office.slack, office.command(office.ada, "me")
    office.all(slack.click(office.ada, answer, "Share"), slack.click(office.ada, answer, "Share"))
    again = office.start().press(office.ada, answer, "Share")

    [shared] = slack.messages(office.team)
    assert is_profile(text_of(shared), "Ada Lindgren", 3) and "Shared by Ada Lindgren" in text_of(shared)
    assert not any(block["type"] == "actions" for block in shared["blocks"])
    assert "ada@" not in text_of(shared) and "Claude" not in text_of(shared)
    assert "already" in text_of(again) and again["ephemeral_to"] == office.ada


def test_a_share_holds_only_what_the_channel_may_see(office):
    security = office.add_vault(office.boris)
    inside, outside = (office.command(office.boris, "who is ada", channel) for channel in (security, office.team))
    assert [office.press(office.boris, inside, "Share")] == office.slack.messages(security)
    preview = office.press(office.boris, outside, "Share")
    assert "Commits: 4\n" in text_of(outside) and "Commits: 3\n" in text_of(preview)
    assert office.slack.messages(office.team) == []
    assert "Commits: 3\n" in text_of(office.press(office.boris, preview, "Share"))

    for text in ("repo vault", "who is quentin marsh"):
        refusal = office.press(office.boris, office.command(office.boris, text), "Share")
        assert "can’t share" in text_of(refusal) and refusal["ephemeral_to"] == office.boris
    assert len(office.slack.messages(office.team)) == 1


def test_quality_signals_and_addresses_cannot_be_shared(office):
    ada = office.start().dispatchers[0].bot.slack_person(office.ada)
    for text, intent in (("my quality signals", Intent.QUALITY), ("why are my commits missing", Intent.COUNTED)):
        answer = office.command(office.ada, text)
        assert "Share" not in labels(answer)
        press = {"action_id": "share:answer:0:0", "value": encode(Question(intent, Scope((ada,))))}
        assert "can’t share" in text_of(office.one(office.slack.block_actions(office.ada, answer, press)))
    assert office.slack.messages(office.team) == []


def test_only_an_admin_shares_or_subscribes_where_outsiders_may_read(office):
    slack = office.slack
    partners = slack.add_channel("partners", office.everybody, shared=True)
    unseen = slack.add_channel("unseen", office.everybody, private=True, bot_member=False)
    for channel, refusal in ((partners, "only an admin"), (unseen, "Invite me")):
        assert refusal in text_of(office.press(office.ada, office.command(office.ada, "me", channel), "Share"))
        assert not text_of(office.command(office.ada, "subscribe", channel)).startswith("Subscribed")
        assert slack.messages(channel) == []
        preview = office.press(office.dana, office.command(office.dana, "who is ada", channel), "Share")
        assert text_of(preview).startswith("Not shared yet") and slack.messages(channel) == []
        assert [office.press(office.dana, preview, "Share")] == slack.messages(channel)
        assert preview not in slack.ephemerals


def test_sharing_works_in_a_thread_and_in_a_public_channel_without_the_bot(office):
    slack = office.slack
    thread = slack.add_message(office.team, office.ada, "Who wrote the export?")["ts"]
    answer = office.one(slack.mention(office.emil, "who is ada", office.team, thread))
    office.press(office.emil, answer, "Work history")
    assert office.press(office.emil, answer, "Share")["thread_ts"] == answer["thread_ts"] == thread

    lobby = slack.add_channel("lobby", office.everybody, bot_member=False)
    assert [office.press(office.ada, office.command(office.ada, "me", lobby), "Share")] == slack.messages(lobby)


def test_a_share_that_failed_can_be_tried_again(office):
    answer = office.command(office.ada, "me")
    office.slack.fail("chat.postMessage", "restricted_action")
    assert "restricted_action" in text_of(office.press(office.ada, answer, "Share"))
    assert [office.press(office.ada, answer, "Share")] == office.slack.messages(office.team)


def test_a_press_on_a_message_that_everybody_sees_is_answered_privately(office):
    public = slack_api.post(
        office.slack, office.team, {"blocks": to_blocks(office.bylines.ask("who is ada", whole=False).reply)}
    )
    before = text_of(public)
    assert office.press(office.emil, public, "Quality")["ephemeral_to"] == office.emil
    assert [text_of(message) for message in office.slack.messages(office.team)] == [before]


def test_an_answer_that_found_nothing_is_never_posted_unseen(office):
    slack, boris, security = office.slack, office.boris, office.add_vault(office.boris)
    found = office.command(boris, "who knows about ledger")
    preview = office.press(boris, found, "Share")
    assert "Quentin" in text_of(found) and "I found nobody" in text_of(preview)
    assert "Nothing has changed" in text_of(office.press(boris, preview, "Cancel"))

    slack.channels[security].members.remove(boris)
    released = slack.click(boris, found, "Share")
    released["actions"][0]["action_id"] = "share:3"
    for press in (slack.click(boris, found, "Share"), released):
        assert office.one(press)["ephemeral_to"] == boris
    assert slack.messages(office.team) == []
    harmless = office.command(boris, "who knows about dark mode")
    assert [office.press(boris, harmless, "Share")] == slack.messages(office.team)


def test_a_preview_that_is_out_of_date_is_shown_again(office):
    ada = office.ada
    answer = office.command(ada, "me")
    for commits in (4, 5):
        office.history.commit("feat: add more", on=LAST_MONTH)
        office.bylines.sync()
        answer = office.press(ada, answer, "Share")
        assert answer["ephemeral_to"] == ada and f"Commits: {commits}\n" in text_of(answer)


@pytest.mark.parametrize("others", [0, 40], ids=["a small channel", "a large one"])
def test_only_an_admin_shares_to_a_channel_with_a_guest_even_one_who_has_just_joined(office, others):
    slack, team = office.slack, office.slack.channels[office.team]
    team.members |= {slack.add_user(f"Member {number}") for number in range(others)}
    answer = office.command(office.ada, "who is boris")
    team.members.add(guest := slack.add_user("Gil Visitor", guest=True))

    assert "Guests read this channel, so only an admin" in text_of(office.press(office.ada, answer, "Share"))
    preview = office.press(office.dana, office.command(office.dana, "who is boris"), "Share")
    assert "Guests read this channel" in text_of(preview) and slack.messages(office.team) == []
    office.all(slack.click(office.dana, preview, "Share"))
    slack.users[guest]["deleted"] = True
    office.press(office.ada, answer, "Share")
    assert len(slack.messages(office.team)) == 2


def test_allowed_guests_are_no_outsiders_and_an_unreadable_list_is_no_permission(office):
    slack = office.slack
    slack.fail("conversations.members", "internal_error")
    assert "can’t tell" in text_of(office.press(office.ada, office.command(office.ada, "me"), "Share"))

    slack.channels[office.team].members.add(slack.add_user("Gil Visitor", guest=True))
    office.start(BYLINES_ALLOW_GUESTS="true")
    office.press(office.ada, office.command(office.ada, "me"), "Share")
    assert len(slack.messages(office.team)) == 1


def test_a_shared_list_says_that_it_goes_on(office, monkeypatch):
    monkeypatch.setattr("bot.tools.people.history._MONTHS_PER_PAGE", 2)
    answer = office.command(office.emil, "history ada")
    assert "the first page of a longer answer" in text_of(office.press(office.emil, answer, "Share"))
    office.press(office.emil, answer, "Earlier")
    assert "page 2 of a longer answer" in text_of(office.press(office.emil, answer, "Share"))
