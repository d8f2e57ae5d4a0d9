import pytest

from tests.support.histories import ADA, BORIS

AGENT = "Cursor Agent <cursoragent@cursor.com>"
NILS = "Nils Varga <nils@home.example>"


def march(bylines, *commits):
    """Ada and Boris are known from 2025. Each commit is a message, an author and optionally a day."""
    history = bylines.history()
    dated = [("Begin", ADA, "2025-01-10"), ("Go on", BORIS, "2025-01-11"), *((*c, "2026-03-10")[:3] for c in commits)]
    history.commit_all([(message, None, by, on, None, None) for message, by, on in dated])
    bylines.add(history)
    return bylines.report("digest march 2026")


def welcomed(bylines):
    return bylines.report("digest march 2026")["newcomers"]


def with_coauthor(who):
    return f"Add labels (#4)\n\nCo-authored-by: {who}"


def test_pairs_agents_tools_and_placeholders_add_no_people(bylines):
    report = march(
        bylines,
        ("Add tags", "Boris Okonkwo & Ada Lindgren <ada@fictional-works.com>"),
        (with_coauthor(NILS), AGENT),
        (with_coauthor("Nimbus <noreply@maker.example>"), ADA),
        ("Add notes", "Your Name <you@example.com>"),
        ("Add pins", "Removed account 4f2a <4f2a@gone.example>"),
    )
    assert sorted(report["contributors"]) == ["Ada Lindgren", "Boris Okonkwo", "Nils Varga"]
    assert report["newcomers"] == ["Nils Varga"]
    assert bylines.row("Add tags")["coauthors"] == ["Ada Lindgren"]


@pytest.mark.parametrize(
    ("commit", "expected"),
    [
        (("Add tags", "Ada Marie Lindgren <aml@home.example>"), []),
        (("Add tags", "Boris <boris@laptop.local>"), []),
        ((with_coauthor("nightowl <owl@home.example>"), ADA), []),
        ((with_coauthor(NILS), "nils77 <n77@work.example>"), ["nils77"]),
        ((with_coauthor(NILS), "nightowl <owl@home.example>"), ["nightowl", "Nils Varga"]),
        (("Add tags", "Ada Varga <av@home.example>"), ["Ada Varga"]),
    ],
)
def test_who_may_be_known_is_counted_apart_but_not_welcomed(bylines, commit, expected):
    report = march(bylines, commit)
    assert report["newcomers"] == expected
    assert len(report["contributors"]) == 1 + ("Co-authored-by" in commit[0])


def test_a_split_outranks_the_likeness_and_lifts_the_doubt(bylines):
    assert march(bylines, (with_coauthor(NILS), "nilsvarga-corp <nv@work.example>"))["newcomers"] == ["Nils Varga"]
    bylines.call("people", "split", "Nils Varga", "nv@work.example")
    assert welcomed(bylines) == ["Nils Varga", "nilsvarga-corp"]


def test_a_placeholder_that_was_given_a_name_is_a_person(bylines):
    march(bylines, ("Add notes", "Your Name <you@example.com>"))
    bylines.call("people", "rename", "you@example.com", "Nils Varga")
    assert welcomed(bylines) == ["Nils Varga"]
