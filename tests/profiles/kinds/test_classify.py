import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.kinds.classify import classify
from profiles.kinds.features import features_of
from profiles.kinds.rules import read_subject
from profiles.work.units import Kind

SUBJECTS = {
    Kind.FEATURE: [
        "Add CSV export",
        "Added support for tabs",
        "query planner: Implement hints",
        "Add a test runner",
        "Add comments to posts",
        "Add test_mode",
        "Support coverage",
    ],
    Kind.FIX: [
        "Fix crash on empty input",
        "Fix date format",
        "Fix indentation of heredocs",
        "Parser fix (#4)",
        "Handle empty input",
    ],
    Kind.STYLE: ["Fixed minor pylint issue.", "Fix formatting", "Fix compiler warnings", "Run gofmt"],
    Kind.DOCS: [
        "Fix typo in the parser",
        "Fix repeated words in comments",
        "Add docstrings",
        "Fix kernel-doc warnings",
    ],
    Kind.REFACTOR: ["Rename Store to Vault", "Change `max_n` to `item_limit` (#9)", "Remove unused helpers"],
    Kind.PERFORMANCE: ["Speed up the parser", "Make sorting faster", "Optimise joins"],
    Kind.TEST: ["Add unit tests for the parser", "Fix flaky test"],
    Kind.BUILD: ["Bump left-pad from 1.0 to 1.1", "Fix build on Windows"],
    Kind.CHORE: ["Release 2.1.0", "v2.1.0", "Bump version to 2.1", "WIP", "Update app.py", "Address review comments"],
}


@pytest.mark.parametrize("paths", [[], ["src/app.py", "tests/test_app.py"]])
@pytest.mark.parametrize(("subject", "kind"), [(s, kind) for kind, subjects in SUBJECTS.items() for s in subjects])
def test_plain_words_settle_the_kind(subject, kind, paths):
    assert classify(subject, paths, 5, 5) is kind


@pytest.mark.parametrize(
    ("paths", "kind"),
    [
        (["tests/test_app.py"], Kind.TEST),
        (["README.md", "shot.png"], Kind.DOCS),
        (["docs/a.md", "docs/b.md", "tests/test_app.py"], Kind.DOCS),
        ([".github/workflows/ci.yml"], Kind.CI),
        (["go.mod", "go.sum"], Kind.BUILD),
        ([".mailmap"], Kind.CHORE),
        (["deploy/values.yaml"], Kind.FEATURE),
    ],
)
def test_files_of_upkeep_outweigh_the_verb(paths, kind):
    assert classify("Add retries", paths, 9, 0) is kind


def test_the_authors_prefix_outweighs_files_and_verb():
    assert classify("\n[docs] fix: add retries\n\nBody", ["README.md"], 9, 0) is Kind.FIX


def test_the_model_judges_what_rules_leave_open():
    crash = "Hold the lock while closing\n\nThis fixes a race that causes a crash when the wrong thread wakes."
    assert classify(crash, ["pool.c"], 3, 1) is Kind.FIX
    assert classify("Allow custom themes", ["theme.ts", "README.md"], 180, 4) is Kind.FEATURE
    assert classify("Update things", ["theme.ts"], 20, 60) is Kind.CHORE


@pytest.mark.parametrize("trailer", ['Fixes: 1a2b3c4d5e6f ("Add pools")', "Cc: stable@example.org"])
def test_a_trailer_marks_a_fix_unless_the_subject_is_plain_upkeep(trailer):
    assert classify("Drop the second call", ["pool.c"], 0, 40) is Kind.REFACTOR
    assert classify(f"Drop the second call\n\n{trailer}", ["pool.c"], 0, 40) is Kind.FIX
    assert classify(f"Fix typo\n\n{trailer}", ["pool.c"], 1, 1) is Kind.DOCS


@pytest.mark.parametrize("subject", ["Move the unlock to avoid a deadlock", "Add a barrier to fix a race"])
def test_a_verb_does_not_settle_a_change_made_to_mend_something(subject):
    assert classify(f"{subject}\n\nThe wrong order causes a crash when two threads close.", ["a.c"], 2, 1) is Kind.FIX


def test_a_pull_request_template_is_not_read_as_the_authors_words():
    own = "Themes can be chosen for each page."
    filled = (
        "- [x] I searched for bugs\n\n## Summary\n<!-- Name the crash\nor regression -->\n\n"
        f"> Say what was\nwrong\n\n{own}\n\n## Checklist\n- [ ] Fixes an issue"
    )
    subject = read_subject("Page themes")
    assert features_of(subject, filled, [], 0, 0) == features_of(subject, own, [], 0, 0)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("fixad [](),:!\n✨", max_size=30) | st.text(), st.lists(st.text(), max_size=3), st.integers(0, 10**7))
def test_any_commit_gets_a_kind(message, paths, lines):
    assert classify(message, paths, lines, 0) in Kind
