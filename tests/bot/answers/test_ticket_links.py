import pytest

from jobs.settings import load_settings
from profiles.errors import BylinesError
from profiles.messages.ticket_links import ticket_urls, with_keys_linked
from profiles.prose import Span, code, plain, prose

TRACKER = "https://tracker.example/browse/{key}"


def links(*spans):
    linked = with_keys_linked(prose(*spans), TRACKER)
    assert plain(linked) == plain(prose(*spans))
    return [(span.text, span.url) for span in linked if span.url]


def test_a_key_leads_to_the_tracker_and_the_rest_of_a_title_still_to_its_change():
    assert links(Span("[SHOP-12] Read UTF-8 names", "change")) == [
        ("SHOP-12", "https://tracker.example/browse/SHOP-12"),
        ("Read UTF-8 names", "change"),
    ]
    assert links(Span("SHOP-12", "change")) == [("SHOP-12", "change")]
    assert links(code("SHOP-12"), " in acme/SHOP-1 for AB#7") == []


def test_azure_keys_go_by_their_number():
    assert ticket_urls("https://boards.example/edit/{number}", ["AB#7", "SHOP-1"]) == {
        "AB#7": "https://boards.example/edit/7"
    }


def test_screens_and_tools_link_keys_once_the_address_is_set(bylines):
    history = bylines.history()
    sha = history.commit("Refund SHOP-12 orders twice less often\n\nRefs: OPS-3", on="2026-02-01")
    bylines.add(history)
    assert "tracker" not in bylines.text(f"explain commit {sha}")

    bylines.configure(BYLINES_TICKET_URL="https://tracker.example/browse")
    assert "(https://tracker.example/browse/OPS-3)" in bylines.text(f"explain commit {sha}")
    assert "(https://tracker.example/browse/SHOP-12)" in bylines.text("what did Ada do", whole=False)
    assert bylines.tool("get_change", ref=sha)["ticket_urls"].keys() == {"SHOP-12", "OPS-3"}


@pytest.mark.parametrize("address", ["tracker.example/{key}", "https://t.example/{id}", "https://a:b@t.example/{key}"])
def test_a_bad_address_is_refused(monkeypatch, address):
    monkeypatch.setenv("BYLINES_TICKET_URL", address)
    with pytest.raises(BylinesError, match="BYLINES_TICKET_URL is not valid"):
        load_settings()
