from datetime import UTC, date, timedelta

import pytest

from jobs.git.run import Git
from profiles.periods import day_of, month_of, shift_month
from seeds.organisation import FEATURED_PERSON, build
from seeds.script import read_script

TODAY = date(2025, 3, 18)


@pytest.fixture(scope="module")
def repos(tmp_path_factory):
    return {name: Git(path) for name, path in build(tmp_path_factory.mktemp("lumen"), TODAY)}


def log(repos, *args):
    return [line for git in repos.values() for line in git.text("log", *args).splitlines()]


def test_the_featured_person_works_in_the_featured_repository(repos):
    assert FEATURED_PERSON in repos["lumen/api"].text("log", "--format=%an").splitlines()


def test_the_same_day_gives_the_same_commits_even_over_another_days(repos, tmp_path):
    build(tmp_path, TODAY + timedelta(days=50))
    again = {name: Git(path) for name, path in build(tmp_path, TODAY)}
    assert log(again, "--format=%H") == log(repos, "--format=%H")


def test_no_address_can_reach_anyone(repos):
    assert {address.partition("@")[2] for address in log(repos, "--format=%ae")} == {
        "lumen.example",
        "users.noreply.github.com",
    }


def test_the_history_has_what_real_ones_have(repos):
    messages = "\n".join(log(repos, "--format=%B"))
    for mark in ("Merge pull request", 'Revert "', "Co-authored-by: Farah", "noreply@anthropic.com"):
        assert mark in messages
    assert all("v1.2.0" in git.text("tag").split() for git in repos.values())


def test_a_revert_restores_the_tree(repos):
    git = repos["lumen/api"]
    revert = git.text("log", "--format=%H", "--grep=^Revert")
    assert git.text("rev-parse", f"{revert}^{{tree}}") == git.text("rev-parse", f"{revert}~2^{{tree}}")


@pytest.mark.parametrize("today", [date(2024, 2, 29), date(2025, 1, 1), date(2025, 3, 1), date(2025, 12, 31), TODAY])
def test_any_day_has_an_orderly_past_and_a_newcomer_last_month(today):
    first_seen = {}
    for name in ("api", "web", "platform"):
        entries = read_script(name, today).entries
        times = [entry.at for entry in entries]
        assert times == sorted(times)
        assert day_of(times[-1], UTC) < today
        for entry in entries:
            first_seen[entry.author] = min(entry.at, first_seen.get(entry.author, entry.at))
    assert month_of(day_of(max(first_seen.values()), UTC)) == shift_month(month_of(today), -1)
