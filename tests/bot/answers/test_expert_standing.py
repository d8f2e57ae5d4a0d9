"""How time away and surviving lines order the people who know a topic."""

from datetime import date, timedelta
from itertools import pairwise

import pytest

from jobs.authorship.job import update_authorship
from profiles.expertise import QUIET_DAYS, reach
from profiles.periods import DAY, month_period
from tests.bot.answers.test_experts import names, people, text
from tests.support.histories import ADA, BORIS, CARMEN, numbered


def test_reach_fades_without_a_step():
    each_day = [reach(day * DAY, in_slack=True) for day in range(1_000)]
    assert all(0.99 * before < after < before for before, after in pairwise(each_day))


def test_one_recent_commit_does_not_outrank_a_maintainer_who_has_gone_quiet(bylines):
    history, last = bylines.history(), date(2026, 1, 10)
    days = [str(last - timedelta(days=30 * n)) for n in reversed(range(24))]
    history.commit_all(
        [(f"Extend the proxy {on}", {f"proxy/{on}.go": numbered(40, on)}, ADA, on, None, None) for on in days]
    )
    history.commit("Fix a proxy header", {"proxy/header.go": numbered(40, "header")}, by=BORIS, on="2026-07-01")
    bylines.add(history)
    for away in (QUIET_DAYS - 2, QUIET_DAYS + 2, QUIET_DAYS + 90):
        found = people(bylines, "proxy", today=last + timedelta(days=away))
        assert list(found) == ["Ada", "Boris"]
        assert found["Ada"]["quiet"] == (away > QUIET_DAYS)


@pytest.fixture
def ledger(bylines):
    """Ada wrote it in one go, and Boris has made two small changes since."""
    history, body = bylines.history(), numbered(400)
    history.commit("Add the ledger", {"ledger/book.py": body}, by=ADA, on="2026-03-01")
    for n in range(2):
        body += numbered(8, f"fix{n}")
        history.commit("Round in the ledger", {"ledger/book.py": body}, by=BORIS, on="2026-08-01")
    history.commit("Add carts", {"carts.py": numbered(900, "cart")}, by=CARMEN, on="2026-08-01")
    history.commit("Add tax", {"tax.py": numbered(9, "tax")}, by=ADA, on="2026-08-01")
    bylines.add(history)


@pytest.mark.parametrize("topic", ["ledger", "ledger/"])
def test_surviving_lines_count_once_they_are_blamed(bylines, ledger, topic):
    assert names(bylines, topic) == ["Boris", "Ada"]
    assert "Wrote" not in text(bylines, topic)
    update_authorship(bylines.installation)
    assert names(bylines, topic) == ["Ada", "Boris"]
    assert "Wrote about 95% of the main files as they are today." in text(bylines, topic)
    assert "Wrote" not in text(bylines, topic, period=month_period("2026-03"))


def test_lines_do_not_bring_back_somebody_who_opted_out(bylines, ledger):
    update_authorship(bylines.installation)
    with bylines.installation.db.write() as session:
        session.run_sql("UPDATE people SET hidden = TRUE WHERE name = 'Ada Lindgren'")
    assert names(bylines, "ledger") == ["Boris"]
