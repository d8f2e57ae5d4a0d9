"""Replies to render in tests: three that look real, and a strategy for hostile and huge ones."""

from hypothesis import strategies as st

from bot.render.reply import (
    Bullets,
    Button,
    Chart,
    Controls,
    Figures,
    Heading,
    Menu,
    Note,
    Paragraph,
    Reply,
    Series,
)
from profiles.prose import Span, bold, code, listed, prose

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
ACTIVITY = Chart(
    "Commits by month",
    MONTHS,
    (
        Series("Features", (4, 7, 9, 12, 6, 3, 0, 5, 11, 14, 8, 6)),
        Series("Fixes", (3, 2, 6, 4, 8, 2, 0, 3, 5, 4, 9, 3)),
        Series("Upkeep", (2, 4, 3, 5, 2, 1, 0, 6, 2, 3, 4, 2)),
    ),
)
LANGUAGES = Chart("Languages", ("Python", "Go", "C++"), (Series("Lines", (7200, 2750, 20)),), pie=True)
PERIODS = Menu("Period", tuple(Button(name, name.lower()) for name in ("Last month", "This year", "All time")))
CONTROLS = Controls(
    (Button("Work history", "history"), Button("Skills", "skills"), PERIODS, Button("Share", "1", "share", True))
)
FOOTER = prose("January to December 2025 · synced 12 minutes ago")


def commit(subject, number):
    sha = f"{number * 2654435761 % 16**8:08x}" * 5
    return prose(Span(subject, f"https://git.example/acme/app/commit/{sha}"), " · acme/app")


WORK = (
    commit("Retry webhooks with backoff when the queue is full", 1),
    commit("Fix #12: rounding in split_invoice for yen amounts", 2),
    commit("Stream exports instead of building them in memory", 3),
)
FIGURES = Figures(
    (
        ("Commits", "168"),
        ("Lines", "+12,204 −3,310"),
        ("Features", "85"),
        ("Fixes", "49"),
        ("Languages", "Python, Go, C++"),
        ("Repositories", "acme/app, acme/billing_core"),
    )
)
PROFILE = Reply(
    prose(bold("Ada Lin"), " made 168 commits in 2025, mostly on billing and webhooks."),
    (
        Paragraph(prose("Most of the work is in ", code("billing/invoices"), ", often with Bo Okafor and Chen Wei.")),
        FIGURES,
        ACTIVITY,
        Bullets(WORK, "Recent work"),
        CONTROLS,
    ),
    FOOTER,
)
HISTORY = Reply(
    prose(bold("Ada Lin"), " was active in 11 months of 2025."),
    (Bullets(WORK, "December · 11 commits"), Bullets(WORK[:2], "November · 21 commits"), LANGUAGES, CONTROLS),
    FOOTER,
)
DIGEST = Reply(
    prose(bold("December at Acme:"), " 214 commits from 12 people landed in 3 repositories."),
    (
        FIGURES,
        Heading("Highlights"),
        Bullets(WORK, "Billing"),
        Bullets(WORK[1:], "Exports"),
        ACTIVITY,
        Paragraph(prose(bold("Thanks"), " to ", listed(["Ada Lin", "Bo Okafor", "Chen Wei", "Zoë Marsh"]), ".")),
        Note(prose("More in the thread and the ", Span("changelog", "https://git.example/acme/app"), ".")),
    ),
    FOOTER,
)

_FRAGMENTS = (
    *("<!channel>", "<@U123>", "@here", "@everyone", "#general", "<https://evil.example|x>", "https://evil.example"),
    *("www.evil.example", "[x](https://evil.example)", "[x]: y", "<b>", "&amp;", ":tada:", "[red]", "[/]", "```"),
    *(
        "\x1b[31m",
        "\x1b]8;;x\x07",
        "\x9b",
        "\x00",
        "\u202e",
        "\ud800",
        "\r",
        "\n",
        "\n\n",
        "    ",
        "\xa0",
        "👩‍💻",
        "名",
    ),
    *("# ", "1. ", "- ", "---", "===", "**", "__", "~~", "word", "a_b", "x", "7"),
    *"*_`~\\[]()!<>&|#:. ",
)
short_texts = st.lists(st.sampled_from(_FRAGMENTS), max_size=5).map("".join)
urls = st.sampled_from(
    [None, None, None, "https://ok.example/a_(b)?c=1&d=|>", "javascript:alert(1)", "https://ok.example/" + "x" * 900]
)


def proses(texts):
    return st.lists(st.builds(Span, texts, urls, st.booleans(), st.booleans()), max_size=4).map(tuple)


def replies(huge=True):
    def grown(values, *sizes):
        return (
            st.builds(lambda value, size: value * size, values, st.sampled_from((1, 1, 1, *sizes))) if huge else values
        )

    def several(values, *sizes):
        return grown(st.lists(values, max_size=3).map(tuple), *sizes)

    texts = grown(short_texts, 1, 1, 10, 600)
    text = proses(texts)
    buttons = st.builds(Button, texts, texts, st.sampled_from(["ask", "share"]), st.booleans())
    series = st.builds(Series, texts, several(st.integers(-2, 10**9), 30))
    labels = several(texts, 8) | st.integers(0, 40).map(lambda size: tuple(map(str, range(size))))
    parts = st.one_of(
        st.builds(Heading, texts),
        st.builds(Paragraph, text),
        st.builds(Note, text),
        st.builds(Figures, several(st.tuples(texts, texts), 8)),
        st.builds(Bullets, several(text, 20), texts),
        st.builds(Chart, texts, labels, several(series, 7), st.booleans()),
        st.builds(Controls, several(buttons | st.builds(Menu, texts, several(buttons, 10)), 10)),
    )
    return st.builds(Reply, text, several(parts, 2, 20), text)
