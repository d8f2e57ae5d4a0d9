"""The neutral document that every answer is written as."""

from dataclasses import dataclass
from datetime import date

from profiles.prose import Prose, bold, prose


@dataclass(frozen=True, slots=True)
class Heading:
    """A title for the parts below it."""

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


@dataclass(frozen=True, slots=True)
class Figures:
    """Short values, each with its label."""

    pairs: tuple[tuple[str, str], ...]
    """Each is (label, value)."""

    @property
    def lines(self) -> tuple[Prose, ...]:
        return tuple(prose(label, ": " if label and value else "", bold(value)) for label, value in self.pairs)


@dataclass(frozen=True, slots=True)
class Bullets:
    items: tuple[Prose, ...]
    title: str = ""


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


Part = Heading | Paragraph | Note | Verbatim | Figures | Bullets | Chart | Heatmap | Controls


@dataclass(frozen=True, slots=True)
class Reply:
    lead: Prose
    """The first line, which answers the question. Slack also shows it in notifications."""
    parts: tuple[Part, ...] = ()
    footer: Prose = ()
