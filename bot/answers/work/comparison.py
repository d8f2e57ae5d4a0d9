"""A person, a team or a repository beside its own earlier period."""

from datetime import date

from bot.answers.common.controls import ask
from bot.answers.common.found_in import found_in
from bot.answers.common.scope_words import some_repos
from bot.answers.common.wording import everywhere, footer, where
from bot.answers.frame import Frame
from bot.answers.work.work import subject_of, there_were, work_amount
from bot.questions.dates import period_name
from bot.questions.question import Intent, Question
from bot.render.reply import Controls, Figures, Note, Paragraph, Part, Reply
from bot.tools.work.comparison import ComparisonResult
from bot.tools.work.work import WorkResult
from profiles.narrative.summaries import main_work
from profiles.periods import Period
from profiles.prose import Prose, bold, prose

_PROJECTS = 4
_UNEQUAL = 1.15
"""Where one period is this many times as long as the other, the reader is told."""


def show_comparison(result: ComparisonResult, frame: Frame) -> Reply:
    """Shows the two periods side by side, with a button to the work of each."""
    frame = frame.during(result.later)
    intent = Intent.REPO if frame.scope.everybody else Intent.HISTORY
    periods = (result.earlier, result.later)
    buttons = tuple(ask(_heading(period), Question(intent, frame.scope.but(period=period))) for period in periods)
    return Reply(_lead(result, frame), (*comparison_parts(result, frame), Controls(buttons)), footer(frame))


def comparison_parts(result: ComparisonResult, frame: Frame) -> list[Part]:
    """Returns the figures side by side, the main work of each period, and a note on how to read them."""
    then = _counts(result.before, result, frame)
    now = _counts(result, result, frame)
    figures = Figures(tuple((label, f"{then[label]:,} → {now[label]:,}") for label in now))
    main = [_main_work(result.before, result.earlier), _main_work(result, result.later)]
    return [figures, *main, _note(result, frame.today)]


def _lead(result: ComparisonResult, frame: Frame) -> Prose:
    """Says how much work there was in the later period, against the earlier one."""
    scope = frame.scope
    before = result.before
    amount = work_amount(result, scope.kinds if result.commits else ())
    found = found_in(frame, result.found_in)
    if scope.everybody:
        opening = prose(there_were(amount), everywhere(found, with_kinds=False))
    else:
        opening = prose(subject_of(frame), f" made {amount}{where(found, with_kinds=False)}")
    against = f"{before.commits:,}"
    if scope.kinds and before.commits:
        against = work_amount(before, scope.kinds)
    opening_names_repos = scope.repos is not None or (scope.everybody and not scope.paths)
    repos_differ = before.found_in != sorted(repo.name for repo in found.repos.values())
    if opening_names_repos and before.commits and repos_differ:
        against += f" in {some_repos(before.found_in)}"
    return prose(opening, f" {result.later.label}, against {against} {result.earlier.label}{frame.leaving_out}.")


def _heading(period: Period) -> str:
    name = period_name(period)
    return name[0].upper() + name[1:]


def _counts(work: WorkResult, comparison: ComparisonResult, frame: Frame) -> dict[str, int]:
    counts = {"Commits": work.commits}
    if not comparison.of_one_person:
        counts["Contributors"] = work.people
    if not frame.scope.kinds:
        counts.update(Features=work.features, Fixes=work.fixes, Upkeep=work.upkeep)
    counts["Lines"] = work.lines_added + work.lines_deleted
    return counts


def _main_work(work: WorkResult, period: Period) -> Paragraph:
    names = main_work(work.story, _PROJECTS)
    return Paragraph(prose(bold(f"{_heading(period)}: "), names, ".") if names else ())


def _note(result: ComparisonResult, today: date) -> Note:
    text = "Earlier → later. Counts show activity, not value."
    then = _days_so_far(result.earlier, today)
    now = _days_so_far(result.later, today)
    if max(then, now) > _UNEQUAL * min(then, now):
        text += f" The periods differ in length: {then:,} days, then {now:,}."
    return Note(prose(text))


def _days_so_far(period: Period, today: date) -> int:
    """Counts the period's days up to today."""
    return sum((min(last, today) - first).days + 1 for first, last in period.runs)
