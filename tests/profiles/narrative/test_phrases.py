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
        ("Drop the cache and simplify startup", Kind.REFACTOR, "dropped the cache and simplified startup"),
        ("Add a way to read and write tags", FEATURE, "added a way to read and write tags"),
        ("support specifying a proxy", FEATURE, "added support for specifying a proxy"),
        ("Better support tablets", FEATURE, "improved support for tablets"),
        ("Allow to override the port", FEATURE, "allowed overriding the port"),
        ("Don't cache redirects", FIX, "made a fix to stop caching redirects"),
        ("correctly handle empty carts", FIX, "made a fix to correctly handle empty carts"),
        ("Re-enable the cart", FEATURE, "re-enabled the cart"),
        ("Speed up checkout", Kind.PERFORMANCE, "sped up checkout"),
        ("Send payment reminders", FEATURE, "added support for sending payment reminders"),
        ("Dark mode for invoices", FEATURE, "added dark mode for invoices"),
        ("Redis cache for sessions", FEATURE, "added Redis cache for sessions"),
        ("Crash when pasting a table", FIX, "fixed a crash when pasting a table"),
        ("Cart total is wrong on mobile", FIX, "fixed an issue where cart total is wrong on mobile"),
        ("Fix for stale totals", FIX, "fixed stale totals"),
        ("Parser cleanup", Kind.REFACTOR, "cleaned up parser"),
        ("Carts should now expire", FEATURE, "worked on “Carts should now expire”"),
        ("Frobnify the input", FEATURE, "worked on “Frobnify the input”"),
        ("修复登录时的崩溃", FIX, "made a fix for “修复登录时的崩溃”"),
        ("Add coupons. They never expire", FEATURE, "added coupons"),
        ("Minor fixes. Add option to hide tax", FEATURE, "added an option to hide tax"),
        ("wip", FIX, "made a fix"),
        ("Merge commit from fork", FIX, "made a fix"),
        ("733126818", FEATURE, "made an addition"),
        ("Fix #31", FIX, "made a fix"),
        ("Release 1.3.0", Kind.CHORE, "prepared release 1.3.0"),
        ("v2.0.0rc1", Kind.BUILD, "prepared release v2.0.0rc1"),
        ('Revert "perf(db): cache totals"', Kind.REVERT, "reverted “cache totals”"),
        ("keep plans when a tariff changes", FIX, "made a fix to keep plans when a tariff changes"),
        ("Do not manually move carts", FIX, "made a fix to stop manually moving carts"),
        ("Make carts sortable", FIX, "wrote a fix to make carts sortable"),
        ("Fix login crash", FIX, "fixed a login crash"),
        ("Add SSH option for mirrors", FEATURE, "added an SSH option for mirrors"),
        ("add csv export for gpus", FEATURE, "added CSV export for GPUs"),
        ("Sell gift cards", FEATURE, "added support for selling gift cards"),
        ("Fix slow start: load tiles later", FIX, "fixed slow start"),
        ("Encrypted backups", FEATURE, "added encrypted backups"),
        ("This change introduces coupons", FEATURE, "introduced coupons"),
        ("Key rotation: fix list ordering", FIX, "fixed list ordering (key rotation)"),
        ("deploy to staging on every merge", Kind.CI, "changed CI to deploy to staging on every merge"),
        ("explain how refunds work", Kind.DOCS, "updated the docs to explain how refunds work"),
        ("Expose the tax rate to partner plugins an…", FEATURE, "exposed the tax rate to partner plugins"),
    ],
)
def test_a_title_in_any_style_becomes_a_clause(title, kind, past):
    assert plain(deeds([item(title, kind)])) == past


def test_a_list_shares_its_verb_only_where_that_is_clear():
    assert plain(deeds([item("Add coupons"), item("Add gift cards")])) == "added coupons and gift cards"
    moves = [item("Move tax to billing"), item("Move carts to Redis")]
    assert plain(deeds(moves)) == "moved tax to billing, and moved carts to Redis"


def test_fixes_share_their_lead():
    fixes = [item("Wrap long names", FIX), item("Skip settled invoices", FIX)]
    assert plain(deeds(fixes)) == "made fixes to wrap long names and to skip settled invoices"


def test_examples_are_specific_and_on_different_subjects():
    items = [
        item("Implement most of browse", weight=9),
        item("Add save model", weight=9),
        item("Add SkipManager to the trainer", weight=8),
        item("Add retries and quotas for SkipManager", weight=8),
        item("Add signed webhooks", weight=6),
    ]
    assert best_told(items, 2) == [items[2], items[4]]


def test_gerunds_agree_throughout():
    items = [item("Stop charging twice"), item("Write and document the importer")]
    assert plain(deeds(items, Voice.INCLUDED)) == "no longer charging twice, and writing and documenting the importer"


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
        ("crash when pasting a table", FIX, "Fix a crash when pasting a table"),
        ("copy_tags does not strip spaces", FIX, "Fix an issue where copy_tags does not strip spaces"),
        ("carts should expire", FIX, "Fix: carts should expire"),
        ("iOS widgets", FEATURE, "Add iOS widgets"),
        ("compact layout for tablets", FEATURE, "Compact layout for tablets"),
        ("Makes totals configurable", FEATURE, "Make totals configurable"),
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
