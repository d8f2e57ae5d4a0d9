import io
import re

import pytest
from hypothesis import given, settings
from rich.cells import cell_len
from rich.console import Console

from bot.render.reply import Bullets, Figures, Heading, Reply
from bot.render.terminal import print_reply
from profiles.prose import prose
from tests.support.slack_replies import PROFILE, replies


def printed(reply, width=80, terminal=False):
    console = Console(
        file=io.StringIO(), width=width, force_terminal=terminal, color_system="standard" if terminal else None
    )
    print_reply(reply, console)
    return console.file.getvalue()


@pytest.mark.parametrize("width", [80, 100, 120])
def test_a_profile_fits_one_screen_without_its_controls(width):
    text = printed(PROFILE, width)
    lines = text.splitlines()
    assert len(lines) <= 30
    assert all(cell_len(line) <= width and line == line.rstrip() for line in lines)
    assert re.search(r"Commits: 168 +Lines: \+12,204", text)
    assert "Apr  21 █" in text
    assert "Work history" not in text


def test_links_are_clickable_only_on_a_terminal():
    assert re.search("\x1b]8;[^;]*;https://git.example/acme/app/commit/", printed(PROFILE, terminal=True))
    assert "\x1b" not in printed(PROFILE)


def test_markup_and_emoji_codes_are_shown_as_typed():
    text = "[red]x[/] :tada: [/oops]"
    reply = Reply(prose(text), (Heading(text), Figures((("a", text),)), Bullets((prose(text),), text)), prose(text))
    assert printed(reply).count(text) == 6


def test_a_long_item_wraps_under_its_own_text():
    lines = printed(Reply(prose("Lead"), (Bullets((prose("word " * 20 + "x" * 100),)),))).splitlines()[2:]
    assert [line[:5] for line in lines[:2]] == ["  • w", "    w"]
    assert "".join(lines).count("x") == 100


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(replies(huge=False))
def test_no_escape_sequence_comes_from_data(reply):
    ours = "\x1b\\[[0-9;]*m|\x1b]8;[^;]*;(https://ok.example/[!-~]*)?\x1b\\\\"
    forbidden = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e\ud800]")
    assert not forbidden.search(printed(reply))
    assert not forbidden.search(re.sub(ours, "", printed(reply, terminal=True)))
