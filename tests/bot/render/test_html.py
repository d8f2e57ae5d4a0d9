import subprocess
import sys
from base64 import b64encode
from datetime import date
from hashlib import sha256

from hypothesis import given, settings

from bot.render.html.page import to_html
from bot.render.reply import (
    Bullets,
    Chart,
    Fact,
    Facts,
    Figure,
    Figures,
    Heading,
    Heatmap,
    Note,
    Paragraph,
    Reply,
    Section,
    Series,
    Timeline,
    TimelineEntry,
    Verbatim,
)
from profiles.prose import Span, bold, code, prose
from tests.support.pages import Page
from tests.support.slack_replies import PROFILE, replies

HOSTILE = """</title></style></svg><script>alert(1)</script><img src=x onerror="alert('&amp;')"><!--"""


def page_of(*parts):
    return Page(to_html(Reply(prose("Lead"), parts)))


@given(replies(huge=False))
@settings(deadline=None)
def test_any_reply_is_one_well_formed_page_with_nothing_active(reply):
    page = Page(to_html(reply))
    assert [len(page.all(tag)) for tag in ("html", "style", "main")] == [1, 1, 1]


def test_text_stays_text_in_every_part():
    link = Span(HOSTILE, 'https://ok.example/"><script>')
    parts = (
        Heading(HOSTILE),
        Paragraph(prose(bold(HOSTILE), f"\n{HOSTILE}\n", code(HOSTILE))),
        Section(HOSTILE, (Timeline((TimelineEntry(HOSTILE, (HOSTILE,), prose(HOSTILE), (prose(HOSTILE),)),) * 9),)),
        Bullets((prose(link), prose(Span(HOSTILE, "javascript:alert(1)")))),
        Facts((Fact(HOSTILE, prose(HOSTILE), HOSTILE),), HOSTILE),
        Figures((Figure(HOSTILE, HOSTILE, HOSTILE),)),
        Chart(HOSTILE, (HOSTILE,), (Series(HOSTILE, (1,)), Series(HOSTILE, (2,)))),
        Verbatim(HOSTILE),
        Note(prose(HOSTILE)),
    )
    page = Page(to_html(Reply(prose(HOSTILE), parts, prose(HOSTILE), subject=HOSTILE)))

    assert page.texts("main")[0].count(HOSTILE) == 24 + 1 + 9 * 4 + 2
    assert [each["href"] for each in page.all("a")] == ["https://ok.example/%22%3E%3Cscript%3E"]


def test_the_policy_allows_the_style_sheet_and_nothing_else():
    page = Page(to_html(PROFILE))
    [style] = page.texts("style")
    [policy] = [meta["content"] for meta in page.all("meta") if meta.get("http-equiv") == "Content-Security-Policy"]

    digest = b64encode(sha256(style.encode()).digest()).decode()
    assert policy == f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    assert "url(" not in style and "@import" not in style
    assert page.texts("h1") == ["Ada Lin"] and "Share" not in page.texts("main")[0]


def test_a_long_timeline_is_folded_and_goes_last_with_nothing_lost():
    months = [TimelineEntry(f"Month {n}", ("2 commits",), prose("Did a thing.")) for n in range(19)]
    months.append(TimelineEntry("Month 19", (), prose("Did more."), (prose("An item"),) * 3))
    page = page_of(Section("History", (Timeline(tuple(months)),)), Section("Skills", (Note(prose("Go")),)))

    assert page.texts("h2") == ["Skills", "History"]
    assert page.texts("h3") == [f"Month {n}" for n in range(20)]
    assert page.texts("summary") == ["14 more, from Month 6 to Month 19", "3 items"]


def test_layout_comes_from_the_types_of_parts_and_never_from_their_words():
    lookalikes = (
        Paragraph(prose(bold("May 2026"), " · 2 commits\nDid a thing.")),
        Paragraph(prose(bold("Note: "), "it is a sentence")),
        Figures((("Branch", "main (old)"),)),
    )
    page = Page(to_html(Reply(prose(bold("12 commits"), " landed."), lookalikes)))
    assert page.texts("h1") == ["12 commits landed."]
    assert (page.texts("article"), page.texts("dt"), page.texts("small")) == ([], ["Branch"], [])

    page = page_of(Facts((Fact("Go (old): new", prose("a\nb"), "1 of 2"),)), Figures((Figure("Lines", "9", "+5 −4"),)))
    assert page.texts("dt") == ["Go (old): new", "Lines"]
    assert (page.texts("dd")[0], len(page.all("br"))) == ("1 of 2: ab", 1)
    assert (page.texts("b"), page.texts("small")) == (["9"], ["+5 −4"])


def test_the_template_library_is_loaded_only_to_make_a_page():
    script = "import sys, bot.render.html.page; print('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"


def test_the_calendar_puts_each_day_in_its_week_and_skips_idle_years():
    days = ((date(2012, 1, 1), 1), (date(2012, 1, 2), 2), (date(2012, 12, 31), 3), (date(2024, 2, 29), 900))
    days += ((date(2012, 1, 3), 1),)
    page = page_of(Heatmap(days, ((date(2012, 1, 1), date(2012, 1, 10)),)))

    assert page.texts("h3") == ["2024 900 commits", "2012 7 commits"]
    squares = {
        each["text"]: (int(each["x"]) // 12, int(each["y"]) // 12 - 1, each["class"]) for each in page.all("rect")
    }
    assert squares == {
        "1 Jan 2012: 1 commit": (0, 6, "d0"),
        "2 Jan 2012: 2 commits": (1, 0, "d1"),
        "3 Jan 2012: 1 commit": (1, 1, "d0"),
        "31 Dec 2012: 3 commits": (53, 0, "d2"),
        "29 Feb 2024: 900 commits": (8, 3, "d3"),
    }
    assert [each["d"].count("M") for each in page.all("path") if each["class"] == "idle"] == [0, 7]
