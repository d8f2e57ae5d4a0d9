"""One change counts once, under however many hashes."""

import pytest

from tests.support.histories import BORIS, numbered


def counts(bylines, text="who is Ada"):
    report = bylines.report(text)
    return report["commits"], report["features"], report["fixes"]


@pytest.mark.parametrize("adapted", ["", "legacy = True\n"])
def test_a_backport_that_is_merged_back_is_one_fix_and_still_exported(bylines, adapted):
    history = bylines.history()
    history.commit("Begin", {"cart.py": numbered(9)}, by=BORIS, on="2026-01-05")
    history.git("branch", "stable", "main")
    history.commit("fix: guard the total", {"cart.py": numbered(9) + "guard = 1\n"}, on="2026-02-10")
    files = {"cart.py": numbered(9) + "guard = 1\n" + adapted}
    pick = history.commit("fix: guard the total", files, on="2026-02-10", landed="2026-02-12", branch="stable")
    history.commit("Merge branch 'stable'", {}, by=BORIS, on="2026-03-02", merge=pick)
    bylines.add(history)
    assert (counts(bylines), counts(bylines, "digest march 2026")) == ((1, 0, 1), (0, 0, 0))
    assert len(bylines.rows()) == 3


def test_a_split_repository_counts_once_together_and_in_full_alone(bylines):
    for name, folder in (("whole", "client/"), ("client", "")):
        history = bylines.history(name)
        history.commit("feat: add paging", {f"{folder}paging.py": numbered(20)})
        bylines.add(history, f"acme/{name}")
    assert counts(bylines) == counts(bylines, "who is Ada in acme/client") == (1, 1, 0)


def test_commits_of_one_second_with_one_subject_are_each_work(bylines):
    history = bylines.history()
    for lines in range(1, 4):
        history.commit("Update the rates", {"rates.py": numbered(lines)})
    bylines.add(history)
    assert counts(bylines)[0] == 3


@pytest.mark.parametrize(
    "again", ['Reapply "feat: add coupons"', "feat: add coupons (#9)", 'Revert "Revert "feat: add coupons""']
)
def test_a_reverted_feature_is_not_announced_until_it_is_back_and_is_its_first_authors(bylines, again):
    history = bylines.history()
    history.commit("feat: add coupons", {"coupons.py": numbered(30)}, on="2026-03-10")
    history.commit('Revert "feat: add coupons"', {"coupons.py": None}, by=BORIS, on="2026-03-11")
    bylines.add(history)
    assert counts(bylines, "digest march 2026") == (2, 0, 0)
    history.commit(again, {"coupons.py": numbered(30)}, by=BORIS, on="2026-03-12")
    bylines.sync()
    assert counts(bylines, "digest march 2026") == (3, 1, 0)
    assert (counts(bylines), counts(bylines, "who is Boris")) == ((1, 1, 0), (2, 0, 0))


def test_a_feature_that_comes_back_in_a_later_month_is_announced_then(bylines):
    history = bylines.history()
    history.commit("feat: add coupons", {"coupons.py": numbered(30)}, on="2026-03-10")
    history.commit('Revert "feat: add coupons"', {"coupons.py": None}, by=BORIS, on="2026-03-11")
    history.commit('Reland "feat: add coupons"', {"coupons.py": numbered(30)}, by=BORIS, on="2026-04-12")
    bylines.add(history)
    assert [counts(bylines, f"digest {month} 2026") for month in ("march", "april")] == [(2, 0, 0), (1, 1, 0)]
    assert "(Ada Lindgren)" in bylines.text("digest april 2026")


def test_an_imported_history_landed_when_it_was_written(bylines):
    history = bylines.history()
    old = history.commit("feat: add tokens", by=BORIS, on="2021-05-04", branch="auth")
    history.commit("Begin", on="2025-01-05")
    history.commit("Merge pull request #4 from acme/auth\n\nBring in auth", {}, on="2026-03-04", merge=old)
    bylines.add(history)
    assert bylines.row("feat: add tokens")["landed_at"].startswith("2021-05-04")
    assert bylines.report("who is Boris")["summary"].endswith("1 commit in May 2021. The work was “Add tokens”.")
