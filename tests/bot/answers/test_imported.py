import pytest

from jobs.imports import import_page
from jobs.sync.derived import update_derived
from jobs.sync.tracking import restrict_repo

PAGE = """widgets/shop
Dec 2024 – Feb 2025
2 Months active
Languages Used
GoTypeScript
Technical Skills
ReactTerraform
Greta Holm
PROFILE
Greta Holm
Works on the checkout.
Overall Statistics
Feature vs Bugs
75%Features
Repository Contributions
7Total
Bugs
1
Commits
7
Features
3
Lines of code
1,234
Activity Months2
Your Network
61 peopleSame Organization
@widgets.example11
Shared Repositories
50
Work History
February 2025
5 Commits • 3 Features
Feb 1, 2025Built the basket.
December 2024
2 Commits
Dec 1, 2024Mended the till.
Activity
Loading activity data...
Quality Metrics
Correctness91.5%
Maintainability80.0%
Architecture70.0%
Performance100.0%
AI Usage20.0%
Skills & Technologies
Programming Languages
GoTypeScript
Technical Skills
ReactTerraformreact
Repositories Contributed To
Overview of the repositories on this timeline
"""


@pytest.fixture
def page(bylines, tmp_path):
    path = tmp_path / "greta.txt"
    path.write_text(PAGE, encoding="utf-8")
    import_page(bylines.installation, path)
    update_derived(bylines.installation)
    return path


def sync_february(bylines):
    history = bylines.history()
    history.commit("Add the basket", by="Greta Holm <greta@widgets.example>", on="2025-02-03")
    bylines.add(history, "widgets/shop")


def test_a_page_reads_back_as_imported(bylines, page):
    report = bylines.report("who is Greta Holm")
    figures = ("commits", "lines_added", "features", "fixes", "active_months", "summary", "imported")
    assert [report[name] for name in figures] == [7, 1234, 3, 1, 2, "Works on the checkout.", True]
    assert (report["languages"], report["skills"]) == (["Go", "TypeScript"], ["React", "Terraform"])
    assert (report["repos"], report["network"]["same_organisation"]) == (["widgets/shop"], 11)
    assert (report["quality"]["correctness"]["percent"], report["ai_usage"]["percent"]) == (91.5, 20)
    assert [month["summary"] for month in report["months"]] == [
        "Imported: Mended the till.",
        "Imported: Built the basket.",
    ]
    assert "imported from a saved page" in bylines.text("who is Greta Holm")


def test_a_period_takes_only_its_months_from_a_page(bylines, page):
    report = bylines.report("profile Greta Holm 2024")
    assert (report["commits"], report["features"], report["summary"]) == (2, 0, "Mended the till.")


def test_git_replaces_the_months_that_it_has(bylines, page):
    sync_february(bylines)
    report = bylines.report("who is Greta Holm")
    assert [(month["month"], month["commits"]) for month in report["months"]] == [("2024-12", 2), ("2025-02", 1)]
    assert (report["commits"], report["repos"]) == (3, ["widgets/shop"])
    assert bylines.report("profile Greta Holm 2025")["imported"] is False


def test_a_page_about_a_restricted_repository_is_restricted_too(bylines, page):
    sync_february(bylines)
    restrict_repo(bylines.installation, bylines.repos()[0], "C1")
    assert "Greta" not in bylines.text("who is Greta Holm", channels=())


def test_importing_again_changes_nothing_and_a_bad_file_stops_no_other(bylines, page, tmp_path):
    before = bylines.report("who is Greta Holm")
    (tmp_path / "notes.txt").write_text("Not a page")
    (tmp_path / "other.txt").write_text(PAGE.replace("Greta Holm", "Ivo Brandt"), encoding="utf-16")
    done = bylines.run("import", "notes.txt", "gone.txt", page, "other.txt", status=1)
    lines = done.stderr.splitlines()
    assert [line.split(":")[0] for line in lines[:2]] == ["notes.txt", "gone.txt"]
    assert lines[2].endswith("already had Greta Holm.")
    assert bylines.report("who is Greta Holm") == before
    assert bylines.report("who is Ivo Brandt")["commits"] == 7
