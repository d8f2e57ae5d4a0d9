from bot.answers.common.charts import mix_chart, work_chart
from profiles.periods import shift_month
from profiles.work.tally import Tally
from profiles.work.units import Kind, WorkItem


def items(*places):
    return [WorkItem("Work", kind, "acme/app", "2026-03", "0", None, 1, 1, area) for kind, area in places]


def test_areas_go_by_their_last_folder_unless_that_would_confuse_two():
    [chart] = mix_chart(items((Kind.FIX, "src/tax"), (Kind.FEATURE, "src/tax"), (Kind.DOCS, "docs")))
    assert (chart.categories, [series.values for series in chart.series]) == (("tax", "docs"), [(1, 0), (1, 0), (0, 1)])
    [chart] = mix_chart(items((Kind.FIX, "api/tax"), (Kind.FIX, "web/tax"), (Kind.FIX, "web/tax")))
    assert chart.categories == ("web/tax", "api/tax")


def test_work_in_one_area_is_a_pie_of_kinds():
    [chart] = mix_chart(items((Kind.FIX, "app"), (Kind.FIX, "app"), (Kind.FEATURE, "app")))
    assert (chart.pie, chart.categories, chart.series[0].values) == (True, ("Features", "Fixes", "Upkeep"), (1, 2, 0))


def test_thirteen_months_go_by_quarter_so_that_no_two_share_a_label():
    [chart] = work_chart({shift_month("2025-03", n): Tally(1, fixes=1) for n in range(13)})
    assert chart.categories == ("Q1 2025", "Q2 2025", "Q3 2025", "Q4 2025", "Q1 2026")
    assert chart.series[1].values == (1, 3, 3, 3, 3)


def test_a_chart_of_more_years_than_bars_loses_none_of_the_work():
    [chart] = work_chart({f"{year}-06": Tally(commits=1, features=1) for year in range(2011, 2026)})
    assert chart.categories == ("≤2014", *map(str, range(2015, 2026)))
    assert chart.series[0].values == (4, *[1] * 11)
