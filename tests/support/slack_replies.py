"""Replies to render in tests: three that look real, and a strategy for hostile and huge ones."""

from datetime import date, timedelta
from random import Random

from hypothesis import strategies as st

from bot.render.reply import (
    Bullets,
    Button,
    Chart,
    Controls,
    Fact,
    Facts,
    Figure,
    Figures,
    Heading,
    Heatmap,
    Menu,
    Note,
    Paragraph,
    Reply,
    Section,
    Series,
    Timeline,
    TimelineEntry,
    Verbatim,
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
    subject="Ada Lin",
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
_URLS = (*[None] * 5, "https://ok.example/a_(b)?c=1&d=|>", "javascript:alert(1)", "https://ok.example/" + "x" * 900)


class _Hostile(Random):
    """Hypothesis favours small examples, which seldom reach a limit, so it chooses only the seed."""

    def __init__(self, seed, huge=False):
        super().__init__(seed)
        self.huge = huge

    def several(self, make, most):
        return tuple(make() for _ in range(self.randint(0, most if self.huge and self.random() < 0.15 else 4)))

    def text(self):
        repeats = self.choice((5, 50, 700)) if self.huge and self.random() < 0.1 else 1
        return "".join(self.choices(_FRAGMENTS, k=self.randint(0, 4))) * repeats

    def prose(self):
        return self.several(lambda: Span(self.text(), self.choice(_URLS), self.random() < 0.3, self.random() < 0.2), 12)

    def button(self):
        return Button(self.text(), self.text(), self.choice(("ask", "share")), self.random() < 0.2)

    def control(self):
        return self.button() if self.random() < 0.7 else Menu(self.text(), self.several(self.button, 30))

    def chart(self):
        series = self.several(lambda: Series(self.text(), self.several(lambda: self.randint(-9, 99), 40)), 15)
        return Chart(self.text(), self.several(self.text, 40), series, pie=self.random() < 0.3)

    def day(self):
        return date(2023, 1, 1) + timedelta(self.randint(0, 1200))

    def heatmap(self):
        days = self.several(lambda: (self.day(), self.randint(-1, 30)), 200)
        return Heatmap(days, self.several(lambda: (self.day(), self.day()), 4))

    def figure(self):
        return Figure(self.text(), self.text(), self.choice(("", self.text())))

    def facts(self):
        items = self.several(lambda: Fact(self.text(), self.prose(), self.choice(("", self.text()))), 20)
        return Facts(items, self.text(), bulleted=self.random() < 0.5)

    def entry(self):
        return TimelineEntry(self.text(), self.several(self.text, 4), self.prose(), self.several(self.prose, 6))

    def part(self):
        makers = (
            lambda: Heading(self.text()),
            lambda: Paragraph(self.prose()),
            lambda: Note(self.prose()),
            lambda: Figures(self.several(self.figure, 30)),
            lambda: Section(self.text(), self.several(self.part, 6)),
            lambda: Timeline(self.several(self.entry, 12)),
            self.facts,
            lambda: Bullets(self.several(self.prose, 60), self.text()),
            lambda: Controls(self.several(self.control, 40)),
            self.chart,
            self.heatmap,
            lambda: Verbatim("\n".join(self.several(self.text, 60))),
        )
        return self.choice(makers)()

    def reply(self):
        return Reply(self.prose(), self.several(self.part, 70), self.prose(), self.text())


_seeds = st.integers(0, 2**32)
short_texts = _seeds.map(lambda seed: _Hostile(seed).text())
proses = _seeds.map(lambda seed: _Hostile(seed).prose())


def replies(huge=True):
    return _seeds.map(lambda seed: _Hostile(seed, huge).reply())
