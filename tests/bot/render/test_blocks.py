import json
import re

import pytest
from hypothesis import HealthCheck, given, settings

from bot.render.blocks import fits, notification_text, split_reply, to_blocks
from bot.render.reply import Bullets, Button, Chart, Controls, Figures, Heading, Menu, Note, Paragraph, Reply, Series
from profiles.prose import Span, bold, listed, plain, prose
from tests.support.slack_checks import assert_no_mention, check_blocks, nodes, text_of
from tests.support.slack_replies import ACTIVITY, CONTROLS, DIGEST, FOOTER, HISTORY, PROFILE, commit, replies

LEAD = prose("The lead.")
NAMES = [f"Zoë Number{n}" for n in range(3000)]
LONG_LIST = Bullets(tuple(commit(f"Change {n}.", n) for n in range(400)), "Changes")
seeded = settings(database=None, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def rendered(*parts, lead=LEAD, footer=FOOTER, **how):
    blocks = to_blocks(Reply(lead, parts, footer), **how)
    check_blocks(blocks, view=how.get("view", False))
    assert_no_mention(blocks)
    return blocks


def of_type(blocks, kind):
    return [node for node in nodes(blocks) if node.get("type") == kind]


def chart(labels, values, pie=False):
    return Chart("Chart", tuple(labels), (Series("Commits", tuple(values)),), pie)


def spread(*parts, lead=LEAD, footer=FOOTER):
    messages = split_reply(Reply(lead, parts, footer))
    assert all(map(fits, messages))
    return messages, "\n".join(text_of(to_blocks(message)) for message in messages)


@settings(seeded, max_examples=50)
@given(replies())
def test_any_reply_is_within_the_limits_and_mentions_nobody(reply):
    for how in ({}, {"charts": False}, {"view": True}):
        blocks = to_blocks(reply, **how)
        check_blocks(blocks, view="view" in how)
        assert_no_mention({"text": notification_text(reply), "blocks": blocks})
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", text_of(blocks))
        links = [node["url"] for node in of_type(blocks, "link")]
        links += [url for node in of_type(blocks, "mrkdwn") for url in re.findall("<([^|>]*)", node["text"])]
        assert all(url.startswith("https://ok.example/") for url in links)


@settings(seeded, max_examples=20)
@given(replies())
def test_any_reply_splits_into_messages_that_fit(reply):
    assert all(map(fits, split_reply(Reply(reply.lead, reply.parts[:3], reply.footer))))


@pytest.mark.parametrize("reply", [PROFILE, HISTORY, DIGEST])
def test_an_ordinary_reply_is_whole_and_takes_under_half_a_message(reply):
    blocks = to_blocks(reply)
    check_blocks(blocks)
    assert split_reply(reply) == [reply]
    assert len(json.dumps(blocks)) < 5000
    assert text_of(blocks).startswith(plain(reply.lead))
    assert text_of(blocks).endswith(plain(FOOTER))


@pytest.mark.parametrize("text", ["<!channel> @here", "*a* _b_ ~c~ `d`", ":tada:", "a < b & c", "https://evil.example"])
def test_markup_in_data_is_shown_as_typed_everywhere(text):
    linked = prose(Span(text, "https://ok.example/"))
    parts = Heading(text), Note(prose(bold(text))), Note(linked), Figures(((text, text),)), Bullets((linked,), text)
    blocks = rendered(*parts)
    assert text_of(blocks).count(text) == 7
    assert all(node["emoji"] is False for node in of_type(blocks, "plain_text"))
    assert all(node["verbatim"] is True for node in of_type(blocks, "mrkdwn"))


@pytest.mark.parametrize(
    "url", ["javascript:x", "slack://open", "https://me:token@ok.example/", "https://a b", "https://"]
)
def test_only_a_plain_web_address_becomes_a_link(url):
    assert rendered(Paragraph(prose(Span("Fix", url)))) == rendered(Paragraph(prose("Fix")))


def test_the_notification_reads_as_the_lead_but_links_nothing():
    lead = "@channel <@U1> #general https://evil.example evil.com & snake_case at 09:00"
    text = notification_text(Reply(prose(lead)))
    assert text_of({"text": text}) == lead
    assert not re.search("@channel|<|#general|://|evil.com", text)
    assert notification_text(PROFILE) == plain(PROFILE.lead)
    assert not set("*_~`") & set(notification_text(Reply(prose("*a* _b_ ~c~ `d`"))))


def test_charts_are_text_bars_on_request_on_views_and_beyond_two():
    three = rendered(*[ACTIVITY] * 3)
    assert len(of_type(three, "data_visualization")) == 2
    for blocks in (three, rendered(ACTIVITY, charts=False), rendered(ACTIVITY, view=True)):
        assert "Apr  21 ███████████▒▒▒▒░░░░░" in text_of(blocks)


@pytest.mark.parametrize("labels", [[f"m{n}" for n in range(21)], ["Jan", "Jan"], ["x" * 20 + "a", "x" * 20 + "b"]])
def test_a_chart_that_slack_cannot_draw_keeps_every_bar(labels):
    assert text_of(rendered(chart(labels, [7] * len(labels)))).count("7 █") == len(labels)


def test_a_pie_drops_empty_slices_and_keeps_its_total():
    slices = of_type(rendered(chart(map(str, range(30)), range(30), pie=True)), "pie")[0]["segments"]
    assert (len(slices), slices[-1]["label"], sum(one["value"] for one in slices)) == (12, "Other", sum(range(30)))


@pytest.mark.parametrize("empty", [chart([], []), chart("ab", [0, 0]), chart("a", [0], True), Chart("C", ("a",), ())])
def test_a_chart_of_nothing_is_left_out(empty):
    assert rendered(empty) == rendered()


def test_action_ids_are_numbered_across_the_message():
    ids = [node["action_id"] for node in nodes(rendered(CONTROLS, CONTROLS)) if "action_id" in node]
    assert ids == ["ask:0", "ask:1", "ask:2", "share:3", "ask:4", "ask:5", "ask:6", "share:7"]


def test_a_value_is_never_shortened():
    menu = Menu("Period", (Button("Long", "x" * 151), Button("Short", "y")))
    assert [one["value"] for one in of_type(rendered(Controls((menu,))), "button")] == ["x" * 151, "y"]
    too_long = Controls((Button("Too long", "x" * 2001),))
    assert text_of(rendered(too_long, footer=())) == "The lead.\n… shortened to fit in Slack"
    assert not fits(Reply(LEAD, (too_long,)))


def test_a_long_list_is_cut_with_a_true_count_and_its_neighbours_stay():
    blocks = rendered(LONG_LIST, ACTIVITY, Paragraph(prose("Thanks.")), CONTROLS)
    text = text_of(blocks)
    assert f"… and {400 - text.count('Change ')} more" in text
    assert all(kept in text for kept in ("The lead.", "Dec 6", "Thanks.", "Share", plain(FOOTER)))
    assert len(json.dumps(blocks)) > 9000


def test_lead_controls_and_footer_outlast_any_number_of_parts():
    text = text_of(rendered(*[Heading("Title")] * 500, CONTROLS, lead=prose("名" * 9000), footer=prose("f " * 9000)))
    assert all(kept in text for kept in ("名…", "shortened to fit", "Share", "f f …"))


def test_splitting_keeps_every_item_and_name_whole_and_in_order():
    messages, text = spread(LONG_LIST, Heading("Thanks"), Paragraph(listed(NAMES)), CONTROLS)
    assert re.findall(r"Change (\d+)\.", text) == [str(n) for n in range(400)]
    assert re.findall(r"Zoë Number\d+", text) == NAMES
    assert (messages[0].lead, messages[-1].footer, text.count(plain(FOOTER))) == (LEAD, FOOTER, 1)
    assert len(messages) < 25


def test_splitting_loses_nothing_of_single_things_larger_than_a_message():
    huge = "ж" * 4000
    menu = Menu("Pick", tuple(Button("ж", f"{n:0100}") for n in range(200)))
    parts = Heading(huge), Bullets((prose(huge),), huge), Figures(((huge, huge),)), Controls((menu,))
    _, text = spread(*parts, lead=prose(huge), footer=prose(huge))
    assert text.count("ж") == 7 * 4000 + 200


def test_a_heading_is_never_left_at_the_end_of_a_message():
    for size in range(20, 32):
        messages, _ = spread(Bullets(LONG_LIST.items[:size]), Heading("Next"), Bullets(LONG_LIST.items[:40]))
        assert not any(isinstance(message.parts[-1], Heading) for message in messages if message.parts)
