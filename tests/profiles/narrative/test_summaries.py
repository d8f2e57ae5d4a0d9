import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.narrative.headlines import headline
from profiles.narrative.summaries import month_summary, person_summary
from profiles.narrative.titles import clean_title
from profiles.prose import plain
from profiles.work.units import Kind
from tests.support.work_items import item

BUSY = [
    item("Add PDF invoices", weight=9),
    item("Add a due date to each invoice", weight=7),
    item("Fix rounding on invoices", Kind.FIX, 6),
    item("Add signed webhooks", weight=8),
    item("Fix the order of webhooks", Kind.FIX, 4),
    item("Add dark mode", weight=3),
    item("Describe the release", Kind.DOCS, 1),
    item("Cover refunds", Kind.TEST, 1),
]
SMALL = [
    ("Add search", Kind.FEATURE, "search"),
    ("Fix login crash", Kind.FIX, "login"),
    ("export invoices as CSV", Kind.FEATURE, "CSV"),
    ("export invoices as PDF", Kind.FEATURE, "PDF"),
    ("Refactor the API", Kind.REFACTOR, "API"),
    ("keep empty carts", Kind.FIX, "carts"),
    ("Dark mode", Kind.FEATURE, "dark mode"),
    ("Describe the release", Kind.DOCS, "release"),
    ("Add API keys", Kind.FEATURE, "keys"),
]


def test_one_commit_is_one_linked_sentence_that_opens_with_the_name():
    fix = item("Fix rounding in `total`", Kind.FIX)
    summary = person_summary(PersonFacts("Ann Lee", commits=1, skills=["Django"], items=[fix]))
    assert plain(summary) == "Ann Lee fixed rounding in total."
    assert summary[0].text == "Ann Lee"
    assert {span.url for span in summary} == {None, fix.url}


def test_a_busy_person_is_told_by_theme_then_new_work_then_fixes():
    text = plain(person_summary(PersonFacts("Ann Lee", commits=8, areas=[("shop/cart", 5)], items=BUSY)))
    assert text.startswith("Ann Lee worked mainly on invoices and webhooks. New work included adding PDF invoices, ")
    assert "Fixes dealt with rounding on invoices, and the order of webhooks." in text
    assert text.endswith("Most of the commits were in shop/cart.")


@pytest.mark.parametrize("areas", [[("shop/cart", 4)], [("src", 8)], [("src/lumen", 8)], [("", 8)]])
def test_a_folder_is_named_only_if_it_holds_most_commits_and_says_something(areas):
    assert "commits" not in plain(person_summary(PersonFacts("Ann Lee", commits=8, areas=areas, items=BUSY)))


@pytest.mark.parametrize("count", range(1, len(SMALL) + 1))
def test_every_item_of_a_short_history_is_named(count):
    items = [item(title, kind) for title, kind, _ in SMALL[:count]]
    for text in (person_summary(PersonFacts("Ann Lee", commits=count, items=items)), month_summary(items)):
        assert [noun for _, _, noun in SMALL[:count] if noun not in plain(text)] == []


@pytest.mark.parametrize("title", ["v1.15.0dev", "733126818", "Merge commit from fork", "Fix issue 815", "Patch 1"])
def test_a_title_that_says_nothing_is_left_to_the_counts(title):
    items = [item("Add coupons", weight=1), item(title, Kind.FIX, 9)]
    assert plain(month_summary(items)) == "Added coupons. Also made a fix."
    assert plain(person_summary(PersonFacts("Ann Lee", items=items))) == "Ann Lee added coupons."


def test_with_no_telling_title_the_kinds_and_fields_are_told():
    items = [item("wip"), item("1234"), item("fix", Kind.FIX)]
    facts = PersonFacts("Ann Lee", commits=3, skills=["Testing", "Quantization"], items=items)
    assert plain(person_summary(facts)) == "Ann Lee added two features and made a fix. The work involved quantization."


def test_what_was_reverted_is_no_example():
    items = [item("Add gift cards", weight=20), item('Revert "Add gift cards"', Kind.REVERT, 1), *BUSY]
    assert "gift" not in plain(repo_summary(ActivityFacts(["lumen/api"], commits=10, items=items)))


def test_a_paragraph_stays_short_for_thousands_of_long_titles():
    long = "with a great many more words after it than any reader wants"
    items = [item(f"Add gadget{n} to Widget{n % 7} {long}", Kind.FIX if n % 2 else Kind.FEATURE) for n in range(3_000)]
    facts = PersonFacts("Ann Lee", repos=[(f"lumen/repository-{n}", 9) for n in range(40)], items=items)
    text = plain(person_summary(facts))
    assert len(text) <= 600
    assert "gadget" in text


def test_someone_with_no_commits_of_their_own_is_still_credited():
    facts = PersonFacts("Ann Lee", "in 2025", coauthored_commits=2, reviews=1, repos=[("lumen/api", 0)])
    assert (
        plain(person_summary(facts))
        == "Ann Lee co-authored 2 commits and reviewed 1 pull request in lumen/api in 2025."
    )
    assert plain(person_summary(PersonFacts("Ann Lee", "in 2025"))) == "Ann Lee has no commits in 2025."


def test_a_co_author_is_not_given_the_whole_deed():
    facts = PersonFacts("Ann Lee", coauthored_commits=1, items=[item("Add coupons")])
    assert plain(person_summary(facts)) == "Ann Lee co-authored a change that involved adding coupons."


def test_a_month_names_the_main_work_and_counts_the_rest():
    more = [item(f"Add a report on region{n} for the accountants", weight=2) for n in range(6)]
    text = plain(month_summary([*BUSY, *more]))
    assert "Added PDF invoices" in text
    assert "Fixed rounding on invoices." in text
    assert text.endswith("Also added seven more features, made one more fix, and worked on tests and documentation.")
    assert month_summary([]) == ()


def test_a_repository_and_a_digest_get_two_sentences():
    facts = ActivityFacts(["lumen/api"], "in April 2025", commits=1_204, people=1, features=4, fixes=1, items=BUSY)
    assert plain(repo_summary(facts)).startswith(
        "Work in lumen/api in April 2025 covered invoices and webhooks. It inc"
    )
    assert plain(digest_opening(facts)) == (
        "1,204 commits from 1 person landed in lumen/api in April 2025, bringing 4 features and 1 fix. "
        "The main themes were invoices and webhooks."
    )


def test_a_quiet_month_gets_one_line():
    assert (
        plain(digest_opening(ActivityFacts(["lumen/api"], "in May 2025"))) == "Nothing landed in lumen/api in May 2025."
    )


_WORDS = "add Fix don't and to for the is support re- up of ` `x` ( ) , . - : better fixes test added 修复 #1 é stop"
_SUBJECTS = st.lists(st.sampled_from(_WORDS.split()) | st.text(max_size=4), max_size=8).map(" ".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(_SUBJECTS, st.sampled_from(Kind)), min_size=1, max_size=9))
def test_any_subjects_give_linked_prose(rows):
    items = [item(clean_title(subject), kind) for subject, kind in rows]
    summary = person_summary(PersonFacts("Ann Lee", items=items))
    assert plain(summary).startswith("Ann Lee ")
    for text in (summary, month_summary(items), *map(headline, items)):
        assert any(span.url for span in text)
