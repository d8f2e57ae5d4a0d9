from datetime import date

import pytest

from profiles.work.quality import Rate
from tests.support.histories import BORIS, numbered
from tests.support.teams import ADA_EMAIL, shop

CODE = numbered(12)


def held(report, axis):
    return report["quality"][axis]["held"], report["quality"][axis]["of"]


def test_each_signal_has_its_sample_and_the_repositorys_rate(bylines):
    shop(bylines)
    report = bylines.report("who is Ada Lindgren")
    assert report["quality"]["correctness"] == {
        "percent": 67, "held": 2, "of": 3, "too_young": 0, "small_sample": True, "repository_percent": 83,
    }  # fmt: skip
    assert held(report, "maintainability") == (1, 3)
    text = bylines.text("quality of Ada Lindgren")
    assert all(words in text for words in ("(2 of 3, a small sample)", "signals, not grades", "shopping basket"))


@pytest.mark.parametrize(
    ("message", "day", "spoiled"),
    [
        ("fix: mend the total", "2026-01-25", "correctness"),
        ("fix: mend the total", "2026-02-25", None),
        ("refactor: untangle the total", "2026-03-25", "architecture"),
        ("refactor: untangle the total", "2026-05-25", None),
        ("perf: cache the total", "2026-03-25", "performance"),
        ("feat: show the total", "2026-01-25", None),
    ],
)
def test_a_rewrite_counts_by_its_kind_and_within_its_window(bylines, message, day, spoiled):
    history = bylines.history()
    history.commit("feat: add totals", {"totals.py": CODE}, on="2026-01-10")
    history.commit(message, {"totals.py": CODE.replace("value_5", "other")}, by=BORIS, on=day)
    bylines.add(history)
    report = bylines.report("who is Ada Lindgren")
    for axis in ("correctness", "architecture", "performance"):
        assert held(report, axis) == (int(axis != spoiled), 1)


def test_changes_too_young_to_judge_are_left_out(bylines):
    shop(bylines)
    report = bylines.report("who is Ada Lindgren", today=date(2026, 4, 25))
    assert (held(report, "correctness"), report["quality"]["correctness"]["too_young"]) == ((1, 2), 1)
    assert (held(report, "architecture"), held(report, "maintainability")) == ((1, 1), (1, 3))
    assert "too recently to tell how it holds up" in bylines.text("quality of Carmen", today=date(2026, 4, 25))


def test_ai_usage_is_a_lower_bound_by_tool(bylines):
    shop(bylines)
    assert bylines.report("who is Ada")["ai_usage"] == {
        "percent": 25,
        "commits": 1,
        "of": 4,
        "tools": {"Claude Code": 1},
    }
    assert "disclosed in 1 of 4 commits" in bylines.text("quality of Ada")


@pytest.mark.parametrize(
    ("setting", "me", "private", "shown"),
    [
        ("private", "", True, True),
        ("private", ADA_EMAIL, False, False),
        ("self", "boris@fictional-works.com", True, False),
        ("self", ADA_EMAIL, True, True),
        ("off", ADA_EMAIL, True, False),
    ],
)
def test_quality_and_ai_usage_are_shown_only_where_allowed(bylines, setting, me, private, shown):
    shop(bylines)
    bylines.configure(BYLINES_QUALITY=setting)
    report = bylines.report("who is Ada", me=me, private=private)
    assert (report["quality"] is not None, report["ai_usage"] is not None) == (shown, shown)
    text = bylines.text("quality of Ada", me=me, private=private)
    assert ("Correctness" in text, "Claude" in text) == (shown, shown)


@pytest.mark.parametrize(("rate", "percent"), [((999, 1000), 99), ((1, 1000), 1), ((5, 5), 100), ((0, 0), None)])
def test_rounding_never_gives_a_perfect_or_zero_score(rate, percent):
    assert Rate(*rate).percent == percent
