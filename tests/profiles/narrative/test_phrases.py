import pytest

from profiles.narrative.headlines import headline
from profiles.narrative.sentences import best_told, deeds
from profiles.prose import Span, plain
from profiles.work.units import Kind
from tests.support.work_items import item

FEATURE, FIX = Kind.FEATURE, Kind.FIX


@pytest.mark.parametrize(
    ("title", "kind", "past"),
    [
        ("Add coupons", FEATURE, "added coupons"),
        ("Adds coupons", FEATURE, "added coupons"),
        ("Adding coupons", FEATURE, "added coupons"),
        ("Rewrote the cart", Kind.REFACTOR, "rewrote the cart"),
        ("Add a way to read and write tags", FEATURE, "contributed “Add a way to read and write tags”"),
        ("support specifying a proxy", FEATURE, "added support for specifying a proxy"),
        ("Speed up checkout", Kind.PERFORMANCE, "sped up checkout"),
        ("Add coupons. They never expire", FEATURE, "added coupons"),
        ("Minor fixes. Add option to hide tax", FEATURE, "added option to hide tax"),
        ("wip", FIX, "contributed a fix"),
        ("Merge commit from fork", FIX, "contributed a fix"),
        ("Release 1.3.0", Kind.CHORE, "prepared release 1.3.0"),
        ('Revert "perf(db): cache totals"', Kind.REVERT, "reverted “cache totals”"),
        ("Expose the tax rate to partner plugins an…", FEATURE, "exposed the tax rate to partner plugins"),
        ("Add shapes (rectangles, diamonds and ellipses onl…", FEATURE, "added shapes"),
    ],
)
def test_a_title_that_opens_with_a_deed_is_put_in_the_past(title, kind, past):
    assert plain(deeds([item(title, kind)])) == past


@pytest.mark.parametrize(
    "title",
    [
        "Bye bye torch <2",
        "Trust region sequence masking",
        "Remove recipe submodule has accidentally been deleted",
        "Drop the cache and simplify startup",
        "Send payment reminders",
        "Add vision layer, test",
        "Add image button not working on iPad",
        "Support directly register meshes",
        "Update of the cart is slow",
        "Dark mode for invoices",
        "Carts should now expire",
        "修复登录时的崩溃",
    ],
)
def test_any_other_title_is_quoted_as_it_is(title):
    assert plain(deeds([item(title)])) == f"contributed “{title}”"


def test_a_symptom_is_not_passed_off_as_the_work():
    assert plain(deeds([item("Crash when pasting a table", FIX)])) == "contributed the fix “Crash when pasting a table”"


def test_a_list_shares_its_verb_only_where_that_is_clear():
    assert plain(deeds([item("Add coupons"), item("Add gift cards")])) == "added coupons, as well as gift cards"
    assert plain(deeds([item("Add back coupons"), item("Add gift cards")])) == "added back coupons and added gift cards"


def test_examples_are_specific_and_on_different_subjects():
    items = [
        item("Implement most of browse", weight=9),
        item("Add the new option", weight=9),
        item("Add SkipManager to the trainer", weight=8),
        item("Add retries and quotas for SkipManager", weight=8),
        item("Add signed webhooks", weight=6),
    ]
    assert best_told(items, 2) == [items[2], items[4]]


def test_a_headline_is_linked_and_backticks_become_code():
    work = item("add `--dry-run` to sync")
    assert headline(work) == (
        Span("Add ", work.url),
        Span("--dry-run", work.url, code=True),
        Span(" to sync", work.url),
    )


@pytest.mark.parametrize(
    ("title", "kind", "line"),
    [
        ("crash when pasting a table", FIX, "Fix: Crash when pasting a table"),
        ("copy_tags does not strip spaces", FIX, "Fix: copy_tags does not strip spaces"),
        ("iOS widgets", FEATURE, "iOS widgets"),
        ("compact layout for tablets", FEATURE, "Compact layout for tablets"),
        ("v1.3.0", Kind.CHORE, "Release v1.3.0"),
        ("wip", FIX, "A fix in shop/cart"),
        (
            "Add a second index to the table of archived orders so that the yearly report for accountants "
            "no longer scans every row",
            FEATURE,
            "Add a second index to the table of archived orders",
        ),
    ],
)
def test_a_headline_stands_alone(title, kind, line):
    assert plain(headline(item(title, kind, area="shop/cart"))) == line
