from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.history.releases import Released
from profiles.narrative.headlines import headline
from profiles.narrative.story import Story, lasting
from profiles.narrative.summaries import MOST_WORDS, group_summary, month_summary, person_summary, summary_without_items
from profiles.narrative.titles import clean_title
from profiles.prose import plain
from profiles.work.tally import Tally
from profiles.work.units import Kind
from tests.support.work_items import item

BUSY = [
    item("Add PDF invoices", weight=9),
    item("Add signed webhooks", weight=8),
    item("Add a due date to each invoice", weight=7),
    item("Fix rounding on invoices", Kind.FIX, 6),
    item("Fix the order of webhooks", Kind.FIX, 4),
    item("Retry failed webhooks", weight=4),
    item("Add dark mode", weight=3),
    item("Describe the release", Kind.DOCS, 1),
    item("Cover refunds", Kind.TEST, 1),
]


def told(items, **facts):
    return plain(person_summary("Ann Lee", Story(items, **facts)))


def test_one_commit_is_one_linked_sentence_that_opens_with_the_name():
    fix = item("Fix rounding in `total`", Kind.FIX)
    summary = person_summary("Ann Lee", Story([fix]))
    assert plain(summary) == "Ann Lee fixed rounding in total."
    assert summary[0].text == "Ann Lee"
    assert {span.url for span in summary} == {None, fix.url}


def test_a_busy_person_is_told_by_project_largest_first():
    text = told(BUSY)
    assert text.startswith("Ann Lee worked on invoices (April 2025, 3 commits): added PDF invoices")
    assert "Also worked on webhooks (April 2025, 3 commits): added signed webhooks." in text


def test_commits_are_not_counted_from_a_sample():
    assert "commits" not in told(BUSY, complete=False)


def test_the_facts_of_role_are_told():
    releases = [Released("v2.0", "lumen/api", 1)]
    text = told(BUSY, new_folders={BUSY[0].sha: "billing/invoices"}, releases=releases, main_author_of=["billing"])
    assert "created billing/invoices/" in text
    assert text.endswith("cut release v2.0, and made most of the commits in billing.")


def test_the_authors_reason_is_quoted():
    why = "Retries no longer charge a card twice"
    assert (
        told([replace(item("Add idempotency keys"), why=why)])
        == f"Ann Lee added idempotency keys, explaining: “{why}”."
    )


@pytest.mark.parametrize("title", ["v1.15.0dev", "733126818", "Merge commit from fork", "Fix issue 815", "Patch 1"])
def test_a_title_that_says_nothing_is_left_to_the_counts(title):
    items = [item(title, Kind.FIX, 9), item("Add coupons", weight=1)]
    assert plain(month_summary(items)) == "Added coupons. Also made one other fix."


def test_with_no_telling_title_the_kinds_are_told():
    assert told([item("wip"), item("1234"), item("fix", Kind.FIX)]) == "Ann Lee added two features and made one fix."


def test_what_was_reverted_is_not_told_unless_it_came_back():
    cards, undone = item("Add gift cards", weight=20), item('Revert "Add gift cards"', Kind.REVERT, 1)
    assert lasting([cards, undone]) == [undone]
    assert cards in lasting([cards, undone, item("Add gift cards")])


def test_a_paragraph_stays_short_for_hundreds_of_long_titles():
    long = "with a great many more words after it than any reader wants"
    items = [item(f"Add gadget{n} to Widget{n % 7} {long}", Kind.FIX if n % 2 else Kind.FEATURE) for n in range(500)]
    assert 20 < len(told(items).split()) <= MOST_WORDS


def test_someone_with_no_work_of_their_own_is_credited_with_what_they_did():
    summary = summary_without_items("Ann Lee", Tally(coauthored=1, reviews=2), [item("Add coupons")])
    assert plain(summary) == "Ann Lee co-authored “Add coupons” and reviewed 2 pull requests."


def test_a_month_names_its_projects_and_counts_the_rest():
    text = plain(month_summary(BUSY))
    assert text.startswith("Worked on invoices and webhooks. Added PDF invoices.")
    assert text.endswith("made two other fixes, and worked on documentation and tests.")
    assert month_summary([]) == ()


def test_the_work_of_many_leads_with_releases_and_a_new_version_before_patches():
    versions = ["1.52.4", "1.53.0", "1.53.1", "1.53.2", "1.53.3"]
    releases = [Released(version, "lumen/api", at) for at, version in enumerate(versions)]
    assert plain(group_summary(Story(BUSY, releases=releases), examples=False)).startswith(
        "Released 1.53.0, 1.53.2, 1.53.3 and 2 other versions. The largest projects were invoices, webhooks"
    )


_WORDS = "add Fix don't and to for the is support re- up of ` `x` ( ) , . - : better fixes test added 修复 #1 é stop"
_SUBJECTS = st.lists(st.sampled_from(_WORDS.split()) | st.text(max_size=4), max_size=8).map(" ".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(_SUBJECTS, st.sampled_from(Kind)), min_size=1, max_size=9))
def test_any_subjects_give_linked_prose(rows):
    items = [item(clean_title(subject), kind) for subject, kind in rows]
    summary = person_summary("Ann Lee", Story(items))
    assert plain(summary).startswith("Ann Lee ")
    for text in (summary, month_summary(items), *map(headline, items)):
        assert any(span.url for span in text)
