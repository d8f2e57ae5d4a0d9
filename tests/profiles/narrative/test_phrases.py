import pytest

from profiles.narrative.phrases import deeds, headline
from profiles.prose import Span, plain
from profiles.work import Kind
from tests.support.work_items import item

FEATURE, FIX = Kind.FEATURE, Kind.FIX


@pytest.mark.parametrize(
    ("title", "kind", "past"),
    [
        ("Add coupons", FEATURE, "added coupons"),
        ("Adds coupons", FEATURE, "added coupons"),
        ("Adding coupons", FEATURE, "added coupons"),
        ("Rewrote the cart", Kind.REFACTOR, "rewrote the cart"),
        ("Drop the cache and simplify startup", Kind.REFACTOR, "dropped the cache and simplified startup"),
        ("Add a way to read and write tags", FEATURE, "added a way to read and write tags"),
        ("support specifying a proxy", FEATURE, "added support for specifying a proxy"),
        ("Better support tablets", FEATURE, "improved support for tablets"),
        ("Allow to override the port", FEATURE, "allowed overriding the port"),
        ("Don't cache redirects", FIX, "stopped caching redirects"),
        ("correctly handle empty carts", FIX, "correctly handled empty carts"),
        ("Re-enable the cart", FIX, "re-enabled the cart"),
        ("Speed up checkout", Kind.PERFORMANCE, "sped up checkout"),
        ("Send payment reminders", FEATURE, "worked on sending payment reminders"),
        ("Dark mode for invoices", FEATURE, "added dark mode for invoices"),
        ("Redis cache for sessions", FEATURE, "added Redis cache for sessions"),
        ("Crash when pasting a table", FIX, "fixed a crash when pasting a table"),
        ("Cart total is wrong on mobile", FIX, "fixed an issue where cart total is wrong on mobile"),
        ("Fix for stale totals", FIX, "fixed stale totals"),
        ("Parser cleanup", Kind.REFACTOR, "cleaned up parser"),
        ("Carts should now expire", FEATURE, "worked on “Carts should now expire”"),
        ("Frobnify the input", FEATURE, "worked on “Frobnify the input”"),
        ("修复登录时的崩溃", FIX, "worked on “修复登录时的崩溃”"),
        ("Add coupons. They never expire", FEATURE, "added coupons"),
        ("Minor fixes. Add option to hide tax", FEATURE, "added an option to hide tax"),
        ("wip", FIX, "made a fix"),
    ],
)
def test_a_title_in_any_style_becomes_a_clause(title, kind, past):
    assert plain(deeds([item(title, kind)])) == past


def test_a_list_shares_its_verb_only_where_that_is_clear():
    assert plain(deeds([item("Add coupons"), item("Add gift cards")])) == "added coupons and gift cards"
    moves = [item("Move tax to billing"), item("Move carts to Redis")]
    assert plain(deeds(moves)) == "moved tax to billing, and moved carts to Redis"


def test_gerunds_agree_throughout():
    items = [item("Stop charging twice", FIX), item("Write and document the importer")]
    assert plain(deeds(items, gerund=True)) == "no longer charging twice, and writing and documenting the importer"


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
        ("crash when pasting a table", FIX, "Fix: crash when pasting a table"),
        ("iOS widgets", FEATURE, "iOS widgets"),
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
