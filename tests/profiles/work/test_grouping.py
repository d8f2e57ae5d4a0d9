from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.work.grouping import group
from profiles.work.units import Change, Kind

FEATURE, FIX = Kind.FEATURE, Kind.FIX
_clock = count()


def change(subject, kind, *paths, lines=40, days_later=0, **rest):
    tick = next(_clock)
    return Change(f"{tick:040x}", tick * 60 + days_later * 86_400, subject, kind, lines, paths, **rest)


def outline(*changes):
    return [(piece.kind, piece.title, len(piece.changes)) for piece in group(changes)]


def test_a_branch_is_one_piece_named_after_its_main_change():
    assert outline(
        change("Move the helpers", Kind.REFACTOR, "a.py", lines=30, branch="b"),
        change("Add CSV export", FEATURE, "b.py", lines=90, branch="b"),
        change("Test the export", Kind.TEST, "test_b.py", lines=200, branch="b"),
        change("fix typo", FIX, "c.py", branch="b"),
    ) == [(FEATURE, "Add CSV export", 4)]


def test_a_fix_with_a_long_test_is_still_a_fix():
    assert outline(
        change("Fix rounding of totals", FIX, "a.py", lines=2, branch="b"),
        change("Test negative totals", Kind.TEST, "test_a.py", lines=300, branch="b"),
    ) == [(FIX, "Fix rounding of totals", 2)]


def test_a_pull_request_gives_its_title_and_kind():
    only = change("wip", Kind.CHORE, "a.py", pull_number=4, pull_title="[api] Stop the leak.", pull_kind=FIX)
    assert outline(only) == [(FIX, "Stop the leak", 1)]


@pytest.mark.parametrize(
    ("subject", "kind", "path"),
    [
        ("fixup! Add a retry budget to the uploader", FEATURE, "other.py"),
        ("Address review comments", Kind.CHORE, "other.py"),
        ("fix tests", FIX, "upload.py"),
        ("Fix the budget going negative", FIX, "upload.py"),
        ("make the budget default to five", FEATURE, "upload.py"),
    ],
)
def test_a_follow_up_joins_the_feature(subject, kind, path):
    title = "Add a retry budget to the uploader"
    assert outline(change(title, FEATURE, "upload.py"), change(subject, kind, path)) == [(FEATURE, title, 2)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("Add search", FEATURE, "a.py"), ("Add export", FEATURE, "b.py")),
        (("Add search", FEATURE, "a.py"), ("Add import", FEATURE, "a.py")),
        (("Add search", FEATURE, "a.py"), ("Fix crash", FIX, "a.py")),
        (("Add CSV export", FEATURE, "a.py"), ("Add PDF export", FEATURE, "a.py")),
        (("Fix crash in parser", FIX, "parser.py"), ("Fix leak in parser", FIX, "parser.py")),
        (("Fix bug 1", FIX, "a.py"), ("Fix bug 2", FIX, "a.py")),
        (("Refactor the scheduler", Kind.REFACTOR, "a.py"), ("Add scheduler priorities", FEATURE, "a.py")),
        (("Add dark theme", FEATURE, "a.css", "CHANGELOG.md"), ("Fix theme of emails", FIX, "b.py", "CHANGELOG.md")),
        (("Add dark theme", FEATURE, "a.css"), ('Revert "Add dark theme"', Kind.REVERT, "a.css")),
    ],
)
def test_separate_work_stays_separate(first, second):
    assert len(group([change(*first), change(*second)])) == 2


def test_a_vague_commit_weeks_later_is_no_follow_up():
    assert len(group([change("Add search", FEATURE, "a.py"), change("fix", FIX, "a.py", days_later=20)])) == 2


@pytest.mark.parametrize(
    ("subject", "mentions", "pieces"),
    [
        ("fix: wire the coupon ledger into refunds (#9)", (), 1),
        ("fix: round half up (#9)", (7,), 1),
        ("fix: round half up (#9)", (), 2),
        ("fix: lock the ledger while closing the books (#9)", (), 2),
        ("feat: export the coupon ledger (#9)", (7,), 2),
    ],
)
def test_a_second_pull_request_joins_only_on_strong_evidence(subject, mentions, pieces):
    feature = change("feat: coupon ledger for gift cards (#7)", FEATURE, "shop.py", pull_number=7)
    kind = FIX if subject.startswith("fix") else FEATURE
    assert len(group([feature, change(subject, kind, "shop.py", pull_number=9, mentions=mentions)])) == pieces


def test_a_prolific_month_in_one_file_does_not_collapse():
    changes = [change(f"Add solver for case{n}", FEATURE, "core.py") for n in range(2_000)]
    assert len(group(changes)) == 2_000


def test_specific_features_outweigh_upkeep_and_vague_titles():
    changes = [
        change("Add offline maps for hikers", FEATURE, "a.py", lines=300),
        change("Fix tile seams at high zoom", FIX, "b.py", lines=30),
        change("Describe the tile cache", Kind.DOCS, "c.md", lines=30),
        change("Fix issue #815", FIX, "d.py", lines=30),
        change("wip", FEATURE, "e.py", lines=9_000),
    ]
    assert [piece.lead for piece in sorted(group(changes), key=lambda piece: -piece.weight)] == changes


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["wip", "Add tile cache", "Fix tile cache", "fixup! Add tile cache", ""]) | st.text(),
            st.sampled_from(Kind),
            st.sampled_from(["a.py", "b.py"]),
            st.sampled_from([None, None, "x", "y"]),
        ),
        max_size=10,
    )
)
def test_every_change_is_in_exactly_one_piece(rows):
    changes = [change(subject, kind, path, branch=branch) for subject, kind, path, branch in rows]
    pieces = group(changes)
    assert sorted(each.sha for piece in pieces for each in piece.changes) == [each.sha for each in changes]
    assert all(piece.lead in piece.changes for piece in pieces)


@pytest.mark.parametrize("pull_title", ["Origin-RevId: 733126818", "Fix #12", "Patch 1", "Develop", "..."])
def test_a_pull_title_that_says_nothing_never_beats_the_subject(pull_title):
    only = change("Add gift cards", FEATURE, "a.py", pull_number=4, pull_title=pull_title)
    assert [title for _, title, _ in outline(only)] == ["Add gift cards"]
