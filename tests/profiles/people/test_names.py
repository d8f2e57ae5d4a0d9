import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.people.merging import cluster
from profiles.people.names import LONGEST_DISPLAY_NAME, display_name, handles
from profiles.people.organisations import organisation_of
from profiles.people.signature import Signature
from profiles.people.spellings import fold
from profiles.people.suggestions import suggest
from tests.support.signatures import signature, signatures


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["ann example"], "Ann Example"),
        (["ANN O'EXAMPLE"], "Ann O'Example"),
        (["ann van der example"], "Ann van der Example"),
        (["Ann McExample"], "Ann McExample"),
        (["Example, Ann"], "Ann Example"),
        (["Ben Sample, Jr."], "Ben Sample, Jr."),
        (["Ann Example (aider)"], "Ann Example"),
        (["annex", "Ann", "Ann Example", "ann-example"], "Ann Example"),
        (["Rene Example", "René Example", "rene example"], "René Example"),
        (["Ann\x1b\u202e\nExample"], "Ann Example"),
        (["annex"], "annex"),
        (['[ -z "$name" ] && read -p "Your Name: " name', "annex"], "annex"),
        (["林小雨", "lxy"], "林小雨"),
        (["Dev 1"], "Dev 1"),
        (["dep-bumper[bot]"], "dep-bumper[bot]"),
        (["annie@corp.test"], "annie"),
        (["", "unknown"], "aex"),
    ],
)
def test_the_best_name_is_shown_whatever_the_order(names, shown):
    seen = signatures(*(f"{name} <aex@corp.test>" for name in names))
    assert display_name(seen) == display_name(seen[::-1]) == shown


def test_a_recent_name_replaces_a_former_one_but_a_recent_handle_does_not():
    former = signature("Ann Former <a@b.test>", commits=500, last_at=1)
    seen = [former, signature("ann recent <a@b.test>", last_at=2), signature("annex <a@b.test>", last_at=3)]
    assert display_name(seen) == "Ann Recent"


def test_the_mailmap_has_the_last_word():
    mapped = signature("x <old@b.test>", mapped=(("bell sample", "a@b.test"),))
    assert display_name([mapped, signature("Ann Example <a@b.test>", last_at=9)]) == "bell sample"


def test_handles_are_logins_and_telling_local_parts():
    seen = signatures(
        "A <7+AnnEx@users.noreply.github.com>",
        "A <ann.example+git@corp.test>",
        "A <me@ann.example>",
        "A <root@localhost>",
        signature("A <12345@qq.com>", account=(8, "Other-Ann")),
    )
    assert handles(seen) == {"annex", "ann.example", "other-ann"}


def test_folding_gives_lower_case_ascii():
    assert fold("Zoë Łącki-Straße") == fold("Zoe\u0308 Łącki-Straße") == "zoe lacki-strasse"


ODD = st.text(st.characters() | st.sampled_from('@<>(), .+"a'), max_size=120)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(ODD, ODD, st.booleans()), max_size=3))
def test_any_text_gives_a_short_printable_name_and_breaks_no_rule(seen):
    odd = [Signature(n, a, b, 1, 0, ((b, a),) if mapped else ()) for n, (a, b, mapped) in enumerate(seen)]
    name = display_name(odd)
    assert 0 < len(name.strip()) <= LONGEST_DISPLAY_NAME
    assert name.replace("\u200c", "").replace("\u200d", "").isprintable()
    people = cluster(odd)
    assert sum(map(len, people)) == len(odd)
    assert all(each.first < each.second for each in suggest(dict(enumerate(people))))
    assert all(" " not in (organisation_of(each.email) or "") for each in odd)
