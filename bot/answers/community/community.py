"""Who comes and goes: who has gone quiet, who came back, which newcomers stayed, and contributors by month."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.answers.common.controls import page_of, period_menu, switch
from bot.answers.common.found_in import found_in
from bot.answers.common.wording import everywhere, footer, of_whom, people_count, when
from bot.answers.community.contributors import people_lead
from bot.answers.frame import Frame
from bot.render.reply import Bullets, Chart, Controls, Note, Paragraph, Reply, Series
from bot.tools.community.community import (
    STAYING_DAYS,
    GrowthMonth,
    GrowthResult,
    Participant,
    QuietResult,
    ReturnedResult,
    Returner,
    StayedResult,
)
from profiles.expertise import QUIET_DAYS
from profiles.periods import MONTH_NAMES, day_name, month_name, month_of
from profiles.prose import Prose, bold, counted, joined, prose

Listed = TypeVar("Listed", bound=Participant)

_PER_PAGE = 12
_CHARTED_MONTHS = 12


def show_quiet(result: QuietResult, frame: Frame) -> Reply:
    """Lists the regular contributors who have stopped committing."""

    def describe(person: Participant) -> str:
        began = month_name(month_of(person.first_commit))
        return f"last commit on {day_name(person.last_commit)}, active since {began}"

    if result.count:
        who = counted(result.count, "regular contributor")
        verb = "has made no commit" if result.count == 1 else "have made no commit"
    else:
        who = "No regular contributor"
        verb = "has stopped committing"
    place = _among(result.contributed_to, frame)
    lead = prose(bold(who), f"{place} {verb} since {day_name(result.since)}{frame.leaving_out}.")
    rule = (
        f"Regular: active in {result.least_months} months or more. Latest first. "
        "People may be busy with work that git doesn’t show."
    )
    return _list_people(lead, result.people, describe, rule, frame)


def show_returned(result: ReturnedResult, frame: Frame) -> Reply:
    """Lists those who came back after a long break."""

    def describe(person: Returner) -> str:
        return f"back on {day_name(person.back_on)}, with no commit since {month_name(month_of(person.away_since))}"

    lead = people_lead(result.count, "came back", result.contributed_to, frame)
    return _list_people(lead, result.people, describe, f"After more than {QUIET_DAYS} days without a commit.", frame)


def show_stayed(result: StayedResult, frame: Frame) -> Reply:
    """Lists the newcomers who went on committing."""

    def describe(person: Participant) -> str:
        return f"first commit on {day_name(person.first_commit)}, latest on {day_name(person.last_commit)}"

    scope = _among(result.contributed_to, frame) + when(frame)
    rule = f"Stayed: committed again {STAYING_DAYS} days or more after their first commit."
    if result.newcomer_count:
        stayed = bold(f"{result.count or 'none'} stayed")
        lead = prose("Of ", counted(result.newcomer_count, "newcomer"), scope, ", ", stayed, ".")
        if result.too_recent:
            rule += f" {people_count(result.too_recent)} began too recently to count."
    elif result.too_recent:
        lead = prose(f"It is too early to tell for the newcomers{scope}.")
    else:
        lead = prose(f"There were no newcomers{scope}.")
    return _list_people(lead, result.people, describe, rule, frame)


def show_growth(result: GrowthResult, frame: Frame) -> Reply:
    """Shows the number of contributors in each month, latest first, with a chart."""
    if not result.months:
        return Reply(prose(f"There were no contributors{_among((), frame)}{when(frame)}."), (), footer(frame))
    counts = [month.contributors for month in result.months]
    amount = people_count(max(counts))
    if min(counts) < max(counts):
        amount = f"{min(counts):,} to {amount}"
    place = everywhere(found_in(frame, result.contributed_to))
    lead = prose(bold(amount), f"{of_whom(frame)} contributed each month{place}{when(frame)}.")

    latest_first, paging = page_of(frame, result.months[::-1], _CHARTED_MONTHS, "Earlier")
    charted = latest_first[:_CHARTED_MONTHS][::-1]
    charts = [_growth_chart(charted)] if len(charted) > 1 else []
    lines = joined([_month_line(month) for month in latest_first], "\n")
    controls = Controls((*paging, switch(frame, "Who stayed", "stayed"), period_menu(frame)))
    return Reply(lead, (*charts, Paragraph(lines), controls), footer(frame))


def _growth_chart(months: Sequence[GrowthMonth]) -> Chart:
    labels = tuple(MONTH_NAMES[int(each.month[5:]) - 1][:3] for each in months)
    series = (
        Series("Contributed before", tuple(each.contributors - each.new for each in months)),
        Series("New", tuple(each.new for each in months)),
    )
    return Chart(f"Contributors by month, to {month_name(months[-1].month)}", labels, series)


def _month_line(month: GrowthMonth) -> str:
    new = f" ({month.new:,} new)" if month.new else ""
    return f"{month_name(month.month)}: {month.contributors:,}{new}"


def _list_people(
    lead: Prose, people: Sequence[Listed], describe: Callable[[Listed], str], rule: str, frame: Frame
) -> Reply:
    """Returns a page of the people, each with what `describe` says of them, and the rule as small print."""
    shown, paging = page_of(frame, people, _PER_PAGE)
    lines = tuple(prose(bold(person.name), f": {describe(person)}") for person in shown)
    return Reply(lead, (Bullets(lines), Note(prose(rule)), Controls((*paging, period_menu(frame)))), footer(frame))


def _among(repos: Sequence[str], frame: Frame) -> str:
    """Returns words such as " of the payments team in acme/app"."""
    return of_whom(frame) + everywhere(found_in(frame, repos))
