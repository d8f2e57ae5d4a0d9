import pytest

from profiles.kinds.prefix import split_prefix
from profiles.work.units import Kind


@pytest.mark.parametrize(
    ("subject", "parts"),
    [
        ("feat(api)!: page results", (Kind.FEATURE, ("api",), "page results")),
        ("[a, b] fix(c): Stop", (Kind.FIX, ("a", "b", "c"), "Stop")),
        ("[BugFix][Core] Stop", (Kind.FIX, ("Core",), "Stop")),
        ("[ci] feat: cache wheels", (Kind.FEATURE, ("ci",), "cache wheels")),
        ("[ci, trainer] Resume", (None, ("ci", "trainer"), "Resume")),
        ("[skip ci] Resume", (None, ("skip ci",), "Resume")),
        ("ENH: lib: Faster sums", (Kind.FEATURE, (), "lib: Faster sums")),
        ("DOC Explain sums", (Kind.DOCS, (), "Explain sums")),
        ("♻️ Share the parser", (Kind.REFACTOR, (), "Share the parser")),
        (":bug: Close the file", (Kind.FIX, (), "Close the file")),
        ("net/http: close bodies", (None, ("net/http",), "close bodies")),
        ("Add: dark mode", (None, (), "Add dark mode")),
        ("fix: KeyError: 'x'", (Kind.FIX, (), "KeyError: 'x'")),
        ('Revert "feat: dark mode"', (Kind.REVERT, (), 'Revert "feat: dark mode"')),
    ],
)
def test_a_prefix_is_split_from_its_subject(subject, parts):
    assert split_prefix(subject) == parts


@pytest.mark.parametrize(
    "subject", ["", "[WIP]", "std::move the buffer", "https://example.com moved", "host:port is ignored", "Fix it: now"]
)
def test_a_subject_without_a_prefix_stays_whole(subject):
    assert split_prefix(subject) == (None, (), subject)


@pytest.mark.parametrize(
    "ticket",
    ["AB-1 ", "AB-1: ", "AB-1:", "AB-1 | ", "AB-1 - ", "AB-1/", "(AB-1) ", "[AB-1] ", "[AB-1] - ", "#12 ", "AB#12 ",
     "ab_12 ", "AB-1, AB-2 ", "AB-1 [api] ", "[api] AB-1 ", "[#12] | ", "NO-TICKET ", "BUG-12 "],
)  # fmt: skip
def test_a_ticket_does_not_hide_the_declared_kind(ticket):
    assert split_prefix(f"{ticket}refactor(cart): add tax")[::2] == (Kind.REFACTOR, "add tax")


def test_a_word_that_looks_like_a_ticket_stays():
    assert split_prefix("UTF-8 names: keep them") == (None, (), "UTF-8 names: keep them")
    assert split_prefix("fix: SHA-1 test: skip it") == (Kind.FIX, (), "SHA-1 test: skip it")
