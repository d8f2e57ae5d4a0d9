"""A person, a team or a repository beside its own earlier period."""

from bot.tools.reading import Reading
from bot.tools.result import ForScreens
from bot.tools.work.work import WorkResult, read_work_during
from profiles.calendar_units import recent
from profiles.periods import Period, period_before


class ComparisonResult(WorkResult):
    """The work of the later period, and that of the earlier one."""

    before: WorkResult
    """The same figures for the earlier period."""
    earlier: ForScreens[Period]
    later: ForScreens[Period]
    of_one_person: ForScreens[bool]


def read_comparison(reading: Reading) -> ComparisonResult:
    """Reads two periods. Unless the question names them, they are the last 90 days and the 90 before."""
    view = reading.view
    later = view.period or recent(view.today)
    earlier = reading.before or period_before(later)
    return ComparisonResult(
        **dict(read_work_during(reading, later)),
        before=read_work_during(reading, earlier),
        earlier=earlier,
        later=later,
        of_one_person=view.people is not None and len(view.people) == 1,
    )
