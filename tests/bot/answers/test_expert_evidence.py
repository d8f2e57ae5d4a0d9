"""What is evidence that somebody knows a topic."""

import pytest

from tests.support.histories import ADA, BORIS, CARMEN, numbered


@pytest.fixture
def disks(bylines):
    history = bylines.history()
    body = "Encryption now happens before a block leaves the host."
    history.commit(f"Seal each block with AES\n\n{body}", {"seal.rs": numbered(200)}, by=ADA, on="2024-03-05")
    history.commit("Disable the encryption test", {"tests/a.rs": numbered(30, "t")}, by=BORIS, on="2026-08-05")
    history.commit("Bump the encryption crate to 0.11", {"Cargo.toml": numbered(20)}, by=CARMEN, on="2026-08-06")
    bylines.add(history)
    return bylines


def test_who_wrote_and_explained_a_thing_is_named_and_who_did_routine_work_on_it_is_not(disks):
    assert [each["name"] for each in disks.report("who knows about encryption")["people"]] == ["Ada Lindgren"]


def test_routine_work_counts_for_whoever_asks_about_it(disks):
    people = disks.tool("find_experts", topic="bump crate")["people"]
    assert [each["name"] for each in people] == ["Carmen Villalobos"]
