"""What answers make of wrappers, tickets and branches whose commits say nothing."""

import pytest

from tests.support.histories import ADA, BORIS, CARMEN, numbered


def merge(history, message, subjects, by=ADA):
    history.git("branch", "--force", "topic")
    files = {}
    for subject in subjects:
        added = {f"app/{len(message)}_{len(files)}.py": numbered(30, f"v{len(message)}_{len(files)}")}
        tip = history.commit(subject, added, by=by, branch="topic")
        files |= added
    history.commit(message, files, by=BORIS, merge=tip)


def named(bylines, question):
    return [person["name"] for person in bylines.report(question)["people"]]


@pytest.mark.parametrize(
    ("feature", "fix"),
    [
        (
            "Merge pull request #1 from ada/a\n\nAdd gift cards",
            "Merge pull request #2 from ada/b\n\nFix the totals",
        ),
        ("Add gift cards", "Merge branch 'b'\n\nFix double charges"),
        ("Merge branch 'feature/gifts'", "Merge branch 'fix-double-charges'"),
    ],
)
def test_a_branch_of_wip_commits_is_the_kind_of_work_that_its_merge_says(bylines, feature, fix):
    history = bylines.history()
    history.commit("chore: begin", by=BORIS)
    merge(history, feature, ["wip", "WIP", "more"])
    merge(history, fix, ["wip", "Update cart.py"])
    bylines.add(history)
    report = bylines.report("profile Ada Lindgren")
    assert (report["features"], report["fixes"]) == (1, 1)
    assert bylines.report("what features did Ada Lindgren ship")["commits"] == 3


def test_a_wrapped_title_is_shown_unwrapped_and_exported_as_git_has_it(bylines):
    history = bylines.history()
    history.commit("Merged in feature/ada-1 (pull request #1)\n\nfeat: sell gift cards\n\nApproved-by: Boris")
    history.commit("Merged PR 2: fix: round the totals")
    bylines.add(history)
    text = bylines.text("digest March 2026").lower()
    assert "gift cards" in text and "the totals" in text and "merged" not in text
    assert [(row["subject"], row["kind"]) for row in bylines.rows()] == [
        ("Merged in feature/ada-1 (pull request #1)", "feature"),
        ("Merged PR 2: fix: round the totals", "fix"),
    ]


def test_a_ticket_is_a_topic_of_its_own(bylines):
    history = bylines.history()
    history.commit("SHOP-12 Add refunds")
    history.commit("Round refunds\n\nRefs: SHOP-12")
    history.commit("SHOP-123 Add vouchers\n\nUnlike SHOP-12, it needs no bank.", {"shop/a.py": "a\n"}, by=BORIS)
    history.commit("Read UTF-8 names", by=BORIS)
    merge(history, "Merge branch 'feature/MAY-8-disputes' into 'main'", ["Add disputes"], by=CARMEN)
    bylines.add(history)
    for question in ("who worked on SHOP-12", "who knows about shop-12?", "who worked on ticket SHOP-12"):
        assert named(bylines, question) == ["Ada Lindgren"], question
    assert named(bylines, "who worked on MAY-8") == ["Carmen Villalobos"]
    assert named(bylines, "who knows about UTF-8") == ["Boris Okonkwo"]
    assert named(bylines, "who worked on SHOP-1") == []
    for question in ("what changed for SHOP-12", "show me the commits for ticket SHOP-12"):
        assert bylines.report(question)["commits"] == 2
    assert bylines.report("what changed for SHOP-12 and MAY-8")["commits"] == 3


def test_no_topic_finds_a_commit_by_a_folder_that_is_named_after_somebody_hidden(bylines):
    history = bylines.history()
    history.commit("Begin", by=CARMEN)
    history.commit("Move the notebook", {"sandbox/carmen_villalobos/cache.py": numbered(9)})
    bylines.add(history)
    bylines.call("people", "hide", "carmen@fictional-works.com")
    assert named(bylines, "who knows about villalobos") == []
    assert named(bylines, "who knows about sandbox") == ["Ada Lindgren"]
