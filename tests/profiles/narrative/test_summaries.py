from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.history.releases import Released
from profiles.narrative.headlines import headline
from profiles.narrative.story import Story, lasting
from profiles.narrative.summaries import group_summary, summary_without_items, work_summary
from profiles.narrative.titles import clean_title
from profiles.prose import plain
from profiles.work.tally import Tally
from profiles.work.units import Kind
from tests.support.work_items import item


def work(title, path, weight, kind=Kind.FEATURE):
    return replace(item(title, kind, weight), paths=(path,))


BUSY = [
    work("Add PDF invoices", "invoices/pdf.py", 9),
    work("Add signed webhooks", "webhooks.py", 8),
    work("Add a due date to each invoice", "invoices/due.py", 7),
    work("Fix rounding on invoices", "invoices/sums.py", 6, Kind.FIX),
    work("Fix the order of webhooks", "webhooks.py", 4, Kind.FIX),
    work("Retry failed webhooks", "webhooks.py", 4),
    work("Add dark mode", "theme.css", 3),
    work("Describe the release", "README.md", 1, Kind.DOCS),
]


def told(items, when="", **facts):
    return plain(work_summary(Story(items, **facts), when))


def test_one_commit_is_its_linked_title():
    fix = item("Fix rounding in `total`", Kind.FIX)
    summary = work_summary(Story([fix]))
    assert plain(summary) == "The work was “Fix rounding in total”."
    assert {span.url for span in summary} == {None, fix.url}


def test_a_busy_persons_work_is_named_largest_first():
    assert told(BUSY, "in May 2026") == "The main work in May 2026 was on invoices and webhooks."


def test_a_folder_is_said_to_be_created_only_where_it_is_the_project():
    assert told(BUSY, new_folders={BUSY[0].sha: "invoices"}).endswith("It included creating invoices/.")
    pdf, due = replace(BUSY[0], created=("invoices/pdf.py",)), replace(BUSY[2], created=("invoices/fonts/a.py",))
    assert Story([pdf, BUSY[1], due, *BUSY[3:]]).projects[0].founding == [pdf]


def test_a_very_large_change_is_not_lost_behind_the_names():
    assert told([work("Multiplayer undo", "history.ts", 12), *BUSY]).endswith("main changes was “Multiplayer undo”.")


def test_a_small_project_is_not_called_the_main_work():
    others = [work(f"Add gadget{n}", f"g{n}.py", 8) for n in range(40)]
    assert told([*others[:14], *BUSY]).startswith("The work ranged widely, and included invoices and webhooks.")
    assert told([*others, *BUSY]) == "The main changes were “Add gadget0” and “Add gadget1”."


@pytest.mark.parametrize("title", ["v1.15.0dev", "733126818", "Merge commit from fork", "Fix issue 815", "Patch 1"])
def test_a_title_that_says_nothing_is_not_the_main_change(title):
    assert told([item(title, Kind.FIX, 9), item("Add coupons", weight=1)]) == "The main change was “Add coupons”."


def test_what_was_reverted_is_not_told_unless_it_came_back():
    cards, undone = item("Add gift cards", weight=20), item('Revert "Add gift cards"', Kind.REVERT, 1)
    assert lasting([cards, undone]) == [undone]
    assert cards in lasting([cards, undone, item("Add gift cards")])


def test_someone_with_no_work_of_their_own_is_credited_with_what_they_did():
    summary = summary_without_items(Tally(coauthored=1, reviews=2), [item("Add coupons")])
    assert plain(summary) == "They co-authored “Add coupons”. They reviewed 2 pull requests."


def test_releases_have_their_repository_and_a_new_version_comes_before_patches():
    versions = ["1.52.4", "1.53.0", "1.53.1", "1.53.2", "1.53.3"]
    releases = [Released(version, "lumen/api", at) for at, version in enumerate(versions)]
    assert plain(group_summary(Story(BUSY, releases=releases))) == (
        "The main work was on invoices and webhooks. Releases: api 1.53.0, api 1.53.2, api 1.53.3 and 2 other versions."
    )


_WORDS = "add Fix don't and to for the is support re- up of ` `x` ( ) , . - : better fixes test added 修复 #1 é stop"
_SUBJECTS = st.lists(st.sampled_from(_WORDS.split()) | st.text(max_size=4), max_size=8).map(" ".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(_SUBJECTS, _SUBJECTS, st.sampled_from(Kind)), min_size=1, max_size=9))
def test_any_subjects_and_paths_give_linked_prose(rows):
    items = [work(clean_title(subject), path.replace(" ", "/"), 1, kind) for subject, path, kind in rows]
    for text in (work_summary(Story(items)), *map(headline, items)):
        assert any(span.url for span in text)
