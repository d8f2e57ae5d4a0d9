"""A Reply on a terminal."""

from rich.console import Console, Group, RenderableType
from rich.style import Style
from rich.table import Table
from rich.text import Text

from bot.render.bars import SHADES, bar_lines
from bot.render.flat import flattened
from bot.render.reply import Bullets, Chart, Controls, Figures, FlatPart, Heading, Note, Paragraph, Reply, Verbatim
from profiles.prose import Prose

_WIDEST = 100
_GAP = 4
_SHADE_COLOURS = ("cyan", "magenta", "yellow", "green")


def print_reply(reply: Reply, console: Console) -> None:
    """Prints the reply without its controls and calendars.

    Text reaches rich only as `Text`, in which it looks for no markup.
    """
    flat = flattened(reply.without_controls())
    width = min(console.width, _WIDEST)
    shown = list(flat.parts)
    if flat.footer:
        shown.append(Note(flat.footer))
    previous: FlatPart = Paragraph(flat.lead)
    _print(_part(previous, width), console, width)
    for part in shown:
        if not isinstance(previous, Heading):
            console.line()
        _print(_part(part, width), console, width)
        previous = part


def _print(renderable: RenderableType, console: Console, width: int) -> None:
    """Prints without the spaces that pad a table's lines, which would be copied along with them."""
    for segments in console.render_lines(renderable, console.options.update(width=width), pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        console.print(line, soft_wrap=True)


def _part(part: FlatPart, width: int) -> RenderableType:
    match part:
        case Heading(text):
            return Text(text, "bold underline")
        case Paragraph(text):
            return _text(text)
        case Note(text):
            return _text(text, "dim")
        case Verbatim(lines):
            return Text(lines, overflow="fold")
        case Figures():
            return _figures(part, width)
        case Bullets(items, title):
            table = Table.grid(padding=(0, 1))
            table.add_column(no_wrap=True, min_width=3)
            table.add_column(overflow="fold")
            for item in items:
                table.add_row(Text("  •", "dim"), _text(item))
            return Group(_text(part.heading), table) if title else table
        case Chart():
            bars = Text("\n".join(f"  {line}" for line in bar_lines(part, width=max(width * 2 // 5, 1))))
            for shade, colour in zip(SHADES, _SHADE_COLOURS, strict=True):
                bars.highlight_regex(f"{shade}+", colour)
            return Group(Text(part.title, "bold"), bars)
        case Controls():
            return Group()


def _text(text: Prose, style: str = "") -> Text:
    spans = []
    for span in text:
        colour = "cyan" if span.code else None
        spans.append((span.text, Style(bold=span.bold or None, color=colour, link=span.url)))
    return Text.assemble(*spans, style=style, overflow="fold")


def _figures(figures: Figures, width: int) -> Group:
    """Puts short figures in columns. Longer ones follow, a line each."""
    columns = 3 if width >= _WIDEST else 2
    room = width // columns - _GAP
    lines = [_text(line) for line in figures.lines]
    cells = [line for line in lines if line.cell_len <= room]
    table = Table.grid(padding=(0, _GAP))
    for start in range(0, len(cells), columns):
        table.add_row(*cells[start : start + columns])
    wide = [line for line in lines if line.cell_len > room]
    return Group(table, *wide) if cells else Group(*wide)
