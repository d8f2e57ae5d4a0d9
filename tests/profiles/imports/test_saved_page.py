import pytest

from profiles.errors import BylinesError
from profiles.imports.saved_page import Network, Page, PageMonth, Scores, Totals, parse_page

CARD = """widgets/shop
Dec 2024 – Feb 2025
2 Months active
Languages Used
GoTypeScript
Technical Skills
ReactTerraform
"""
FEBRUARY = "1,200 Commits • 3 Features\nFeb 1, 2025Built the basket.\n"
NETWORK = """Your Network
1,250 peopleSame Organization
@widgets.example1200
Ben SampleMember
Shared Repositories
50
"""
QUALITY = """Quality Metrics
Correctness91.5%
Maintainability80.0%
Architecture70.0%
Performance100.0%
AI Usage0.0%
"""
TEXT = f"""{CARD}renee example
PROFILE
Renée Example
Works on the shop’s checkout.
Overall Statistics
Feature vs Bugs
75%Features
Repository Contributions
1,201Total
Bugs
1
Commits
1,201
Features
3
Lines of code
1,234,567
Activity Months2
{NETWORK}Work History
February 2025
{FEBRUARY}{FEBRUARY}February 2025
December 2024
1 Commit
Dec 1, 2024Mended the till.
Activity
Loading activity data...
{QUALITY}Skills & Technologies
Programming Languages
GoTypeScript
Technical Skills
ReactTerraformreactunit testing
Repositories Contributed To
Overview of the repositories on this timeline
"""
PAGE = Page(
    repos=("widgets/shop",),
    name="Renée Example",
    summary="Works on the shop’s checkout.",
    totals=Totals(commits=1201, lines=1234567, features=3, bugs=1, active_months=2),
    months=(PageMonth("2024-12", 1, 0, "Mended the till."), PageMonth("2025-02", 1200, 3, "Built the basket.")),
    languages=("Go", "TypeScript"),
    skills=("React", "Terraform", "unit testing"),
    network=Network(people=1250, domain="widgets.example", same_organisation=1200, shared_repositories=50),
    scores=Scores(91.5, 80, 70, 100),
    ai_usage=0,
)


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \t\n\n\u00a0\n"])
def test_a_page_reads_the_same_however_it_was_saved(encoding, line_end):
    assert parse_page(TEXT.replace("\n", line_end).encode(encoding)) == PAGE


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (" ", "\u00a0"),
        ("é", "e\u0301"),
        ("3 Features\n", "3 Features • 1 Bugs\n"),
        ("Works on", "\x1b[32mWorks\x1b[0m on"),
        ("Months2", "Months\n2"),
        ("Bugs\n1", "Bug\n1"),
        ("peopleSame", "people\nSame"),
        ("Built the", "Built\nthe"),
        (QUALITY, QUALITY * 2),
    ],
)
def test_small_differences_of_layout_change_nothing(old, new):
    assert parse_page(edited(old, new)) == PAGE


@pytest.mark.parametrize("beside", [CARD, "this timeline\n"])
def test_several_repositories_are_read_above_or_below_the_profile(beside):
    page = parse_page(edited(beside, beside + CARD.replace("shop", "till").replace("GoTypeScript", "Rust")))
    assert (page.repos, page.languages) == (("widgets/shop", "widgets/till"), ("Go", "TypeScript", "Rust"))


def test_missing_sections_and_empty_lists_are_left_empty():
    assert parse_page(edited(NETWORK, "")).network == Network()
    assert parse_page(edited(NETWORK, "Your Network\n1 person")).network == Network(people=1)
    unscored = parse_page(edited(QUALITY, ""))
    assert (unscored.scores, unscored.ai_usage) == (Scores(None, None, None, None), None)
    bare = TEXT.replace("GoTypeScript\n", "").replace("ReactTerraformreactunit testing\n", "")
    page = parse_page(bare.replace("ReactTerraform\n", "").replace("renee", "Renée").encode())
    assert (page.languages, page.skills) == ((), ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_page_cut_anywhere_is_refused(encoding):
    for length in range(0, len(TEXT.rpartition("Repositories Contributed To")[0].encode(encoding)), 3):
        with pytest.raises(BylinesError, match=r"cut short|empty"):
            parse_page(TEXT.encode(encoding)[:length])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x81\x8d", "not text"),
        (b"<html>Sign in</html>", "no profile page"),
        (TEXT.encode()[:-12], "cut short"),
        (TEXT.encode() * 2, "more than one page"),
        (b" " * 2_000_001, "larger than"),
        (edited(CARD, ""), "repository's name"),
        (edited("Lines of code\n1,234,567\n", ""), '"Lines of code" is missing'),
        (edited("1,234,567", "1.2M"), "not an exact count"),
        (edited("91.5%", "191.5%"), "not a percentage"),
        (edited("Dec 1, 2024", ""), "no date"),
        (edited("1 Commit\n", ""), "no count of commits"),
        (edited("Dec 1, 2024", "Feb 1, 2025"), "two different entries for 2025-02"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused_with_its_cause(data, cause):
    with pytest.raises(BylinesError, match=cause):
        parse_page(data)
