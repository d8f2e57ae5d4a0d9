"""The days on which somebody committed."""

from datetime import date

from bot.answers.people.person import Subject
from bot.answers.request import Request
from bot.render.reply import Heatmap, Note, Part
from profiles.periods import day_name
from profiles.prose import prose
from storage.reports.days import commits_by_day


def activity_parts(request: Request, subject: Subject) -> list[Part]:
    """From git alone: a saved page has no days."""
    view = request.view
    days = commits_by_day(view, subject.person.id)
    if not days:
        return []
    first, last = min(days), max(days)
    asked = view.period.runs if view.period else [(date.min, date.max)]
    runs = tuple((start, min(end, view.today)) for start, end in asked if start <= view.today)
    when = day_name(first) if first == last else f"{len(days):,} days from {day_name(first)} to {day_name(last)}"
    return [Heatmap(tuple(days.items()), runs), Note(prose(f"Committed on {when} ({view.zone})."))]
