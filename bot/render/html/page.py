"""Fills the templates with a Reply. They hold all the markup, and escape every value."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from itertools import groupby
from typing import TYPE_CHECKING

from bot.render.html.charts import draw_chart
from bot.render.html.heatmap import draw_calendar
from bot.render.literal import cleaned, clip, one_line
from bot.render.reply import Part, Reply, Section, Timeline
from profiles.prose import plain

if TYPE_CHECKING:
    from jinja2 import Template

_OPEN_ENTRIES = 6
"""A timeline with more entries than this is a long one."""
_LONGEST_TITLE = 100


def to_html(reply: Reply) -> str:
    """Returns the reply as a whole page. Controls are left out."""
    reply = cleaned(reply.without_controls())
    title = clip(one_line(plain(reply.lead)), _LONGEST_TITLE) or "Bylines"
    # A long timeline goes last, or on paper it would bury what follows it.
    sections = sorted(_sections(reply.parts), key=_is_long_history)
    return _template().render(reply=reply, title=title, sections=sections)


def _sections(parts: Sequence[Part]) -> list[Section]:
    """Returns the sections, with each run of parts that is in none as a section without a title."""
    sections: list[Section] = []
    for are_sections, run in groupby(parts, key=lambda part: isinstance(part, Section)):
        if are_sections:
            sections += (part for part in run if isinstance(part, Section))
        else:
            sections.append(Section("", tuple(run)))
    return sections


def _is_long_history(section: Section) -> bool:
    """Says whether the section has a long timeline, and a title under which it can stand anywhere."""
    timelines = (part for part in section.parts if isinstance(part, Timeline))
    return bool(section.title) and any(len(timeline.entries) > _OPEN_ENTRIES for timeline in timelines)


@cache
def _template() -> "Template":
    """Loads the page's template. Jinja2 is imported here, so that only a process that makes a page waits for it."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    style = files("bot.render.html").joinpath("templates", "page.css").read_text(encoding="utf-8")
    environment = Environment(
        loader=PackageLoader("bot.render.html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update(type_name=lambda part: type(part).__name__, with_commas="{:,}".format)
    environment.globals.update(
        style=style,
        style_hash=b64encode(sha256(style.encode()).digest()).decode(),
        open_entries=_OPEN_ENTRIES,
        draw_chart=draw_chart,
        draw_calendar=draw_calendar,
    )
    return environment.get_template("page.html")
