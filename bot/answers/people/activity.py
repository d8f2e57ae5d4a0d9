"""The days on which somebody committed."""

from collections.abc import Mapping
from datetime import date

from bot.answers.frame import Frame
from bot.render.reply import Heatmap, Note, Part
from profiles.periods import day_name
from profiles.prose import prose


def activity_parts(commits_by_day: Mapping[date, int], frame: Frame) -> list[Part]:
    """Returns a calendar and a line that sums it up, or nothing where git has no commits of theirs."""
    if not commits_by_day:
        return []
    asked = frame.period.runs if frame.period else [(date.min, date.max)]
    runs = tuple((start, min(end, frame.today)) for start, end in asked if start <= frame.today)
    first = min(commits_by_day)
    last = max(commits_by_day)
    when = day_name(first)
    if first != last:
        when = f"{len(commits_by_day):,} days from {day_name(first)} to {day_name(last)}"
    return [Heatmap(tuple(commits_by_day.items()), runs), Note(prose(f"Committed on {when} ({frame.zone})."))]
