"""A repository: its activity, what shipped, and who contributes."""

from bot.answers.code.sole_areas import sole_line
from bot.answers.common.charts import work_chart
from bot.answers.common.controls import period_menu, switch
from bot.answers.common.highlights import credited, spread
from bot.answers.common.wording import day, facts, first_of, footer, repo_names, roll_names, shares, when
from bot.answers.request import Report, Request, Response
from bot.answers.work.work import answer_work
from bot.questions.question import Intent
from bot.render.reply import Bullets, Controls, Figures, Paragraph, Part, Reply
from profiles.narrative.headlines import capitalise
from profiles.narrative.summaries import from_people, group_summary
from profiles.periods import Period, month_name, month_period
from profiles.prose import Prose, bold, code, counted, joined, prose
from profiles.work.tally import Facet, total
from profiles.work.units import Kind
from storage.reports.contributors import Roll, newcomers, roll_of
from storage.reports.ownership import sole_areas
from storage.reports.repo import Activity, newcomer_view, read_activity
from storage.reports.stories import read_story
from storage.reports.totals import by_repo
from storage.reports.view import View

_RECENT_MONTHS = 3
_NAMES = 10


def answer_repo(request: Request) -> Response:
    if not request.view.is_plain:
        return answer_work(request)
    activity = read_activity(request.view)
    recent = newcomer_view(request.view)
    new = newcomers(recent)
    figures, whole = activity.total, request.whole
    if not figures.commits:
        return Response(_quiet(request), lambda: _report(activity, new))
    shipping = _shipping_view(request.view, activity)
    story = read_story(shipping)
    items, summary = story.items, group_summary(story, examples=True)
    if summary and shipping.period and not request.view.period:
        summary = prose(bold(f"{capitalise(shipping.period.label)}: "), summary)
    named = {span.url for span in summary if span.url}
    shipped = [item for item in items if item.kind in (Kind.FEATURE, Kind.FIX) and item.url not in named]
    since = "" if request.view.period or not recent.period else f" {recent.period.label}"
    parts: tuple[Part, ...] = (
        Paragraph(summary),
        _figures(activity),
        *work_chart(activity.months),
        Bullets(tuple(map(credited, spread(shipped, 15 if whole else 3))), "Also shipped" if named else "Shipped"),
        facts(
            _contributors(request, activity),
            (f"Newcomers{since}", roll_names(new, None if whole else _NAMES) if new.count else ""),
            ("Busiest areas", joined([code(area) for area, _ in figures.ranked(Facet.AREA) if area][:5], ", ")),
            ("Languages", shares(figures.ranked(Facet.LANGUAGE), 5)),
            ("Rests on one person", first_of([sole_line(each) for each in sole_areas(request.view)], 3)),
        ),
        Controls((
            switch(request.frame, "Projects", Intent.PROJECTS),
            switch(request.frame, "Contributors", Intent.CONTRIBUTORS),
            switch(request.frame, "Newcomers", Intent.NEWCOMERS),
            switch(request.frame, "Who to ask", Intent.EXPERTS),
            period_menu(request.frame),
        )),
    )  # fmt: skip
    return Response(Reply(_lead(request, activity), parts, footer(request.frame)), lambda: _report(activity, new))


def repo_report(request: Request) -> Report:
    return _report(read_activity(request.view), newcomers(newcomer_view(request.view)))


def _lead(request: Request, activity: Activity) -> Prose:
    figures = activity.total
    amount = counted(figures.commits, "commit")
    amount += from_people(figures.commits, activity.contributors.count)
    latest = f", the latest on {day(request.frame, figures.last_at)}" if figures.last_at and figures.commits > 1 else ""
    verb = "had" if request.view.period else "has" if len(request.view.repos) == 1 else "have"
    return prose(bold(repo_names(request.frame)), f" {verb} {amount}{when(request.frame)}{latest}.")


def _quiet(request: Request) -> Reply:
    ever = total(by_repo(request.view.during(None)).values())
    latest = f" The latest was on {day(request.frame, ever.last_at)}." if ever.last_at else ""
    lead = prose("There are no commits in ", bold(repo_names(request.frame)), f"{when(request.frame)}.{latest}")
    return Reply(lead, (Controls((period_menu(request.frame),)),), footer(request.frame))


def _shipping_view(view: View, activity: Activity) -> View:
    """Over all time, what shipped means what shipped last."""
    months = [month for month, tally in activity.months.items() if tally.commits]
    if view.period or len(months) <= _RECENT_MONTHS:
        return view
    first = months[-_RECENT_MONTHS]
    return view.during(Period(month_period(first).start, month_period(months[-1]).end, f"since {month_name(first)}"))


def _figures(activity: Activity) -> Figures:
    figures = activity.total
    by_bots = f" ({activity.bot_commits:,} by bots)" if activity.bot_commits else ""
    pairs = [("Commits", f"{figures.commits:,}{by_bots}"), ("Lines", f"+{figures.added:,} −{figures.deleted:,}")]
    return Figures((*pairs, ("Features", f"{figures.features:,}"), ("Fixes", f"{figures.fixes:,}")))


def _contributors(request: Request, activity: Activity) -> tuple[str, Prose]:
    """Alphabetical. Where they do not all fit, the latest are named, never the busiest."""
    roll = activity.contributors
    if len(roll.named) <= _NAMES or request.whole:
        return "Contributors", roll_names(roll) if roll.count else ()
    latest = sorted(roll.named, key=lambda person: -(activity.people[person.id].last_at or 0))[:_NAMES]
    return "Latest contributors", first_of(roll_of(latest).names, None, roll.count)


def _report(activity: Activity, new: Roll) -> Report:
    figures = activity.total
    return {
        "commits": figures.commits,
        "bot_commits": activity.bot_commits,
        "features": figures.features,
        "fixes": figures.fixes,
        "upkeep": figures.upkeep,
        "lines_added": figures.added,
        "lines_deleted": figures.deleted,
        "people": activity.contributors.count,
        "contributors": activity.contributors.names,
        "newcomers": new.names,
        "languages": [name for name, _ in figures.ranked(Facet.LANGUAGE)],
        "areas": [area for area, _ in figures.ranked(Facet.AREA) if area][:20],
        "months": [
            {"month": month, "commits": tally.commits, "features": tally.features, "fixes": tally.fixes}
            for month, tally in activity.months.items()
        ],
    }
