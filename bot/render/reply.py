"""The neutral document that every answer is written as."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from profiles.prose import Prose, bold, prose


@dataclass(frozen=True, slots=True)
class Heading:
    """A title on a line of its own, which is how a message shows the start of a `Section`."""

    text: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: Prose


@dataclass(frozen=True, slots=True)
class Note:
    """Small print."""

    text: Prose


@dataclass(frozen=True, slots=True)
class Verbatim:
    """Lines in a fixed-width box, to be copied."""

    text: str


class Figure(NamedTuple):
    label: str
    value: str
    detail: str = ""
    """What qualifies the value, such as "+120 −30". It is shown in brackets, or on a page in small print."""

    @property
    def line(self) -> Prose:
        """Returns the figure as in "Lines: **150 (+120 −30)**"."""
        value = f"{self.value} ({self.detail})".lstrip() if self.detail else self.value
        colon = ": " if self.label and value else ""
        return prose(self.label, colon, bold(value))


@dataclass(frozen=True, slots=True)
class Figures:
    """Short values, each with its label."""

    items: tuple[Figure | tuple[str, str], ...]
    """A figure with no detail may be given as its label and its value."""

    @property
    def figures(self) -> tuple[Figure, ...]:
        return tuple(Figure(*item) for item in self.items)

    @property
    def lines(self) -> tuple[Prose, ...]:
        return tuple(figure.line for figure in self.figures)


@dataclass(frozen=True, slots=True)
class Fact:
    label: str
    text: Prose
    detail: str = ""
    """What qualifies the label, such as "12 of 40". It is shown in brackets after it."""


@dataclass(frozen=True, slots=True)
class Facts:
    """Texts, each with its label. A page shows them in two columns, and a message shows a line for each."""

    items: tuple[Fact, ...]
    title: str = ""
    bulleted: bool = False
    """Whether a message shows them as a list, which suits facts that are all of one sort."""


@dataclass(frozen=True, slots=True)
class TimelineEntry:
    """A stretch of time, such as a month, and what happened in it."""

    title: str
    counts: tuple[str, ...]
    """Short amounts, such as "3 commits"."""
    story: Prose
    items: tuple[Prose, ...] = ()


@dataclass(frozen=True, slots=True)
class Timeline:
    """Entries in the order in which they are read. A page folds away the end of a long one."""

    entries: tuple[TimelineEntry, ...]


@dataclass(frozen=True, slots=True)
class Bullets:
    items: tuple[Prose, ...]
    title: str = ""
    detail: str = ""
    """What qualifies the title, such as "16 commits". It follows it, and is not bold."""

    @property
    def heading(self) -> Prose:
        return prose(bold(self.title), f" · {self.detail}" if self.title and self.detail else "")


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    values: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Chart:
    """Bars with a value per category in each series, or the shares of one series as a pie."""

    title: str
    categories: tuple[str, ...]
    series: tuple[Series, ...]
    pie: bool = False


@dataclass(frozen=True, slots=True)
class Heatmap:
    """A calendar of commits by day. Only a page has room for it, so the other renderers skip it."""

    days: tuple[tuple[date, int], ...]
    runs: tuple[tuple[date, date], ...]
    """The first and last day of each stretch that was looked at. Any other day is unknown, not idle."""


@dataclass(frozen=True, slots=True)
class Button:
    """Pressing it hands `value` to the listener for `action`. By default the value is an encoded Question."""

    label: str
    value: str
    action: str = "ask"
    primary: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    """A drop-down list of buttons that share an action."""

    placeholder: str
    options: tuple[Button, ...]


@dataclass(frozen=True, slots=True)
class Controls:
    items: tuple[Button | Menu, ...]


@dataclass(frozen=True, slots=True)
class Section:
    """Parts under a title. A section with nothing to show is left out, with its title."""

    title: str
    parts: "tuple[Part, ...]"


FlatPart = Heading | Paragraph | Note | Verbatim | Figures | Bullets | Chart | Controls
"""The parts that a message is made of. `bot.render.flat` turns the others into these."""
Part = FlatPart | Section | Timeline | Facts | Heatmap


@dataclass(frozen=True, slots=True)
class Reply:
    lead: Prose
    """The first line, which answers the question. Slack also shows it in notifications."""
    parts: tuple[Part, ...] = ()
    footer: Prose = ()
    subject: str = ""
    """The name of whom or what it is about, which a page has for its headline. Without one, the lead is."""

    @property
    def controls(self) -> list[Button | Menu]:
        """Returns all its buttons and menus in order, with those inside sections."""
        return list(_controls_in(self.parts))

    def without_controls(self) -> "Reply":
        """Returns the reply for a place where nothing can be pressed."""
        return replace(self, parts=_without_controls(self.parts))


def _controls_in(parts: tuple[Part, ...]) -> Iterator[Button | Menu]:
    for part in parts:
        if isinstance(part, Controls):
            yield from part.items
        elif isinstance(part, Section):
            yield from _controls_in(part.parts)


def _without_controls(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    kept: list[Part] = []
    for part in parts:
        if isinstance(part, Section):
            kept.append(Section(part.title, _without_controls(part.parts)))
        elif not isinstance(part, Controls):
            kept.append(part)
    return tuple(kept)
