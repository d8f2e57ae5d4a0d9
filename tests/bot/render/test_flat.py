from datetime import date

from bot.render.blocks import fits, split_reply, to_blocks
from bot.render.markdown import to_markdown
from bot.render.reply import (
    Bullets,
    Button,
    Controls,
    Fact,
    Facts,
    Figure,
    Figures,
    Heading,
    Heatmap,
    Note,
    Reply,
    Section,
    Timeline,
    TimelineEntry,
)
from profiles.prose import prose
from tests.support.slack_checks import check_blocks, text_of
from tests.support.slack_replies import commit

LEAD = prose("The lead.")
BUTTON = Button("More", "more")


def history(months):
    entries = (
        TimelineEntry(f"Month {n}", ("1 commit",), prose(f"Story {n}."), (commit(f"Item {n}.", n),)) for n in months
    )
    return Section("History", (Timeline(tuple(entries)),))


def test_sections_timelines_and_facts_are_written_out_in_order():
    may = TimelineEntry("May", ("2 commits", "1 fix"), prose("Fixed it."), (prose("Fix it"),))
    parts = (
        Figures((Figure("Lines", "9", "+5 −4"),)),
        Facts((Fact("Languages", prose("Go")), Fact("Skills", ()), Fact("Areas", prose("api")))),
        Section("History", (Timeline((may,)),)),
        Facts((Fact("Tests 50%", prose("have one"), "1 of 2"),), "Signals", bulleted=True),
    )
    assert to_markdown(Reply(LEAD, parts, subject="Ada")).split("\n\n") == [
        "The lead.",
        "- Lines: **9 (+5 −4)**",
        "**Languages:** Go\\\n**Areas:** api",
        "## History",
        "**May** · 2 commits · 1 fix\\\nFixed it.",
        "- Fix it",
        "**Signals**",
        "- **Tests 50%** (1 of 2): have one\n",
    ]


def test_a_section_with_nothing_to_show_has_no_title():
    calendar = Heatmap(((date(2026, 5, 1), 1),), ())
    empty = (Section("Empty", (Bullets(()), Section("Inner", ()))), Section("Days", (calendar,)))
    reply = Reply(LEAD, (*empty, Section("Buttons", (Controls((BUTTON,)),))))
    assert to_markdown(reply) == "The lead.\n"
    assert text_of(to_blocks(reply)) == "The lead.\nButtons\nMore"


def test_controls_are_found_and_removed_inside_sections():
    note = Note(prose("Stays"))
    reply = Reply(LEAD, (Section("Outer", (Section("Inner", (note, Controls((BUTTON,)))),)),))
    assert reply.controls == [BUTTON]
    assert reply.without_controls().parts == (Section("Outer", (Section("Inner", (note,)),)),)


def test_a_section_too_large_for_a_message_is_cut_inside_and_keeps_its_controls():
    reply = Reply(LEAD, (Section("All", (history(range(200)), Controls((BUTTON,)))),))
    blocks = to_blocks(reply)
    check_blocks(blocks)
    assert all(kept in text_of(blocks) for kept in ("History", "Story 0.", "More", "shortened to fit"))


def test_a_split_section_loses_nothing_and_its_titles_stay_with_what_they_head():
    for size in range(9, 15):
        messages = split_reply(Reply(LEAD, (history(range(size)), Section("Earlier", (history(range(size, 40)),)))))
        assert len(messages) > 1 and all(map(fits, messages))
        assert not any(isinstance(message.parts[-1], Heading) for message in messages)
        text = "\n".join(text_of(to_blocks(message)) for message in messages)
        places = [text.index(f"{what} {n}.") for n in range(40) for what in ("Story", "Item")]
        assert places == sorted(places)
