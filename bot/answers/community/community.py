"""Who comes and goes: who has gone quiet, who came back, which newcomers stayed, and contributors by month."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.answers.common.controls import page_of, period_menu, switch
from bot.answers.common.wording import day, everywhere, footer, of_whom, people_count, to_place, when
from bot.answers.request import Report, Request, Response
from bot.render.reply import Bullets, Chart, Controls, Note, Paragraph, Reply, Series
from profiles.expertise import QUIET_DAYS
from profiles.periods import DAY, MONTH_NAMES, day_of, month_at, month_name, shift_month
from profiles.prose import Prose, bold, counted, joined, prose
from storage.reports.community import Tenure, read_tenures

_PER_PAGE = 12
_REGULAR_MONTHS = (3, 6, 12)
"""The first of these that leaves a list of about two pages is what makes somebody a regular."""
_STAYING_DAYS = 30
_CHARTED_MONTHS = 12


def answer_quiet(request: Request) -> Response:
    """Whoever has no commit since the period began."""
    view = request.view
    since = view.bounds[0] if view.period else view.now - QUIET_DAYS * DAY
    silent = [each for each in read_tenures(view) if each.last_at < since and each.person.listed]
    for least in _REGULAR_MONTHS:
        regulars = [each for each in silent if len(each.months) >= least]
        if len(regulars) <= 2 * _PER_PAGE:
            break
    who = counted(len(regulars), "regular contributor") if regulars else "No regular contributor"
    verb = (
        "have made no commit" if len(regulars) > 1 else "has made no commit" if regulars else "has stopped committing"
    )
    lead = prose(bold(who), f"{_where(request)} {verb} since {day(request.frame, since)}{request.leaving_out}.")
    rule = (
        f"Regular: active in {least} months or more. Latest first. People may be busy with work that git doesn’t show."
    )
    return _listed(
        request,
        lead,
        sorted(regulars, key=lambda each: -each.last_at),
        lambda each: (
            f"last commit on {day(request.frame, each.last_at)}, active since {month_name(each.months[0].month)}"
        ),
        rule,
    )


def answer_returned(request: Request) -> Response:
    def comeback(tenure: Tenure) -> tuple[int, int] | None:
        long = (gap for gap in reversed(tenure.absences) if gap[1] - gap[0] > QUIET_DAYS * DAY)
        return next((gap for gap in long if _in_period(request, gap[1])), None)

    def told(tenure: Tenure) -> str:
        left, back = comeback(tenure) or (0, 0)
        return (
            f"back on {day(request.frame, back)}, with no commit since {month_name(month_at(left, request.view.zone))}"
        )

    back = sorted(filter(comeback, read_tenures(request.view)), key=lambda each: each.person.name.casefold())
    who = people_count(len(back)) if back else "Nobody"
    lead = prose(
        bold(who), f"{of_whom(request.frame)} came back{to_place(everywhere(request.frame))}{when(request.frame)}."
    )
    return _listed(request, lead, back, told, f"After more than {QUIET_DAYS} days without a commit.")


def answer_stayed(request: Request) -> Response:
    ripe = request.view.now - _STAYING_DAYS * DAY
    new = [each for each in read_tenures(request.view) if _in_period(request, each.first_at)]
    judged = [each for each in new if each.first_at < ripe]
    stayed = [each for each in judged if each.last_at - each.first_at >= _STAYING_DAYS * DAY]
    scope = f"{_where(request)}{when(request.frame)}"
    if judged:
        lead = prose("Of ", counted(len(judged), "newcomer"), scope, ", ", bold(f"{len(stayed) or 'none'} stayed"), ".")
    else:
        lead = prose(
            f"It is too early to tell for the newcomers{scope}." if new else f"There were no newcomers{scope}."
        )
    early = f" {people_count(len(new) - len(judged))} began too recently to count." if judged and new != judged else ""
    response = _listed(
        request,
        lead,
        sorted(stayed, key=lambda each: each.person.name.casefold()),
        lambda each: (
            f"first commit on {day(request.frame, each.first_at)}, latest on {day(request.frame, each.last_at)}"
        ),
        f"Stayed: committed again {_STAYING_DAYS} days or more after their first commit.{early}",
    )
    return replace(response, report=lambda: (response.report() or {}) | {"newcomer_count": len(judged)})


def answer_growth(request: Request) -> Response:
    """A period is widened to whole months."""
    view, tenures = request.view, read_tenures(request.view)
    active = Counter(month.month for each in tenures for month in each.months)
    new = Counter(each.months[0].month for each in tenures)
    first, last = view.months
    months, last = [max(first, min(active, default=first))], min(last, month_at(view.now - 1, view.zone))
    while months[-1] < last:
        months.append(shift_month(months[-1], 1))
    if not any(active[month] for month in months):
        return Response(
            Reply(
                prose(f"There were no contributors{_where(request)}{when(request.frame)}."), (), footer(request.frame)
            )
        )
    counts = [active[month] for month in months]
    spread = f"{min(counts):,} to {people_count(max(counts))}" if min(counts) < max(counts) else people_count(counts[0])
    lead = prose(
        bold(spread),
        f"{of_whom(request.frame)} contributed each month{everywhere(request.frame)}{when(request.frame)}.",
    )
    shown, paging = page_of(request.frame, months[::-1], _CHARTED_MONTHS, "Earlier")
    charted = list(shown[:_CHARTED_MONTHS])[::-1]
    series = (
        Series("Contributed before", tuple(active[month] - new[month] for month in charted)),
        Series("New", tuple(new[month] for month in charted)),
    )
    labels = tuple(MONTH_NAMES[int(month[5:]) - 1][:3] for month in charted)
    chart = [Chart(f"Contributors by month, to {month_name(charted[-1])}", labels, series)] if len(charted) > 1 else []
    lines = (f"{month_name(month)}: {active[month]:,}" + f" ({new[month]:,} new)" * bool(new[month]) for month in shown)
    controls = Controls((*paging, switch(request.frame, "Who stayed", "stayed"), period_menu(request.frame)))
    report = [{"month": month, "contributors": active[month], "new": new[month]} for month in months]
    return Response(
        Reply(lead, (*chart, Paragraph(joined(lines, "\n")), controls), footer(request.frame)),
        lambda: {"months": report},
    )


def _listed(
    request: Request, lead: Prose, tenures: Sequence[Tenure], told: Callable[[Tenure], str], rule: str
) -> Response:
    named = [each for each in tenures if each.person.listed]
    shown, paging = page_of(request.frame, named, _PER_PAGE)
    lines = tuple(prose(bold(each.person.name), f": {told(each)}") for each in shown)
    reply = Reply(
        lead,
        (Bullets(lines), Note(prose(rule)), Controls((*paging, period_menu(request.frame)))),
        footer(request.frame),
    )
    return Response(reply, lambda: {"count": len(tenures), "people": [_report(request, each) for each in named]})


def _report(request: Request, tenure: Tenure) -> Report:
    first, last = (day_of(at, request.view.zone).isoformat() for at in (tenure.first_at, tenure.last_at))
    return {"name": tenure.person.name, "first_commit": first, "last_commit": last, "active_months": len(tenure.months)}


def _in_period(request: Request, at: int) -> bool:
    return any(start <= at < end for start, end in request.view.spans)


def _where(request: Request) -> str:
    return of_whom(request.frame) + everywhere(request.frame)
