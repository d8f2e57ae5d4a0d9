"""A reading that cannot answer the question is offered, and not given as the answer."""

import pytest

from tests.support.histories import ADA, BORIS, numbered


@pytest.fixture
def shop(bylines):
    history = bylines.history()
    history.commit("Add backpressure to the till", {"till.py": numbered(40)}, by=ADA, on="2025-03-05")
    history.git("tag", "v1.0.0", "main")
    history.commit("Tune backpressure for TLS", {"till.py": numbered(50)}, by=ADA, on="2026-03-05")
    history.commit("Log backpressure", {"till.py": numbered(55)}, by=ADA, on="2026-03-06")
    history.commit("Fix a path traversal in receipts", {"receipts.py": numbered(9)}, by=BORIS, on="2026-08-05")
    bylines.add(history)
    return bylines


@pytest.mark.parametrize(
    "text",
    [
        "is Ada still as active as she was last year",
        "show me small fixes in app",
        "how did backpressure in app evolve over time",
        "has anyone built on top of my backpressure changes",
    ],
)
def test_it_asks_back_where_no_screen_has_what_is_asked_for(shop, text):
    assert shop.ask(text, me="ada@fictional-works.com").question.intent == "clarify"


def test_a_list_of_releases_does_not_say_whether_some_changes_are_released(shop):
    previous = shop.ask("what changed on backpressure in app").question
    assert shop.ask("which are released already?", previous=previous).question.intent == "clarify"


def test_a_topic_is_read_without_its_padding_and_security_finds_the_flagged_fixes(shop):
    assert shop.ask("what TLS related work did Ada do").question.scope.topic == "TLS"
    assert "path traversal" in shop.text("what did Boris do on security")
