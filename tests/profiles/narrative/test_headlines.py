from dataclasses import replace

import pytest

from profiles.history.reasons import reason_in
from profiles.narrative.choosing import best_told
from profiles.narrative.headlines import LONGEST, headline, reason
from profiles.narrative.titles import clean_title
from profiles.prose import Span, plain
from profiles.work.units import Kind
from tests.support.work_items import item


@pytest.mark.parametrize(
    "subject",
    [
        "Pre-grow the server's heap to avoid #1008",
        "Remove -v from tests",
        "Minor fixes. Add option to hide tax",
        "Add a second index to the table of archived orders so that the yearly report no longer scans every row",
        "Crash when pasting a table",
        "copy_tags does not strip spaces",
        "iOS widgets",
        "v1.3.0",
        "修复登录时的崩溃",
    ],
)
@pytest.mark.parametrize("kind", [Kind.FEATURE, Kind.FIX, Kind.CI])
def test_a_title_is_shown_as_its_author_wrote_it(subject, kind):
    assert plain(headline(item(clean_title(subject), kind))) == subject


def test_a_prefix_stays_where_the_title_would_mislead_without_it():
    symptom = replace(item("crash when pasting a table", Kind.FIX), declared_fix=True)
    assert plain(headline(symptom)) == "Fix: crash when pasting a table"
    assert plain(headline(replace(item("Renew early"), scopes=("tls",)))) == "tls: Renew early"
    assert plain(headline(replace(item("Renew TLS keys early"), scopes=("tls",)))) == "Renew TLS keys early"


def test_a_very_long_title_is_cut_after_a_word_and_says_so():
    line = plain(headline(item("Add many more words " * 14)))
    assert len(line) <= LONGEST + 1
    assert line.endswith(("Add…", "many…", "more…", "words…"))


def test_a_headline_is_linked_and_backticks_become_code():
    work = item("add `--dry-run` to sync")
    assert headline(work) == (
        Span("Add ", work.url),
        Span("--dry-run", work.url, code=True),
        Span(" to sync", work.url),
    )


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("Retries no longer charge a card twice.", "“Retries no longer charge a card twice”"),
        (
            "The keys live in Redis. This prevents a retry from charging twice.",
            "“This prevents a retry from charging twice”",
        ),
        ("I tested this using the same sequence as the last fix, to make sure.", ""),
        ("The keys are hashed with the customer's number and the day.", ""),
        ("* Add keys\n* Update the pool's tests because more addresses are allocated", ""),
    ],
)
def test_a_reason_is_shown_only_where_it_gives_a_cause(body, shown):
    title = "Add idempotency keys"
    assert plain(reason(replace(item(title), why=reason_in(body, title)))) == shown


def test_examples_are_specific_and_on_different_subjects():
    items = [
        item("Implement most of browse", weight=9),
        item("Add the new option", weight=9),
        item("Add SkipManager to the trainer", weight=8),
        item("Add retries and quotas for SkipManager", weight=8),
        item("Add signed webhooks", weight=6),
    ]
    assert best_told(items, 2) == [items[2], items[4]]
