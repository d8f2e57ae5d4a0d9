"""A person, a team or a repository beside its own earlier period."""

from dataclasses import replace

from bot.answers.common.controls import ask
from bot.answers.common.scope_words import who_words
from bot.answers.common.wording import everywhere, footer, where
from bot.answers.request import Request, Response
from bot.answers.work.work import Work, read_work, work_amount, work_report
from bot.questions.dates import period_name
from bot.questions.question import Intent, Question
from bot.render.reply import Controls, Figures, Note, Paragraph, Part, Reply
from profiles.calendar_units import recent
from profiles.narrative.summaries import main_work
from profiles.periods import Period, period_before
from profiles.prose import Prose, bold, prose

_PROJECTS = 4


def answer_comparison(request: Request) -> Response:
    later = request.view.period or recent(request.view.today)
    earlier = request.question.before or period_before(later)
    request = replace(request, view=request.view.during(later))
    now, then = read_work(request.view), read_work(request.view.during(earlier))
    scope = request.scope
    before = work_amount(then.total, scope.kinds) if scope.kinds and then.total.commits else f"{then.total.commits:,}"
    against = f" {later.label}, against {before} {earlier.label}{request.leaving_out}."
    amount = work_amount(now.total, scope.kinds if now.total.commits else ())
    if scope.everybody:
        lead = prose(
            f"There {'was' if amount.startswith('1 ') else 'were'} ",
            bold(amount),
            f"{everywhere(request.frame, with_kinds=False)}{against}",
        )
    else:
        who = who_words(scope, request.directory)
        lead = prose(bold(who[0].upper() + who[1:]), f" made {amount}{where(request.frame, with_kinds=False)}{against}")
    kind = Intent.REPO if scope.everybody else Intent.HISTORY
    buttons = (ask(_heading(each), Question(kind, scope.but(period=each))) for each in (earlier, later))
    parts = (
        figures_beside(request, then, now),
        *movement(then, now),
        *comparison_note(request, earlier, later),
        Controls(tuple(buttons)),
    )
    return Response(Reply(lead, parts, footer(request.frame)), lambda: work_report(now) | {"before": work_report(then)})


def _heading(period: Period) -> str:
    name = period_name(period)
    return name[0].upper() + name[1:]


def figures_beside(request: Request, then: Work, now: Work) -> Figures:
    def figures(work: Work) -> dict[str, int]:
        each = work.total
        people = {} if len(request.view.people or "all") == 1 else {"Contributors": work.contributors.count}
        kinds = {} if request.scope.kinds else {"Features": each.features, "Fixes": each.fixes, "Upkeep": each.upkeep}
        return {"Commits": each.commits, **people, **kinds, "Lines": each.added + each.deleted}

    earlier = figures(then)
    return Figures(tuple((label, f"{earlier[label]:,} → {value:,}") for label, value in figures(now).items()))


def movement(then: Work, now: Work) -> list[Part]:
    def about(work: Work) -> Prose:
        names = main_work(work.story, _PROJECTS)
        return prose(bold(f"{_heading(work.view.period)}: "), names, ".") if names and work.view.period else ()

    return [Paragraph(about(work)) for work in (then, now)]


def comparison_note(request: Request, earlier: Period, later: Period) -> list[Part]:
    days = [
        sum((min(last, request.view.today) - first).days + 1 for first, last in each.runs) for each in (earlier, later)
    ]
    unequal = (
        f" The periods differ in length: {days[0]:,} days, then {days[1]:,}." if max(days) > 1.15 * min(days) else ""
    )
    return [Note(prose(f"Earlier → later. Counts show activity, not value.{unequal}"))]
